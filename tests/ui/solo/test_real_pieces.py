from referee.modes.solo.run import RunStage
from referee.records.hall import Board
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.sources.opening import open_source
from referee.ui.solo.menu import SoloMenu
from tests.ui.driver import click, tick_until


def start_run(app, **scenery):
    table = LiveTable(1, (560, 480), fps=4, seed=1, **scenery)
    app.push(SoloMenu(app, table, seed=1))
    click(app, "Real pieces")
    click(app, "Tap to start")
    return table, app.screens[-1].session


def test_a_rendered_run_clears_three_levels_with_no_key_press_and_reaches_the_hall_of_fame(app):
    table, session = start_run(app)
    for level in (1, 2, 3):
        tick_until(app, lambda: session.stage is RunStage.PLAYING, 12)
        left, now = session.seconds_left, table.now()
        built = table.players[0].build(session.run.card, 1)
        tick_until(app, lambda: session.stage is RunStage.CLEARED, 20)
        finished_at = now + left - session.run.tenths_left[-1] / 10
        assert session.level == level
        assert built.done_at - 0.01 <= finished_at <= built.clear_at + 0.4
    click(app, "Back")
    click(app, "End the run")
    app.tick(1)
    click(app, "Hall of Fame")
    (entry,) = app.screens[-1].entries
    assert (entry.board, entry.levels, entry.score) == (Board.REAL_RUNS, 3, session.run.score)


def test_a_bare_wood_set_clears_a_level_under_a_tilted_camera(app):
    table, session = start_run(app, look="wood", surface="dark", tilt=15)
    table.players[0].place(session.run.card, at=1)
    tick_until(app, lambda: session.stage is RunStage.CLEARED, 20)
    assert session.pieces.on_card.lit == (True,) * 7


def test_a_recording_holds_the_frames_that_were_judged(app, tmp_path):
    table = LiveTable(1, (320, 240), fps=4, duration=1)
    app.push(SoloMenu(app, table, record=tmp_path / "run.mkv"))
    click(app, "Real pieces")
    tick_until(app, lambda: app.screens[-1].session.pieces.has_ended)
    app.quit()
    with open_source(tmp_path / "run.mkv") as clip:
        assert [frame.time for frame in clip] == [0, 0.25, 0.5, 0.75]


def test_a_wrong_build_lights_the_right_pieces_and_does_not_clear(app):
    table, session = start_run(app)
    table.players[0].place(session.run.card, mistake=Mistake.MISSING, turn=150)
    tick_until(app, lambda: table.now() > 3.5)
    assert session.pieces.on_card.lit == (True,) * 6
    assert session.stage is RunStage.PLAYING
