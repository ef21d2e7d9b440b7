from collections import Counter
from random import Random

import pygame
import pytest

from referee import language
from referee.cards.card import OPENING_SQUARE
from referee.errors import CameraError
from referee.geometry.pieces import FULL_SET
from referee.modes.cafe.options import CafeSettings
from referee.modes.cafe.script import call_of, prompt
from referee.modes.cafe.session import CafeStage
from referee.records import staff_pin
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.ui.cafe.screen import RETRY_SECONDS, CafeScreen, cafe_doorway
from referee.ui.cafe.staff_key import StaffKey, StaffKeyError
from tests.ui.driver import click, labels, press, tick_until
from tests.ui.proofs import on_show


def no_camera():
    raise CameraError("There is no camera 0.")


def hold(app, key, modifiers):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=modifiers))
    app.tick()


def test_two_visitors_duel_from_rendered_pixels_through_an_unplugged_camera(app, user_folder, monkeypatch):
    table = LiveTable(2, (800, 420), fps=3, seed=1)
    app.push(screen := CafeScreen(app, lambda: table, chance=Random(1)))
    tick_until(app, lambda: table.now() > 1.5)
    cafe = screen.session
    assert cafe.stage is CafeStage.ATTRACT  # The squares that were left standing start nothing.
    for player in table.players:
        player.scatter(0)
        player.place(OPENING_SQUARE, at=table.now() + 1.5)
    tick_until(app, lambda: cafe.is_duel, 20)
    click(app, "Duel now")
    names = {seat: cafe.name_at(seat) for seat in ("Seat 1", "Seat 2")}
    table.unplug(3)
    table.players[1].place(cafe.card, at=table.now() + 4)
    tick_until(app, lambda: cafe.result.claims, 30)
    click(app, "I give up")
    assert cafe.stage is CafeStage.RESULT
    assert cafe.result.finish.verdict.pieces[0].corners[:, 0].min() > 400
    (winner,) = cafe.board.entries
    assert winner.seconds < 2.5
    assert winner.name == names[cafe.result.finish.seat] and call_of(cafe).startswith(f"{winner.name} wins")
    assert not list(user_folder.rglob("*.jpg"))

    # The winner's figure still stands, and could be nudged to a record by whoever comes next.
    monkeypatch.setattr("referee.modes.cafe.session.draw", lambda *_: cafe.card)
    cafe.reset()
    tick_until(app, lambda: cafe.may_duel, 10)
    table.players[0].scatter(0)
    table.players[0].place(OPENING_SQUARE, at=table.now() + 1.5)
    tick_until(app, lambda: cafe.stage is CafeStage.LOBBY, 20)
    assert cafe.is_held_up and "Start now" not in labels(app)
    table.players[1].scatter(0)
    tick_until(app, lambda: "Start now" in labels(app), 10)


def test_a_lone_visitor_may_build_across_the_middle_of_a_table_for_two(app):
    table = LiveTable(2, (800, 420), fps=3, seed=1)
    app.push(screen := CafeScreen(app, lambda: table, chance=Random(1)))
    tick_until(app, lambda: screen.session and screen.session.may_duel, 10)
    cafe, (visitor, spare) = screen.session, table.players
    visitor.scatter(0)
    visitor.place(OPENING_SQUARE, at=table.now() + 1.5)
    tick_until(app, lambda: cafe.stage is CafeStage.LOBBY, 20)
    click(app, "Start now")
    spare.leave(0)
    visitor.station = LiveTable(1, (800, 420), unit=table.view.unit).players[0].station
    visitor.place(cafe.card, turn=0)
    tick_until(app, lambda: cafe.stage is CafeStage.RESULT, 20)
    across = cafe.result.finish.verdict.outline[0][:, 0]
    assert across.min() < 400 < across.max()


def test_a_seamless_set_that_is_first_seen_as_the_square_starts_a_visit(app):
    table = LiveTable(1, (560, 480), fps=3, look="seamless", seed=1)
    table.players[0].leave(0)
    table.players[0].place(OPENING_SQUARE, at=3)
    app.push(screen := CafeScreen(app, lambda: table))
    tick_until(app, lambda: screen.session and screen.session.stage is CafeStage.LOBBY, 25)
    assert table.now() > 3


