from pathlib import Path

import pygame
import pytest
from click.testing import CliRunner

from referee.cli.main import program
from referee.modes.tournament.heat import HeatStage
from referee.records.tournaments import kept_tournaments, save_tournament, saved_tournament
from referee.rules.tournament import moves
from referee.rules.tournament.standings import champion
from referee.rules.tournament.state import Difficulty, Format, Plan
from referee.simulator.live import LiveTable
from referee.ui.app import App
from referee.ui.tournament.board import TournamentScreen
from tests.modes.solo.scripted import ScriptedTable
from tests.ui.driver import click, labels, press, tick_until, type_text

NAMES = ["North", "East", "South", "West", "Middle"]
LISTS = Path(__file__).parents[2] / "name_lists"


def resume(app, source=None, count=5, plan=None):
    save_tournament(moves.begin(NAMES[:count], plan or Plan(), 1))
    app.push(screen := TournamentScreen(app, source))
    return screen


def clicks(app, *labels):
    for label in labels:
        click(app, label)


def test_names_are_pasted_typed_and_removed_and_each_doubt_is_asked(app, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "1. North\n\n2. East, South\n3. north\n")
    app.push(screen := TournamentScreen(app, seed=1))
    clicks(app, "Paste a list", "A row is", "Add them", "One player", "Remove East")
    assert "Draw the heats" not in labels(app)
    click(app, "Type a name")
    for text in ("Zoë", "North"):
        type_text(app, text)
        press(app, pygame.K_RETURN)
    clicks(app, "Two players", "Done", "Format", "Draw the heats")
    assert app.screens == [screen]
    assert saved_tournament().names == ("North", "South", "Zoë", "North 2")
    assert saved_tournament().plan == Plan(Format.POINTS)


def test_a_rendered_heat_gives_each_place_to_the_name_on_that_seat_through_an_unplug(app):
    app.hall.clock = lambda: 1_800_014_400
    table = LiveTable(3, (720, 640), fps=3, seed=1)
    screen = resume(app, table, 3, Plan(Format.POINTS, rounds=1))
    click(app, "Start the heat")
    session = app.screens[-1].session
    tick_until(app, lambda: "Go!" in labels(app), 15)
    first, second, third = session.heat.racers
    click(app, NAMES[first])
    assert [player for player, _ in session.seating] == [second, first, third]
    click(app, "Go!")
    tick_until(app, lambda: session.stage is HeatStage.RACE, 12)
    table.unplug(3)
    table.players[1].place(session.card, at=table.now() + 4)
    table.players[0].place(session.card, at=table.now() + 5)
    tick_until(app, lambda: len(session.times) == 2, 30)
    click(app, "End the heat now")
    assert [(mark.player, mark.place) for mark in session.marks] == [(first, 1), (second, 2), (third, None)]
    assert [mark.seconds for mark in session.marks[:2]] == pytest.approx([1, 2], abs=0.7)
    app.tick(2)
    click(app, "Continue")
    assert champion(saved_tournament()) == first and app.screens == [screen]


def test_staff_call_a_heat_that_the_camera_cannot_see_and_one_that_nobody_finishes_is_played_again(app):
    table = ScriptedTable()
    table.close = lambda: None
    resume(app, table, 3)
    cards = set()
    for seconds in (182, 7):
        clicks(app, "Start the heat", "Start anyway")
        session = app.screens[-1].session
        for wait in (3, seconds):
            table.time += wait
            app.tick()
        cards.add(session.card.id)
        if seconds < 180:
            click(app, "Mark done")
        app.tick(2)
        click(app, "Continue")
    (heat,) = saved_tournament().heats
    assert (heat.winners, heat.mark_of(heat.field[0]).seconds, len(cards)) == (heat.field[:1], 7, 2)


def test_a_no_show_a_late_entry_a_correction_undo_and_export(app, user_folder):
    evening = resume(app).evening
    clicks(app, "Players", "West", "Add a late entry")
    type_text(app, "Late")
    clicks(app, "Done", "Done")
    assert (evening.state.absent, evening.state.names[-1]) == ((3,), "Late")
    while not evening.state.is_over:
        heat = evening.state.open_heats[0]
        clicks(
            app, evening.state.heat_name(heat.spot), f"{evening.state.names[min(heat.racers)]} won", "Save"
        )
    finished = evening.state
    heat = next(heat for heat in finished.views[0] if 5 in heat.field)
    clicks(app, "Previous page", finished.heat_name(heat.spot), "Late won", "Save", "Change it")
    assert 5 in saved_tournament().open_heats[0].racers
    clicks(app, "Undo", "Results", "Save a PDF and a CSV file", "OK", "Names", "Save the picture", "OK")
    assert saved_tournament() == finished
    assert sorted(file.suffix for file in user_folder.glob("Tangram tournament *")) == [
        ".csv",
        ".pdf",
        ".png",
    ]
    assert len([*user_folder.glob("*, first names.png")]) == 1


