from functools import partial
from pathlib import Path

import pytest

from referee.name_lists.sheets import sheets_in
from referee.records.tournaments import save_tournament
from referee.rules.tournament import moves
from referee.rules.tournament.state import Format, Plan
from referee.ui.tournament.board import TournamentScreen
from referee.ui.tournament.naming import take_list
from tests.modes.solo.scripted import ScriptedTable
from tests.ui.driver import action_of, click, labels

NAMES = ["Maximiliane", "Zoé", "北村", "Jean-Baptiste", *(f"Nord {number}" for number in range(60))]


@pytest.mark.parametrize(("count", "form"), [(64, Format.KNOCKOUT), (7, Format.POINTS)])
def test_tournament(app, read, count, form):
    state = moves.begin(NAMES[:count], Plan(form, rounds=1), 1)
    first = state.open_heats[0]
    save_tournament(
        moves.correct(
            state, first.spot, {player: 1 if player == first.field[0] else None for player in first.field}
        )
    )
    table = ScriptedTable()
    table.close = lambda: None
    app.push(screen := TournamentScreen(app, table))
    app.tick()
    read(f"{form}-bracket")
    read(f"ResultEditor-{form}", state.heat_name(first.spot))
    read(f"PlayersScreen-{form}", "Back", "Players")
    read(f"{form}-seating", "Back", "Start the heat")
    read(f"{form}-countdown", "Start anyway")
    table.time += 3
    read(f"{form}-paused", "Pause")
    read(f"HeatScreen-{form}", "Play on")
    click(app, "Mark done")
    app.tick()
    if "End the heat now" in labels(app):
        click(app, "End the heat now")
    app.tick(2)
    read(f"{form}-places")
    click(app, "Continue")
    app.tick()
    screen.pages.page = 99
    read(f"{form}-standings")
    read(f"{form}-entry", "New", "Last players")


def test_before_and_after_a_tournament(app, read):
    state = moves.begin(NAMES[:3], Plan(), 1)
    save_tournament(moves.correct(state, (0, 0), {0: 1, 1: None, 2: None}))
    app.push(TournamentScreen(app))
    app.tick()
    read("champion")
    read("OptionsScreen", "Options")
    read("ResultsScreen", "Back", "Results")
    read("PastScreen", "Back", "Past")
    read("past-delete", make=action_of(app, "Delete"))
    read("LeagueScreen", "League table")
    read("EntryScreen-empty", "Back", "Back", "New")
    sheet = Path(__file__).parents[2] / "name_lists/two-sheets.ods"
    check = partial(take_list, app, sheet, (), print)
    cells = [cell for each in sheets_in(sheet) for row in ((each.name,), *each.rows) for cell in row if cell]
    read("ListCheck", make=check, known=cells)
    read("same-name", make=partial(take_list, app, "Zoé", ["Zoé"], print))
