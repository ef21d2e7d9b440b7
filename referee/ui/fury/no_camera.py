"""A game with no camera: who plays, and the table's ruling on each "Done!"."""

from collections.abc import Callable
from functools import partial

import pygame

from referee.modes.fury.lineup import Lineup
from referee.modes.fury.view import GameView
from referee.rules.fury.options import MAX_PLAYERS
from referee.ui import theme
from referee.ui.app import App
from referee.ui.fury.house_rules import RuleBook
from referee.ui.fury.naming import draw_place, level_words
from referee.ui.fury.players import CLAIM_KEYS, draw_badge
from referee.ui.fury.squares import RULES, SIDE, START
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets, key_name
from referee.ui.window import Screen


class NamesScreen(Screen):
    """It leaves, then runs `start`."""

    def __init__(self, app: App, lineup: Lineup, start: Action) -> None:
        self.app, self.lineup, self._start = app, lineup, start
        self._book = RuleBook(app)

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Who is playing?")
        count = len(self.lineup.places)
        rows = theme.rows(Box(theme.MARGIN, 84, 800, 618), MAX_PLAYERS, 10)
        for index, (player, box) in enumerate(zip(self.lineup.players, rows, strict=False)):
            ui.panel(box)
            draw_badge(ui, index, (box.x + 48, box.centery), 28)
            draw_place(ui, self.app, self.lineup, index, Box(box.x + 96, box.y + 10, 540, 100))
            ui.text(
                level_words(player.handicap), Box(box.x + 96, box.y + 112, 540, 32), 20, theme.MUTED, "left"
            )
            ui.text("Buzzer", Box(box.right - 150, box.y + 24, 140, 32), 22, theme.MUTED)
            ui.text(key_name(CLAIM_KEYS[index]), Box(box.right - 150, box.y + 56, 140, 64), 56, bold=True)
        if count < MAX_PLAYERS:
            ui.button("Add a player", rows[count].inflate(-400, -70), self.lineup.add_unseen, pygame.K_a)
        ui.panel(Box(SIDE.topleft, (SIDE.w, 380)))
        ui.text("No camera", Box(SIDE.x, 104, SIDE.w, 56), 40, theme.GOLD, bold=True)
        words = "When you finish, press your key or gamepad.\n\nThe table says whether the figure is right."
        ui.paragraph(words, Box(SIDE.x + 24, 166, SIDE.w - 48, 280), 28)
        self._book.draw_summary(ui, RULES)
        ui.button("Start", START, self._begin if count else None, primary=True, size=40)

    def _begin(self) -> None:
        self.app.pop()
        self._start()


def draw_ruling(ui: Widgets, view: GameView, box: Box, rule: Callable[[int, bool], None]) -> None:
    """For the earliest claim. The clock runs on, so the others can still buzz."""
    player = min(view.claims, key=lambda each: view.claims[each])
    ui.panel(box, theme.SEAT_COLOURS[player])
    ui.text(
        view.state.names((player,)), Box(box.x + 12, box.y + 24, box.w - 24, 64), 52, theme.INK, bold=True
    )
    words = "says “Done!” Everyone, look: is it the figure on the card?"
    ui.paragraph(words, Box(box.x + 16, box.y + 92, box.w - 32, 160), 28, theme.INK)
    right, wrong = theme.rows(Box(box.x + 16, box.bottom - 186, box.w - 32, 170), 2)
    ui.button(
        "Right", right, partial(rule, player, True), pygame.K_RETURN, True, theme.GOOD, size=theme.LARGE
    )
    ui.button("Wrong", wrong, partial(rule, player, False), pygame.K_x, fill=theme.PANEL, size=theme.LARGE)
