from datetime import datetime
from operator import itemgetter
from random import Random

import pytest

from referee.cards.card import OPENING_SQUARE
from referee.cards.shipped import shipped_cards
from referee.modes.building import advice_for
from referee.modes.cafe.options import CafeSettings
from referee.modes.cafe.session import CafeSession, CafeStage
from referee.modes.solo.fair_start import Unready
from referee.records.archive import PICTURES
from referee.records.claims import allow_name
from referee.records.hall import Board
from referee.records.visits import visits_up_to
from referee.rules.cafe.draw import cards_on

ONE = ["Seat 1"]


def open_cafe(table, keeper, **options):
    return CafeSession(table.pieces, shipped_cards(), keeper, CafeSettings(**options), Random(1))


@pytest.fixture
def cafe(table, keeper):
    return open_cafe(table, keeper)


def arrive(table, cafe):
    table.finish()
    table.wait(cafe, 10)
    assert cafe.stage is CafeStage.RACE


def visit(table, cafe, seconds):
    arrive(table, cafe)
    table.wait(cafe, seconds, moving=ONE)
    table.finish()
    cafe.update()


def claim(cafe):
    (only,) = cafe.result.claims.values()
    return only


def test_one_square_starts_a_challenge_and_the_cafe_is_then_ready_again(table, cafe):
    visit(table, cafe, 20)
    assert (cafe.stage, cafe.is_duel, claim(cafe).seconds, claim(cafe).rank) == (
        CafeStage.RESULT,
        False,
        20,
        1,
    )
    table.wait(cafe, 31)
    assert cafe.stage is CafeStage.ATTRACT
    assert table.rounds[0] == table.rounds[-1] == (OPENING_SQUARE, True)


def test_a_visitor_is_not_asked_for_the_pieces_before_the_table_has_been_looked_at(table, cafe):
    table.finish()
    cafe.update()
    cafe.start(duel=False)
    assert advice_for(cafe.table) == "Build it anywhere, any way up."


def public_board(cafe):
    return [(entry.public_name, entry.seconds) for entry in cafe.board.entries]


def duel(table, cafe):
    table.finish("Seat 2")
    arrive(table, cafe)
    table.wait(cafe, 20, moving=ONE)
    table.finish()
    cafe.update()


def test_each_in_a_queue_is_ranked_unasked_on_a_card_that_nobody_has_watched(table, cafe, keeper):
    ranks = []
    for seconds in (9, 3, 5):
        visit(table, cafe, seconds)
        ranks.append(claim(cafe).rank)
    assert ranks == [1, 1, 2] and len({entry.claim for entry in cafe.board.entries}) == 3
    cards = {entry.card_id for entry in cafe.board.entries}
    assert len(cards) == 3 and cards < {card.id for card in cards_on(keeper.hall.today(), shipped_cards())}


def test_no_card_comes_again_after_giving_up_or_a_restart(table, keeper):
    seen = []
    for _ in range(3):
        (chance := Random(1)).choice = itemgetter(0)
        cafe = CafeSession(table.pieces, shipped_cards(), keeper, CafeSettings(), chance)
        visit(table, cafe, 1)
        seen.append(cafe.card)
    for _ in range(3):
        arrive(table, cafe)
        seen.append(cafe.card)
        cafe.give_up()
    assert len({card.id for card in seen}) == 6


def test_a_card_that_was_given_away_by_a_shape_on_the_table_is_drawn_again(table, cafe, monkeypatch):
    table.finish()
    cafe.update()
    guessed, standing = cafe.card, [cafe.card]
    monkeypatch.setattr(table.pieces, "unready_for", lambda card: card in standing and Unready.HEAD_START)
    table.wait(cafe, 12)
    assert cafe.stage is CafeStage.LOBBY
    standing.clear()
    table.wait(cafe, 5)
    assert cafe.stage is CafeStage.RACE and cafe.card != guessed


