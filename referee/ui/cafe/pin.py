"""The pages on which staff choose their PIN, and give it."""

import math
from functools import partial
from typing import Self

import pygame

from referee.errors import StorageError
from referee.language import later, seconds, tr
from referee.records import staff_pin
from referee.rules.cafe.lockout import Lockout
from referee.ui import theme
from referee.ui.cafe.corner import is_in_corner
from referee.ui.kit import Button, Child, Grid, Part, Row, Text, Title, Words
from referee.ui.widgets import Action
from referee.ui.window import Screen

_DIGIT_KEYS = {getattr(pygame, f"K_{pad}{digit}"): str(digit) for pad in ("", "KP") for digit in range(10)}


class _PinPad(Screen):
    patience = 30.0
    title: Words
    message: Words
    lockout = Lockout()

    def take(self, pin: str) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        self._opened_at, self._digits = self.window.time, ""

    def handle(self, event: pygame.Event) -> bool:
        if is_in_corner(event) and self.window.time - self._opened_at < 1:
            return True  # One tap too many would press Back.
        if event.type == pygame.KEYDOWN and event.key in _DIGIT_KEYS:
            self._add(_DIGIT_KEYS[event.key])
            self.window.ui.drop_focus()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE:
            self._erase()
        return False

    def layout(self) -> Part:
        wait = math.ceil(self.lockout.wait_at(self.window.time))
        words = (
            tr("Too many PINs were wrong. Try again in {time}.", time=seconds(wait, 0))
            if wait
            else self.message
        )
        *nine, zero = (
            Button(n, None if wait else partial(self._add, n), size=theme.TITLE) for n in "1234567890"
        )
        # Done is never greyed out: Enter may come in the same frame as the last digit.
        keys = *nine, Button(tr("Erase"), self._erase), zero, Button(tr("Done"), self._finish, primary=True)
        dots = Row(Title("•" * len(self._digits), 64, theme.INK), fill=theme.PAPER, width=480)
        pad = Text(words, 28, theme.GOLD, bold=True), dots, Grid(keys, 3, width=480, grow=1)
        return self.titled(self.title, *pad, tools=self.tools())

    def tools(self) -> list[Child]:
        return []

    def _add(self, digit: str) -> None:
        if not self.lockout.wait_at(self.window.time):
            self._digits = (self._digits + digit)[: staff_pin.MOST_DIGITS]

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def _finish(self) -> None:
        if len(self._digits) >= staff_pin.FEWEST_DIGITS:
            pin, self._digits = self._digits, ""
            self.take(pin)
        elif self._digits:
            self.message = later("A PIN has at least {fewest} digits.", fewest=staff_pin.FEWEST_DIGITS)


class AskPin(_PinPad):
    """Keep one and show it again, or closing it would end the wait that wrong PINs earn."""

    title = later("For staff only")

    def before(self, admit: Action) -> Self:
        self._admit, self.message = admit, later("Type the PIN.")
        return self

    def take(self, pin: str) -> None:
        try:
            is_right = staff_pin.is_the_pin(pin)
        except StorageError as error:
            self.message = str(error)
            return
        self.lockout = Lockout() if is_right else self.lockout.after_miss(self.window.time)
        if is_right:
            self.leave(self._admit)
        else:
            self.message = later("That is not the PIN. Try again.")


class ChoosePin(_PinPad):
    """`quit_cafe` is for someone who only came to look at café mode, and has no use for a PIN."""

    title = later("Choose a PIN for the staff menu")
    message = later(
        "Type {fewest} to {most} digits that visitors will not guess.",
        fewest=staff_pin.FEWEST_DIGITS,
        most=staff_pin.MOST_DIGITS,
    )

    def __init__(self, then: Action | None = None, quit_cafe: Action | None = None) -> None:
        self._then, self._quit, self._first = then, quit_cafe, ""

    def tools(self) -> list[Child]:
        return [
            self._quit and Button(tr("Quit café mode"), partial(self.leave, self._quit), pygame.K_q, size=22)
        ]

    def take(self, pin: str) -> None:
        if not self._first:
            self._first, self.message = pin, later("Type the same PIN again.")
        elif pin != self._first:
            self._first, self.message = "", later("The two PINs were not the same. Start again.")
        else:
            try:
                staff_pin.set_pin(pin)
            except StorageError as error:  # A full disk must not shut staff out.
                self.window.notify(tr("The PIN was not saved. {cause}", cause=error))
            self.leave(self._then)
