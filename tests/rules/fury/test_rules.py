import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.cards.card import Card, Deck
from referee.cards.shipped import EDITION
from referee.rules.fury import chance
from referee.rules.fury import events as ev
from referee.rules.fury.notation import read_event, read_match, spell
from referee.rules.fury.options import (
    LEVELS,
    Cards,
    DeadHeat,
    EmptyDeck,
    FourthRoll,
    Goal,
    HouseRules,
    Match,
    Penalty,
    Player,
)
from referee.rules.fury.rules import IllegalEventError, allows, apply, replay
from referee.rules.fury.state import Phase

BLUE, RED, YELLOW, GREEN = Deck
FOUR = tuple(map(Player, "NESW"))


def play(*events, players=FOUR, first=0, **rules):
    return replay(Match(players, HouseRules(**rules), seed=1), [ev.FirstRoller(first), *events])


def deal(colour=BLUE, card="card"):
    return [ev.Rolled(colour), ev.SideChosen(ev.Side.EXPERT), ev.Dealt(card, card)]


def turns(winner, *colours):
    return [
        event for colour in colours for event in (*deal(colour), ev.Finished((winner,), 9.0), ev.MovedOn())
    ]


def test_the_nearest_birthday_rolls_first_and_the_turn_passes_whoever_wins():
    assert [play(*turns(0, *[BLUE] * count), first=2).roller for count in range(4)] == [2, 3, 0, 1]


def test_five_cards_win():
    assert play(*turns(1, BLUE, RED, YELLOW, GREEN)).phase is Phase.ROLL
    state = play(*turns(1, BLUE, RED, BLUE, RED, BLUE))
    assert (state.phase, state.winners) == (Phase.OVER, (1,))


def test_rainbow_needs_each_colour_and_no_more():
    assert not play(*turns(1, BLUE, RED, BLUE, RED, YELLOW, BLUE), goal=Goal.RAINBOW).winners
    assert play(*turns(1, *Deck), goal=Goal.RAINBOW).winners == (1,)


def test_a_teams_members_roll_in_turn():
    teams = (Player("Owls", ("A", "B")), Player("Solo"))
    names = [play(*turns(0, *[BLUE] * count), players=teams).roller_name for count in range(5)]
    assert names == ["A", "Solo", "B", "Solo", "A"]


def test_the_die_has_each_colour_twice_and_is_fair():
    assert Counter(chance.DIE) == dict.fromkeys(Deck, 2)
    assert all(900 < count < 1100 for count in Counter(chance.roll(5, n) for n in range(4000)).values())


@pytest.mark.parametrize(
    ("rule", "open_on"), [(FourthRoll.COUNT_AFRESH, [3, 6]), (FourthRoll.TRIPLE_AGAIN, [3, 4, 5, 6])]
)
def test_a_triple_opens_on_the_third_roll_in_a_row(rule, open_on):
    states = {
        n: play(*turns(0, *[RED] * (n - 1)), ev.Rolled(RED), goal=Goal.RAINBOW, fourth_roll=rule)
        for n in range(1, 7)
    }
    assert [n for n, state in states.items() if allows(state, ev.TripleCalled())] == open_on
    assert not play(*turns(0, RED, RED, BLUE), ev.Rolled(RED)).triple_open


TRIPLE = [*turns(0, GREEN, GREEN), ev.Rolled(GREEN), ev.TripleCalled()]


def test_the_triples_winner_picks_the_colour_and_the_roller_the_side():
    state = play(*TRIPLE, ev.Finished((3,), 4.0), ev.ColourPicked(YELLOW))
    assert (state.phase, state.colour, state.roller, state.triple_open) == (Phase.SIDE, YELLOW, 2, False)
    assert (state.rolled, state.hand(3)) == (GREEN, ())


