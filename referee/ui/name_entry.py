"""Typing a name, or any other line, on a keyboard or a touch screen."""

from collections.abc import Callable
from functools import partial

import pygame

from referee.language import keyboard_rows, tr
from referee.ui import theme
from referee.ui.kit import Button, Column, Drawn, Grid, Part, Words, buttons
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen
from referee.ui.wrapping import width_of

_FAMILIES = (
    *("aáàâäãåāăąæ", "cçćč", "dďđð", "eéèêëēėęě", "gğģ", "iíìîïīį\u0131", "kķ", "lłľļ", "nñńňņ"),
    *("oóòôöõøōőœ", "rř", "sßśšşș", "tťțþ", "uúùûüūůűų", "yýÿ", "zžźż"),
)
_FIELD = Box(140, 80, 1000, 92)  # For an input method, which opens its own window beside it.


def variants_of(letter: str) -> list[str]:
    """The other forms of a letter, in its own case."""
    family = next((family for family in _FAMILIES if letter and letter.lower() in family), "")
    forms = dict.fromkeys(form.upper() if letter.isupper() else form for form in family)
    return [form for form in forms if form != letter and len(form) == 1]


class NameEntry(Screen):
    """Typing replaces the first text. Over the keys are the last letter's accented forms, as on a phone."""

    patience = 45.0

    def __init__(
        self,
        prompt: Words,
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
        field = self.window.ui.pixel_box(_FIELD)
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

    def layout(self) -> Part:
        extras = (Button(*key, fill=theme.PAPER, size=theme.LARGE) for key in self._extra_keys())
        keys = (
            buttons(*(Button(key, partial(self._tap, key), size=theme.LARGE) for key in row), gap=8, grow=1)
            for row in keyboard_rows()
        )
        last_row = buttons(
            Button(tr("Erase"), self._erase),
            Button(tr("Space", context="key"), partial(self._type, " ")),
            Button(
                tr("Done"), self._finish if self.text.strip() or self._may_be_empty else None, primary=True
            ),
            grow=1,
        )
        field = Drawn(self._draw_field, height=_FIELD.h)
        keyboard = Column(field, Grid(extras, 10, gap=8, height=72), *keys, last_row, width=_FIELD.w, grow=1)
        return self.titled(self.prompt, keyboard)

    def _extra_keys(self) -> list[tuple[str, Action]]:
        return [(form, partial(self._accent, form)) for form in variants_of(self.text[-1:])]

    def _draw_field(self, ui: Widgets, box: Box) -> None:
        ui.panel(box, theme.PAPER)
        room = box.inflate(-60, -24)
        ink = room.inflate(min(width_of(self.shown, theme.TITLE, bold=True) - room.w, 0) + 16, 0)
        if self._untouched and self.shown:
            ui.panel(ink, theme.GOLD, 8)
        elif self.window.time % 1 < 0.6:
            ui.panel(Box(ink.topright, (4, ink.h)), theme.INK, 0)
        ui.text(self.shown, room, theme.TITLE, theme.INK, bold=True)

    @property
    def shown(self) -> str:
        return self.text + self._composing

    def _tap(self, letter: str) -> None:
        starts_word = self._untouched or self.text[-1:] in ("", " ", "-")
        self._type(letter if starts_word else letter.lower())

    def _type(self, text: str) -> None:
        self.text = (("" if self._untouched else self.text) + text)[: self._limit]
        self._untouched = False

    def _accent(self, form: str) -> None:
        self.text, self._untouched = self.text[:-1] + form, False

    def _erase(self) -> None:
        self.text = "" if self._untouched else self.text[:-1]
        self._untouched = False

    def _finish(self) -> None:
        self.window.pop()
        self._done(" ".join(self.text.split()))
