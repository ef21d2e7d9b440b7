import pytest

from referee.settings import Settings
from referee.sources import devices
from referee.ui.cameras import CameraPicker
from tests.sources.conftest import plugged
from tests.sources.fake_camera import FakeCamera
from tests.ui.driver import click, labels, tick_until, type_text

__all__ = ["plugged"]


@pytest.fixture
def chosen():
    sources = []
    yield sources
    for source in sources:
        source.close()


def test_a_camera_is_picked_from_previews_and_opened_at_once_the_next_time(app, plugged, chosen):
    plugged.update({0: FakeCamera(), 2: FakeCamera()})
    app.push(CameraPicker(app, chosen.append))
    click(app, "2. Camera 2")
    tick_until(app, lambda: chosen)
    assert chosen[0].name == "Camera 2" and Settings().preferences.camera == "2" and plugged[0].is_free
    app.push(CameraPicker(app, chosen.append))
    tick_until(app, lambda: len(chosen) == 2)
    assert chosen[1].name == "Camera 2"


def test_a_camera_whose_number_has_changed_brings_the_picker_back(app, plugged, chosen):
    app.settings.prefer(camera="2")
    app.push(CameraPicker(app, chosen.append))
    tick_until(app, lambda: "Look again" in labels(app))
    plugged[1] = FakeCamera()
    click(app, "Look again")
    click(app, "1. Camera 1")
    tick_until(app, lambda: chosen)
    assert Settings().preferences.camera == "1"


@pytest.mark.parametrize(("label", "mirrored"), [("1. Camera 0", True), ("2. Camera 1", False)])
def test_a_remembered_flip_belongs_to_its_own_camera(app, plugged, chosen, label, mirrored):
    plugged.update({0: FakeCamera(), 1: FakeCamera()})
    app.settings.prefer(mirrored=True)
    app.push(CameraPicker(app, chosen.append, ask=True))
    click(app, label)
    tick_until(app, lambda: chosen)
    assert chosen[0].mirrored is mirrored


def test_the_picker_keeps_looking_while_macos_asks(app, plugged, chosen, monkeypatch):
    monkeypatch.setattr(devices, "_SYSTEM", "darwin")
    app.push(CameraPicker(app, chosen.append))
    app.tick()
    plugged[0] = FakeCamera()
    tick_until(app, lambda: "1. Camera 0" in labels(app), 30)


def test_a_typed_address_is_opened_remembered_and_masked_until_another_camera_is_chosen(app, plugged, chosen):
    address = "rtsp://ann:secret@camera.invalid/table"
    plugged.update({address: FakeCamera(), 0: FakeCamera()})
    app.push(CameraPicker(app, chosen.append))
    click(app, "Type an address")
    type_text(app, f" {address} ")
    click(app, "Done")
    app.push(CameraPicker(app, chosen.append))
    tick_until(app, lambda: len(chosen) == 2)
    assert [source.name for source in chosen] == ["rtsp://camera.invalid"] * 2
    app.push(CameraPicker(app, chosen.append, ask=True))
    click(app, "Type an address")
    assert (app.screens[-1].text, app.screens[-1].shown) == (address, "rtsp://camera.invalid/••••")
    app.pop()
    click(app, "1. Camera 0")
    app.push(CameraPicker(app, chosen.append, ask=True))
    click(app, "Type an address")
    assert app.screens[-1].text == "" and "secret" not in app.settings.path.read_text()


def test_an_address_can_be_typed_on_a_touch_screen(app, plugged, chosen):
    app.push(CameraPicker(app, chosen.append))
    for key in ("Type an address", *"A:B↑@C-D:81/E?F=1"):
        click(app, key)
    assert app.screens[-1].text == "a:B@c-d:81/e?f=1"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("http://cam:Wren", "http://cam:••••"),
        ("rtsp://cam:Wr@/7@camera.invalid:554/v", "rtsp://cam:•••••@camera.invalid:554/v"),
        ("cam:1234@camera.invalid", "cam:••••@camera.invalid"),
        (
            "http://camera.invalid/v?user=cam&pwd=Wren&size=2",
            "http://camera.invalid/v?user=cam&pwd=••••&size=2",
        ),
        ("http://camera.invalid:8080/video", "http://camera.invalid:8080/video"),
        ("http:/", "http:/"),
    ],
)
def test_a_password_is_masked_as_it_is_typed(app, plugged, chosen, typed, shown):
    app.push(CameraPicker(app, chosen.append))
    click(app, "Type an address")
    type_text(app, typed)
    assert app.screens[-1].shown == shown