@pytest.mark.parametrize("ending", [ev.Finished((1, 2), 4.0), ev.Unclaimed(300.0), ev.Skipped()])
def test_a_triple_without_one_winner_leaves_the_dies_colour_and_every_card(ending):
    state = play(*TRIPLE, ending)
    assert (state.phase, state.colour, len(state.won)) == (Phase.SIDE, GREEN, 2)


@pytest.mark.parametrize(
    ("penalty", "may_finish_at", "cards_left"),
    [
        (Penalty.FREE, [6, 15], 1),
        (Penalty.WAIT, [15], 1),
        (Penalty.SIT_OUT, [], 1),
        (Penalty.LOSE_CARD, [6, 15], 0),
    ],
)
def test_the_cost_of_a_wrong_call(penalty, may_finish_at, cards_left):
    state = play(*turns(1, RED), *deal(), ev.WrongCall(1, 5.0, "no"), wrong_call=penalty)
    assert [at for at in (6, 15) if allows(state, ev.Finished((1,), at))] == may_finish_at
    assert len(state.hand(1)) == cards_left
    assert allows(state, ev.Finished((2,), 6.0))


def test_dead_heats():
    tie = [*deal(), ev.Finished((1, 2), 7.0), ev.MovedOn()]
    again, shared = play(*tie), play(*tie, dead_heat=DeadHeat.SHARE)
    assert (again.phase, again.roller, again.won) == (Phase.SIDE, 0, ())
    assert (shared.phase, shared.roller, shared.takers) == (Phase.ROLL, 1, (1, 2))


def test_an_unclaimed_card_passes_the_turn_and_a_skipped_one_does_not():
    assert play(*deal(), ev.Unclaimed(300.0), ev.MovedOn()).roller == 1
    state = play(*deal(), ev.Finished((1,), 3.0), ev.Skipped())
    assert (state.phase, state.roller, state.won) == (Phase.SIDE, 0, ())


def test_an_award_moves_even_the_winning_card_and_sets_no_time():
    state = play(*turns(1, *Deck), *deal(), ev.Finished((1,), 3.0), ev.Awarded(2), ev.MovedOn())
    assert (state.phase, len(state.hand(1)), state.hand(2)[0].seconds) == (Phase.ROLL, 4, None)


def test_a_paused_race_cannot_be_finished_and_sets_no_time():
    with pytest.raises(IllegalEventError):
        play(*deal(), ev.Paused(2.0), ev.Finished((1,), 3.0))
    assert play(*deal(), ev.Paused(2.0), ev.Resumed(), ev.Finished((1,), 3.0)).won[0].seconds is None


def test_undoing_a_deal_returns_to_the_choice_of_side():
    assert play(*deal(), ev.Paused(1.0), ev.Undone()) == play(ev.Rolled(BLUE))


LITTLE = (Player("Big"), Player("Small", handicap=LEVELS["Little"]))


@pytest.mark.parametrize(
    ("goal", "targets"),
    [
        (Goal.THREE_CARDS, [3, 2]),
        (Goal.FIVE_CARDS, [5, 3]),
        (Goal.SEVEN_CARDS, [7, 5]),
        (Goal.RAINBOW, [4, 2]),
    ],
)
def test_a_little_player_needs_fewer_cards(goal, targets):
    assert [play(players=LITTLE, goal=goal).target(player) for player in (0, 1)] == targets


def test_a_card_won_with_any_help_is_marked_and_sets_no_time():
    def last(*events, **rules):
        card = play(*events, **rules).won[-1]
        return card.helped, card.seconds

    assert last(*turns(0, RED), players=LITTLE) == (False, 9)
    assert last(*turns(1, RED), players=LITTLE) == (True, None)
    assert last(*turns(0, RED), cuts_every=10) == (False, 9)
    assert last(*turns(0, RED), cuts_every=9) == (True, None)
    assert last(*turns(0, RED), *turns(1, BLUE), catch_up=True) == (False, 9)
    assert last(*turns(0, RED, RED), *turns(1, BLUE), catch_up=True) == (True, None)


