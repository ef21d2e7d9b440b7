"""The page of house rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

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
)
from referee.ui import theme
from referee.ui.app import App
from referee.ui.canvas import Spot
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_CHOICES: dict[str, tuple[str, Sequence[tuple[Any, str]]]] = {
    "goal": (
        "To win",
        [
            (Goal.THREE_CARDS, "Three cards"),
            (Goal.FIVE_CARDS, "Five cards"),
            (Goal.SEVEN_CARDS, "Seven cards"),
            (Goal.RAINBOW, "Rainbow"),
        ],
    ),
    "hands_free": ("The game moves on", [(True, "By itself"), (False, "When we press")]),
    "difficulty": (
        "Figures",
        [(Difficulty.ALL, "All"), (Difficulty.EASY, "Easy"), (Difficulty.HARD, "Hard")],
    ),
    "cuts_every": ("Cuts appear", [(s, f"A piece every {s} s" if s else "Never") for s in (0, 10, 20, 30)]),
    "catch_up": ("Catching up", [(False, "No help"), (True, "Extra seconds")]),
    "both_ways": ("The card faces", [(False, "One way"), (True, "Both sides")]),
    "caller": ("Who calls “Done!”", [(Caller.CAMERA, "The camera"), (Caller.PLAYERS, "Players, by key")]),
    "cards": (
        "Cards",
        [
            (Cards.ALL_DECKS, "On screen: all"),
            (Cards.PRINTED, "Our own cards"),
            (Cards.IMPORTED, "On screen: imported"),
            (Cards.SHIPPED, "On screen: standard"),
        ],
    ),
    "strict": ("Neatness", [(False, "Forgiving"), (True, "Strict")]),
    "mirror_images": ("Mirror images", [(False, "Are wrong"), (True, "Count")]),
    "wrong_call": (
        "A wrong call",
        [
            (Penalty.WAIT, f"Wait {WAIT_SECONDS:.0f} seconds"),
            (Penalty.SIT_OUT, "Sit out that card"),
            (Penalty.LOSE_CARD, "Give back a card"),
            (Penalty.FREE, "Costs nothing"),
        ],
    ),
    "dead_heat": (
        "A dead heat",
        [(DeadHeat.NEW_CARD, "A new card decides"), (DeadHeat.SHARE, "A card each")],
    ),
    "time_limit": (
        "Time for a card",
        [(s, f"{s // 60} min" if s else "No limit") for s in (60, 120, 180, 300, 0)],
    ),
    "fourth_roll": (
        "A fourth roll in a row",
        [(FourthRoll.COUNT_AFRESH, "Starts a new count"), (FourthRoll.TRIPLE_AGAIN, "Is a Triple too")],
    ),
    "empty_deck": (
        "An empty deck",
        [(EmptyDeck.RESHUFFLE, "Is reshuffled"), (EmptyDeck.ROLL_AGAIN, "Roll again")],
    ),
}
_MEANINGS = {
    "goal": "Be first to that many cards or, in Rainbow, to one card of each colour.",
    "hands_free": "By itself, it rolls, picks each roller's last side and deals, with time to interrupt.",
    "difficulty": "Easy and hard are the easiest and the hardest third of each deck.",
    "cuts_every": "On the Expert side, pieces are drawn in one by one as time passes.",
    "catch_up": f"From two cards behind the leader, each card earns {CATCH_UP_SECONDS} extra seconds.",
    "both_ways": "For a screen that lies on the table, or players who sit on both sides of it.",
    "caller": "The camera can call a finish itself, or check it when a player presses their key.",
    "cards": "With “Our own cards”, the roller lays a printed card down and the camera reads it.",
    "strict": "How wide a gap between pieces still counts. A piece out of place never does.",
    "mirror_images": "Whether a figure that faces the other way wins the card.",
    "wrong_call": "What it costs to press “Done!” on a figure that is not right.",
    "dead_heat": "When two players finish in the very same frame.",
    "time_limit": "When time is up nobody wins the card, and the turn passes.",
    "fourth_roll": "When the same colour comes up yet again after a Triple.",
    "empty_deck": "When every card of the colour rolled has been seen.",
}


class RuleBook:
    """The rules as last chosen, which are kept for the next game."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.rules = app.settings.read(SECTION, HouseRules())

    def draw_rule(self, ui: Widgets, name: str, box: Box) -> None:
        (label, options), chosen = _CHOICES[name], getattr(self.rules, name)
        if chosen not in dict(options):  # A time limit typed into the settings file.
            options = [(chosen, f"{chosen} s"), *options]
        ui.chooser(label, box, options, chosen, partial(self._change, name))

    def draw_summary(self, ui: Widgets, box: Box) -> None:
        """The goal, and a way to the rest."""
        goal, rest = theme.rows(box, 2, 12)
        self.draw_rule(ui, "goal", goal)
        ui.button("House rules", rest, partial(self._app.push, HouseRulesScreen(self)), pygame.K_h)

    def adopt(self, rules: HouseRules) -> None:
        self.rules = rules
        with self._app.saving():
            self._app.settings.write(SECTION, rules)

    def _change(self, name: str, value: Any) -> None:
        self.adopt(replace(self.rules, **{name: value}))


class HouseRulesScreen(Screen):
    def __init__(self, book: RuleBook) -> None:
        self._book = book
        self._attention: Spot = (0, 0)

    def update(self) -> None:
        ui = self.window.ui
        self._attention = ui.focused.box.center if ui.focus_shown and ui.focused else ui.pointer

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "House rules")
        halves = theme.columns(Box(theme.MARGIN, 84, 1224, 486), 2, 20)
        boxes = [box for half in halves for box in theme.rows(half, (len(_CHOICES) + 1) // 2, 7)]
        for name, box in zip(_CHOICES, boxes, strict=False):
            self._book.draw_rule(ui, name, box)
            if box.collidepoint(self._attention):
                ui.text(_MEANINGS[name], Box(theme.MARGIN, 574, 1224, 48), colour=theme.GOLD)
        ui.button("Usual rules", Box(330, 628, 300, 72), partial(self._book.adopt, HouseRules()))
        ui.button("Done", Box(650, 628, 300, 72), self.back, primary=True)
