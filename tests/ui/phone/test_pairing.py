import cv2
import pygame
import pytest

from referee.settings import Settings
from referee.sources.phone.source import PhoneSource
from referee.ui.cafe.screen import CafeScreen
from referee.ui.cameras import CameraPicker
from referee.ui.dialogs import Question
from referee.ui.phone.guides import GUIDES
from referee.ui.phone.screen import PhoneScreen
from tests.sources.conftest import plugged
from tests.sources.phone.conftest import any_port, phone
from tests.sources.phone.handset import Handset
from tests.ui.driver import click, labels, press, tick_until

__all__ = ["any_port", "phone", "plugged"]


def shows_code(app):
    return isinstance(app.screens[-1], PhoneScreen)


def scanned(app):
    tick_until(app, lambda: shows_code(app), 5, 1)
    app.tick()
    screenshot = pygame.surfarray.array3d(app.ui.surface).swapaxes(0, 1)
    return cv2.QRCodeDetectorAruco().detectAndDecode(screenshot[:, :480].copy())[0]


@pytest.fixture
def chosen(plugged, any_port):
    sources = []
    yield sources
    for source in sources:
        source.close()


def paired(app, chosen):
    app.push(CameraPicker(app, chosen.append))
    click(app, "Use a phone")
    handset = Handset(scanned(app))
    assert handset.send() == 200
    tick_until(app, lambda: chosen, 5)
    chosen.pop().close()
    return handset


def test_a_scanned_phone_is_used_and_comes_back_by_itself_the_next_time(app, chosen):
    handset = paired(app, chosen)
    assert Settings().preferences.camera == "phone"
    app.push(CameraPicker(app, chosen.append))
    tick_until(app, lambda: shows_code(app), 5)
    handset.send()
    tick_until(app, lambda: chosen, 5)
    assert chosen[0].name == "Phone" and not app.screens


def test_going_back_stops_the_server(app, chosen):
    app.push(CameraPicker(app, chosen.append))
    click(app, "Use a phone")
    handset = Handset(scanned(app))
    for guide in GUIDES:
        click(app, str(guide))
    press(app, pygame.K_ESCAPE)
    assert "Use a phone" in labels(app) and PhoneSource.running is None
    with pytest.raises(ConnectionRefusedError):
        handset.send()


def test_a_paired_phone_can_be_forgotten_from_the_picker(app, chosen):
    old = paired(app, chosen)
    app.push(CameraPicker(app, chosen.append, ask=True))
    click(app, "Use a phone")
    old.send()
    tick_until(app, lambda: "Use this phone" in labels(app), 5)
    click(app, "Forget this phone")
    assert old.send() == 403 and Handset(scanned(app), "secondphone").send() == 200
    tick_until(app, lambda: chosen, 5)


def test_the_code_covers_any_mode_while_the_phone_is_away_and_a_change_needs_a_yes(app, phone):
    app.push(game := Question("A game", ""))
    phone.read()
    first, second = Handset(scanned(app)), Handset(phone.address, "secondphone")
    first.send()
    second.send()
    app.tick()
    assert app.screens == [game] and "Another phone" in app.notices[0]
    first.leave()
    app.tick()
    assert app.screens == [game]
    tick_until(app, lambda: shows_code(app), 5, 1)
    assert second.send() == 409
    click(app, "Use the new phone")
    assert second.send() == 200
    app.tick()
    assert app.screens == [game]
    second.leave()
    tick_until(app, lambda: shows_code(app), 5, 1)
    press(app, pygame.K_ESCAPE)
    for _ in range(3):
        app.tick(10)
    assert app.screens == [game]


def test_cafe_mode_shows_the_code_only_until_a_phone_is_paired(app, phone):
    app.push(cafe := CafeScreen(app, lambda: phone))
    tick_until(app, lambda: shows_code(app), 5)
    assert not app.screens[-1].may_quit()
    (handset := Handset(phone.address)).send()
    app.tick()
    handset.leave()
    Handset(phone.address, "secondphone").send()
    for _ in range(3):
        app.tick(10)
    assert app.screens == [cafe]
