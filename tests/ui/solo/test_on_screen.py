import numpy as np
import pygame
import pytest

from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.library import load_card
from referee.modes.solo.run import RunStage
from referee.modes.solo.solving import all_solutions
from referee.records.hall import Board
from referee.rules.solo.proof import prove
from referee.ui.solo.menu import SoloMenu
from tests.ui.driver import click, labels, mouse, press, type_text
from tests.ui.proofs import on_show
from tests.ui.solo.hands import build, drag, follow, spot_of, tap

PARALLELOGRAM, SQUARE = 3, 6


@pytest.fixture
def menu(app):
    app.push(SoloMenu(app, seed=3))
    return app.screens[-1]


def practise(app, menu, card=OPENING_SQUARE):
    all_solutions(card)
    menu.practise(True, card)
    click(app, "Tap to start")
    return app.screens[-1]


def test_a_run_by_mouse_and_touch_clears_three_levels_and_reaches_the_hall_of_fame(app, menu):
    menu.run(True)
    screen = app.screens[-1]
    app.tick(500)
    click(app, "Tap to start")
    score = 0
    for level, by_touch in ((1, False), (2, True), (3, False)):
        assert (screen.session.level, screen.session.stage) == (level, RunStage.PLAYING)
        began = app.time - (100 - 4 * level - screen.session.seconds_left)
        app.tick(7.01)
        build(app, screen.view, touch=by_touch)
        score += 100_000 + int((100 - 4 * level - (app.time - began)) * 10)
        app.tick(1.5)
    app.tick(83.9)
    assert screen.session.stage is RunStage.PLAYING
    app.tick(0.2)
    app.tick(1)
    click(app, "Playing as Player 1")
    type_text(app, "北")
    click(app, "Done")
    click(app, "Hall of Fame")
    assert [(entry.board, entry.name, entry.levels, entry.score) for entry in app.screens[-1].entries] == [
        (Board.SCREEN_RUNS, "北", 3, score)
    ]


def test_leaving_a_run_asks_first_and_a_stray_click_cannot_dismiss_the_score(app, menu):
    menu.run(True)
    screen = app.screens[-1]
    press(app, pygame.K_RETURN, pygame.K_ESCAPE)
    click(app, "End the run")
    click(app, "Play again")
    assert screen.session.stage is RunStage.OVER
    app.tick(1)
    click(app, "Play again")
    assert screen.session.stage is RunStage.READY


def test_the_key_that_asks_for_a_name_is_not_typed_into_it(app, menu):
    app.tick()
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_n, mod=0))
    type_text(app, "n")
    type_text(app, "North")
    click(app, "Done")
    assert app.keeper.player == "North"


def test_tap_turn_and_mirror(app, menu):
    view = practise(app, menu).view
    assert "Turn" not in labels(app)
    poses = []
    for move in (
        lambda: tap(app, spot_of(view, PARALLELOGRAM)),
        lambda: drag(app, spot_of(view, PARALLELOGRAM), spot_of(view, PARALLELOGRAM) + 6, touch=True),
        lambda: click(app, "Turn"),
        lambda: click(app, "Mirror"),
    ):
        move()
        poses.append((view.board.pieces[PARALLELOGRAM].angle, view.board.pieces[PARALLELOGRAM].flipped))
    assert poses == [(45, False), (90, False), (45, False), (315, True)]


@pytest.mark.parametrize(
    ("size", "pixels", "snaps"),
    [((1280, 720), 20, False), ((2560, 1440), 20, True), ((2560, 1440), 32, False)],
)
def test_the_snap_grows_with_the_window(app, menu, size, pixels, snaps):
    app.display.window.size = size
    view = practise(app, menu).view
    drag(app, spot_of(view, SQUARE), view.area.to_stage((0.5, 0.5)) + np.array([pixels / app.ui.scale, 0]))
    assert (view.board.pieces[SQUARE].x == pytest.approx(0.5, abs=1e-3)) == snaps


def test_a_piece_is_dropped_when_the_window_loses_the_pointer(app, menu):
    view = practise(app, menu).view
    mouse(app, pygame.MOUSEBUTTONDOWN, spot_of(view, 0))
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))
    app.tick()
    assert not view.board.is_holding


def test_the_keyboard_alone_moves_turns_and_snaps_a_piece(app, menu):
    view = practise(app, menu).view
    press(app, pygame.K_7, pygame.K_SPACE, pygame.K_SPACE)
    for axis, key in ((0, pygame.K_LEFT), (1, pygame.K_UP)):
        while (spot_of(view, SQUARE) - view.area.to_stage((0.5, 0.5)))[axis] > 8:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
            pygame.event.post(pygame.Event(pygame.KEYUP, key=key, mod=0))
            app.tick()
    pose = view.board.pieces[SQUARE]
    assert (pose.x, pose.y, pose.angle) == pytest.approx((0.5, 0.5, 90), abs=1e-3)


def test_a_tip_and_then_the_coach_go_on_from_the_players_own_start_and_mark_the_time(app, menu):
    screen = practise(app, menu)
    session, turned = (
        screen.session,
        tuple(pose.moved(8**0.5, 8**0.5, turn=180) for pose in OPENING_SQUARE.pieces),
    )
    build(app, screen.view, slice(3), turned)
    click(app, "Hint")
    assert session.hint and not session.coach
    click(app, "Coach")
    assert session.coach.guide.count == 3 and not session.hint
    for _ in range(4):
        follow(app, screen.view, session.coach)
    app.tick(2)
    assert [entry.hinted for entry in app.hall.top(Board.SCREEN_PRACTICE)] == [True]
    assert "Progress" not in on_show(app)
    click(app, "Splits")
    assert "Progress" in on_show(app)
    click(app, "Try again")
    assert (session.best, session.hint, session.coach) == (None, None, None)


def test_a_hint_goes_once_its_piece_is_placed_and_the_time_stays_hinted(app, menu):
    screen = practise(app, menu)
    click(app, "Hint")
    assert "large triangles" in screen.session.hint.words
    build(app, screen.view, slice(1))
    assert (screen.session.hint, screen.session.is_hinted) == (None, True)


def test_a_deck_gives_splits_and_personal_bests(app, menu):
    menu.practise(True)
    app.tick()
    click(app, next(label for label in labels(app) if label.startswith(Deck.GREEN.theme)))
    click(app, "Race the whole deck")
    screen = app.screens[-1]
    session, results = screen.session, []
    all_solutions(session.card)
    for button, thought in (("Tap to start", 30), ("Try again", 10)):
        click(app, button)
        build(app, screen.view, slice(1))
        app.tick(thought)
        build(app, screen.view, slice(1, None))
        app.tick(2)
        results.append(session.result)
    first, second = results
    assert second.is_best
    assert second.best.seconds == first.built.seconds == pytest.approx(second.built.seconds + 20, abs=0.1)
    assert (
        second.built.splits[0]
        < 2
        < 10
        < second.built.splits[1]
        < second.built.splits[6]
        == second.built.seconds
    )
    click(app, "Next card")
    click(app, "Skip")
    assert (session.position, session.is_running, session.results) == (2, True, {0: second})


@pytest.mark.parametrize("card_id", ["cat", "house"])
def test_whichever_solution_a_hint_shows_can_be_built_on_screen(card_id):
    card = load_card(card_id)
    assert all(prove(card, figure) for figure in all_solutions(card).figures)
