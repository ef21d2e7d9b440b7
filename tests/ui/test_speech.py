"""What the screens say, overheard."""

from random import Random

import pygame
import pytest

from referee.cards.card import OPENING_SQUARE
from referee.modes.cafe.session import CafeStage
from referee.rules.fury.state import Phase
from referee.rules.tournament.state import Plan
from referee.settings import Settings, Speech
from referee.simulator.live import LiveTable
from referee.ui.cafe.screen import CafeScreen
from referee.ui.fury.flow import FuryFlow
from referee.ui.preferences import SettingsScreen
from tests.modes.fury.party import small_table
from tests.ui.driver import click, labels, press, tick_until
from tests.ui.fury.family import reach, start_race, wait_for
from tests.ui.solo.hands import follow
from tests.ui.solo.test_journey import open_map
from tests.ui.tournament.test_heat import race_unseen
from tests.voice.mouths import overhear


@pytest.fixture
def heard(app):
    return overhear(app)


def test_set_up_and_a_card_are_called_until_the_game_is_muted(app, heard):
    app.push(FuryFlow(app, table := small_table(), seed=3))
    tick_until(app, lambda: len(heard.said) == 2, 20, 0.4)
    assert heard.take() == [
        "Everyone, build the square.",
        "Show the camera some writing. Does it read properly, or as in a mirror?",
    ]
    click(app, "It reads properly")
    wait_for(app, "Start")
    click(app, "Start")
    click(app, "Player 2")
    table.players[0].place(start_race(app))
    colour = reach(app, Phase.RESULT).state.colour.title()
    app.tick()
    assert " ".join(heard.take()).endswith(
        f"Player 2 to roll. {colour}. Player 2, pick a side. Fan. 2. 1. Go! "
        "Player 1 wins the card. Player 1: 1 card."
    )
    press(app, pygame.K_m)
    click(app, "Next card")
    wait_for(app, "Roll the die")
    assert not heard.said


def test_the_coach_names_each_piece_in_turn(app, heard):
    journey = open_map(app)
    click(app, "Next card")
    for _ in range(7):
        app.tick(1)
        follow(app, journey.view, journey.session.coach)
    assert sorted(words for words in heard.said if words.startswith("Now")) == [
        *["Now a large triangle."] * 2,
        *["Now a small triangle."] * 2,
        "Now the medium triangle.",
        "Now the parallelogram.",
        "Now the square.",
    ]
    assert heard.said[-1] == "3 stars!"


def test_a_coach_that_is_not_pointing_names_no_piece(app, heard):
    open_map(app)
    click(app, "Cuts")
    click(app, "Next card")
    app.tick(1)
    assert not heard.said


def test_the_cafe_invites_and_calls_a_visit(app, heard):
    table = LiveTable(1, (400, 420), fps=3, seed=1)
    app.push(screen := CafeScreen(app, lambda: table, chance=Random(1)))
    tick_until(app, lambda: heard.said, 20, 0.3)
    table.players[0].scatter(0)
    table.players[0].place(OPENING_SQUARE, at=table.now() + 1.5)
    tick_until(app, lambda: screen.session.stage is CafeStage.LOBBY, 20)
    click(app, "Start now")
    click(app, "I give up")
    assert heard.said == ["Play tangram! Build the square to start.", "Go!", "Here is how it goes."]


def test_a_tournament_calls_each_heat(app, heard):
    session, wait = race_unseen(app, Plan())
    first, *others = (session.evening.state.names[player] for player in session.heat.racers)
    click(app, "Mark done")
    if "End the heat now" in labels(app):
        click(app, "End the heat now")
    wait(1)
    assert heard.said[0].startswith(f"Up next: {first}") and heard.said[0].endswith(f" and {others[-1]}.")
    assert heard.said[1:3] == ["3.", "Go!"] and heard.said[-1] == f"{first} wins!"


def test_the_amount_of_speech_is_kept(app):
    app.push(SettingsScreen(app))
    assert app.speech is Speech.EVERYTHING
    click(app, "Voice")
    assert app.speech is Settings().preferences.speech is Speech.OFF
