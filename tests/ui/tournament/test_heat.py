import csv

import pygame
import pytest

from referee.modes.tournament.heat import HeatStage
from referee.records.export import duration
from referee.records.tournaments import save_tournament, saved_tournament
from referee.results.spreadsheet import as_csv
from referee.rules.tournament import moves
from referee.rules.tournament.state import Format, Plan
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.ui.tournament.board import TournamentScreen
from tests.modes.solo.scripted import ScriptedTable
from tests.ui.driver import click, labels, press, tick_until
from tests.ui.proofs import on_show


def open_heat(app, table, plan):
    app.hall.clock = lambda: 1_800_014_400
    save_tournament(moves.begin(["North", "East", "South"], plan, 1))
    app.push(TournamentScreen(app, table))
    click(app, "Start the heat")
    return app.screens[-1].session


def race_unseen(app, plan):
    """Returns the heat, and a way to let seconds pass."""
    table = ScriptedTable()
    table.close = lambda: None

    def wait(seconds):
        table.time += seconds
        app.tick()

    session = open_heat(app, table, plan)
    click(app, "Start anyway")
    wait(3)
    return session, wait


@pytest.mark.parametrize(("every", "expected"), [(20, 2), (10, 5), (0, 0)])
def test_the_organisers_time_and_cuts_hold(app, every, expected):
    session, wait = race_unseen(app, Plan(heat_seconds=60, cuts_every=every))
    wait(59)
    assert (session.stage, len(session.cuts)) == (HeatStage.RACE, expected)
    wait(3)
    assert session.stage is HeatStage.OVER


@pytest.mark.parametrize("pausing", [[pygame.K_p], [pygame.K_ESCAPE, pygame.K_RETURN]])
def test_a_pause_stops_the_clock_and_so_does_asking_to_leave(app, pausing):
    session, wait = race_unseen(app, Plan())
    wait(5)
    press(app, pausing[0])
    wait(400)
    press(app, *pausing[1:])
    click(app, "Play on")
    wait(2)
    assert (session.stage, session.seconds) == (HeatStage.RACE, 7)


def test_a_time_reads_the_same_in_the_heat_and_in_the_results(app):
    session, wait = race_unseen(app, Plan())
    wait(9.797)
    click(app, "Mark done")
    kept = saved_tournament().heats[0].result.marks[0]
    assert {*map(duration, (*session.times.values(), session.marks[0].seconds, kept.seconds))} == {
        "9.7\u00a0s"
    }
    assert next(csv.DictReader(as_csv(saved_tournament()).decode().splitlines()))["seconds"] == "9.7"


def test_a_near_miss_is_told_why_and_a_finish_during_a_pause_is_left_to_staff(app):
    table = LiveTable(2, (720, 400), fps=3, seed=1)
    session = open_heat(app, table, Plan(Format.POINTS, 2, 1))
    tick_until(app, lambda: "Go!" in labels(app), 15)
    click(app, "Go!")
    tick_until(app, lambda: session.stage is HeatStage.RACE, 12)
    table.players[0].place(session.card, table.now() + 0.5, Mistake.MISSING)
    tick_until(app, lambda: any("Missing: " in words for words in on_show(app)), 20)
    click(app, "Pause")
    table.players[1].place(session.card, at=table.now() + 0.5)
    tick_until(app, lambda: session.built_in_a_pause, 20)
    click(app, "Play on")
    assert not session.times and "Finished during the pause. Staff decide." in on_show(app)
