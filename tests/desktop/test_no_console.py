import sys
from zipfile import ZipFile

import cv2
import numpy as np
import pygame
import pytest
from click.testing import CliRunner

from referee import language
from referee.cli import windowed
from referee.desktop import log, report
from referee.desktop.shortcuts import shortcut
from referee.records.database import open_for_play
from referee.settings import Settings
from referee.sources import last_pictures
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.ui import bare_message
from referee.ui.app import App
from referee.ui.fury.flow import FuryFlow
from referee.ui.home import HomeScreen
from referee.ui.preferences import SettingsScreen
from tests.sources.conftest import plugged  # noqa: F401
from tests.ui.conftest import app  # noqa: F401
from tests.ui.driver import click, labels, tick_until

pytestmark = pytest.mark.usefixtures("plugged")


class Greys(Source):
    is_live, second = True, 0

    def _next(self):
        self.second += 1
        return Frame(np.full((36, 64, 3), 10 * self.second, np.uint8), self.second)

    def _release(self):
        pass


@pytest.fixture(autouse=True)
def quick_doctor(monkeypatch):
    monkeypatch.setattr(report, "_DOCTOR", (sys.executable, "-c", "print('ok \\u674e')"))
    last_pictures._kept.clear()


@pytest.fixture
def double_click(monkeypatch, start_log):
    """Starts it as a shortcut does. `person` works each window that opens."""

    def start(person, *words):
        def run(window, screen=None):
            if screen:
                window.push(screen)
            window.tick()
            person(window)

        monkeypatch.setattr(App, "run", run)
        monkeypatch.setattr(windowed, "start_log", start_log)
        monkeypatch.setattr(windowed, "log_hard_crashes", lambda: None)
        return CliRunner().invoke(windowed.command, words, catch_exceptions=False).exit_code

    return start


def saved_report(folder):
    (path,) = folder.glob("tangram-problem-*.zip")
    with ZipFile(path) as saved:
        return {name: saved.read(name) for name in saved.namelist()}


@pytest.mark.parametrize(("answer", "is_made"), [("Add the icon", True), ("No, thanks", False)])
def test_an_icon_is_offered_once_and_after_the_first_game(app, answer, is_made):  # noqa: F811
    def play():
        app.push(FuryFlow(app, seed=1, no_camera=True))
        for label in ("Start", "Back", "Leave"):
            click(app, label)
        app.tick()

    app.push(home := HomeScreen(app))
    assert app.screens == [home]
    play()
    click(app, answer)
    assert shortcut().exists == is_made
    shortcut().remove()
    play()
    assert app.screens == [home]


@pytest.mark.parametrize(
    ("label", "at_log_in"), [("Desktop and menu icon", False), ("Café mode at log-in", True)]
)
def test_settings_adds_and_undoes_each_shortcut(app, label, at_log_in):  # noqa: F811
    app.push(SettingsScreen(app))
    click(app, label)
    assert (shortcut(at_log_in).exists, shortcut(not at_log_in).exists) == (True, False)
    app.replace(SettingsScreen(app))
    click(app, label)
    assert not shortcut(at_log_in).exists


def test_log_in_starts_cafe_mode_on_the_shortcuts_own_data_folder(double_click, tmp_path):
    seen = []
    double_click(
        lambda window: seen.append(type(window.screens[0]).__name__), "--cafe", "--home", str(tmp_path)
    )
    assert seen == ["CafeScreen"] and (tmp_path / "records.sqlite").exists()


def test_an_icon_starts_it_in_the_chosen_language(double_click):
    Settings().prefer(language="fr")
    assert double_click(pytest.fail, "--first-frame") == 0 and language.current() == "fr"


def test_a_second_copy_says_so_in_a_window(double_click):
    said = []
    with open_for_play():
        assert double_click(lambda window: said.append(window.screens[-1].message)) == 2
    assert "already running" in said[0]


def test_a_fault_is_shown_and_can_be_reported_from_there(double_click, monkeypatch, user_folder):
    def person(window):
        click(window, "Report a problem")
        click(window, "Save the report")
        tick_until(window, lambda: "Show the folder" in labels(window), 100_000)

    monkeypatch.setattr(HomeScreen, "enter", lambda _: 1 / 0)
    assert double_click(person) == 3
    files = saved_report(user_folder)
    assert files["doctor.txt"].decode().strip() == "ok 李"
    assert b"ZeroDivisionError" in files["logs/referee.log"]


def test_with_a_library_missing_a_bare_window_names_it(double_click, monkeypatch):
    said = []
    for module in ("referee.ui.app", "referee.ui.problem"):
        monkeypatch.setitem(sys.modules, module, None)
    show = bare_message.show_bare_message
    monkeypatch.setattr(bare_message, "show_bare_message", lambda words: said.append(words) or show(words))
    monkeypatch.setattr(pygame.event, "wait", lambda: pygame.Event(pygame.WINDOWCLOSE))
    assert double_click(pytest.fail) == 3
    assert "A part of it is missing" in said[0] and (log.log_folder() / "referee.log").exists()


@pytest.mark.parametrize(("ticks", "greys"), [(0, []), (1, [50, 70, 90]), (2, [])])
def test_pictures_are_in_a_report_only_if_ticked(app, user_folder, ticks, greys):  # noqa: F811
    with Greys("camera") as camera:
        for _ in range(9):
            camera.read()
    app.push(SettingsScreen(app))
    for label in (
        "Report a problem",
        *["Add these last pictures from the camera"] * ticks,
        "Save the report",
    ):
        click(app, label)
    pictures = [content for name, content in saved_report(user_folder).items() if name != "doctor.txt"]
    assert [cv2.imdecode(np.frombuffer(each, np.uint8), 0)[0, 0] for each in pictures] == greys


def test_a_doctor_that_hangs_does_not_cost_the_report(monkeypatch, user_folder):
    monkeypatch.setattr(report, "_DOCTOR", (sys.executable, "-c", "import time; time.sleep(600)"))
    monkeypatch.setattr(report, "_DOCTOR_SECONDS", 0.1)
    report.save_report([])
    assert b"had not ended" in saved_report(user_folder)["doctor.txt"]
