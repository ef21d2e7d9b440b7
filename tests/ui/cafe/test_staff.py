from datetime import timedelta
from random import Random

import pygame
import pytest
import wakepy
from click.testing import CliRunner
from PIL import Image

from referee.cards.library import load_card
from referee.cards.shipped import shipped_cards
from referee.cli.cafe import command
from referee.errors import CameraError
from referee.modes.cafe.board import DayBoard
from referee.modes.cafe.options import SECTION, CafeSettings, kept_logo
from referee.modes.cafe.script import call_of
from referee.modes.cafe.session import CafeSession, CafeStage
from referee.records import staff_pin
from referee.records.hall import Board
from referee.settings import Settings
from referee.ui.cafe.screen import CafeScreen
from referee.ui.cafe.staff import StaffMenu
from referee.ui.name_entry import variants_of
from tests.modes.solo.scripted import ScriptedTable
from tests.sources.conftest import plugged  # noqa: F401
from tests.ui.driver import click, labels, mouse, press, tick_until, type_text


def no_camera():
    raise CameraError("There is no camera 0.")


def type_pin(app, pin):
    for key in (*map(ord, pin), pygame.K_RETURN):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
    app.tick()


def open_menu(app):
    press(app, pygame.K_F9)
    type_pin(app, "2468")


def tap_corner(app, times=5, every=0.0):
    for _ in range(times):
        app.tick(every)
        mouse(app, pygame.MOUSEBUTTONDOWN, (50, 40))


def is_in_menu(app):
    return isinstance(app.screens[-1], StaffMenu)


@pytest.fixture
def written(app, monkeypatch):
    """Everything that is put on the screen."""
    lines, text = set(), type(app.ui).text

    def note(ui, words, *more, **options):
        lines.add(words)
        text(ui, words, *more, **options)

    monkeypatch.setattr(type(app.ui), "text", note)
    return lines


@pytest.fixture
def screen(app, monkeypatch):
    monkeypatch.setattr(staff_pin, "_ROUNDS", 10)
    staff_pin.set_pin("2468")
    app.push(screen := CafeScreen(app, no_camera, CafeSettings(staff_key="f9", keep_pictures=True)))
    return screen


@pytest.fixture
def finished(app, screen):
    """A visitor has just built a card."""
    table = ScriptedTable()
    screen.session = CafeSession(table.pieces, shipped_cards(), app.keeper, CafeSettings(), Random(1))
    for seconds in (10, 0):
        table.finish()
        table.wait(screen.session, seconds)
    return screen.session


def test_a_name_with_accents_is_tapped_in_allowed_and_taken_off_again(app, screen, finished, written):
    (code,) = (claim.entry.claim for claim in finished.result.claims.values())
    for label in ("Type your name", "Z", "Ž", "O", "E", "ë"):
        click(app, label)
    click(app, "Done")
    written.clear()
    app.tick()
    finished.reset()
    app.tick()
    assert [(entry.name, entry.claim) for entry in finished.board.entries] == [("Žoë", code)]
    assert not any("Žoë" in line or "F9" in line for line in written)
    open_menu(app)
    for label in ("Names to allow: 1", "Allow", "Back", "Back to the visitors"):
        click(app, label)
    written.clear()
    app.tick()
    assert "Žoë" in written
    open_menu(app)
    for label in ("Boards, claim codes and prizes", "Remove name", "Back", "Back to the visitors"):
        click(app, label)
    (entry,) = finished.board.entries
    assert entry.claim == code and entry.name != "Žoë" and finished.stage is CafeStage.ATTRACT
    assert not app.database.rows("SELECT * FROM entries WHERE name_key = 'žoë'")


def test_the_last_visitor_keeps_their_name_by_touch_and_on_giving_up_sees_the_solution(
    app, finished, monkeypatch
):
    table, drawn = finished.table.source, []
    table.finish()
    click(app, f"Are you {finished.last_name}? Press to keep that name.")
    click(app, "Start now")
    monkeypatch.setattr("referee.ui.cardface.draw_pieces", lambda ui, pieces, *_: drawn.append(pieces))
    click(app, "I give up")
    assert finished.keeps_name and call_of(finished) == "Here is how it goes."
    assert drawn[-1] == finished.card.pieces


