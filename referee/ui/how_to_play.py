"""The game in five pictures, which turn by themselves in a minute."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.library import load_card
from referee.language import later, tr
from referee.modes.fury.commentary import SIDE_NAMES
from referee.rules.fury.options import Side
from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.cardface import card_face, figure
from referee.ui.fury.die import ROLL_SECONDS, die
from referee.ui.headline import headline
from referee.ui.icons import draw_icon
from referee.ui.kit import (
    Bar,
    Button,
    Column,
    Drawn,
    Grid,
    Icon,
    Layers,
    Panel,
    Part,
    Row,
    Text,
    Title,
    Words,
    buttons,
)
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

PAGE_SECONDS = 12.0
_TABLE = (92, 70, 58)


def _camera(seconds: float) -> Part:
    def paint(sketch: Canvas) -> None:
        sketch.shape([np.array([(300, 74), (42, 354), (558, 354)])], theme.GOLD, 0.18)
        for box in ((2, 354, 596, 26), (42, 374, 26, 90), (532, 374, 26, 90)):
            sketch.panel(Box(box), _TABLE, 6)
        for left, colour in zip((82, 138, 212, 342, 412, 468), theme.PIECE_COLOURS, strict=False):
            sketch.panel(Box(left, 342, 48, 12), colour, 2)
        sketch.panel(Box(240, 0, 120, 62), theme.MUTED, 14)
        sketch.circle((300, 60), 26, theme.MUTED)
        sketch.circle((300, 62), 15, theme.INK)

    return Drawn(lambda ui, box: ui.place(ui.sprite("camera", (600, 464), paint), box.center))


def _roll(seconds: float) -> Part:
    sides = (
        Column(card_face(load_card("cat"), side is Side.FAN, 0.88), Title(SIDE_NAMES[side], 30))
        for side in Side
    )
    return Column(die(Deck.GREEN, min(seconds / ROLL_SECONDS, 1), height=160), Grid(sides, 2, grow=1), grow=1)


def _build(seconds: float) -> Part:
    def hand(ui: Widgets, box: Box) -> None:
        away = theme.ease(seconds % 4 - 1.5)
        draw_icon(
            ui, "hand", (box.centerx + 20 + 100 * away, box.centery + 100 + 80 * away), 110, theme.PAPER
        )

    cat = load_card("cat")
    return Row(
        card_face(cat, False, 0.86, width=240),
        Layers(figure(cat.pieces), Drawn(hand), grow=1),
        gap=30,
        grow=1,
    )


def _win(seconds: float) -> Part:
    decks = (Deck.GREEN, Deck.BLUE, Deck.RED, Deck.YELLOW, Deck.BLUE)
    won = (
        Panel(Icon(deck, 80, theme.ink_on(deck.rgb)), fill=deck.rgb)
        if seconds > 0.6 * index
        else Panel(fill=theme.DUSK)
        for index, deck in enumerate(decks)
    )
    cup = Icon("cup", 110, theme.GOLD if seconds > 3 else theme.PANEL)
    return Column(headline(tr("You win the card"), 0), Grid(won, len(decks), height=140), cup, gap=36)


_PAGES: list[tuple[Words, Words, Callable[[float], Part]]] = [
    (
        later("Point a camera down"),
        later("It must see everyone's pieces. Each player needs a set of seven."),
        _camera,
    ),
    (
        later("Build the square"),
        later("That takes a seat. For a child, pick Little or Learner beside their name."),
        lambda seconds: figure(OPENING_SQUARE.pieces),
    ),
    (
        later("The die picks a deck"),
        later("The roller picks a side. Fan shows the cuts, and Expert does not."),
        _roll,
    ),
    (
        later("Race to build it"),
        later("Use all seven pieces, flat on the table. Then take your hands away."),
        _build,
    ),
    (
        later("Five cards win"),
        later("The camera calls the first right figure, and the game moves on by itself."),
        _win,
    ),
]


class HowToPlayScreen(Screen):
    def __init__(self) -> None:
        self.page, self._since = 0, 0.0

    def enter(self) -> None:
        self._turn_to(self.page)

    def update(self) -> None:
        if self.window.time - self._since > PAGE_SECONDS and self.page + 1 < len(_PAGES):
            self._turn_to(self.page + 1)

    def layout(self) -> Part:
        (title, words, picture), page = _PAGES[self.page], self.page
        steps = buttons(
            Button(tr("Previous"), partial(self._turn_to, page - 1) if page else None, pygame.K_LEFT),
            Button(tr("Next"), partial(self._turn_to, page + 1), pygame.K_RIGHT, primary=True)
            if page + 1 < len(_PAGES)
            else Button(tr("Done"), self.back, primary=True),
            height=72,
        )
        told = Column(Text(title, theme.TITLE, theme.GOLD, bold=True), Text(words, 36), gap=24, grow=1)
        side = Column(told, Bar((page + 1) / len(_PAGES)), steps, width=476)
        shown = Panel(picture(self.window.time - self._since), pad=48, grow=1)
        return self.titled(tr("How to play"), Row(shown, side, gap=28, grow=1))

    def _turn_to(self, page: int) -> None:
        self.page, self._since = page, self.window.time