def test_a_visitor_who_plays_on_under_one_name_holds_one_place(table, cafe):
    for seconds in (30, 14, 10, 12):
        table.finish()
        cafe.update()
        cafe.keeps_name = bool(cafe.last_name)
        table.wait(cafe, 10 + seconds, moving=ONE)
        table.finish()
        cafe.update()
    assert public_board(cafe) == [(claim(cafe).name, 10)] and len(cafe.board.times) == 4
    assert (claim(cafe).seconds, claim(cafe).best.seconds, claim(cafe).rank) == (12, 10, 1)


def test_a_typed_name_has_one_row_and_shows_only_once_it_is_allowed(table, cafe, keeper):
    visit(table, cafe, 9)
    made_up = claim(cafe).name
    cafe.sign("Seat 1", "Zoë")
    for seconds, typed in ((7, "ZOË"), (8, made_up.lower())):
        visit(table, cafe, seconds)
        cafe.sign("Seat 1", typed)
    assert public_board(cafe) == [(made_up, 7)] and claim(cafe).name == cafe.last_name == made_up
    allow_name(keeper.hall.database, "Zoë")
    cafe.reset()
    visit(table, cafe, 6)
    cafe.sign("Seat 1", "zoë")
    assert public_board(cafe) == [("Zoë", 6)]
    cafe.sign("Seat 1", "Not Zoë")
    assert [name for name, _ in public_board(cafe) if "Zoë" in name] == ["Zoë"] and len(
        cafe.board.entries
    ) == 2
    cafe.board.remove_name(cafe.board.entries[1])
    assert len(cafe.board.entries) == 2 and "Zoë" not in {each.name for each in cafe.board.times}


def test_staff_may_let_typed_names_show_at_once(table, keeper):
    visit(table, cafe := open_cafe(table, keeper, check_names=False), 9)
    cafe.sign("Seat 1", "Zoë")
    assert public_board(cafe) == [("Zoë", 9)]


def test_a_duels_loser_may_finish_and_gets_a_time(table, keeper, user_folder):
    duel(table, cafe := open_cafe(table, keeper, keep_pictures=True))
    assert (cafe.stage, public_board(cafe)) == (CafeStage.RACE, [(cafe.name_at("Seat 1"), 20)])
    table.wait(cafe, 60, moving=["Seat 2"])
    table.finish("Seat 2", ago=0.5)
    cafe.update()
    assert (cafe.stage, cafe.result.finish.seat) == (CafeStage.RESULT, "Seat 1")
    assert [(each.seconds, each.rank) for each in cafe.result.claims.values()] == [(20, 1), (79.5, 2)]
    assert visits_up_to(keeper.hall.database, keeper.hall.today(), 1)[0].finished == 1
    assert sorted(file.stem[-2:] for file in user_folder.rglob("*.jpg")) == ["-1", "-2"]


@pytest.mark.parametrize(("moving", "seconds"), [("Seat 1", 26), ("Seat 2", 162)])
def test_a_loser_who_stops_or_runs_out_of_time_leaves_the_winner_a_result(table, cafe, moving, seconds):
    duel(table, cafe)
    table.wait(cafe, seconds, moving=[moving])
    assert (cafe.stage, cafe.has_everyone_finished, claim(cafe).rank) == (CafeStage.RESULT, False, 1)


def test_both_of_a_dead_heat_get_a_code_under_the_names_that_they_raced_with(table, cafe):
    table.finish("Seat 2")
    arrive(table, cafe)
    names = {cafe.name_at("Seat 1"), cafe.name_at("Seat 2")}
    table.finish("Seat 2")
    table.finish("Seat 1")
    cafe.update()
    assert {entry.name for entry in cafe.board.entries} == names
    assert len({each.entry.claim for each in cafe.result.claims.values()}) == len(names) == 2


