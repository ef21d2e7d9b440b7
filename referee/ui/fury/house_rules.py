"""The page of house rules."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import pygame

from referee.language import later, seconds, tr
from referee.rules.fury.options import (
    CATCH_UP_SECONDS,
    SECTION,
    WAIT_SECONDS,
    Caller,
    Cards,
    DeadHeat,
    Difficulty,
    EmptyDeck,
    FourthRoll,
    Goal,
    HouseRules,
    Penalty,
    Preset,
)
from referee.ui import theme
from referee.ui.app import App
from referee.ui.kit import Button, Chooser, Column, Grid, Part, Text, Title, Words, buttons, tile
from referee.ui.window import Screen

GOALS = {
    Goal.THREE_CARDS: later("First to three"),
    Goal.FIVE_CARDS: later("First to five"),
    Goal.SEVEN_CARDS: later("First to seven"),
    Goal.RAINBOW: later("Rainbow"),
}


class _Rule(NamedTuple):
    label: Words
    meaning: Words
    options: Mapping[Any, Words]


_RULES = {
    "goal": _Rule(
        later("To win"),
        later("Be first to that many cards or, in Rainbow, to one card of each colour."),
        GOALS,
    ),
    "hands_free": _Rule(
        later("The game moves on"),
        later("By itself, it rolls, picks each roller's last side and deals, with time to interrupt."),
        {True: later("By itself"), False: later("When we press")},
    ),
    "difficulty": _Rule(
        later("Figures"),
        later("Easy and hard are the easiest and the hardest third of each deck."),
        {
            Difficulty.ALL: later("All", context="figures"),
            Difficulty.EASY: later("Easy", context="figures"),
            Difficulty.HARD: later("Hard", context="figures"),
        },
    ),
    "cuts_every": _Rule(
        later("Cuts appear"),
        later("On the Expert side, pieces are drawn in one by one as time passes."),
        {0: later("Never")}
        | {s: later("A piece every {time}", time=partial(seconds, s, 0)) for s in (10, 20, 30)},
    ),
    "catch_up": _Rule(
        later("Catching up"),
        later(
            "From two cards behind the leader, each card earns {time} extra.",
            time=partial(seconds, CATCH_UP_SECONDS, 0),
        ),
        {False: later("No help"), True: later("Extra seconds")},
    ),
    "both_ways": _Rule(
        later("The card faces"),
        later("For a screen that lies on the table, or players who sit on both sides of it."),
        {False: later("One way"), True: later("Both sides")},
    ),
    "caller": _Rule(
        later("Who calls “Done!”"),
        later("The camera can call a finish itself, or check it when a player presses their key."),
        {Caller.CAMERA: later("The camera"), Caller.PLAYERS: later("Players, by key")},
    ),
    "cards": _Rule(
        later("Cards"),
        later("With “Our own cards”, the roller lays a printed card down and the camera reads it."),
        {
            Cards.ALL_DECKS: later("On screen: all"),
            Cards.PRINTED: later("Our own cards"),
            Cards.IMPORTED: later("On screen: imported"),
            Cards.SHIPPED: later("On screen: standard"),
        },
    ),
    "strict": _Rule(
        later("Neatness"),
        later("How wide a gap between pieces still counts. A piece out of place never does."),
        {False: later("Forgiving"), True: later("Strict")},
    ),
    "mirror_images": _Rule(
        later("Mirror images"),
        later("Whether a figure that faces the other way wins the card."),
        {False: later("Are wrong"), True: later("Count", context="mirror images are accepted")},
    ),
    "wrong_call": _Rule(
        later("A wrong call"),
        later("What it costs to press “Done!” on a figure that is not right."),
        {
            Penalty.WAIT: later("Wait {time}", time=partial(seconds, WAIT_SECONDS, 0)),
            Penalty.SIT_OUT: later("Sit out that card"),
            Penalty.LOSE_CARD: later("Give back a card"),
            Penalty.FREE: later("Costs nothing"),
        },
    ),
    "dead_heat": _Rule(
        later("A dead heat"),
        later("When two players finish too close together to tell."),
        {DeadHeat.NEW_CARD: later("A new card decides"), DeadHeat.SHARE: later("A card each")},
    ),
    "time_limit": _Rule(
        later("Time for a card"),
        later("When time is up nobody wins the card, and the turn passes."),
        {60 * each: later("{minutes} min", minutes=each) for each in (1, 2, 3, 5)} | {0: later("No limit")},
    ),
    "fourth_roll": _Rule(
        later("A fourth roll in a row"),
        later("When the same colour comes up yet again after a Triple."),
        {
            FourthRoll.COUNT_AFRESH: later("Starts a new count"),
            FourthRoll.TRIPLE_AGAIN: later("Is a Triple too"),
        },
    ),
    "empty_deck": _Rule(
        later("An empty deck"),
        later("When every card of the colour rolled has been seen."),
        {EmptyDeck.RESHUFFLE: later("Is reshuffled"), EmptyDeck.ROLL_AGAIN: later("Roll again")},
    ),
}
_PRESETS = {
    Preset.GENTLE: (
        "heart",
        later("Gentle", context="house rules"),
        later("Three easy cards win. Hints appear, and mirror images count."),
    ),
    Preset.CLASSIC: (
        "pieces",
        later("Classic", context="house rules"),
        later("The printed rules. Five cards win."),
    ),
    Preset.TOUGH: (
        "star",
        later("Tough", context="house rules"),
        later("Hard figures, built neatly. A wrong call costs a card."),
    ),
}


class RuleBook:
    """The rules as last chosen, which are kept for the next game."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.rules = app.settings.read(SECTION, HouseRules())

    def chooser(self, name: str) -> Part:
        rule, chosen = _RULES[name], getattr(self.rules, name)
        typed_in = {} if chosen in rule.options else {chosen: seconds(chosen, 0)}  # In the settings file.
        options = [*typed_in.items(), *rule.options.items()]
        return Chooser(rule.label, options, chosen, partial(self._change, name))

    def summary(self, together: bool) -> Part:
        """The goal, and a way to the rest."""
        rest = Button(tr("House rules"), lambda: self._app.push(HouseRulesScreen(self)), pygame.K_h, size=24)
        return Column(
            Title(tr("Together against the clock"), 24, theme.GOLD) if together else self.chooser("goal"),
            rest,
            gap=8,
        )

    def adopt(self, rules: HouseRules) -> None:
        self.rules = rules
        self._app.keep(SECTION, rules)

    def _change(self, name: str, value: Any) -> None:
        self.adopt(replace(self.rules, **{name: value}))


