"""The rules that must hold whoever comes, goes or is corrected."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules.tournament import moves
from referee.rules.tournament.standings import champion, heats_left, points_of, standings
from referee.rules.tournament.state import SEATS, Format, Mark, TournamentError
from tests.rules.tournament.test_moves import begin, play_out, race

UPSETS = ("race",) * 5 + ("leave", "miss", "miss", "return", "enter", "correct")
tournaments = st.builds(
    begin,
    st.integers(3, 11),
    st.sampled_from(Format),
    st.sampled_from((2, *SEATS)),
    st.integers(1, 4),
    st.integers(0, 99),
)


def upset(state, kind, chance):
    places = {each: chance.choice([1, 1, 2, None]) for each in range(len(state.names))}
    heat = chance.choice(state.heats)
    with suppress(TournamentError):
        match kind:
            case "leave" if state.present:
                return moves.withdraw(state, chance.choice(state.present))
            case "miss" if not state.is_over:
                return moves.withdraw(state, chance.choice(state.open_heats[0].racers))
            case "return" if state.absent:
                return moves.readmit(state, chance.choice(state.absent))
            case "enter":
                return moves.enter_late(state, f"Late {len(state.names)}")
            case "correct" if (
                not heat.awaited and len(heat.field) > 1 and not {*heat.field} & {*state.absent}
            ):
                return moves.correct(state, heat.spot, {each: places[each] for each in heat.field})
            case "race" if not state.is_over:
                racers = chance.sample(state.open_heats[0].racers, len(state.open_heats[0].racers))
                return race(state, dict.fromkeys(racers[: chance.choice([1, 1, 1, 2])], 1))
    return state


def check_the_draw(state):
    for heats in state.views:
        everyone = [each for heat in heats for each in heat.field if each != heat.stand_in]
        assert len(everyone) == len(set(everyone))
    assert all(len(heat.racers) <= state.plan.seats for heat in state.heats)
    assert all(len(heat.field) == len(set(heat.field)) for heat in state.heats)
    assert state.is_over or len(state.open_heats[0].racers) > 1
    for heats in state.views:
        assert sum(len(heat.racers) < 2 for heat in heats if not heat.result and not heat.is_knockout) <= 1


def check_nobody_is_left_out(before, after):
    if after.rounds[-1].is_knockout or after.is_over or all(heat.result for heat in before.views[-1]):
        return
    assert {*after.present} - {*before.present} <= {each for heat in after.views[-1] for each in heat.field}


def check_the_absent_score_nothing(before, after, have_raced):
    was, now = points_of(before), points_of(after)
    assert all(now[player] <= was[player] for player in after.absent)
    if not any(heat.is_knockout and heat.was_raced for heat in after.heats):
        assert all(now[player] == 0 and player != champion(after) for player in {*after.absent} - have_raced)


def check_byes_go_round(before, after):
    """In a knockout it is among those still in, and for as long as someone who was beaten can stand in."""
    for heat in after.heats:
        if heat.was_raced or not heat.winners or after.byes[heat.winners[0]] <= before.byes[heat.winners[0]]:
            continue
        rivals, earlier = after.present, [each for each in after.heats if each.spot < heat.spot]
        if heat.is_knockout:
            rivals = [p for each in after.open_heats for p in each.racers if p != each.stand_in]
            beaten = {
                p
                for each in earlier
                if each.is_knockout and each.is_settled
                for p in each.field
                if each.mark_of(p) and p not in each.winners
            }
            if not beaten - {*after.absent} - {each.stand_in for each in after.heats}:
                continue
        had = sum(each.winners == heat.winners and not each.was_raced for each in earlier)
        assert all(after.byes[rival] >= had for rival in rivals)


@settings(max_examples=80)
@given(tournaments, st.integers(0, 2**32))
def test_any_evening_keeps_the_rules_and_ends_with_every_place_decided(state, seed):
    chance, have_raced = Random(seed), set()
    for kind in chance.choices(UPSETS, k=25):
        before, state = state, upset(state, kind, chance)
        have_raced |= {mark.player for heat in state.heats if heat.was_raced for mark in heat.result.marks}
        check_the_draw(state)
        check_nobody_is_left_out(before, state)
        check_byes_go_round(before, state)
        if kind != "correct":
            check_the_absent_score_nothing(before, state, have_raced)
            raced = [heat.result.marks for heat in state.heats if heat.was_raced]
            assert all(
                heat.result.marks in raced for heat in before.heats if heat.was_raced and heat.is_settled
            )
    state = play_out(state)
    lines = standings(state)
    assert [line.rank for line in lines] == [*range(1, len(state.names) + 1)]
    assert champion(state) in (None, lines[0].player)


@pytest.mark.parametrize("form", Format)
@pytest.mark.parametrize("raced", [0, 1, 2])
def test_neither_of_two_no_shows_wins_their_heat(form, raced):
    state = begin(6, form, 2)
    for _ in range(raced if form is Format.POINTS else min(raced, 1)):
        state = race(state)
    missing = state.open_heats[0].racers
    state = play_out(moves.withdraw(moves.withdraw(state, missing[0]), missing[1]))
    assert not any(set(missing) & set(heat.winners) for heat in state.heats)
    assert {line.player for line in standings(state)[-2:]} == set(missing)


@pytest.mark.parametrize("form", Format)
def test_five_in_pairs_less_a_no_show_need_no_bye(form):
    state = begin(5, form, 2, 1)
    state = play_out(moves.withdraw(state, state.open_heats[0].racers[0]))
    assert not state.byes and [len(heat.field) for heat in state.views[0]] == [2, 2]


def test_an_absence_moves_only_those_whom_it_leaves_alone():
    state = begin(8, Format.POINTS, 2)
    (a, b), second, (c, d), fourth = (heat.field for heat in state.heats)
    state = moves.withdraw(moves.withdraw(state, a), c)
    assert {frozenset(heat.field) for heat in state.heats} == {*map(frozenset, (second, fourth, (b, d)))}


@pytest.mark.parametrize("seed", range(8))
def test_a_late_entry_gives_nobody_a_second_bye_and_has_none_while_others_are_due(seed):
    state = begin(5, Format.POINTS, 2, 3, seed)
    state = race(race(state))
    state = moves.enter_late(moves.enter_late(state, "Late"), "Later")
    (alone,) = (heat.racers[0] for heat in state.open_heats if len(heat.racers) == 1)
    assert alone != 6 and not state.byes[alone]
    byes = [heat.winners for heats in play_out(state).views[:3] for heat in heats if not heat.was_raced]
    assert len(byes) == len(set(byes)) == 3


def test_on_points_a_stand_in_prevents_a_second_bye_and_scores_nothing():
    state = race(race(begin(5, Format.POINTS, 2, 2)))
    (lucky,) = state.byes
    state = moves.enter_late(state, "Late")
    (own,) = (heat for heat in state.open_heats if lucky in heat.racers)
    for heat in state.open_heats:
        if heat != own:
            state = moves.correct(state, heat.spot, dict(zip(heat.racers, (1, 2), strict=True)))
    state = moves.withdraw(state, next(each for each in own.racers if each != lucky))
    (heat,), before = state.open_heats, points_of(state)
    assert heat.racers == (lucky, heat.stand_in) and heats_left(state) == 1
    assert points_of(race(state, {heat.stand_in: 1, lucky: 2})) - before == Counter({lucky: 3})


def test_in_a_knockout_the_last_one_out_stands_in_and_may_go_on():
    state = race(race(race(begin(7, seats=2))))
    (lucky,) = state.byes
    own, other = sorted(state.views[1], key=lambda heat: lucky not in heat.field)
    winner, loser = other.field
    state = moves.correct(state, other.spot, {winner: 1, loser: None})
    state = moves.withdraw(state, next(each for each in own.field if each != lucky))
    assert state.open_heats[0].racers == (lucky, loser)
    state = race(state, {loser: 1})
    assert set(state.open_heats[0].racers) == {winner, loser}
    state = moves.correct(state, other.spot, {winner: None, loser: 1})
    assert state.open_heats[0].racers == (lucky, winner)


def played(count, seats, *heats):
    """Each heat gives the places and times of its racers, in the order drawn."""
    state = begin(count, Format.POINTS, seats, len(heats) * seats // count)
    for marks in heats:
        heat = state.open_heats[0]
        racers = heat.racers if count > seats else range(count)
        state = moves.record(
            state, heat.spot, [Mark(p, *m) for p, m in zip(racers, marks, strict=True)], "Cat", 1.0
        )
    return state


def order(state):
    return [line.player for line in standings(state)]


def test_level_points_go_to_more_heats_won():
    state = played(
        4,
        4,
        [(1, 9), (2, 10), (3, 11), (4, 12)],
        [(2, 91), (3, 92), (None,), (1, 90)],
        [(1, 9), (3, 11), (2, 10), (4, 12)],
    )
    assert (points_of(state)[1], points_of(state)[3]) == (7, 7) and order(state) == [0, 3, 1, 2]


def test_then_to_whoever_beat_the_other_more_often():
    state = played(
        4,
        4,
        [(1, 1), (2, 90), (3, 91), (4, 92)],
        [(1, 1), (3, 90), (4, 91), (2, 5)],
        [(1, 1), (None,), (3, 3), (2, 2)],
    )
    assert (points_of(state)[1], points_of(state)[2]) == (5, 5) and order(state) == [0, 3, 1, 2]


def test_then_to_the_quicker_and_last_by_lot():
    state = played(6, 3, [(1, 9), (2, 30), (None,)], [(1, 9), (2, 20), (None,)])
    (_, slow, one), (_, quick, other) = (heat.field for heat in state.views[0])
    assert [line.rank for line in standings(state)[2:]] == [3, 4, 5, 5]
    lines = standings(play_out(state))
    assert [line.player for line in lines[2:4]] == [quick, slow]
    assert {line.player for line in lines[4:]} == {one, other}
    assert [(line.rank, line.place) for line in lines[4:]] == [(5, 5), (6, 5)]


def test_the_lot_favours_no_place_on_the_list():
    lasts = Counter(order(race(begin(4, seed=seed), {0: 1}))[-1] for seed in range(150))
    assert len(lasts) == 3 and min(lasts.values()) > 35
