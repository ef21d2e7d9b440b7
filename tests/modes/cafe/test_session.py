from datetime import datetime
from random import Random

import pytest

from referee.cards.card import OPENING_SQUARE
from referee.cards.shipped import shipped_cards
from referee.modes.cafe.names import claim_code, friendly_name
from referee.modes.cafe.options import CafeSettings
from referee.modes.cafe.session import PICTURES, CafeSession, CafeStage
from referee.records.hall import Board
from referee.records.visits import visits_up_to
from referee.rules.solo.daily import card_id_on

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
    assert (cafe.stage, cafe.is_duel, cafe.result.seconds, claim(cafe).rank) == (
        CafeStage.RESULT,
        False,
        20,
        1,
    )
    table.wait(cafe, 31)
    assert cafe.stage is CafeStage.ATTRACT
    assert table.rounds[0] == table.rounds[-1] == (OPENING_SQUARE, True)


def test_only_the_card_of_the_day_is_ranked_and_a_second_go_gets_another(table, cafe, keeper):
    cards, claims = [], []
    for seconds, rest in ((9, 0), (3, 0), (2, 31), (7, 31)):
        visit(table, cafe, seconds)
        cards.append(cafe.card.id)
        claims.append(claim(cafe))
        table.wait(cafe, rest)
    assert cards[0] == cards[3] == card_id_on(keeper.hall.today()) and len(set(cards)) == 3
    assert [each.rank for each in claims] == [1, None, None, 1]
    assert [(entry.name, entry.claim, entry.seconds) for entry in cafe.board.entries] == [
        (claims[3].name, claims[3].code, 7),
        (claims[0].name, claims[0].code, 9),
    ]
    assert len(keeper.hall.top(Board.CAFE)) == 4


def test_a_second_go_lasts_while_the_square_is_being_built_and_a_newcomer_waves_for_the_days_card(
    table, cafe
):
    visit(table, cafe, 9)
    table.wait(cafe, 80, moving=ONE)
    table.finish()
    table.wait(cafe, 4)
    assert cafe.is_second_go and cafe.card != cafe.board.card
    table.wait(cafe, 6, moving=ONE)
    assert (cafe.stage, cafe.card) == (CafeStage.RACE, cafe.board.card)


def test_both_of_a_dead_heat_get_a_code_under_the_names_that_they_raced_with(table, cafe):
    table.finish("Seat 2")
    arrive(table, cafe)
    names = {cafe.name_at("Seat 1"), cafe.name_at("Seat 2")}
    table.finish("Seat 2")
    table.finish("Seat 1")
    cafe.update()
    assert {entry.name for entry in cafe.board.entries} == names
    assert len({each.code for each in cafe.result.claims.values()}) == len(names) == 2


def test_a_visit_that_runs_past_midnight_belongs_to_the_day_of_its_card(table, cafe, keeper):
    day = keeper.hall.today()
    midnight = datetime.combine(day, datetime.max.time()).timestamp()
    keeper.hall.clock = lambda: midnight + table.time - 15
    visit(table, cafe, 20)
    assert (claim(cafe).rank, cafe.board.entries, len(keeper.hall.top(Board.CAFE, daily=day))) == (1, [], 1)
    arrive(table, cafe)
    assert cafe.card.id == card_id_on(keeper.hall.today()) != card_id_on(day)
    days = visits_up_to(keeper.hall.database, keeper.hall.today(), 3)
    assert [(each.started, each.finished) for each in days] == [(0, 0), (1, 1), (1, 0)]


def test_names_and_codes_never_repeat_on_a_very_busy_day():
    chance, names, codes = Random(1), set(), set()
    for _ in range(1000):
        names.add(friendly_name(chance, names))
        codes.add(claim_code(chance, codes))
    assert len(names) == len(codes) == 1000
    assert max(map(len, names)) <= 16


def test_a_result_that_cannot_be_saved_gets_no_code_and_play_goes_on(table, cafe, keeper):
    keeper.hall.database.rows("PRAGMA query_only = ON")
    visit(table, cafe, 5)
    assert (cafe.stage, claim(cafe).code) == (CafeStage.RESULT, None)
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
def test_it_resets_when_people_walk_away_or_the_camera_stays_away(table, cafe, is_connected):
    arrive(table, cafe)
    table.wait(cafe, 50, moving=ONE)
    table.is_connected = is_connected
    table.wait(cafe, 45)
    assert cafe.stage is CafeStage.RACE
    table.wait(cafe, 1)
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
    cafe.update()
    assert cafe.board.entries == []


@pytest.mark.parametrize(("options", "count"), [({}, 0), ({"keep_pictures": True}, 1)])
def test_pictures_are_kept_only_if_staff_ask(table, keeper, user_folder, options, count):
    visit(table, open_cafe(table, keeper, **options), 5)
    assert [path.parent.name for path in user_folder.rglob("*.*")] == [PICTURES] * count