def test_staff_choose_a_pin_by_touch_and_then_need_it_until_it_is_reset(app, screen):
    assert CliRunner().invoke(command, ["--reset-pin"]).exit_code == 0
    tap_corner(app, every=0.8)
    app.tick(4)
    tap_corner(app, 4)
    assert app.screens == [screen]
    tap_corner(app, 2)
    for pin in ("1111", "1112", "7350"):
        type_pin(app, pin)
    assert not is_in_menu(app) and not staff_pin.has_pin()
    for label in (*"7350", "Done"):
        click(app, label)
    assert is_in_menu(app) and staff_pin.is_the_pin("7350")
    click(app, "Staff PIN")
    for _ in range(2):
        type_pin(app, "2468")
    click(app, "Back to the visitors")
    tap_corner(app)
    type_pin(app, "7350")
    press(app, pygame.K_q)
    assert len(app.screens) == 2 and not is_in_menu(app)
    type_pin(app, "2468")
    assert is_in_menu(app)


def test_guessing_the_pin_earns_a_wait_and_does_not_end_a_visit(app, screen, finished):
    press(app, pygame.K_F9)
    for _ in range(5):
        type_pin(app, "0000")
    press(app, pygame.K_ESCAPE)
    open_menu(app)
    assert not is_in_menu(app)
    app.tick(31)
    assert app.screens == [screen] and finished.stage is CafeStage.RESULT
    open_menu(app)
    assert is_in_menu(app)


def test_the_prize_is_set_on_screen_and_shown_to_visitors(app, screen, finished, written):
    open_menu(app)
    for label, words in (("The prize", "Cake ; 50% {off}"), ("When to claim it", "At 5")):
        click(app, label)
        type_text(app, words)
        click(app, "Done")
    click(app, "Typed names")
    click(app, "Back to the visitors")
    assert Settings().read(SECTION, CafeSettings()) == CafeSettings(
        prize="Cake ; 50% {off}", claim_when="At 5", check_names=False
    )
    assert {"The prize: Cake ; 50% {off}", "When to claim it: At 5"} <= written


def test_staff_look_up_an_earlier_days_code_and_tick_its_prize(app, screen, written):
    board = DayBoard(app.keeper, Random(1), app.hall.today() - timedelta(40))
    code = board.add("North", load_card("cat"), 9.0).entry.claim
    open_menu(app)
    for label in ("Boards, claim codes and prizes", "Earlier day", "Give the prize"):
        click(app, label)
    assert code in written and "Earlier day" not in labels(app) and app.hall.top(Board.CAFE)[0].prize_given
    click(app, "Prize given")
    assert not app.hall.top(Board.CAFE)[0].prize_given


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
    open_menu(app)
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
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)
    Image.new("P", (1800, 3)).save(tmp_path / "our logo.GIF")
    (tmp_path / "broken.png").write_text("no picture")
    open_menu(app)
    for label in ("Logo", "broken.png", "our logo.GIF", "Table sign to print", "OK"):
        click(app, label)
    assert "broken.png cannot be read" in app.notices[0]
    assert kept_logo().size == (600, 1)
    assert b"/Subtype /Image" in (user_folder / "Tangram table sign.pdf").read_bytes()
    click(app, "Logo")
    click(app, "No logo")
    assert kept_logo() is screen.house.logo is None


def test_staff_see_the_visits_and_delete_a_time(app, screen):
    board = DayBoard(app.keeper, Random(1), app.hall.today())
    board.count(started=3, finished=1)
    board.add("North", load_card("cat"), 9.0)
    open_menu(app)
    click(app, "Visits per day")
    assert [day.started for day in app.screens[-1].days] == [0] * 13 + [3]
    for label in ("Back", "Boards, claim codes and prizes", "Delete", "Delete it"):
        click(app, label)
    assert app.hall.top(Board.CAFE) == []


@pytest.mark.usefixtures("plugged")
def test_backing_out_of_the_camera_picker_returns_to_the_visitors(app, screen):
    open_menu(app)
    click(app, "Other camera")
    tick_until(app, lambda: "Back" in labels(app), 3)
    click(app, "Back")
    assert app.screens == [screen]


def test_the_display_is_kept_awake_until_staff_quit(app, screen):
    assert wakepy.modecount() == 1 and not pygame.display.get_allow_screensaver()
    open_menu(app)
    press(app, pygame.K_q)
    assert (app.screens, wakepy.modecount()) == ([], 0)


@pytest.mark.usefixtures("plugged")
@pytest.mark.parametrize("way", ["Other camera", "Language", "Staff PIN"])
def test_no_page_that_staff_leave_open_is_a_way_out_or_stays_up(app, screen, way):
    open_menu(app)
    click(app, way)
    pygame.event.post(pygame.Event(pygame.QUIT))
    press(app, pygame.K_F11, pygame.K_m)
    assert len(app.screens) > 1 and app.fullscreen and not app.speaker.muted
    app.tick(121)
    app.tick(121)
    assert app.screens == [screen]
