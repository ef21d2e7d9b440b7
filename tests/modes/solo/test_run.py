from random import Random

import pytest

from referee.cards.shipped import shipped_cards
from referee.modes.solo.run import RunSession, RunStage
from referee.records.hall import Board


@pytest.fixture
def session(table, keeper):
    return RunSession(table.pieces, shipped_cards(), keeper, Random(1))


def saved(keeper):
    return [(entry.name, entry.levels, entry.score) for entry in keeper.hall.top(Board.REAL_RUNS)]


def test_level_1_waits_for_a_tap_and_level_2_starts_as_it_appears(table, session):
    table.wait(session, 200)
    assert (session.stage, session.seconds_left) == (RunStage.READY, 96)
    session.start()
    table.wait(session, 10)
    table.finish()
    table.wait(session, 1.5)
    assert (session.stage, session.level, session.seconds_left) == (RunStage.PLAYING, 2, 92)
    table.wait(session, 2)
    assert session.seconds_left == 90


def test_each_level_is_saved_as_it_is_cleared_and_timed_at_its_first_frame(table, session, keeper):
    session.start()
    table.wait(session, 10)
    table.finish(ago=0.4)
    session.update()
    assert saved(keeper) == [("Player 1", 1, 100_864)]


@pytest.mark.parametrize(("ago", "scores"), [(1.2, [("Player 1", 1, 100_002)]), (0.9, [])])
def test_a_finish_that_is_called_after_the_bell_counts_only_if_it_stood_before(
    table, session, keeper, ago, scores
):
    session.start()
    table.wait(session, 97)
    table.finish(ago=ago)
    table.wait(session, 100)
    assert (session.stage, saved(keeper)) == (RunStage.OVER, scores)


def test_the_clock_stops_while_the_camera_is_unplugged(table, session):
    session.start()
    table.wait(session, 6)
    table.is_connected = False
    table.wait(session, 300)
    table.is_connected = True
    table.wait(session, 4)
    assert session.seconds_left == 86


def test_clearing_every_level_ends_the_run(table, session, keeper):
    session.start()
    for _ in range(24):
        table.finish()
        table.wait(session, 1.5)
    session.sign("北")
    assert (session.stage, session.rank, saved(keeper)) == (RunStage.OVER, 1, [("北", 24, 2_412_000)])
    assert keeper.settings.preferences.player == "北"


def test_a_level_that_could_not_be_saved_is_reported_and_saved_at_the_end(table, session, keeper):
    keeper.hall.database.rows("PRAGMA query_only = ON")
    session.start()
    table.finish()
    table.wait(session, 2)
    assert "read-only" in keeper.trouble
    assert session.level == 2
    keeper.hall.database.rows("PRAGMA query_only = OFF")
    session.end()
    assert saved(keeper) == [("Player 1", 1, 100_960)]
