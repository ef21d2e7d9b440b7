from dataclasses import replace

import numpy as np
import pytest

from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.library import add_own_card, deck_cards
from referee.cards.shipped import EDITION, retired_cards
from referee.judging.verdict import Reason, Verdict
from referee.modes.fury.dealers import decks_for
from referee.modes.fury.photos import Shot
from referee.modes.fury.session import GameSession
from referee.records.database import Database
from referee.records.games import GameRecord, unfinished_game
from referee.records.hall import Board, HallOfFame
from referee.rules.fury import events as ev
from referee.rules.fury.options import (
    WAIT_SECONDS,
    Caller,
    Cards,
    Difficulty,
    Goal,
    Handicap,
    HouseRules,
    Match,
    Player,
)
from referee.rules.fury.state import Phase
from referee.simulator.arranging import Mistake
from referee.sources.frame import Frame
from referee.ui.fury.players import seat_status
from tests.modes.fury.party import PAIR, Party, small_table


def test_a_rainbow_game_between_teams_is_played_to_the_end():
    teams = (Player("Owls", ("A", "B")), Player("Cats", ("C", "D")))
    party, rollers = Party(players=teams, record=GameRecord(database := Database()), goal=Goal.RAINBOW), []
    for colour in (Deck.BLUE, *Deck):
        rollers.append(party.state.roller_name)
        party.win(1, colour)
    assert (party.state.phase, party.state.winners, rollers) == (Phase.OVER, (1,), list("ACBDA"))
    assert [entry.name for entry in HallOfFame(database).top(Board.FURY_WINS)] == ["Cats"]


def test_the_photo_finish_has_the_time_from_the_reveal_and_the_margin():
    party = Party()
    card, revealed = party.deal(), party.table.now()
    party.players[1].place(card, at=revealed + 1)
    party.players[0].place(card, at=revealed + 2.5)
    party.until(Phase.RESULT)
    assert (party.state.takers, party.state.race.seconds) == ((1,), 1)
    assert list(party.view.photos.shots) == [1]  # An untouched square is no rival.
    party.wait(2)
    assert party.view.photos.behind == {1: 0, 0: 1.5}


def test_a_slow_look_does_not_turn_a_win_into_a_dead_heat():
    party = Party()
    card, revealed = party.deal(), party.table.now()
    party.players[1].place(card, at=revealed + 0.5)
    party.players[0].place(card, at=revealed + 0.75)
    *missed, newest = (party.table.read() for _ in range(8))
    party.step(replace(newest, missed=tuple(frame.small() for frame in missed)))
    party.until(Phase.RESULT)
    assert (party.state.takers, party.state.race.seconds) == ((1,), 0.5)


def test_finishes_in_one_frame_are_a_dead_heat():
    party = Party()
    card = party.deal()
    for player in party.players:
        player.place(card)
    party.until(Phase.RESULT)
    assert (party.state.race.first, party.state.takers) == ((0, 1), ())


@pytest.mark.parametrize("under_a_hand", [False, True])
def test_a_card_that_is_already_built_is_not_dealt(under_a_hand):
    next_card, party = Party().deal(), Party()
    party.players[0].place(next_card)
    party.wait(1)
    if under_a_hand:
        party.players[0].cover()
    assert party.deal().id != next_card.id


def test_a_standing_square_must_be_broken_to_win_a_triple():
    party = Party()
    for _ in range(2):
        party.deal()
        party.do(ev.Awarded(0))
        party.do(ev.MovedOn())
    party.do(ev.Rolled(Deck.BLUE))
    party.do(ev.TripleCalled())
    party.players[0].wave(1)
    party.wait(2)
    assert party.state.phase is Phase.TRIPLE
    party.players[1].scatter(0)
    party.players[1].place(OPENING_SQUARE, at=party.table.now() + 1)
    party.until(Phase.COLOUR)
    assert party.state.race.first == (1,)


def test_when_players_call_the_first_good_call_wins_and_not_the_first_build():
    party = Party(caller=Caller.PLAYERS)
    card = party.deal()
    for player in party.players:
        player.place(card)
        party.wait(1)
    assert party.state.phase is Phase.RACE
    party.call_done(1)
    party.until(Phase.RESULT)
    assert (party.state.takers, party.state.race.seconds) == ((1,), 2)


def test_a_wrong_call_bars_even_a_right_build_for_a_while():
    party = Party()
    card = party.deal()
    party.players[0].place(card, mistake=Mistake.MOVED)
    party.call_done(0)
    party.wait(2)
    assert [call.player for call in party.state.race.wrong_calls] == [0]
    assert party.table.seats[0].region.holds(party.view.wrong_call.verdict.where)
    party.players[0].place(card)
    party.until(Phase.RESULT, 12)
    assert (party.state.takers, party.state.race.seconds) == ((0,), WAIT_SECONDS)


def test_a_call_that_cannot_be_checked_costs_nothing():
    party = Party(caller=Caller.PLAYERS)
    party.players[0].place(party.deal())
    party.players[0].cover()
    party.call_done(0)
    party.wait(5)
    assert (party.state.phase, party.state.race.wrong_calls, party.view.claims) == (Phase.RACE, (), {})
    assert "Hands off" in party.view.remarks[-1]