def test_catching_up_gives_seconds_from_two_cards_behind():
    state = play(*turns(0, RED, BLUE, RED), *turns(1, BLUE, RED), *turns(2, BLUE), catch_up=True)
    assert [state.extra_seconds(player) for player in state.seats] == [0, 0, 5, 10]


def test_a_newcomer_rolls_after_their_neighbour_and_a_resting_player_is_passed_over():
    changes = (ev.Joined(0, Player("New")), ev.SatOut(1))
    rollers = [play(*changes, *turns(0, *[RED] * n), players=FOUR[:3]).roller_name for n in range(4)]
    assert rollers == ["N", "New", "S", "N"]
    assert not allows(play(ev.SatOut(1), *deal()), ev.Finished((1,), 3.0))


def test_a_leaver_hands_over_the_turn_and_their_seat_but_not_their_cards():
    state = play(*turns(1, RED), ev.Left(1), ev.Joined(3, Player("New")))
    assert (state.roller_name, state.names((1,)), state.won) == ("S", "New", ())
    assert [(name, card.seconds) for name, card in state.taken_away] == [("E", 9)]


def test_the_last_racer_stays_and_nobody_wins_by_a_change_of_level():
    state = play(*turns(0, RED, BLUE, RED), ev.SatOut(1), players=FOUR[:2])
    refused = (ev.Left(0), ev.SatOut(0), ev.Handicapped(0, LEVELS["Little"]))
    assert not any(allows(state, event) for event in refused)
    assert not allows(play(*deal()), ev.Left(0))


def test_a_printed_card_that_is_not_read_can_be_skipped_or_given():
    waiting = [*turns(0, RED), *deal()[:2]]
    skipped, given = (play(*waiting, move, cards=Cards.PRINTED) for move in (ev.Skipped(), ev.Awarded(2)))
    assert (skipped.phase, len(skipped.won)) == (Phase.SIDE, 1)
    assert [(won.player, won.colour, won.seconds) for won in given.won] == [(0, RED, 9), (2, BLUE, None)]


def test_a_match_of_the_first_release_keeps_the_first_decks():
    written = json.loads(json.dumps(spell(Match(FOUR, HouseRules(), 1))))
    assert read_match(written).edition == EDITION
    del written["edition"]
    assert read_match(written | {"version": 1}).edition == 1


DECKS = {deck: [Card(f"{deck}{n}", "", (), deck) for n in range(3)] for deck in Deck}


def drawn(shown, built=(), **rules):
    state = play(*deal(card="blue0"), ev.Finished((0,), 1.0), ev.MovedOn(), ev.Rolled(BLUE), **rules)
    card = chance.draw(state, DECKS, shown, lambda card: card.id in built)
    return card and card.id


def test_a_card_is_never_dealt_twice_or_when_it_is_already_built():
    assert drawn(["blue0"], built=["blue1"]) == "blue2"
    assert drawn(["blue0"], built=["blue2"]) == "blue1"
    assert drawn([], built=["blue0", "blue1", "blue2"]) is None


def test_an_empty_deck():
    blues, everything = ["blue0", "blue1", "blue2"], [card.id for deck in DECKS.values() for card in deck]
    assert drawn(blues, built=["blue1"]) == "blue2"
    assert drawn(blues, empty_deck=EmptyDeck.ROLL_AGAIN) is None
    assert drawn(blues, empty_deck=EmptyDeck.ROLL_AGAIN, goal=Goal.RAINBOW) in ("blue1", "blue2")
    assert drawn(everything, empty_deck=EmptyDeck.ROLL_AGAIN) in ("blue1", "blue2")


