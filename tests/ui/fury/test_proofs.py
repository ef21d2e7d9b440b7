"""Every screen of Tangram Fury, in every language."""

from dataclasses import replace
from functools import partial

import pygame
import pytest

from referee.cards.card import Deck
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.live import LiveGame, NoCamera
from referee.modes.fury.session import GameSession
from referee.records.games import GameRecord
from referee.rules.fury import events as ev
from referee.rules.fury.options import LEVELS, Caller, Goal, HouseRules, Match, Player
from referee.rules.fury.rules import allows
from referee.rules.fury.state import Phase
from referee.simulator.arranging import Mistake
from referee.table.setup import advice
from referee.ui.fury import house_rules
from referee.ui.fury.flow import FuryFlow
from referee.ui.fury.game import GameScreen
from referee.ui.fury.house_rules import EveryRuleScreen, HouseRulesScreen, RuleBook
from referee.ui.fury.saved_games import SavedGamesScreen
from referee.ui.fury.squares import SquaresScreen
from tests.modes.fury.party import Party, small_table
from tests.records.histories import LOG, MATCH, save
from tests.ui.driver import click, press, tick_until
from tests.ui.fury.family import wait_for
from tests.ui.proofs import proofread

PLAYERS = (
    Player("Maximiliane Ørsted"),
    Player("Owls", ("Zoë", "李")),
    Player("Player 3", handicap=LEVELS["Little"]),
    Player("שרה לוי"),
)
NAMES = ("Maximiliane Ørsted", "Owls", "Zoë")


def test_house_rules_with_every_value_and_meaning(app):
    app.push(HouseRulesScreen(book := RuleBook(app)))
    proofread(app, "HouseRulesScreen")
    app.push(screen := EveryRuleScreen(book))
    for turn, shown in enumerate(house_rules._RULES.values()):
        values = {
            name: [*rule.options][turn % len(rule.options)] for name, rule in house_rules._RULES.items()
        }
        book.rules, screen._meaning = HouseRules(**values), shown.meaning
        proofread(app, f"EveryRuleScreen-{turn}")
    app.pop()
    proofread(app, "HouseRulesScreen-own")


def test_saved_games(app):
    names = [name for player in MATCH.players for name in (player.name, *player.members)]
    proofread(app, "SavedGamesScreen-none", partial(SavedGamesScreen, app, print))
    for _ in range(6):
        save(GameRecord(app.database), LOG[:11])
    proofread(app, "Question-unfinished", FuryFlow(app).begin, names)
    app.push(screen := SavedGamesScreen(app, print))
    proofread(app, "SavedGamesScreen", known=names)
    proofread(app, "Question-discard", partial(screen._ask, 1), names)


def test_names_with_no_camera(app):
    app.push(FuryFlow(app, no_camera=True))
    click(app, "Add a player")
    for place, level in zip(app.screens[-1].lineup.places, LEVELS.values(), strict=True):
        place.handicap = level
    proofread(app, "NamesScreen")


def test_setting_up(app):
    table = small_table()
    proofread(app, "SquaresScreen", partial(SquaresScreen, app, table, Lineup(), print))
    app.push(FuryFlow(app, table))
    wait_for(app, "It reads properly")
    proofread(app, "SetupScreen-mirror")
    click(app, "It reads properly")
    wait_for(app, "Start")
    proofread(app, "SetupScreen")
    screen = app.screens[-1]
    for place, level in zip(screen.lineup.places, ("Little", "Learner"), strict=True):
        place.handicap, place.members = LEVELS[level], NAMES[1:]
    proofread(app, "SetupScreen-levels", known=NAMES)
    press(app, pygame.K_1)
    proofread(app, "SetupScreen-area", known=NAMES)
    press(app, pygame.K_RETURN)
    for trouble in advice.Advice:
        screen.report = replace(screen.report, advice=(trouble,))
        proofread(app, f"SetupScreen-{trouble}", known=NAMES)
    screen.lineup.fix(dict(enumerate(PLAYERS)), None)
    proofread(app, "SetupScreen-fixing", known=NAMES)


@pytest.fixture
def read(app):
    def after(name, *events, seconds=0.0):
        for event in events:
            assert allows(app.screens[-1].session.state, event)
            app.screens[-1].session.do(event)
        app.tick(0)
        app.tick(seconds)
        proofread(app, f"GameScreen-{name}", known=NAMES)

    return after


def show(app, source, session):
    live = LiveGame(session)
    live.dwell = dict.fromkeys(live.dwell, 99)
    app.push(game := GameScreen(app, source, session, live.step, live=live, again=print, reseat=print))
    return game


def test_a_game_with_no_camera_from_the_first_roll_to_the_winner(app, read):
    rules = HouseRules(Goal.THREE_CARDS, time_limit=60)
    game = show(app, NoCamera(lambda: app.time), GameSession(Match(PLAYERS, rules, 1), ()))
    read("birthday")
    read("roll", ev.FirstRoller(0))
    proofread(app, "RosterScreen", game._open_roster, NAMES)
    read("rolling", ev.Rolled(Deck.YELLOW))
    read("side", seconds=2)
    read("countdown", ev.SideChosen(ev.Side.EXPERT))
    app.tick(4)
    read("race", seconds=1)
    press(app, pygame.K_v)
    read("ruling")
    click(app, "Wrong")
    read("wrong")
    for _ in range(6):
        app.tick(8.5)
    read("time-left")
    read("paused", ev.Paused(55))
    proofread(app, "OverruleScreen", game._open_overrule, NAMES)
    proofread(app, "Question-leave", game.back)
    read("extra-seconds", ev.Resumed(), ev.TookLead((0,), 55))
    read("won", ev.Finished((0,), 55))
    read("overruled", ev.Awarded(2))
    race = ev.SideChosen(ev.Side.FAN), ev.Dealt("cat", "Cat")
    read("given", ev.MovedOn(), ev.Rolled(Deck.YELLOW), *race, ev.Awarded(1))
    read("three-in-a-row", ev.MovedOn(), ev.Rolled(Deck.YELLOW), seconds=2)
    read("triple", ev.TripleCalled())
    read("colour", ev.Finished((0,), 9))
    read("dead-heat", ev.ColourPicked(Deck.RED), *race, ev.Finished((0, 1), 9))
    read("nobody", ev.MovedOn(), *race, ev.Unclaimed(60))
    read("over", ev.Awarded(2), ev.MovedOn())
    assert game.view.state.phase is Phase.OVER


def test_a_race_before_the_camera(app, read):
    players = tuple(replace(player, handicap=LEVELS["Regular"]) for player in PLAYERS)
    party = Party(
        small_table(seats=4, size=(800, 640), fps=2), players, goal=Goal.RAINBOW, caller=Caller.PLAYERS
    )
    game = show(app, party.table, party.session)
    app.tick()
    proofread(app, "OwnFigureScreen", game._open_own_figure, NAMES)
    card = party.deal()
    read("camera", seconds=1)
    for builder, mistake in zip(
        party.players, (Mistake.MOVED, Mistake.MIRRORED, Mistake.MOVED), strict=False
    ):
        builder.place(card, at=party.table.now() + 0.5, mistake=mistake)
    party.call_done(0)
    tick_until(app, lambda: game.view.wrong_call, 12)
    read("wrong-call")
    party.players[3].place(card)
    party.call_done(3)
    tick_until(app, lambda: game.view.state.phase is Phase.RESULT, 12)
    read("photo-finish")
    press(app, pygame.K_LEFT)
    read("earlier")
    read("disputed", ev.Awarded(1))
    party.table.unplug(9)
    read("camera-lost")
