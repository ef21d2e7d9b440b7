from random import Random

import pytest

from referee.cards.card import OPENING_SQUARE
from referee.cards.shipped import shipped_cards
from referee.modes.cafe.session import PICTURES, CafeSession, CafeSettings, CafeStage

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


def test_one_square_starts_a_challenge_and_the_cafe_is_then_ready_again(table, cafe):
    visit(table, cafe, 20)
    assert (cafe.stage, cafe.is_duel, cafe.result.seconds, cafe.result.rank) == (
        CafeStage.RESULT,
        False,
        20,
        1,
    )
    table.wait(cafe, 13)
    assert cafe.stage is CafeStage.ATTRACT
    assert table.rounds[0] == table.rounds[-1] == (OPENING_SQUARE, True)


def test_a_square_built_during_the_result_starts_the_next_visit_with_a_new_card(table, cafe):
    cards = set()
    for seconds in (9, 8, 7, 6, 5, 4):
        visit(table, cafe, seconds)
        cards.add(cafe.card.id)
    assert len(cards) == 6
    assert [(entry.name, entry.seconds) for entry in cafe.today[:2]] == [("Visitor 6", 4), ("Visitor 5", 5)]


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
    assert (cafe.stage, cafe.today) == (CafeStage.ATTRACT, [])


def test_a_stuck_visitor_is_shown_more_and_more_and_then_time_is_up(table, cafe):
    arrive(table, cafe)
    shown = []
    for _ in range(12):
        shown.append(len(cafe.cuts))
        table.wait(cafe, 15.5, moving=ONE)
    assert shown[:9] == [0, 1, 2, 3, 4, 5, 6, 7, 7]
    assert (cafe.stage, cafe.result.finish, cafe.today) == (CafeStage.RESULT, None, [])


def test_todays_best_is_empty_again_the_next_day(table, cafe, keeper):
    visit(table, cafe, 5)
    tomorrow = keeper.hall.clock() + 24 * 3600
    keeper.hall.clock = lambda: tomorrow
    cafe.update()
    assert cafe.today == []


@pytest.mark.parametrize(("options", "count"), [({}, 0), ({"keep_pictures": True}, 1)])
def test_pictures_are_kept_only_if_staff_ask(table, keeper, user_folder, options, count):
    visit(table, open_cafe(table, keeper, **options), 5)
    assert [path.parent.name for path in user_folder.rglob("*.*")] == [PICTURES] * count
