"""What the run and practice screens share, whichever pieces are in use."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from referee.cards.card import Card
from referee.geometry.figure import Figure
from referee.language import shown_name, tr
from referee.modes.solo.coach import Coach
from referee.modes.solo.pieces import Pieces
from referee.rules.solo.hints import Hint
from referee.ui import theme
from referee.ui.app import App
from referee.ui.kit import Button, Child, Column, Grid, Panel, Part, Row, Text, buttons
from referee.ui.people import ask_who, avatar_button
from referee.ui.widgets import Action


class PiecesView:
    pieces: Pieces

    def field(self, card: Card, cuts: Figure = (), hint: Hint | None = None) -> Part:
        raise NotImplementedError

    def tools(self, hint: Hint | None = None) -> list[Child]:
        """Its own buttons during a card, and then a line for the player."""
        raise NotImplementedError

    def coached(self, coach: Coach) -> Part:
        """In place of the `field`."""
        raise NotImplementedError

    def coached_tools(self, coach: Coach) -> list[Child]:
        raise NotImplementedError

    def preview(self) -> Part:
        """How these pieces are played with."""
        raise NotImplementedError

    def before_start(self, beside: Sequence[Child], *foot: Child) -> Part:
        return Column(Row(self.preview(), Panel(*beside, grow=1), grow=1), buttons(*foot, height=76), grow=1)

    def handle(self, event: pygame.Event) -> bool:
        return False

    def update(self) -> None:
        """Once a frame, before the session."""

    def close(self) -> None:
        """Release what it holds."""


def advice_line(words: str, hint: Hint | None) -> Part:
    return Text(hint.words if hint else words, 22, theme.GOLD if hint else theme.MUTED, "right", grow=1)


def start_button(start: Action) -> Part:
    return Button(tr("Tap to start"), start, primary=True, size=theme.LARGE)


def player_button(app: App, sign: Callable[[str], object]) -> Part:
    name = app.keeper.player
    ask = partial(ask_who, app, tr("Your name"), name, sign, [name])
    button = Button(tr("Playing as {name}", name=shown_name(name)), ask, pygame.K_n)
    return Row(avatar_button(app, name, 56), Grid([button], 1, grow=1), gap=8)  # No name widens it.