def test_left_alone_it_turns_between_the_heats_and_the_standings(app):
    screen, pages = resume(app), []
    for _ in range(3):
        app.tick(9)
        pages.append(screen.pages.page)
    assert pages == [0, 1, 0]


def answer(app, text):
    app.tick()
    type_text(app, text)
    press(app, pygame.K_RETURN)


def drop(app, path):
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
    app.tick()


def test_a_new_tournament_can_take_the_last_ones_players_and_leaves_it_to_go_on_with(app):
    screen = resume(app)
    clicks(app, "Players", "West", "Done")
    last = screen.evening.state
    clicks(app, "New", "Last players", "Last players", "Middle")
    answer(app, "Centre")
    click(app, "Draw the heats")
    new, old = kept_tournaments(pytest.fail)
    assert (new.names, old) == (("North", "East", "South", "Centre"), last)
    clicks(app, "Past", "Delete", "Keep it", "Delete", "Delete it", "Open")
    assert kept_tournaments(pytest.fail) == [screen.evening.state] == [last]


def test_a_finished_tournament_reaches_the_league_of_its_season_which_the_next_one_shares(app):
    resume(app, count=3)
    clicks(app, "Options", "League season")
    answer(app, "Spring")
    clicks(app, "Done", "Final", "South won", "Save", "New", "Last players", "Draw the heats")
    clicks(app, "Past", "League table")
    league = app.screens[-1]
    assert (league.season, league.lines[0].name, league.lines[0].won) == ("Spring", "South", 1)
    assert saved_tournament().season == "Spring"


def test_options_are_chosen_before_the_draw_remembered_and_changed_after_it(app):
    app.push(TournamentScreen(app, names="North, East, South"))
    app.tick()
    clicks(app, "Cards, time and title", "Cards", "Time for a heat", "Title")
    answer(app, "Spring Cup")
    clicks(app, "Done", "Draw the heats", "Options", "Time between two hints", "Done")
    state = saved_tournament()
    assert (state.title, state.plan) == ("Spring Cup", Plan(Format.KNOCKOUT, 4, 3, Difficulty.HARD, 300, 30))
    click(app, "New")
    assert app.screens[-1].draft.plan == Plan(difficulty=Difficulty.HARD, heat_seconds=300)


def test_a_name_is_corrected_but_not_to_another_players(app):
    before = resume(app).evening.state
    clicks(app, "Players", "Correct a name", "West")
    answer(app, "north")
    clicks(app, "OK", "Correct a name", "West")
    answer(app, "Wes")
    after = saved_tournament()
    assert (after.names[3], after.rounds, after.absent) == ("Wes", before.rounds, ())


def test_pressing_a_name_twice_changes_nobodys_heat(app):
    before = resume(app, plan=Plan(Format.POINTS, 2)).evening.state
    clicks(app, "Players", *[NAMES[before.heats[0].field[0]]] * 2)
    assert saved_tournament() == before


def test_a_dropped_workbook_is_shown_and_its_sheet_columns_and_rows_can_be_picked(app):
    resume(app)
    drop(app, LISTS / "two-sheets.ods")
    click(app, "Sheet")
    assert app.screens[-1].reading.names == ["West", "Middle"]
    clicks(app, "Sheet", "Column 2", "Column 2", "Row 5", "Add them")
    assert app.screens[-1].draft.names == ("Nord Zoé", "d'Est Inès")


def test_a_file_is_picked_and_a_bad_one_adds_nobody(app, tmp_path):
    app.push(TournamentScreen(app))
    (tmp_path / "photo.xlsx").write_bytes(b"PK\3\4")
    (tmp_path / "wide.csv").write_text("a,b,c,d,e,f,Name\n1,2,3,4,5,6,North\n1,2,3,4,5,6,East")
    click(app, "Open a file")
    drop(app, tmp_path / "photo.xlsx")
    clicks(app, "OK", "Open a file")
    drop(app, tmp_path / "wide.csv")
    clicks(app, "More columns", "Add them")
    assert app.screens[-1].draft.names == ("North", "East")


def test_the_command_opens_on_its_list(tmp_path, monkeypatch):
    names = []

    def run_two_frames(app, screen):
        app.push(screen)
        app.tick()
        app.tick()
        names.extend(app.screens[-1].draft.names)

    monkeypatch.setattr(App, "run", run_two_frames)
    (tmp_path / "list.txt").write_text("Zoë\r\nSüd\r\nÉmile\r\n", "cp1252")
    assert CliRunner().invoke(program, ["tournament", "--names", str(tmp_path / "list.txt")]).exit_code == 0
    assert names == ["Zoë", "Süd", "Émile"]
