import cv2
import pygame
import pytest

from referee.records.database import Database
from referee.settings import Settings
from referee.sources.opening import open_source
from referee.sources.phone.link import PhoneLink
from referee.sources.phone.source import PhoneSource
from referee.ui.app import App
from referee.ui.cafe.screen import CafeScreen
from referee.ui.cameras import CameraPicker
from referee.ui.dialogs import Question
from referee.ui.phone.guides import GUIDES
from referee.ui.phone.screen import PhoneScreen
from tests.sources.conftest import plugged
from tests.sources.fake_camera import wait_until
from tests.sources.phone.conftest import any_port, fall_silent, network, phone
from tests.sources.phone.handset import Handset
from tests.ui.driver import click, labels, press, tick_until
from tests.ui.proofs import on_show, proofread

__all__ = ["any_port", "network", "phone", "plugged"]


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


def test_a_paired_phone_rests_for_as_long_as_the_program_is_open_and_after_a_restart(chosen):
    for is_restart in (False, True):
        with Database() as database, App(Settings(), database, (1280, 720), threaded=False) as app:
            if not is_restart:
                handset = paired(app, chosen)
            wait_until(lambda: PhoneLink.current)
            app.tick()
            assert handset.post("wait") == 200 and handset.answer["rest"]
        with pytest.raises(ConnectionRefusedError):
            handset.post("wait")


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


def test_the_code_covers_any_mode_while_the_phone_is_away_and_a_change_is_told(app, phone):
    app.push(game := Question("A game", ""))
    phone.read()
    first, second = Handset(scanned(app)), Handset(phone.address, "secondphone")
    first.send()
    app.tick()
    first.leave()
    app.tick()
    assert app.screens == [game]
    tick_until(app, lambda: shows_code(app), 5, 1)
    assert second.send() == 409 and "Does it ask for the camera?" in on_show(app)
    proofread(app, "phone-asleep", known=phone.address.rsplit("/", 1))
    fall_silent(phone)
    assert second.send() == 200
    app.tick()
    assert app.screens == [game] and app.notices == ["Another phone is now the camera."]
    second.leave()
    tick_until(app, lambda: shows_code(app), 5, 1)
    press(app, pygame.K_ESCAPE)
    for _ in range(3):
        app.tick(10)
    assert app.screens == [game]


def test_cafe_mode_shows_the_code_only_while_no_phone_knows_the_address(app, network):
    with open_source("phone") as phone:
        app.push(cafe := CafeScreen(app, lambda: phone))
        tick_until(app, lambda: shows_code(app), 5)
        assert not app.screens[-1].may_quit()
        (handset := Handset(phone.address)).send()
        app.tick()
        handset.leave()
        fall_silent(phone)
        assert Handset(phone.address, "secondphone").send() == 409
        for _ in range(3):
            app.tick(10)
        assert app.screens == [cafe]
        network[:] = ["127.0.0.2"]
        phone.link.follow_network()
        assert scanned(app).startswith("https://127.0.0.2:")
        proofread(app, "phone-moved", known=phone.address.rsplit("/", 1))
        network[:] = []
        phone.link.follow_network()
        proofread(app, "phone-no-network")
        network[:] = ["127.0.0.1"]
        phone.link.follow_network()
        app.tick()
        assert app.screens == [cafe]
