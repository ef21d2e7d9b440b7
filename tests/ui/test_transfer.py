import pygame
import pytest

from referee.records.database import open_for_play
from referee.records.hall import Board
from referee.settings import Settings
from referee.ui.app import App
from referee.ui.preferences import SettingsScreen
from tests.ui.driver import click, labels


@pytest.fixture
def app():
    with open_for_play() as database, App(Settings(), database, (1280, 720), threaded=False) as opened:
        opened.push(SettingsScreen(opened))
        yield opened


def test_what_is_exported_is_restored_and_takes_effect_at_once(app, user_folder):
    app.hall.save_run(Board.REAL_RUNS, "North", 1, 5)
    app.toggle_sound()
    click(app, "Export everything")
    click(app, "OK")
    app.hall.delete_name("North")
    app.toggle_sound()
    click(app, "Restore from an export")
    click(app, next(user_folder.glob("*.zip")).name)
    click(app, "Restore")
    click(app, "OK")
    assert [entry.name for entry in app.hall.top(Board.REAL_RUNS)] == ["North"] and app.speaker.muted
    assert "House rules" in labels(app)


def test_a_dropped_file_that_is_no_export_is_refused_in_words(app, tmp_path):
    (file := tmp_path / "letter.txt").write_text("Dear all")
    click(app, "Restore from an export")
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(file)))
    click(app, "Restore")
    app.tick()
    assert app.screens[-1].message.startswith("letter.txt is not an export")
