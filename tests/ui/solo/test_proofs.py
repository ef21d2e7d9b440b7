from functools import partial

from referee.cards.card import OPENING_SQUARE
from referee.modes.solo.run import RunStage
from referee.records.hall import Board, CardTime
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.ui.solo.menu import SoloMenu
from tests.ui.driver import click, tick_until
from tests.ui.solo.hands import build


def ask_afresh(session):
    session.has_had_a_tip = False
    session.ask()


def test_solo_on_screen(app, read):
    for seconds, hinted in ((31.0, False), (44.0, True), (27.0, False)):
        built = CardTime(
            "Player 1",
            OPENING_SQUARE.id,
            OPENING_SQUARE.name,
            seconds,
            hinted=hinted,
            splits=(seconds / 2,) * 7,
        )
        app.hall.save_time(Board.SCREEN_PRACTICE, built)
    app.hall.save_run(Board.SCREEN_RUNS, "Maximiliane", 12, 1_203_456)
    app.push(menu := SoloMenu(app, seed=3))
    read("solo-menu")
    menu.run(True)
    read("run-ready")
    read("RunScreen", "Tap to start")
    read("run-leave", make=app.screens[-1].back)
    build(app, app.screens[-1].view)
    read("run-cleared")
    app.screens[-1].session.end()
    for _ in range(2):
        app.tick(1)
    read("run-score")
    app.pop()
    menu.practise(True, OPENING_SQUARE)
    read("PracticeScreen")
    read("practice-hint", "Tap to start", make=partial(ask_afresh, app.screens[-1].session))
    build(app, app.screens[-1].view)
    app.tick(2)
    read("practice-result")
    read("practice-splits", "Splits")
    app.pop()
    menu.practise(True)
    read("CardPicker")
    read("deck-ready", "Race the whole deck")
    read("deck-card", "Tap to start", make=partial(ask_afresh, app.screens[-1].session))
    build(app, app.screens[-1].view)
    app.tick(2)
    read("deck-result", "Splits")


def test_solo_with_real_pieces(app, read):
    table = LiveTable(1, (560, 480), fps=2, seed=1)
    app.push(SoloMenu(app, table, seed=1))
    app.screens[-1].run(False)
    tick_until(app, lambda: table.now() > 1)
    read("real-ready")
    click(app, "Tap to start")
    session = app.screens[-1].session
    table.players[0].place(session.run.card, mistake=Mistake.MISSING)
    tick_until(app, lambda: table.now() > 3)
    assert session.stage is RunStage.PLAYING
    read("real-level")
    app.pop()
    app.screens[-1].practise(False, session.run.card)
    tick_until(app, lambda: table.now() > 5)
    click(app, "Tap to start")
    app.tick()
    read("practice-wait")
    click(app, "Start anyway, as a hinted time")
    read("practice-coached", "Hint", "Coach")


def test_the_journey(app, read):
    app.push(menu := SoloMenu(app))
    menu.journey(True)
    journey = app.screens[-1]
    read("CoachScreen", "Cuts", "Next card", "Hint")
    build(app, journey.view)
    app.tick(2)
    read("coach-stars")
    read("JourneyScreen", "Back")
