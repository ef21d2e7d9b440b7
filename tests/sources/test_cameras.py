"""The faults that webcams are known for, shown by a fake capture device."""

import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import cv2
import pytest

from referee.errors import CameraError
from referee.settings import Settings
from referee.sources import devices, live
from referee.sources.frame import Frame
from referee.sources.opening import open_source
from referee.sources.remembered import open_remembered, remember
from referee.sources.settling import Settling
from tests.sources.fake_camera import (
    MJPG,
    YUYV,
    FakeCamera,
    FakeCapture,
    count_of,
    face_picture,
    picture,
    wait_until,
)


def name_cameras(**numbers):
    for node in devices._LINUX_DEVICES.glob("*/index"):
        node.write_text("1")
    for name, number in numbers.items():
        node = devices._LINUX_DEVICES / f"video{number}"
        node.mkdir(parents=True, exist_ok=True)
        (node / "name").write_text(f"{name}\n")
        (node / "index").write_text("0\n")


def test_a_slow_reader_gets_the_newest_frame_stamped_at_its_capture(plugged):
    camera = plugged[0] = FakeCamera()
    with open_source("0") as source:
        first = wait_until(source.read)
        wait_until(lambda: camera.count > count_of(first.image) + 20)
        camera.plugged_in = False
        wait_until(lambda: not source.is_connected)
        newest = source.read()
        assert count_of(newest.image) == camera.count
        assert source.now() - newest.time >= 0.3
        counts = [count_of(each.image) for each in (*newest.missed, newest)]
        assert len(counts) > 20
        assert counts == list(range(counts[0], camera.count + 1))


def test_slow_hardware_transforms_are_off_before_opencv_loads():
    setting = "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"
    code = f"import os, sys, referee; print('cv2' in sys.modules, os.environ['{setting}'])"
    clean = {name: value for name, value in os.environ.items() if name != setting}
    assert subprocess.check_output([sys.executable, "-c", code], env=clean).split() == [b"False", b"0"]


def test_windows_falls_back_to_directshow_and_says_what_it_waits_for(plugged, monkeypatch):
    monkeypatch.setattr(devices, "_SYSTEM", "win32")
    plugged[1], said = FakeCamera(backends=[cv2.CAP_DSHOW]), []
    with open_source("1", progress=said.append) as source:
        assert wait_until(source.read)
    assert said == ["Opening camera 1..."]


def test_mjpg_is_asked_for_and_the_settings_are_put_back(plugged):
    camera = plugged[0] = FakeCamera()
    with open_source("0"):
        assert camera.settings[cv2.CAP_PROP_FOURCC] == MJPG
        assert camera.settings[cv2.CAP_PROP_FRAME_WIDTH] == 1920
    assert (camera.settings[cv2.CAP_PROP_FOURCC], camera.settings[cv2.CAP_PROP_FRAME_WIDTH]) == (YUYV, 640)
    assert -1 not in camera.settings.values()
    assert camera.is_free


def test_a_camera_that_gives_nothing_as_mjpg_is_used_in_its_own_mode(plugged):
    plugged[0] = FakeCamera()
    plugged[0].works_as_mjpg = False
    with open_source("0") as source:
        assert wait_until(source.read)


@pytest.mark.parametrize("start", [[0] * 30, [255] * 30, [20, 200] * 15])
def test_the_first_frames_are_held_back_until_brightness_settles(plugged, start):
    plugged[0] = FakeCamera(levels=start)
    with open_source("0") as source:
        assert wait_until(source.read).image[20, 30, 0] == 120


def test_light_that_never_settles_is_taken_as_it_is():
    settling = Settling()
    answers = [settling.is_settled(Frame(picture(90 + 60 * (n % 2)), n / 10)) for n in range(40)]
    assert answers.index(True) == 30 and all(answers[30:])


def test_macos_is_given_time_to_answer_and_the_setting_is_named(plugged, monkeypatch):
    monkeypatch.setattr(devices, "_SYSTEM", "darwin")
    monkeypatch.setattr(devices, "_PERMISSION_WAITS", (0, 0))
    camera = plugged[0] = FakeCamera()
    camera.plugged_in = False
    with pytest.raises(CameraError, match="Privacy & Security > Camera"):
        open_source("0")
    with open_source("0", progress=lambda words: setattr(camera, "plugged_in", "Allow" in words)) as source:
        assert wait_until(source.read)


def test_macos_is_asked_on_the_main_thread_only(plugged, monkeypatch):
    monkeypatch.setattr(devices, "_SYSTEM", "darwin")
    camera = plugged[0] = FakeCamera()
    other = threading.Thread(target=devices.ask_permission)
    other.start()
    other.join()
    assert not camera.captures
    devices.ask_permission()
    assert len(camera.captures) == 1 and camera.is_free


@pytest.mark.parametrize("habit", ["repeats", "fails", "raises"])
def test_an_unplugged_camera_is_noticed_and_picked_up_again(plugged, habit):
    camera = plugged[0] = FakeCamera(after_unplugging=habit)
    with open_source("0") as source:
        wait_until(source.read)
        camera.plugged_in = False
        wait_until(lambda: not source.is_connected)
        source.read()
        lost_at = source.now()
        assert source.read() is None
        camera.plugged_in = True
        assert wait_until(source.read).time > lost_at


