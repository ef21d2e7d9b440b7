"""People at a rendered table, who work the program through its window."""

from referee.rules.fury.state import Phase
from referee.ui.fury.flow import FuryFlow
from tests.modes.fury.party import small_table
from tests.ui.driver import click, labels, tick_until


def wait_for(app, label):
    tick_until(app, lambda: label in labels(app), 40, 0.4)


def reach(app, phase):
    tick_until(app, lambda: app.screens[-1].view.state.phase is phase, 40, 0.25)
    return app.screens[-1].view


def set_up(app, table=None, **more):
    table = table or small_table()
    app.push(FuryFlow(app, table, **more))
    app.tick()
    if "It reads properly" in labels(app):
        click(app, "It reads properly")
    wait_for(app, "Start")
    return table


def start_race(app, side="Fan"):
    wait_for(app, "Roll the die")
    click(app, "Roll the die")
    wait_for(app, side)
    click(app, side)
    return reach(app, Phase.RACE).card


def first_race(app, side="Fan"):
    table = set_up(app)
    click(app, "Start")
    click(app, "Player 1")
    return table, start_race(app, side)
