from itertools import combinations

import pygame
import pytest
import shapely

from referee.cards.card import OPENING_SQUARE
from referee.cards.library import load_card
from referee.modes.solo.fair_start import Unready
from referee.modes.solo.run import RunStage
from referee.records.hall import Board
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.sources.opening import open_source
from referee.ui.mirror import laid_out
from referee.ui.solo.menu import SoloMenu
from referee.ui.theme import Box
from tests.ui.driver import click, labels, tick_until
from tests.ui.proofs import on_show


def start_run(app, **scenery):
    table = LiveTable(1, (560, 480), fps=4, seed=1, **scenery)
    app.push(SoloMenu(app, table, seed=1))
    app.screens[-1].run(False)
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
    app.screens[-1].run(False)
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


def test_nothing_that_lies_on_the_table_is_drawn_on_the_card(app):
    table, session = start_run(app)
    table.players[0].leave(0)

    def card_after(seconds):
        tick_until(app, lambda: table.now() > seconds)
        return pygame.image.tobytes(
            app.ui.surface.subsurface(app.ui.pixel_box(Box(30, 100, 640, 530))), "RGB"
        )

    bare = card_after(1)
    table.players[0].place(session.run.card, mistake=Mistake.MISSING)
    assert card_after(3.5) == bare
    assert any(session.pieces.on_card.lit)


def practise_swan(app):
    table = LiveTable(1, (560, 480), fps=3, seed=1)
    app.push(menu := SoloMenu(app, table))
    menu.practise(False, load_card("swan"))
    tick_until(app, lambda: table.now() > 1)
    return table, table.players[0], app.screens[-1].session


def test_loose_pieces_far_from_the_figure_are_drawn_apart_and_near_ones_where_they_lie():
    near, *far = (pose.corners * 50 for pose in OPENING_SQUARE.pieces)
    far = [corners + 900 * index for index, corners in enumerate(far, 1)]
    first, *rest = laid_out([near, *far], Box(-9, -9, 500, 280), tray := Box(-9, 271, 500, 76), 50)
    assert first is near and all(tray.collidepoint(corner) for corners in rest for corner in corners)
    assert not any(one.intersects(other) for one, other in combinations(map(shapely.Polygon, rest), 2))


def test_no_hint_hides_the_words_about_a_mirrored_build(app):
    table, player, session = practise_swan(app)
    click(app, "Tap to start")
    click(app, "Hint")
    assert session.hint.words in on_show(app)
    player.place(session.card, mistake=Mistake.MIRRORED)
    tick_until(app, lambda: "Flip picture" in labels(app), 20)
    until = table.now() + 1
    tick_until(app, lambda: table.now() > until)
    assert session.pieces.seat.verdict.message in on_show(app)
    click(app, "Coach")
    assert session.pieces.seat.verdict.message in on_show(app)


def solve(app, player, session):
    player.place(session.card)
    tick_until(app, lambda: "Try again" in labels(app), 30, 0.5)


def test_try_again_waits_for_mixed_pieces_and_bests_without_ticks_stand_apart(app):
    table, player, session = practise_swan(app)
    click(app, "Tap to start")
    assert session.is_running  # From the square.
    solve(app, player, session)
    click(app, "Try again")
    for spoil in (lambda: player.place(session.card, mistake=Mistake.MOVED), player.cover):
        spoil()
        until = table.now() + 3.5
        tick_until(app, lambda until=until: table.now() > until)
        assert session.unready and not session.is_running
    click(app, "Ticks are on")
    mixed_at = player.scatter(0).clear_at
    tick_until(app, lambda: session.is_running, 20)
    assert table.now() > mixed_at + 2 and session.best is None
    solve(app, player, session)
    assert [entry.aided for entry in app.hall.history(Board.REAL_PRACTICE, "Player 1")] == [True, False]
    assert "ticks = no" in app.settings.path.read_text()
    click(app, "Try again")
    click(app, "Start anyway, as a hinted time")
    assert session.is_running and session.is_hinted


@pytest.mark.parametrize("look", ["seamless", "wood"])
def test_sets_with_faint_seams_are_ready_as_the_square_and_not_as_the_card(app, look):
    table = LiveTable(1, (560, 480), fps=2, look=look, surface="dark" if look == "wood" else "white", seed=1)
    app.push(menu := SoloMenu(app, table))
    menu.practise(False, card := load_card("house"))
    pieces = app.screens[-1].view.pieces
    for figure, expected in ((OPENING_SQUARE, None), (card, Unready.HEAD_START)):
        table.players[0].place(figure)
        until = table.now() + 1.5
        tick_until(app, lambda until=until: table.now() > until)
        assert pieces.unready_for(card) is expected