def test_a_virtual_camera_with_a_still_picture_is_not_lost(plugged):
    camera = plugged[0] = FakeCamera(is_virtual=True)
    with open_source("0") as source:
        wait_until(lambda: (frame := source.read()) and frame.time > 0.8)
    assert camera.is_free


def test_a_camera_is_followed_by_name_when_its_number_changes(plugged):
    overhead, laptop = FakeCamera(), FakeCamera()
    plugged[0] = overhead
    name_cameras(Overhead=0)
    with open_source("0") as source:
        wait_until(source.read)
        name_cameras(Laptop=0)
        overhead.plugged_in = False
        wait_until(lambda: not source.is_connected)
        source.read()
        plugged.update({0: laptop, 2: overhead})
        name_cameras(Laptop=0, Overhead=2)
        overhead.plugged_in = True
        assert wait_until(source.read) and source.name == "Overhead"
    assert not laptop.captures


def test_cameras_are_listed_with_previews_and_any_names(plugged):
    plugged.update({0: FakeCamera(), 2: FakeCamera()})
    assert [(found.number, found.name) for found in devices.list_cameras()] == [
        (0, "Camera 0"),
        (2, "Camera 2"),
    ]
    name_cameras(Overhead=2)
    (found,) = devices.list_cameras()
    assert (found.name, found.preview.shape) == ("Overhead", (48, 64, 3))
    assert all(camera.is_free for camera in plugged.values())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3", "Cannot open camera 3"),
        ("700", "no camera 700"),
        ("gopher://x.invalid", "Use http"),
        (" ", "blank"),
    ],
)
def test_a_source_that_is_not_there_gets_one_line(plugged, text, words):
    with pytest.raises(CameraError, match=words):
        open_source(text)


@pytest.fixture
def numbered_by_place(plugged, monkeypatch):
    """As on Windows and macOS. Give it the cameras that are plugged in, in order, by name."""
    names = []

    def plug(*cameras):
        plugged.clear()
        plugged.update(enumerate(camera for _, camera in cameras))
        names[:] = [SimpleNamespace(cam_idx=n, cam_name=name) for n, (name, _) in enumerate(cameras) if name]

    monkeypatch.setattr(devices, "_SYSTEM", "win32")
    monkeypatch.setattr(cv2.videoio_registry, "enumerateDevices", lambda _: list(names), raising=False)
    return plug


@pytest.mark.parametrize("names", [("Overhead", "Laptop"), ("USB Camera", "USB Camera"), (None, None)])
def test_the_face_camera_never_stands_in_for_an_unplugged_one(numbered_by_place, names):
    table, face = FakeCamera(after_unplugging="fails"), FakeCamera(view=face_picture)
    numbered_by_place((names[0], table), (names[1], face))
    with open_source("0") as source:
        wait_until(source.read)
        numbered_by_place((names[1], face))
        table.plugged_in = False
        wait_until(lambda: not source.is_connected)
        source.read()
        lost_at = source.now()
        wait_until(lambda: len(face.captures) > 1 if names[0] is None else source.now() > lost_at + 0.1)
        assert source.read() is None
        table.plugged_in = True
        numbered_by_place((names[0], table), (names[1], face))
        assert wait_until(source.read).image[20, 30, 0] == 120
    assert names[0] is None or not face.captures


def test_the_remembered_camera_is_opened_by_its_name(numbered_by_place):
    table, face, settings = ("Overhead", FakeCamera()), ("Laptop", FakeCamera()), Settings()
    numbered_by_place(table, face)
    remember(settings, "0", False)
    numbered_by_place(face)
    with pytest.raises(CameraError, match="'Overhead' is not there"):
        open_remembered(Settings())
    numbered_by_place(face, table)
    with open_remembered(Settings()) as source:
        assert source.name == "Overhead" and not face[1].captures


def test_a_table_that_falls_still_before_a_virtual_camera_costs_one_reopening(plugged):
    camera = plugged[0] = FakeCamera()
    with open_source("0") as source:
        wait_until(source.read)
        camera.is_virtual, still_at = True, source.now()
        wait_until(lambda: (frame := source.read()) and frame.time > still_at + 3 * live.LOST_AFTER)
    assert len(camera.captures) == 2


def test_a_silent_camera_is_refused_without_waiting_for_its_driver(plugged, monkeypatch):
    monkeypatch.setattr(devices, "_SYSTEM", "win32")
    monkeypatch.setattr(devices, "_SILENCE_IN_ALL", 0.05)
    driver_gives_up, camera = threading.Event(), FakeCamera()
    monkeypatch.setattr(FakeCapture, "read", lambda _: (not driver_gives_up.wait(60), None))
    plugged[0] = camera
    with pytest.raises(CameraError, match="Cannot open camera 0"):
        open_source("0")
    assert len(camera.captures) == 1 and not camera.is_free
    driver_gives_up.set()
    wait_until(lambda: camera.is_free)


def test_a_raspberry_pi_camera_module_is_named_as_the_cause(plugged):
    name_cameras(unicam=0)
    with pytest.raises(CameraError, match="Raspberry Pi"):
        open_source("0")
