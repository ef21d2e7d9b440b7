from datetime import timedelta

from tools.cafe_day import MIDNIGHT, CafeDay


def test_a_short_rendered_day_with_an_idler_an_unplug_a_duel_and_midnight_ends_with_a_true_board(app):
    day = CafeDay(app, MIDNIGHT - timedelta(hours=1), seed=1)
    day.play(["unplug", "idler", "duel"], 2 * 3600)
    assert day.faults == []
    assert [true.day for true in day.truth] == [MIDNIGHT.date() - timedelta(1), *[MIDNIGHT.date()] * 2]
    assert len(day.cafe.board.entries) == 2