def test_a_visit_that_runs_past_midnight_belongs_to_the_day_of_its_card(table, cafe, keeper):
    day = keeper.hall.today()
    midnight = datetime.combine(day, datetime.max.time()).timestamp()
    keeper.hall.clock = lambda: midnight + table.time - 15
    visit(table, cafe, 20)
    assert cafe.board.entries == keeper.hall.top(Board.CAFE, daily=day) == [claim(cafe).entry]
    arrive(table, cafe)
    assert keeper.hall.today() != day and cafe.board.entries == []
    days = visits_up_to(keeper.hall.database, keeper.hall.today(), 3)
    assert [(each.started, each.finished) for each in days] == [(0, 0), (1, 1), (1, 0)]


def test_a_result_that_cannot_be_saved_gets_no_code_and_play_goes_on(table, cafe, keeper):
    keeper.hall.database.rows("PRAGMA query_only = ON")
    visit(table, cafe, 5)
    assert (cafe.stage, claim(cafe).entry) == (CafeStage.RESULT, None)
    assert "read-only" in keeper.trouble


def test_a_friend_who_is_still_building_is_waited_for(table, cafe):
    table.finish()
    table.wait(cafe, 30, moving=["Seat 2"])
    assert cafe.stage is CafeStage.LOBBY
    table.finish("Seat 2")
    table.wait(cafe, 5)
    assert (cafe.stage, cafe.is_duel) == (CafeStage.RACE, True)
    table.finish("Seat 2")
    table.finish("Seat 1")
    cafe.update()
    assert cafe.result.finish.seat == "Seat 2"


def test_a_friend_who_never_finishes_does_not_hold_the_table(table, cafe):
    table.finish()
    table.wait(cafe, 61, moving=["Seat 2"])
    assert (cafe.stage, cafe.is_duel) == (CafeStage.RACE, False)


@pytest.mark.parametrize("touched", [False, True])
def test_a_spare_square_joins_only_when_it_is_touched(table, cafe, touched):
    table.squares.add("Seat 2")
    table.finish()
    table.wait(cafe, 10, moving=["Seat 2"] * touched)
    assert (cafe.stage, cafe.is_duel) == (CafeStage.RACE, touched)


@pytest.mark.parametrize("is_connected", [True, False])
def test_the_solution_is_shown_and_it_resets_when_people_walk_away_or_the_camera_stays_away(
    table, cafe, is_connected
):
    arrive(table, cafe)
    table.wait(cafe, 50, moving=ONE)
    table.is_connected = is_connected
    table.wait(cafe, 45)
    assert cafe.stage is CafeStage.RACE
    table.wait(cafe, 1)
    assert (cafe.stage, cafe.result.gave_up) == (CafeStage.RESULT, True)
    table.is_connected = True
    table.wait(cafe, 31)
    assert (cafe.stage, cafe.board.entries) == (CafeStage.ATTRACT, [])


def test_a_stuck_visitor_is_shown_more_and_more_and_then_time_is_up(table, cafe):
    arrive(table, cafe)
    shown = []
    for _ in range(12):
        shown.append(len(cafe.cuts))
        table.wait(cafe, 15.5, moving=ONE)
    assert shown[:9] == [0, 1, 2, 3, 4, 5, 6, 7, 7]
    assert (cafe.stage, cafe.result.finish, cafe.board.entries) == (CafeStage.RESULT, None, [])


def test_todays_best_is_empty_again_the_next_day(table, cafe, keeper):
    visit(table, cafe, 5)
    tomorrow = keeper.hall.clock() + 24 * 3600
    keeper.hall.clock = lambda: tomorrow
    table.wait(cafe, 31)
    assert cafe.board.entries == []


@pytest.mark.parametrize(("options", "count"), [({}, 0), ({"keep_pictures": True}, 1)])
def test_pictures_are_kept_only_if_staff_ask(table, keeper, user_folder, options, count):
    visit(table, open_cafe(table, keeper, **options), 5)
    assert [path.parent.name for path in user_folder.rglob("*.*")] == [PICTURES] * count
