"""What the run and practice screens share, whichever pieces are in use."""

from abc import ABC, abstractmethod

import pygame

from referee.cards.card import Card
from referee.geometry.figure import Figure
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.pieces import Pieces
from referee.records.names import MAX_NAME_LENGTH
from referee.rules.solo.board import FIELD_PIXELS
from referee.rules.solo.hints import Hint
from referee.ui import theme
from referee.ui.app import App
from referee.ui.name_entry import NameEntry
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen

FIELD = Box((24, 94), FIELD_PIXELS)
TOOLS = Box(24, 654, 1232, 54)
CLOCK = Box(540, 8, 200, 64)
CONFETTI_SECONDS = 4.0


class PiecesView(ABC):
    """Draws the pieces in `FIELD`, and its own buttons at the left of `TOOLS`."""

    pieces: Pieces

    @abstractmethod
    def draw(self, ui: Widgets, card: Card, live: bool, cuts: Figure = (), hint: Hint | None = None) -> None:
        """Unless `live`, the card is finished and the pieces stay as they are."""

    @abstractmethod
    def draw_preview(self, ui: Widgets, box: Box) -> None:
        """How these pieces are played with, shown before the clock starts."""

    @property
    @abstractmethod
    def advice(self) -> str:
        """A line for the player during a card."""

    def draw_before_start(self, ui: Widgets) -> None:
        """The preview, beside an empty panel."""
        self.draw_preview(ui, Box(28, 94, 620, 500))
        ui.panel(Box(668, 94, 584, 500), radius=20)

    def handle(self, event: pygame.Event) -> bool:
        return False

    @abstractmethod
    def update(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


class SoloScreen(Screen):
    """A screen that tells the player when something could not be saved."""

    def __init__(self, app: App, keeper: Scorekeeper) -> None:
        self.app, self.keeper = app, keeper

    def update(self) -> None:
        if self.keeper.trouble:
            self.app.notify(self.keeper.trouble)
            self.keeper.trouble = None

    def draw_start(self, ui: Widgets, start: Action) -> None:
        ui.button(f"Playing as {self.keeper.player}", Box(28, 616, 620, 80), self.ask_name, pygame.K_n)
        ui.button("Tap to start", Box(668, 616, 584, 80), start, primary=True, size=theme.LARGE)

    def ask_name(self) -> None:
        self.app.push(NameEntry("Your name", self.keeper.player, self.sign, MAX_NAME_LENGTH))

    def sign(self, name: str) -> None:
        self.keeper.change_player(name)


def draw_banner(ui: Widgets, words: str, age: float, colour: Colour = theme.GOOD) -> None:
    """A ribbon that slides up over the tool bar, and leaves the figure in sight."""
    width = min(ui.width_of(words, theme.LARGE, bold=True) + 90, 1200)
    box = Box(640 - width / 2, 632 + 90 * (1 - theme.ease(age / 0.25)), width, 72)
    ui.panel(box.inflate(10, 10), theme.NIGHT, 41)
    ui.panel(box, colour, 36)
    ui.text(words, box.inflate(-50, 0), theme.LARGE, theme.INK, bold=True)


def draw_time_bar(ui: Widgets, share: float, colour: Colour) -> None:
    track = Box(FIELD.x, 77, FIELD.w, 10)
    ui.panel(track, theme.PANEL, 5)
    if share > 0:
        ui.panel(Box(track.x, track.y, max(10, track.w * min(share, 1)), track.h), colour, 5)


def draw_figure_label(ui: Widgets, label: str, value: str, box: Box) -> None:
    """A small caption over a number, at the right of the clock."""
    ui.text(label, Box(box.x, box.y, box.w, 20), 16, theme.MUTED, "right")
    ui.text(value, Box(box.x, box.y + 20, box.w, 34), 28, theme.WHITE, "right", bold=True)
