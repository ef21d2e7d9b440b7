"""The first screen."""

from collections.abc import Callable
from functools import partial

from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.shipped import shipped_deck
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe.screen import CafeScreen
from referee.ui.cardface import draw_pieces
from referee.ui.fury.flow import FuryFlow, resumable_game
from referee.ui.fury.watching import DemoFlow
from referee.ui.hall import HallScreen
from referee.ui.solo.menu import SoloMenu
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_FIGURE_SECONDS = 4
_OTHER_WAYS: dict[str, Callable[[App], Screen]] = {
    "Solo and practice": SoloMenu,
    "Hall of Fame": HallScreen,
    "Café mode": CafeScreen,
    "Watch a demo": DemoFlow,
}


class HomeScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        decks = (shipped_deck(deck) for deck in Deck)
        self._parade = [OPENING_SQUARE, *(card for cards in zip(*decks, strict=False) for card in cards)]
        self._can_resume = False

    def enter(self) -> None:
        self._can_resume = resumable_game(self.app) is not None

    def back(self) -> None:
        """One Escape too many must not close the program."""

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "", back=False)
        card = self._parade[int(self.app.time / _FIGURE_SECONDS) % len(self._parade)]
        size = 0.9 + 0.1 * theme.ease(self.app.time % _FIGURE_SECONDS * 2.5)
        draw_pieces(ui, card.pieces, Box(80, 110, 500, 480).scale_by(size))
        ui.text(card.name, Box(80, 610, 500, 44), colour=theme.MUTED)
        ui.text("Tangram", Box(680, 84, 520, 90), 92, bold=True)
        ui.text("Referee", Box(680, 172, 520, 90), 92, theme.GOLD, bold=True)
        ui.text("Real pieces. The camera calls it.", Box(680, 268, 520, 40), colour=theme.MUTED)
        label = "Resume or start a game" if self._can_resume else "Play Tangram Fury"
        ui.button(label, Box(680, 336, 520, 100), partial(self._open, FuryFlow), primary=True, size=38)
        boxes = [box for row in theme.rows(Box(680, 452, 520, 156), 2) for box in theme.columns(row, 2, 12)]
        for (label, screen), box in zip(_OTHER_WAYS.items(), boxes, strict=True):
            ui.button(label, box, partial(self._open, screen), size=24)
        ui.button("Quit", Box(860, 624, 160, 56), self.app.quit, size=24)

    def _open(self, screen: Callable[[App], Screen]) -> None:
        self.app.push(screen(self.app))
