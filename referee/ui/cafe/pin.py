"""The pages on which staff choose their PIN, and give it."""

import math
from dataclasses import dataclass, field
from functools import partial

import pygame

from referee.errors import StorageError
from referee.records import staff_pin
from referee.rules.cafe.lockout import Lockout
from referee.ui import theme
from referee.ui.cafe.corner import is_in_corner
from referee.ui.cafe.kiosk import KioskPage
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets

_DIGIT_KEYS = {getattr(pygame, f"K_{pad}{digit}"): str(digit) for pad in ("", "KP") for digit in range(10)}


@dataclass
class Tries:
    """It outlasts the page, or closing that would end the wait."""

    lockout: Lockout = field(default_factory=Lockout)


class _PinPad(KioskPage):
    patience = 30.0
    title = message = _digits = ""

    @property
    def is_open(self) -> bool:
        return True

    @property
    def words(self) -> str:
        return self.message

    def take(self, pin: str) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        self._opened_at = self.window.time
        super().enter()

    def handle(self, event: pygame.Event) -> bool:
        if is_in_corner(event) and self.window.time - self._opened_at < 1:
            return True  # One tap too many would press Back.
        if event.type == pygame.KEYDOWN and event.key in _DIGIT_KEYS:
            self._add(_DIGIT_KEYS[event.key])
            self.window.ui.drop_focus()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE:
            self._erase()
        return super().handle(event)

    def draw(self, ui: Widgets) -> None:
        self.header(ui, self.title)
        ui.text(self.words, Box(28, 84, 1224, 48), 28, theme.GOLD, bold=True)
        ui.panel(dots := Box(430, 146, 420, 80), theme.PAPER)
        for place in range(count := len(self._digits)):
            ui.circle((dots.centerx + 44 * (place - (count - 1) / 2), dots.centery), 13, theme.INK)
        rows = theme.rows(Box(430, 246, 420, 440), 4, 12)
        *nine, erase, zero, done = (key for row in rows for key in theme.columns(row, 3, 12))
        for digit, key in zip("1234567890", (*nine, zero), strict=True):
            ui.button(digit, key, partial(self._add, digit) if self.is_open else None, size=theme.TITLE)
        ui.button("Erase", erase, self._erase)
        # Never greyed out: Enter may come in the same frame as the last digit.
        ui.button("Done", done, self._finish, primary=True)

    def _add(self, digit: str) -> None:
        if self.is_open:
            self._digits = (self._digits + digit)[: staff_pin.MOST_DIGITS]

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def _finish(self) -> None:
        if len(self._digits) >= staff_pin.FEWEST_DIGITS:
            pin, self._digits = self._digits, ""
            self.take(pin)
        elif self.is_open:
            self.message = f"A PIN has at least {staff_pin.FEWEST_DIGITS} digits."


class AskPin(_PinPad):
    title = "For staff only"

    def __init__(self, tries: Tries, admit: Action) -> None:
        self._tries, self._admit = tries, admit
        self.message = "Type the PIN."

    @property
    def is_open(self) -> bool:
        return not self._tries.lockout.wait_at(self.window.time)

    @property
    def words(self) -> str:
        wait = math.ceil(self._tries.lockout.wait_at(self.window.time))
        return f"Too many PINs were wrong. Try again in {wait} s." if wait else self.message

    def take(self, pin: str) -> None:
        try:
            is_right = staff_pin.is_the_pin(pin)
        except StorageError as error:
            self.message = str(error)
            return
        if is_right:
            self._tries.lockout = Lockout()
            self.window.pop()
            self._admit()
        else:
            self._tries.lockout = self._tries.lockout.after_miss(self.window.time)
            self.message = "That is not the PIN. Try again."


class ChoosePin(_PinPad):
    """`leave` is for someone who only came to look at café mode, and has no use for a PIN."""

    title = "Choose a PIN for the staff menu"
    message = (
        f"Type {staff_pin.FEWEST_DIGITS} to {staff_pin.MOST_DIGITS} digits that visitors will not guess."
    )

    def __init__(self, then: Action | None = None, leave: Action | None = None) -> None:
        self._then, self._leave, self._first = then, leave, ""

    def draw(self, ui: Widgets) -> None:
        super().draw(ui)
        if self._leave:
            ui.button("Quit café mode", Box(932, 606, 320, 80), self._leave, pygame.K_q)

    def take(self, pin: str) -> None:
        if not self._first:
            self._first, self.message = pin, "Type the same PIN again."
        elif pin != self._first:
            self._first, self.message = "", "The two PINs were not the same. Start again."
        else:
            self.window.pop()
            try:
                staff_pin.set_pin(pin)
            except StorageError as error:  # A full disk must not shut staff out.
                self.window.notify(f"The PIN was not saved. {error}")
            if self._then:
                self._then()
