"""The game in five pictures, which turn by themselves in a minute."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.library import load_card
from referee.ui import theme
from referee.ui.cardface import draw_card, draw_pieces
from referee.ui.fury.announcer import draw_banner
from referee.ui.fury.die import draw_die
from referee.ui.icons import draw_deck_chip, draw_icon
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

PAGE_SECONDS = 12.0
_PICTURE = Box(theme.MARGIN, 84, 720, 520)
_TABLE = (92, 70, 58)


def _camera(ui: Widgets, seconds: float) -> None:
    ui.shape([np.array([(388, 190), (130, 470), (646, 470)])], theme.GOLD, 0.18)
    ui.panel(Box(90, 470, 596, 26), _TABLE, 8)
    for left in (130, 620):
        ui.panel(Box(left, 490, 26, 90), _TABLE, 4)
    for left, colour in zip((170, 226, 300, 430, 500, 556), theme.PIECE_COLOURS, strict=False):
        ui.panel(Box(left, 458, 48, 12), colour, 2)
    ui.panel(Box(328, 116, 120, 62), theme.MUTED, 14)
    ui.circle((388, 176), 26, theme.MUTED)
    ui.circle((388, 178), 15, theme.INK)


def _squares(ui: Widgets, seconds: float) -> None:
    draw_pieces(ui, OPENING_SQUARE.pieces, Box(168, 124, 440, 440), theme.PANEL)


def _roll(ui: Widgets, seconds: float) -> None:
    draw_die(ui, Deck.GREEN, (388, 190), 84, min(seconds / 1.1, 1))
    for cuts, box in zip((True, False), theme.columns(Box(148, 290, 480, 250), 2, 40), strict=True):
        draw_card(ui, load_card("cat"), box, cuts)
        ui.text("Fan" if cuts else "Expert", Box(box.x, box.bottom + 4, box.w, 48), 30, bold=True)


def _build(ui: Widgets, seconds: float) -> None:
    draw_card(ui, load_card("cat"), Box(64, 204, 240, 280), cuts=False)
    draw_pieces(ui, load_card("cat").pieces, Box(340, 130, 300, 420), theme.PANEL)
    away = theme.ease(seconds % 4 - 1.5)
    draw_icon(ui, "hand", (560 + 120 * away, 440 + 80 * away), 110, theme.PAPER)


def _win(ui: Widgets, seconds: float) -> None:
    draw_banner(ui, Box(78, 150, 620, 100), "You win the card", 0)
    decks = (Deck.GREEN, Deck.BLUE, Deck.RED, Deck.YELLOW, Deck.BLUE)
    for number, (deck, box) in enumerate(zip(decks, theme.columns(Box(78, 290, 620, 140), 5), strict=True)):
        ui.panel(box, theme.DUSK, 20)
        if seconds > 0.6 * number:
            draw_deck_chip(ui, deck, box, deck.rgb, theme.ink_on(deck.rgb))
    if seconds > 3:
        draw_icon(ui, "cup", (388, 516), 110, theme.GOLD)


_PAGES: list[tuple[str, str, Callable[[Widgets, float], None]]] = [
    ("Point a camera down", "It must see everyone's pieces. Each player needs a set of seven.", _camera),
    (
        "Build the square",
        "That takes a seat. For a child, pick Little or Learner beside their name.",
        _squares,
    ),
    ("The die picks a deck", "The roller picks a side. Fan shows the cuts, and Expert does not.", _roll),
    ("Race to build it", "Use all seven pieces, flat on the table. Then take your hands away.", _build),
    ("Five cards win", "The camera calls the first right figure, and the game moves on by itself.", _win),
]


class HowToPlayScreen(Screen):
    def __init__(self) -> None:
        self.page, self._since = 0, 0.0

    def enter(self) -> None:
        self._turn_to(self.page)

    def update(self) -> None:
        if self.window.time - self._since > PAGE_SECONDS and self.page + 1 < len(_PAGES):
            self._turn_to(self.page + 1)

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "How to play")
        title, words, picture = _PAGES[self.page]
        ui.panel(_PICTURE, radius=24)
        picture(ui, self.window.time - self._since)
        ui.text(title, Box(776, 170, 476, 70), theme.TITLE, theme.GOLD, bold=True)
        ui.paragraph(words, Box(786, 250, 456, 240), 36)
        for page in range(len(_PAGES)):
            ui.circle((308 + 40 * page, 660), 10, theme.GOLD if page == self.page else theme.RAISED)
        earlier, onward = theme.columns(Box(776, 624, 476, 72), 2)
        ui.button(
            "Previous", earlier, partial(self._turn_to, self.page - 1) if self.page else None, pygame.K_LEFT
        )
        if self.page + 1 < len(_PAGES):
            ui.button("Next", onward, partial(self._turn_to, self.page + 1), pygame.K_RIGHT, primary=True)
        else:
            ui.button("Done", onward, self.back, primary=True)

    def _turn_to(self, page: int) -> None:
        self.page, self._since = page, self.window.time
