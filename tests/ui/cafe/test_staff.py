from random import Random

import pygame
import pytest
import wakepy
from PIL import Image

from referee.cards.library import load_card
from referee.errors import CameraError
from referee.modes.cafe.board import DayBoard
from referee.modes.cafe.options import SECTION, CafeSettings, kept_logo
from referee.modes.cafe.session import CafeSession, CafeStage
from referee.records.hall import Board
from referee.settings import Settings
from referee.ui.cafe.screen import CafeScreen
from referee.ui.name_entry import variants_of
from referee.ui.solo.table_view import TableView
from tests.modes.solo.scripted import ScriptedTable
from tests.sources.conftest import plugged  # noqa: F401
from tests.ui.driver import click, labels, press, tick_until, type_text


def no_camera():
    raise CameraError("There is no camera 0.")


@pytest.fixture
def screen(app):
    app.push(screen := CafeScreen(app, no_camera, CafeSettings(staff_key="f9", keep_pictures=True)))
    return screen


@pytest.fixture
def finished(app, screen):
    """A visitor has just built the card of the day."""
    table = ScriptedTable()
    screen.view = TableView(app, table)
    screen.session = CafeSession(table.pieces, [load_card("cat")], screen.keeper, CafeSettings(), Random(1))
    for seconds in (10, 0):
        table.finish()
        table.wait(screen.session, seconds)
    return screen.session


def test_a_visitor_taps_in_a_name_with_accents_and_staff_take_it_off_again(app, screen, finished):
    (code,) = (claim.code for claim in finished.result.claims.values())
    for label in ("Type your name", "Z", "Ž", "O", "E", "ë", "Done"):
        click(app, label)
    assert [(entry.name, entry.claim) for entry in finished.board.entries] == [("Žoë", code)]
    press(app, pygame.K_F9)
    for label in ("Today's board and claim codes", "Remove name", "Back", "Back to the visitors"):
        click(app, label)
    (entry,) = finished.board.entries
    assert entry.claim == code and entry.name != "Žoë" and finished.stage is CafeStage.ATTRACT
    assert not app.database.rows("SELECT * FROM entries WHERE name_key = 'žoë'")


def test_the_name_page_is_no_way_out_and_closes_when_the_visitor_walks_off(app, screen, finished):
    press(app, pygame.K_RETURN, pygame.K_F11)
    pygame.event.post(pygame.Event(pygame.QUIT))
    app.tick(40)
    assert (len(app.screens), app.fullscreen, "Full screen" in labels(app)) == (2, True, False)
    app.tick(6)
    assert app.screens == [screen]


def test_accents_keep_the_letters_case():
    assert variants_of("C") == ["Ç", "Ć", "Č"]
    assert variants_of("ç") == ["c", "ć", "č"]
    assert variants_of("") == variants_of("7") == []
    assert "SS" not in variants_of("S")


def test_choices_are_saved_but_a_flag_for_one_run_is_not(app, screen):
    press(app, pygame.K_F9)
    click(app, "Café's name")
    type_text(app, "Café 北; #1")
    for label in ("Done", "Start again when idle for", "Time for a card"):
        click(app, label)
    assert Settings().read(SECTION, CafeSettings()) == CafeSettings(
        name="Café 北; #1", idle_seconds=60, card_seconds=240
    )
    assert screen.house.options.keep_pictures
    app.tick(121)
    assert app.screens == [screen]


def test_a_logo_is_picked_kept_and_printed_and_a_bad_picture_is_named(
    app, screen, tmp_path, monkeypatch, user_folder
):
    monkeypatch.setattr("referee.ui.cafe.branding.picture_folders", lambda: [tmp_path, tmp_path / "none"])
    Image.new("P", (1800, 3)).save(tmp_path / "our logo.GIF")
    (tmp_path / "broken.png").write_text("no picture")
    press(app, pygame.K_F9)
    for label in ("Logo", "broken.png", "our logo.GIF", "Table sign to print", "OK"):
        click(app, label)
    assert "broken.png cannot be read" in app.notices[0]
    assert kept_logo().size == (600, 1)
    assert b"/Subtype /Image" in (user_folder / "Tangram table sign.pdf").read_bytes()
    click(app, "Logo")
    click(app, "No logo")
    assert kept_logo() is screen.house.logo is None


def test_staff_see_the_visits_and_delete_a_time(app, screen):
    board = DayBoard(screen.keeper, Random(1))
    board.count(board.day, started=3, finished=1)
    board.add("North", board.card, 9.0, board.day)
    press(app, pygame.K_F9)
    click(app, "Visits per day")
    assert [day.started for day in app.screens[-1].days] == [0] * 13 + [3]
    for label in ("Back", "Today's board and claim codes", "Delete", "Delete it"):
        click(app, label)
    assert app.hall.top(Board.CAFE) == []


@pytest.mark.usefixtures("plugged")
def test_backing_out_of_the_camera_picker_returns_to_the_visitors(app, screen):
    press(app, pygame.K_F9)
    click(app, "Other camera")
    tick_until(app, lambda: "Back" in labels(app), 3)
    click(app, "Back")
    assert app.screens == [screen]


def test_the_display_is_kept_awake_until_staff_quit(app, screen):
    assert wakepy.modecount() == 1 and not pygame.display.get_allow_screensaver()
    press(app, pygame.K_F9, pygame.K_q)
    assert (app.screens, wakepy.modecount()) == ([], 0)