class HouseRulesScreen(Screen):
    def __init__(self, book: RuleBook) -> None:
        self._book = book

    def layout(self) -> Part:
        is_own = all(preset.applied_to(self._book.rules) != self._book.rules for preset in Preset)
        every_rule = Button(
            tr("Every rule"), lambda: self.window.push(EveryRuleScreen(self._book)), pygame.K_e
        )
        return self.titled(
            tr("House rules"),
            buttons(*map(self._tile, Preset), gap=18, grow=1),
            Text(tr("You play by rules of your own.") if is_own else "", colour=theme.GOLD),
            buttons(every_rule, Button(tr("Done"), self.back, primary=True), width=820, height=72),
        )

    def _tile(self, preset: Preset) -> Part:
        (icon, name, meaning), rules = _PRESETS[preset], preset.applied_to(self._book.rules)
        return tile(icon, name, meaning, partial(self._book.adopt, rules), rules == self._book.rules)


class EveryRuleScreen(Screen):
    def __init__(self, book: RuleBook) -> None:
        self._book = book
        self._meaning: Words = ""

    def update(self) -> None:
        ui = self.window.ui
        control = ui.focused if ui.focus_shown else ui.control_at(ui.pointer)
        meanings = {str(rule.label): rule.meaning for rule in _RULES.values()}
        self._meaning = meanings.get(control.label, "") if control else ""

    def layout(self) -> Part:
        usual = Button(tr("Usual rules"), partial(self._book.adopt, HouseRules()))
        return self.titled(
            tr("Every rule"),
            Grid(map(self._book.chooser, _RULES), 2, gap=7, grow=1),
            Text(self._meaning, colour=theme.GOLD, height=48),
            buttons(usual, Button(tr("Done"), self.back, primary=True), width=820),
        )