def candidates(random, seats):
    player, other, seconds = random.choice([*seats, 3, 4]), random.choice(seats), random.uniform(0, 30)
    colour = random.choice([RED, RED, RED, *Deck])
    common = [
        *(ev.FirstRoller(other), ev.Rolled(colour), ev.TripleCalled(), ev.ColourPicked(colour), ev.Resumed()),
        *(ev.SideChosen(random.choice(list(ev.Side))), ev.Dealt(str(seconds), "name"), ev.MovedOn()),
        ev.Finished((player,), seconds),
    ]
    rare = [
        *(ev.Finished((player, other), seconds), ev.WrongCall(player, seconds, "why"), ev.Unclaimed(seconds)),
        *(ev.Paused(seconds), ev.Skipped(), ev.Awarded(player), ev.DeckRanOut(), ev.Undone()),
        *(
            ev.TookLead((other,), seconds),
            ev.Joined(other, Player("new")),
            ev.Left(player),
            ev.SatOut(player),
        ),
        *(ev.CameBack(player), ev.Renamed(player, str(seconds))),
        ev.Handicapped(player, random.choice(list(LEVELS.values()))),
    ]
    return common, rare


matches = st.builds(
    Match,
    st.lists(
        st.builds(Player, st.text(max_size=3), handicap=st.sampled_from(list(LEVELS.values()))),
        min_size=1,
        max_size=4,
    ).map(tuple),
    st.builds(HouseRules, goal=..., wrong_call=..., dead_heat=..., fourth_roll=..., cards=..., catch_up=...),
    st.integers(),
)


@settings(max_examples=40)
@given(matches, st.randoms(use_true_random=True))
def test_any_legal_game_keeps_the_rules(match, random):
    log, state = [], replay(match, [])
    while state.phase is not Phase.OVER and len(log) < 160:
        common, rare = ([e for e in kind if allows(state, e)] for kind in candidates(random, state.seats))
        legal = common * 6 + rare
        assert legal, "the game is stuck"
        before, event = state, random.choice(legal)
        log.append(event)
        state = replay(match, log) if isinstance(event, ev.Undone) else apply(state, event)

        draws = Counter(card.draw for card in state.won)
        assert max(draws.values(), default=1) == 1 or match.rules.dead_heat is DeadHeat.SHARE
        assert all(state.still_needs(player) >= 0 for player in state.seats)
        assert not state.winners or state.phase in (Phase.RESULT, Phase.OVER)
        assert state.winners or state.phase is not Phase.OVER
        if not isinstance(event, ev.Undone):
            assert state.turn - before.turn in ((0, 1) if isinstance(event, ev.MovedOn) else (0,))
            lost = {card for card in before.won if card.draw < len(state.drawn)} - set(state.won)
            assert not lost - {card for _, card in state.taken_away} or isinstance(event, ev.WrongCall)
        assert state.roller in state.racers
        assert {card.player for card in state.won} <= set(state.seats) <= set(range(4))
        assert len({each.arrival for each in state.entrants}) == len(state.seats) == len(set(state.seats))
        assert all(card.seconds is None for card in state.won if card.helped)
        if isinstance(event, ev.Finished) and before.race.leaders:
            undone = replay(match, [*log, ev.Undone()])
            assert (undone.phase, undone.won, undone.race.leaders) == (before.phase, before.won, ())
        elif isinstance(
            event,
            ev.Finished | ev.TookLead | ev.Awarded | ev.WrongCall | ev.Skipped | ev.MovedOn | ev.RosterChange,
        ):
            assert replay(match, [*log, ev.Undone()]) == before

    saved_match, *saved_log = json.loads(json.dumps([spell(match), *map(spell, log)]))
    assert replay(read_match(saved_match), map(read_event, saved_log)) == state


json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3), st.lists, max_leaves=3
)


@given(st.sampled_from(["event", "players", "seconds"]), json_values)
def test_a_damaged_event_is_read_rightly_or_refused(field, value):
    written = {"event": "Finished", "players": [1], "seconds": 2.0, "by_eye": False, "was_away": False}
    written[field] = value
    try:
        event = read_event(written)
    except ValueError:
        return
    assert json.loads(json.dumps(spell(event))) == written
