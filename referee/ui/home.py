"""The first screen."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.shipped import shipped_deck
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe.screen import cafe_doorway
from referee.ui.cardface import draw_pieces
from referee.ui.cards.browser import CardsScreen
from referee.ui.fury.flow import FuryFlow, has_unfinished_game
from referee.ui.fury.watching import DemoFlow
from referee.ui.hall import HallScreen
from referee.ui.how_to_play import HowToPlayScreen
from referee.ui.preferences import SettingsScreen
from referee.ui.solo.menu import SoloMenu
from referee.ui.theme import Box
from referee.ui.tournament.board import TournamentScreen
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_FIGURE_SECONDS = 4
_OTHER_WAYS: dict[str, Callable[[App], Screen]] = {
    "How to play": lambda app: HowToPlayScreen(),
    "Solo and practice": SoloMenu,
    "Hall of Fame": HallScreen,
    "Café mode": cafe_doorway,
    "Tournament": TournamentScreen,
    "Watch a demo": DemoFlow,
    "Cards": CardsScreen,
    "Settings": SettingsScreen,
}


class HomeScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        decks = (shipped_deck(deck) for deck in Deck)
        self._parade = [OPENING_SQUARE, *(card for cards in zip(*decks, strict=False) for card in cards)]
        self._can_resume = False

    def enter(self) -> None:
        self._can_resume = has_unfinished_game(self.app)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self.app.push(cards := CardsScreen(self.app))
            cards.add_from(Path(event.file))
        return event.type == pygame.DROPFILE

    def back(self) -> None:
        """One Escape too many must not close the program."""

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "", back=False)
        card = self._parade[int(self.app.time / _FIGURE_SECONDS) % len(self._parade)]
        size = 0.9 + 0.1 * theme.ease(self.app.time % _FIGURE_SECONDS * 2.5)
        draw_pieces(ui, card.pieces, Box(80, 110, 500, 480).scale_by(size))
        ui.text(card.name, Box(80, 610, 500, 44), colour=theme.MUTED)
        ui.text("Tangram", Box(680, 64, 520, 90), 92, bold=True)
        ui.text("Referee", Box(680, 150, 520, 90), 92, theme.GOLD, bold=True)
        ui.text("Real pieces. The camera calls it.", Box(680, 240, 520, 40), colour=theme.MUTED)
        label = "Resume or start a game" if self._can_resume else "Play Tangram Fury"
        ui.button(label, Box(680, 292, 520, 92), partial(self._open, FuryFlow), primary=True, size=38)
        ways = {label: partial(self._open, screen) for label, screen in _OTHER_WAYS.items()} | {
            "Quit": self.app.quit
        }
        rows = theme.rows(Box(680, 396, 520, 300), math.ceil(len(ways) / 2), 10)
        boxes = [box for row in rows for box in theme.columns(row, 2, 10)]
        for (label, action), box in zip(ways.items(), boxes, strict=False):
            ui.button(label, box, action, size=24)

    def _open(self, screen: Callable[[App], Screen]) -> None:
        self.app.push(screen(self.app))
