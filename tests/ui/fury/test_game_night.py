from dataclasses import replace

import pygame
import pytest

from referee.cards.card import OPENING_SQUARE, Deck
from referee.modes.fury import regulars
from referee.records.hall import Board
from referee.rules.fury import events as ev
from referee.rules.fury.options import SECTION, Cards, Goal, HouseRules, Side
from referee.rules.fury.state import Phase
from referee.settings import Settings
from referee.simulator.set_up import learned_seats
from referee.table.setup.profile import TableProfile, load_profile, save_profile
from referee.ui.fury.flow import FuryFlow
from referee.ui.fury.game import GameScreen
from tests.modes.fury.party import small_table
from tests.sources.conftest import plugged  # noqa: F401
from tests.ui.driver import click, labels, press, tick_until, type_text


def until(app, condition):
    tick_until(app, condition, 200, 0.5)


def phase(app, wanted):
    until(app, lambda: isinstance(app.screens[-1], GameScreen) and app.screens[-1].view.state.phase is wanted)
    return app.screens[-1].view


def test_a_game_runs_itself_with_a_child_a_late_joiner_and_a_leaver(app):
    """The child sits at the top left, and the late joiner at the bottom right."""
    table = small_table(seats=4, size=(800, 640), fps=1, noise=0)
    child, big, leaver, joiner = table.players
    last_time = zip(("Kid", "Big", "Gone"), learned_seats(table), strict=False)
    seats = [replace(seat, name=name) for name, seat in last_time]
    joiner.leave(0)
    save_profile(TableProfile(800, 640, tuple(seats), camera=table.name))
    app.settings.write(SECTION, HouseRules(goal=Goal.THREE_CARDS))
    app.settings.write(regulars.SECTION, regulars.Regulars(little=("Kid",)))
    app.push(FuryFlow(app, table, seed=3))

    card = phase(app, Phase.RACE).card
    big.place(card)
    child.place(card, at=table.now() + 5)
    joiner.place(OPENING_SQUARE)
    assert phase(app, Phase.RESULT).state.takers == (0,)
    until(app, lambda: "Join" in labels(app))
    press(app, pygame.K_j)
    view = phase(app, Phase.RACE)
    assert [each.player.name for each in view.state.entrants] == ["Kid", "Big", "Player 4", "Gone"]
    joiner.place(view.card)
    assert phase(app, Phase.RESULT).state.takers == (3,)

    press(app, pygame.K_w)
    [control for control in app.ui.controls if control.label == "Leave"][2].action()
    press(app, pygame.K_RETURN)
    leaver.leave(0)
    child.place(phase(app, Phase.RACE).card)
    state = phase(app, Phase.OVER).state
    assert (state.seats, state.winners) == ((0, 1, 3), (0,))
    assert [seat.name for seat in load_profile().seats] == ["Kid", "Big", "Player 4"]
    assert [entry.name for entry in app.hall.top(Board.FURY_WINS)] == ["Kid"]
    assert [entry.name for entry in app.hall.top(Board.FASTEST_CARDS)] == ["Player 4"]


@pytest.fixture
def game(app):
    """Two players and no camera."""
    app.push(FuryFlow(app, seed=3, no_camera=True))
    app.tick()
    click(app, "Start")
    return app.screens[-1]


def test_with_no_camera_the_table_judges_each_buzz_in_turn(app, game):
    phase(app, Phase.RACE)
    for key in (pygame.K_v, pygame.K_z):
        app.tick(1)
        press(app, key)
    buzzed = game.view.claims[0]
    click(app, "Wrong")
    click(app, "Right")
    state = phase(app, Phase.RESULT).state
    assert ([call.player for call in state.race.wrong_calls], state.takers) == ([1], (0,))
    assert (state.race.seconds, state.won[0].seconds) == (buzzed, None)


def test_a_call_with_no_camera_outlasts_a_pause(app, game):
    phase(app, Phase.RACE)
    app.tick(1)
    press(app, pygame.K_v)
    buzzed = game.view.claims[1]
    press(app, pygame.K_p)
    assert "Right" not in labels(app)
    app.tick(3)
    press(app, pygame.K_p)
    click(app, "Right")
    state = phase(app, Phase.RESULT).state
    assert (state.takers, state.race.seconds) == ((1,), buzzed)


def test_names_at_a_table_with_no_camera_are_there_after_a_restart(app):
    names = ["Ana", "Bo", "Zoë", "李"]
    app.push(FuryFlow(app, seed=3, no_camera=True))
    for label in ("Add a player", "Add a player"):
        click(app, label)
    for number, name in enumerate(names, 1):
        click(app, f"Player {number}")
        type_text(app, name)
        click(app, "Done")
    click(app, "Start")
    app.quit()
    app.settings = Settings()
    app.push(FuryFlow(app, seed=3, no_camera=True))
    app.tick()
    assert [player.name for player in app.screens[-1].lineup.players] == names


def test_each_rollers_side_is_remembered_and_a_triple_starts_by_itself(app, game):
    sides = []
    for turn in range(3):
        phase(app, Phase.ROLL)
        press(app, pygame.K_r)
        if turn == 0:
            until(app, lambda: "Expert" in labels(app))
            press(app, pygame.K_e)
        if turn == 2:
            phase(app, Phase.TRIPLE)
            assert [str(banner.words) for banner in game.announcer.banners] == ["Triple! Build the square"]
            press(app, pygame.K_1)
        sides.append(phase(app, Phase.RACE).state.side)
        press(app, pygame.K_2)
    assert sides == [Side.EXPERT, Side.FAN, Side.EXPERT]


@pytest.mark.parametrize("key", [pygame.K_p, pygame.K_u])
def test_a_pause_or_an_undo_holds_the_game_between_cards(app, game, key):
    phase(app, Phase.ROLL)
    press(app, key)
    held = game.view.log
    for _ in range(20):
        app.tick(1)
    assert game.view.log == held
    click(app, "Resume")
    assert phase(app, Phase.SIDE).state.rolled in Deck


def test_without_the_hands_free_rule_nothing_moves_by_itself(app, request):
    app.settings.write(SECTION, HouseRules(hands_free=False))
    game = request.getfixturevalue("game")
    for _ in range(20):
        app.tick(1)
    assert game.view.log == ()


def test_printed_cards_are_counted_down_with_no_camera(app, request):
    app.settings.write(SECTION, HouseRules(cards=Cards.PRINTED))
    request.getfixturevalue("game")
    assert phase(app, Phase.RACE).state.drawn == (ev.UNREAD_CARD,)
    press(app, pygame.K_p, pygame.K_p, pygame.K_z, pygame.K_RETURN)
    assert phase(app, Phase.RESULT).state.takers == (0,)


def test_players_are_added_renamed_and_rested_and_the_game_resumes_so(app, game):
    phase(app, Phase.ROLL)
    for label in ("Players", "Add a player", "Regular", "Sit out", "Player 3"):
        click(app, label)
    type_text(app, "Cy")
    click(app, "Done")
    before = game.session.state
    assert (before.racers, before.names((2,)), before.extra_seconds(0)) == ((1, 2), "Cy", 10)
    app.quit()
    app.push(FuryFlow(app, no_camera=True))
    app.tick()
    click(app, "Resume it")
    assert app.screens[-1].view.state == before


@pytest.mark.usefixtures("plugged")
def test_the_picker_offers_a_game_with_no_camera(app):
    app.push(FuryFlow(app))
    until(app, lambda: "Play with no camera" in labels(app))
    click(app, "Play with no camera")
    click(app, "Start")
    assert not app.screens[-1].view.has_camera
