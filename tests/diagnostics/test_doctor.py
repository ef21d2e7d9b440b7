import subprocess
import sys
from types import SimpleNamespace

import cv2
import pytest
from click.testing import CliRunner

from referee import language
from referee.cli.main import program
from referee.diagnostics import doctor
from referee.diagnostics.doctor import Health
from referee.sources import devices
from referee.sources.phone import addresses
from referee.voice import voices
from tests.sources.fake_camera import FakeCamera


@pytest.fixture
def findings(monkeypatch):
    checks = dict(doctor.CHECKS)

    def examine(topic):
        monkeypatch.setattr(doctor, "CHECKS", {topic: checks[topic]})
        return [finding for _, finding in doctor.examine()]

    return examine


def test_a_sound_install_with_no_screen_or_camera_only_gets_warnings(plugged):
    result = CliRunner().invoke(program, ["doctor"])
    assert result.exit_code == 0 and "failed" not in result.stdout
    for words in (*doctor.CHECKS, "judged right", "There is no screen", "No camera", "'video' group"):
        assert words in result.stdout


def test_two_opencv_wheels_are_named_with_the_cure(findings, monkeypatch):
    monkeypatch.setattr(doctor, "_installed", {"opencv-python", "opencv-python-headless"}.__contains__)
    (finding,) = findings("OpenCV")
    assert finding.health is Health.FAILED and "opencv-python and opencv-python-headless" in finding.detail
    assert "pip uninstall -y opencv-python opencv-python-headless" in finding.cure
    assert CliRunner().invoke(program, ["doctor"]).exit_code == 1


def test_a_missing_libgl_is_named(findings, monkeypatch):
    def load(name):
        raise ImportError("libGL.so.1: cannot open shared object file")

    monkeypatch.setattr(doctor, "importlib", SimpleNamespace(import_module=load))
    (finding,) = findings("OpenCV")
    assert finding.health is Health.FAILED and "needs libGL" in finding.detail


def test_it_runs_to_the_end_where_opencv_cannot_load():
    script = "import sys; sys.modules['cv2'] = None; from referee.cli.main import main; main()"
    run = subprocess.run([sys.executable, "-c", script, "doctor"], capture_output=True, text=True)
    assert run.returncode == 1 and "Traceback" not in run.stderr
    assert "OpenCV does not load" in run.stdout and "Cameras" in run.stdout


def test_a_folder_that_cannot_be_written_is_named(findings, user_folder):
    user_folder.write_text("a file where the folder should be")
    (finding,) = findings("Data folder")
    assert finding.health is Health.FAILED and "TANGRAM_REFEREE_HOME" in finding.cure


def test_a_nearly_full_disk_is_a_warning(findings, monkeypatch):
    monkeypatch.setattr(doctor.shutil, "disk_usage", lambda _: SimpleNamespace(free=3e6))
    assert [(each.health, each.detail[:9]) for each in findings("Data folder")] == [("warning", "Only 3 MB")]


def test_a_damaged_card_of_the_user_is_named(findings, user_folder):
    (deck := user_folder / "decks" / "red").mkdir(parents=True)
    (deck / "boat.svg").write_text("<svg")
    warning, _ = findings("Your files")
    assert warning.health is Health.WARNING and "boat.svg" in warning.detail


def test_a_camera_is_listed_with_its_size_and_measured_rate_and_then_let_go(findings, plugged, monkeypatch):
    monkeypatch.setattr(doctor, "_SLOWEST_CAMERA", 1e9)
    plugged[1] = FakeCamera()
    (finding,) = findings("Cameras")
    assert "1: Camera 1, 64 x 48 at" in finding.detail and plugged[1].is_free
    assert "slow" in finding.cure and "small picture" in finding.cure


def test_windows_on_arm_is_named_as_the_cause_of_a_missing_ffmpeg(findings, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda _: False)
    monkeypatch.setattr(
        doctor, "platform", SimpleNamespace(system=lambda: "Windows", machine=lambda: "ARM64")
    )
    (finding,) = findings("OpenCV")
    assert "no FFmpeg" in finding.detail and "x64 Python" in finding.cure


def test_macos_is_given_time_to_allow_the_camera(findings, plugged, monkeypatch):
    monkeypatch.setattr(devices, "_SYSTEM", "darwin")
    monkeypatch.setattr(devices, "_PERMISSION_WAITS", (0,))
    plugged[0] = FakeCamera()
    answers, list_cameras = [[]], devices.list_cameras
    monkeypatch.setattr(devices, "list_cameras", lambda: answers.pop() if answers else list_cameras())
    assert findings("Cameras")[0].detail.startswith("0: Camera 0")


@pytest.mark.parametrize(("found", "health"), [(["192.168.1.20"], Health.OK), ([], Health.WARNING)])
def test_the_addresses_for_a_phone_are_listed(findings, monkeypatch, found, health):
    monkeypatch.setattr(addresses, "network_addresses", lambda: found)
    (finding,) = findings("Phone")
    assert finding.health is health and all(address in finding.detail for address in found)


def test_the_voice_is_named_or_else_its_lack_and_the_cure(findings, monkeypatch):
    monkeypatch.setattr(
        voices, "find_voice", lambda _, locale: "en" in locale and SimpleNamespace(name="Zira")
    )
    assert [(each.health, each.detail) for each in findings("Voice")] == [
        (Health.OK, "Calls are spoken by Zira.")
    ]
    language.use("de")
    (finding,) = findings("Voice")
    assert (finding.health, finding.cure) == (
        Health.WARNING,
        voices.CURE,
    ) and "no German voice" in finding.detail
