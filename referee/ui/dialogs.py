"""Small screens that ask one thing and then leave the stack."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from referee.ui import theme
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen

_KEY_ROWS = ("1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM-.&")


class Question(Screen):
    """A message and its answers; the first is the default. An answer runs once the question has gone."""

    def __init__(
        self, title: str, message: str, answers: Sequence[tuple[str, Action | None]] = (("OK", None),)
    ) -> None:
        self.title, self.message, self.answers = title, message, answers

    def draw(self, ui: Widgets) -> None:
        ui.panel(Box(190, 150, 900, 420), radius=24)
        ui.text(self.title, Box(230, 180, 820, 70), theme.TITLE, theme.GOLD, bold=True)
        ui.paragraph(self.message, Box(240, 260, 800, 180), 28)
        width = min(820, 320 * len(self.answers))
        boxes = theme.columns(Box(640 - width / 2, 462, width, 72), len(self.answers))
        for index, (label, action) in enumerate(self.answers):
            ui.button(label, boxes[index], partial(self._answer, action), primary=index == 0)

    def _answer(self, action: Action | None) -> None:
        self.window.pop()
        if action:
            action()


class TextEntry(Screen):
    """A line of text from the keyboard, an input method or keys on screen. Typing replaces the first text."""

    def __init__(
        self,
        prompt: str,
        text: str,
        done: Callable[[str], object],
        limit: int = 40,
        may_be_empty: bool = False,
    ) -> None:
        self._may_be_empty = may_be_empty
        self.prompt, self.text, self._done, self._limit = prompt, text, done, limit
        self._untouched = True
        self._composing = ""
        self._opened_at = 0.0

    def enter(self) -> None:
        self._opened_at = self.window.time
        pygame.key.start_text_input()
        field = self.window.ui.pixel_box(Box(240, 110, 800, 96))
        pygame.key.set_text_input_rect([round(each / self.window.display.pixels_a_point) for each in field])
        pygame.key.set_repeat(400, 40)

    def close(self) -> None:
        pygame.key.set_repeat()
        pygame.key.stop_text_input()

    def handle(self, event: pygame.Event) -> bool:
        # The shortcut that opened this screen arrives as text too, in the same frame.
        if event.type == pygame.TEXTINPUT and self.window.time > self._opened_at:
            self._composing = ""
            self._type(event.text)
            self.window.ui.drop_focus()
        elif event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE and not self._composing:
            self._erase()
        # These two are letters here, and an input method needs every key.
        return event.type == pygame.KEYDOWN and (
            event.key in (pygame.K_SPACE, pygame.K_m) or bool(self._composing)
        )

    def draw(self, ui: Widgets) -> None:
        self.header(ui, self.prompt)
        field = Box(240, 110, 800, 96)
        ui.panel(field, theme.PAPER)
        shown = self.shown
        width = min(ui.width_of(shown, theme.TITLE, bold=True), field.w - 60)
        if self._untouched and shown:
            ui.panel(Box(field.centerx - width / 2 - 8, 124, width + 16, 68), theme.GOLD, 8)
        elif self.window.time % 1 < 0.6:
            ui.panel(Box(field.centerx + width / 2 + 4, 130, 4, 56), theme.INK, 0)
        ui.text(shown, field.inflate(-60, 0), theme.TITLE, theme.INK, bold=True)
        for letters, row in zip(_KEY_ROWS, theme.rows(Box(190, 240, 900, 330), 4), strict=True):
            for letter, box in zip(letters, theme.columns(row, len(letters), 10), strict=True):
                ui.button(letter, box, partial(self._tap, letter), size=theme.LARGE)
        erase, space, done = theme.columns(Box(190, 594, 900, 76), 3)
        ui.button("Erase", erase, self._erase)
        ui.button("Space", space, partial(self._type, " "))
        ui.button(
            "Done", done, self._finish if self.text.strip() or self._may_be_empty else None, primary=True
        )

    @property
    def shown(self) -> str:
        return self.text + self._composing

    def _tap(self, letter: str) -> None:
        starts_word = self._untouched or self.text[-1:] in ("", " ", "-")
        self._type(letter if starts_word else letter.lower())

    def _type(self, text: str) -> None:
        self.text = (("" if self._untouched else self.text) + text)[: self._limit]
        self._untouched = False

    def _erase(self) -> None:
        self.text = "" if self._untouched else self.text[:-1]
        self._untouched = False

    def _finish(self) -> None:
        self.window.pop()
        self._done(" ".join(self.text.split()))