@pytest.mark.parametrize(("allowed", "takers"), [(False, ()), (True, (0,))])
def test_a_mirror_image_runs_out_of_time_unless_the_house_allows_it(allowed, takers):
    party = Party(mirror_images=allowed, time_limit=2)
    party.players[0].place(party.deal(), mistake=Mistake.MIRRORED)
    party.until(Phase.RESULT)
    assert party.state.takers == takers


def test_an_undone_call_is_not_made_again_at_once():
    party = Party()
    party.players[0].place(party.deal())
    party.until(Phase.RESULT)
    party.do(ev.Undone())
    party.do(ev.Resumed())
    party.wait(2)
    assert (party.state.phase, party.state.won) == (Phase.RACE, ())
    party.players[1].place(party.view.card)
    party.until(Phase.RESULT)
    assert party.state.takers == (1,)


def test_an_unplugged_camera_stops_the_clock_and_the_race_goes_on_when_it_is_back():
    party = Party()
    card = party.deal()
    party.wait(1)
    party.table.unplug(20)
    party.wait(10)
    assert party.session.table.outages.is_lost
    assert party.view.clock(party.table.now()) == 1
    party.players[0].place(card, at=party.table.now() + 11.25)
    party.until(Phase.RESULT, 14)
    assert (party.state.takers, party.state.race.seconds) == ((0,), 2)
    assert party.state.won[0].seconds is None  # It could have been built on while the clock stood.


def test_a_nudge_to_the_camera_and_a_change_of_light_do_not_stop_the_calls():
    party = Party()
    party.table.bump(12, at=1)
    party.table.set_light(0.6, at=2, warmth=0.1)
    party.win(1)


def test_a_game_cut_off_in_a_race_comes_back_paused_with_every_card():
    party = Party(record=GameRecord(database := Database()))
    party.win(0)
    card, saved = party.deal(Deck.RED), unfinished_game(database)
    resumed = Party(
        party.table, record=GameRecord(database, saved), log=saved.log, seats=[*party.session.seats.values()]
    )
    assert (resumed.view.card, resumed.state.race.paused) == (card, True)
    resumed.do(ev.Resumed())
    resumed.players[1].place(card)
    resumed.until(Phase.RESULT)
    assert [won.player for won in unfinished_game(database).state.won] == [0, 1]


def test_a_game_that_cannot_be_saved_says_so_and_goes_on():
    party = Party(record=GameRecord(database := Database()))
    database.rows("PRAGMA query_only = ON")
    party.do(ev.Rolled(Deck.RED))
    party.do(ev.SideChosen(ev.Side.FAN))
    assert len(party.view.remarks) == 1
    assert (party.state.phase, party.session.is_saved) == (Phase.DEAL, False)


def test_the_users_own_decks_are_dealt_from():
    own = add_own_card(deck_cards(Deck.RED)[0], Deck.GREEN)
    assert Party(cards=Cards.IMPORTED).deal(Deck.GREEN).id == own.id
    assert decks_for(Cards.IMPORTED)[Deck.BLUE] == deck_cards(Deck.BLUE)
    assert decks_for(Cards.ALL_DECKS)[Deck.GREEN][-1].id == own.id
    assert own.id not in {card.id for card in decks_for(Cards.SHIPPED)[Deck.GREEN]}


def test_the_photo_finish_keeps_a_close_rivals_fault_and_the_last_two_seconds():
    party = Party()
    card, revealed = party.deal(), party.table.now()
    party.players[0].place(card, at=revealed + 0.5, mistake=Mistake.MOVED)
    party.players[1].place(card, at=revealed + 3)
    party.until(Phase.RESULT)
    photos = party.view.photos
    assert photos.shots[1].verdict.accepted
    assert party.table.seats[0].region.holds(photos.shots[0].verdict.where)
    assert [photos.won_at - frame.time for frame in photos.film] == [n / 4 for n in range(8, 0, -1)]


def test_rivals_who_stop_on_a_fault_in_their_extra_seconds_are_in_the_photo_finish():
    party = Party(players=(Player("Big"), Player("Small", handicap=Handicap(extra_seconds=4))))
    card, revealed = party.deal(), party.table.now()
    party.players[0].place(card, at=revealed + 0.5)
    party.players[1].place(card, at=revealed + 2.5, mistake=Mistake.MOVED)
    party.until(Phase.RESULT)
    assert {p: shot.verdict.accepted for p, shot in party.view.photos.shots.items()} == {0: True, 1: False}


def test_a_rivals_hand_at_the_call_is_no_fault_and_gives_way_to_their_finish():
    party = Party()
    card = party.deal()
    for player, delay in zip(party.players, (0.5, 2.5), strict=True):
        player.place(card, at=party.table.now() + delay)
    party.until(Phase.RESULT)
    party.wait(4)
    hand = Shot(np.zeros((1, 1, 3)), Verdict(Reason.HIDDEN, "A hand hides it.", (5, 5)))
    photos = replace(party.view.photos, shots={1: hand})
    assert hand.fault_at is None
    assert photos.afterwards(party.session.table.report).shots[1].verdict.accepted