def test_someone_who_is_trying_sees_the_camera_and_a_lost_piece_is_named_until_it_is_back(app):
    table = LiveTable(1, (560, 480), fps=2, seed=1)
    app.push(screen := CafeScreen(app, lambda: table))
    tick_until(app, lambda: table.now() > 3)
    cafe = screen.session
    assert not cafe.is_being_tried
    table.players[0].place(OPENING_SQUARE, mistake=Mistake.MISSING)
    tick_until(app, lambda: cafe.lost_pieces, 10)
    (lost,) = Counter(FULL_SET) - Counter(piece.kind for piece in table.pieces_at(0))
    assert cafe.is_being_tried and cafe.lost_pieces == [lost]
    tick_until(app, lambda: not cafe.is_being_tried, 30)
    assert prompt(cafe).startswith("Missing: ") and lost.label in prompt(cafe)
    table.players[0].place(OPENING_SQUARE)
    tick_until(app, lambda: cafe.stage is CafeStage.LOBBY, 10)


def test_starting_asks_first_and_the_page_about_a_missing_camera_can_be_left(app, monkeypatch):
    monkeypatch.setattr("referee.ui.cafe.screen.open_remembered", lambda settings: no_camera())
    monkeypatch.setattr(staff_pin, "_ROUNDS", 10)
    staff_pin.set_pin("2468")
    app.push(cafe_doorway(app))
    press(app, pygame.K_RETURN)
    assert app.screens == []
    app.push(cafe_doorway(app))
    click(app, "Lock the screen")
    assert app.fullscreen and "There is no camera 0." in on_show(app)
    press(app, pygame.K_ESCAPE)
    assert (app.screens, app.fullscreen) == ([], False)

    app.push(CafeScreen(app))  # As at log-in, with nobody in charge.
    click(app, "Quit café mode")
    assert "Type the PIN." in on_show(app)
    press(app, *map(ord, "2468"), pygame.K_RETURN)
    assert app.screens == []


def test_a_visitors_language_is_offered_only_if_staff_say_so_and_goes_when_they_do(app):
    table, french = LiveTable(1, (320, 240)), language.languages()["fr"]
    app.push(screen := CafeScreen(app, lambda: table))
    app.tick()
    assert screen.session and french not in labels(app)
    screen.house.options = CafeSettings(offer_languages=True)
    click(app, french)
    app.tick(44)
    assert language.current() == "fr" and not app.settings.preferences.language
    app.tick(2)
    assert language.current() == "en"
    click(app, french)
    hold(app, pygame.K_q, pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
    assert "Quit café mode" in labels(app)


def test_with_a_camera_only_the_staff_key_leaves(app):
    app.push(CafeScreen(app, lambda: LiveTable(1, (320, 240))))
    app.tick()
    pygame.event.post(pygame.Event(pygame.QUIT))
    press(app, pygame.K_ESCAPE, pygame.K_F11, pygame.K_q, pygame.K_m)
    hold(app, pygame.K_q, pygame.KMOD_LCTRL)
    assert (len(app.screens), app.fullscreen, app.speaker.muted) == (1, True, False)
    hold(app, pygame.K_q, pygame.KMOD_RCTRL | pygame.KMOD_LSHIFT | pygame.KMOD_NUM)
    click(app, "Quit café mode")
    assert (app.screens, app.fullscreen, app.settings.preferences.full_screen) == ([], False, False)


def test_a_misspelt_staff_key_locks_nobody_out(app):
    app.push(CafeScreen(app, no_camera, CafeSettings(staff_key="banana")))
    assert "usual one" in app.notices[0] and "ctrl" not in app.notices[0].lower()
    hold(app, pygame.K_q, pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
    press(app, pygame.K_q)
    assert app.screens == []


def test_staff_keys_are_read_however_they_are_typed(app):
    assert StaffKey.parse(" Ctrl + ALT - x ") == StaffKey(
        pygame.K_x, frozenset({pygame.KMOD_CTRL, pygame.KMOD_ALT})
    )
    assert StaffKey.parse("F12") == StaffKey(pygame.K_F12, frozenset())
    for text in ("", "ctrl+", "q+w", "banana", "\0"):
        with pytest.raises(StaffKeyError):
            StaffKey.parse(text)


def test_a_late_camera_is_waited_for_and_a_fault_costs_only_one_visit(app, monkeypatch, caplog):
    cameras = []
    app.push(screen := CafeScreen(app, lambda: cameras[0] if cameras else no_camera()))
    app.tick()
    assert screen.session is None
    cameras.append(LiveTable(1, (320, 240)))
    app.tick(RETRY_SECONDS)
    first = screen.session
    monkeypatch.setattr(first, "update", lambda: 1 / 0)
    app.tick()
    app.tick()
    assert screen.session not in (None, first)
    assert "ZeroDivisionError" in caplog.text
