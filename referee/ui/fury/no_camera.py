"""A game with no camera: who plays, and the table's ruling on each "Done!"."""

from collections.abc import Callable
from functools import partial

import pygame

from referee.language import tr
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.view import GameView
from referee.rules.fury.options import MAX_PLAYERS
from referee.ui import theme
from referee.ui.app import App
from referee.ui.fury.house_rules import RuleBook
from referee.ui.fury.naming import level_words, place_editor
from referee.ui.fury.players import CLAIM_KEYS
from referee.ui.kit import Button, Column, Grid, Keycap, Panel, Part, Row, Text, Title
from referee.ui.seating import Badge
from referee.ui.widgets import Action
from referee.ui.window import Screen


class NamesScreen(Screen):
    """It leaves, then runs `start`."""

    def __init__(self, app: App, lineup: Lineup, start: Action) -> None:
        self.app, self.lineup, self._start = app, lineup, start
        self._book = RuleBook(app)

    def layout(self) -> Part:
        count = len(self.lineup.places)
        add = Column(Row(Button(tr("Add a player"), self.lineup.add_unseen, pygame.K_a)))
        players = Grid([*map(self._row, range(count)), count < MAX_PLAYERS and add], 1, MAX_PLAYERS, grow=2)
        words = tr(
            "When you finish, press your key or gamepad.\n\nThe table says whether the figure is right."
        )
        side = Column(
            Panel(Title(tr("No camera"), 40, theme.GOLD), Text(words, 28), grow=1),
            self._book.summary(self.lineup.together),
            Button(tr("Start"), partial(self.leave, self._start) if count else None, primary=True, size=40),
            grow=1,
        )
        return self.titled(tr("Who is playing?"), Row(players, side, gap=18, grow=1))

    def _row(self, index: int) -> Part:
        editor = place_editor(self.app, self.lineup, index, 28)
        level = Text(level_words(self.lineup.players[index].handicap), 18, theme.MUTED, "left", height=36)
        key = Column(Text(tr("Buzzer"), 22, theme.MUTED), Keycap(CLAIM_KEYS[index], size=40), width=130)
        return Panel(
            Row(Badge(index, 56), Column(editor, level, gap=2, grow=1), key, gap=16, grow=1), pad=(16, 6)
        )


def ruling(view: GameView, rule: Callable[[int, bool], None]) -> Part:
    """For the earliest claim. The clock runs on, so the others can still buzz."""
    player = min(view.claims, key=lambda each: view.claims[each])
    right, wrong = tr("Right", context="a ruling"), tr("Wrong", context="a ruling")
    return Panel(
        Text(tr("{name} says “Done!”", name=view.state.names((player,))), 34, theme.INK, bold=True),
        Text(tr("Everyone, look: is it the figure on the card?"), 26, theme.INK, grow=1),
        Button(right, partial(rule, player, True), pygame.K_RETURN, True, theme.GOOD, "tick", 30),
        Button(wrong, partial(rule, player, False), pygame.K_x, fill=theme.INK, icon="cross", size=30),
        fill=theme.SEAT_COLOURS[player],
        grow=1,
    )