def test_a_close_rival_who_stopped_before_a_pause_is_still_in_the_photo_finish():
    party = Party()
    party.players[0].place(card := party.deal(), at=party.table.now() + 0.5, mistake=Mistake.MOVED)
    party.wait(1.5)
    party.session.pause()
    party.wait(0.5)
    party.do(ev.Resumed(rebuild=True))
    party.players[1].place(card, at=party.table.now() + 1)
    party.until(Phase.RESULT)
    assert party.view.photos.shots.keys() == {0, 1}


def test_a_figure_built_during_a_pause_must_be_rebuilt():
    party = Party()
    card = party.deal()
    party.session.pause()
    party.players[0].place(card)
    party.wait(0.5)
    party.do(ev.Resumed(rebuild=True))
    party.wait(1.5)
    assert party.state.phase is Phase.RACE
    assert seat_status(party.view, 0, 1)[1] == "Break and rebuild"
    party.players[0].scatter(0)
    party.players[0].place(card, at=party.table.now() + 1)
    party.until(Phase.RESULT)
    assert party.state.takers == (0,)


@pytest.mark.parametrize(("later", "taker", "record"), [(2.75, 1, None), (3.25, 0, 0.5)])
def test_a_child_takes_the_card_only_within_the_extra_seconds(later, taker, record):
    party = Party(players=(Player("Big"), Player("Small", handicap=Handicap(extra_seconds=3))))
    card, revealed = party.deal(), party.table.now()
    party.players[0].place(card, at=revealed + 0.5)
    party.players[1].place(card, at=revealed + 0.5 + later)
    party.wait(2)
    assert (party.state.phase, party.state.race.leaders) == (Phase.RACE, (0,))
    party.until(Phase.RESULT)
    assert [(won.player, won.seconds) for won in party.state.won] == [(taker, record)]


def test_only_the_child_may_be_untidy():
    """The slide is sized for the card that the first edition deals here."""
    party = Party(
        small_table(sloppiness=0),
        players=(Player("Big"), Player("Small", handicap=Handicap(looser=True))),
        edition=1,
        strict=True,
    )
    card = party.deal()
    middle = np.concatenate([pose.corners for pose in card.pieces]).mean(axis=0)
    # As if every piece had slid a little way outwards.
    apart = tuple(pose.moved(*(pose.corners.mean(axis=0) - middle) * 0.14) for pose in card.pieces)
    party.players[0].place(apart)
    party.players[1].place(apart, at=party.table.now() + 1.5)
    party.until(Phase.RESULT)
    assert party.state.takers == (1,)


def test_easy_and_hard_cards_are_the_ends_of_each_deck():
    easy, hard = (decks_for(Cards.SHIPPED, level)[Deck.RED] for level in (Difficulty.EASY, Difficulty.HARD))
    assert len(easy) == len(hard) == 17
    assert max(card.difficulty for card in easy) < min(card.difficulty for card in hard)


def test_a_game_of_the_first_edition_still_deals_the_cards_that_were_retired():
    def dealt(edition):
        session = GameSession(Match(PAIR, HouseRules(), 1, edition), ())
        session.do(ev.FirstRoller(0))
        session.do(ev.Rolled(Deck.GREEN))
        for second in range(50 * 5):
            session.do(ev.Skipped() if session.state.is_racing else ev.SideChosen(ev.Side.FAN))
            session.step(Frame(np.zeros((1, 1, 3), np.uint8), 5.0 * second))
        return {card.card_id for card in session.state.drawn}

    retired = {card.id for card in retired_cards() if card.deck is Deck.GREEN}
    assert (dealt(1) | dealt(2)) - dealt(EDITION) == retired != set()


def test_a_table_that_plays_on_together_after_time_was_up_must_all_finish():
    session = GameSession(Match(PAIR, HouseRules(), 1, together=True), ())

    def step_at(*times):
        for time in times:
            session.step(Frame(np.zeros((1, 1, 3), np.uint8), time))

    for event in (ev.FirstRoller(0), ev.Rolled(Deck.BLUE), ev.SideChosen(ev.Side.FAN)):
        session.do(event)
    step_at(*range(0, 200, 5))
    assert session.state.phase is Phase.RESULT and not session.state.takers
    session.do(ev.Undone())
    session.do(ev.Resumed())
    for player in (0, 1):
        step_at(200 + 2 * player)
        assert session.state.phase is Phase.RACE
        session.claim(player, 200 + 2 * player)
        session.rule(player, is_right=True)
    step_at(203)
    assert session.state.takers == (0, 1)


def test_a_finish_before_the_bell_wins_though_its_check_takes_seconds(monkeypatch):
    monkeypatch.setattr("referee.table.right_figure.HOLD_SECONDS", 3.0)
    party = Party(time_limit=2)
    party.players[0].place(party.deal(), at=party.table.now() + 1.5)
    party.until(Phase.RESULT)
    assert (party.state.takers, party.state.race.seconds) == ((0,), 1.5)
