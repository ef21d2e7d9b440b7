"""Every screen that belongs to no one mode, in every language. Each mode has a file of this name too."""

import importlib
import pkgutil
import re
from functools import partial
from pathlib import Path

import numpy as np
import pygame
import pytest

import referee.ui
from referee.cards.library import load_card
from referee.cards.shipped import shipped_cards
from referee.language import tr
from referee.records.games import GameRecord
from referee.records.hall import Board, CardTime, GameResults
from referee.records.transfer import export
from referee.rules.fury.options import Player
from referee.simulator.arranging import Mistake
from referee.simulator.set_up import learned_seats
from referee.table.table import Table
from referee.ui import hall, problem, transfer
from referee.ui.cameras import CameraPicker
from referee.ui.cardface import card_face
from referee.ui.forgetting import ask_to_forget, ask_whom_to_forget
from referee.ui.hall import HallScreen
from referee.ui.home import HomeScreen, MoreScreen
from referee.ui.how_to_play import HowToPlayScreen
from referee.ui.kit import Row
from referee.ui.languages import LanguageScreen
from referee.ui.people import ask_who
from referee.ui.preferences import SettingsScreen
from referee.ui.race_screen import RaceScreen
from referee.ui.saved_file import saved
from referee.ui.shortcut_offer import offer_shortcut
from referee.ui.window import Screen
from referee.ui.wrapping import width_of
from tests.modes.fury.party import small_table
from tests.records.histories import LOG, save
from tests.records.test_people import play
from tests.sources.conftest import plugged  # noqa: F401
from tests.sources.fake_camera import FakeCamera
from tests.ui.driver import press, tick_until
from tests.ui.proofs import proofread

NAME = "Maximiliane Ørsted"


def pressing(app, *labels):
    """For what is worded as it opens: the same presses, in each language."""

    def make():
        for label in labels:
            app.tick(0)
            next(control for control in app.ui.controls if control.label == tr(label)).action()

    return make


def test_no_screen_is_left_out():
    def kinds(kind):
        return {each for child in kind.__subclasses__() for each in (child, *kinds(child))}

    for module in pkgutil.walk_packages(referee.ui.__path__, "referee.ui."):
        importlib.import_module(module.name)
    with_a_page = {
        kind.__name__
        for kind in kinds(Screen)
        if kind.__module__.startswith("referee.") and "layout" in vars(kind)
    }
    proofs = "".join(file.read_text("utf-8") for file in Path(__file__).parent.rglob("test_proofs.py"))
    left_out = sorted(with_a_page - set(re.findall(r"\w+", proofs)) - {"Flow", "_PinPad"})  # Mere bases.
    assert not left_out, f"Name these in a call of proofread: {left_out}"


def test_the_first_screens_and_settings(app, user_folder):
    for kind in (HomeScreen, MoreScreen, LanguageScreen, SettingsScreen):
        proofread(app, kind.__name__, partial(kind, app), [user_folder])
    save(GameRecord(app.database), LOG[:3])
    proofread(app, "HomeScreen-resume", partial(HomeScreen, app))


def test_the_longest_names_fit_the_smallest_card(app):
    def longest():
        cards = sorted(shipped_cards(), key=lambda card: width_of(card.title, 20, True))[-3:]
        screen = Screen()
        screen.layout = lambda: Row(*(card_face(card, True, 0.85, width=200) for card in cards))
        return screen

    proofread(app, "small-cards", longest)


def test_how_to_play(app):
    app.push(HowToPlayScreen())
    for page in range(5):
        app.tick(4)
        proofread(app, f"HowToPlayScreen-{page}")
        press(app, pygame.K_RIGHT)


def test_every_board_of_the_hall_empty_and_full(app):
    def boards(state):
        for board, aided in hall._LISTINGS:
            app.push(HallScreen(app, board, aided=aided is not False))
            proofread(app, f"HallScreen-{board.name}-{aided}-{state}", known=[NAME])

    boards("empty")
    for place in range(9):
        built = CardTime(f"{NAME} {place}", "cat", "Cat", 61.5 + place, hinted=place > 2)
        app.hall.save_game(place, GameResults([built.name], [built]))
        app.hall.save_time(Board.CAFE, built)
        app.hall.save_time(Board.REAL_PRACTICE, built)
        app.hall.save_run(Board.SCREEN_RUNS, built.name, 12 - place, 100_900 - place)
    for board in (Board.FURY_WINS, Board.FASTEST_CARDS, Board.CAFE, Board.REAL_PRACTICE, Board.SCREEN_RUNS):
        app.push(screen := HallScreen(app, board, aided=False))
        proofread(app, f"HallScreen-{board.name}", known=[NAME])
        proofread(app, f"Question-delete-{board.name}", partial(screen._ask, screen.entries[0]), [NAME])


def test_choosing_a_camera(app, plugged):  # noqa: F811
    app.push(picker := CameraPicker(app, print))
    proofread(app, "CameraPicker-looking")
    app.tick()
    proofread(app, "CameraPicker-none")
    proofread(app, "NameEntry-address", picker._ask_address, ["http"])
    plugged.update({number: FakeCamera() for number in range(4)})
    app.tick(3)
    proofread(app, "CameraPicker-four", known=["Camera"])


def test_forgetting_exporting_and_restoring(saving_app, user_folder):
    app, path = saving_app, export(saving_app.database)
    known = [NAME, user_folder, path.name]
    app.push(SettingsScreen(app))
    proofread(app, "NameEntry", partial(ask_whom_to_forget, app))
    proofread(app, "Question-forget", partial(ask_to_forget, app, NAME), known)
    proofread(app, "Question-saved", partial(saved, path), known)
    proofread(app, "Question-restore", partial(transfer._ask, app, path), known)

    def forget():
        ask_to_forget(app, NAME)
        pressing(app, "Forget them")()

    proofread(app, "WaitingToTheEnd", forget)
    proofread(app, "Question-not-known", lambda: (forget(), app.tick()), known)


def test_the_offer_of_an_icon(app, monkeypatch):
    monkeypatch.setattr(app.settings, "write", lambda *_: None)
    proofread(app, "Question-icon", partial(offer_shortcut, app))


@pytest.mark.parametrize("count", [0, 3])
def test_reporting_a_problem(app, monkeypatch, count):
    monkeypatch.setattr(problem, "last_pictures", lambda: [np.zeros((90, 160, 3), np.uint8)] * count)
    monkeypatch.setattr(problem, "save_report", print)
    app.push(problem.ReportScreen(app))
    proofread(app, f"ReportScreen-{count}")
    proofread(app, "Waiting", pressing(app, "Save the report"))


def test_the_window_of_one_race(app):
    table, card = small_table(duration=4, fps=2), load_card("cat")
    watched = Table(learned_seats(table))
    table.players[0].place(card, at=0.5, mistake=Mistake.MOVED)
    table.players[1].place(card, at=3)
    watched.start_race(card)
    app.push(screen := RaceScreen(table, watched, threaded=False))
    app.tick()
    proofread(app, "RaceScreen")
    tick_until(app, lambda: screen.call, 12)
    proofread(app, "RaceScreen-won")


def test_the_people_who_are_remembered(app, read):
    for names in (("Maximiliane", "Zoé"), ("Zoé", "Nord"), ("Zoé", "Jean-Baptiste")):
        play(app.database, *map(Player, names))
    app.push(HallScreen(app))
    read("ProfilesScreen", "Players")
    read("ProfileScreen", "Zoé", "Regular", "Learner")
    read("LooksScreen", "Change the avatar")
    read("PeoplePicker", make=partial(ask_who, app, "", "Nord", print))
