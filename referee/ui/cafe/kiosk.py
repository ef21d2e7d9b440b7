"""Pages that lie over café mode. None of them lets a visitor out, and none stays up for good."""

import pygame

from referee.ui import theme
from referee.ui.dialogs import Question
from referee.ui.name_entry import NameEntry
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_INPUT = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.TEXTINPUT)


class KioskPage(Screen):
    """It closes itself once nobody has touched it for `patience` seconds."""

    patience = 120.0
    _touched_at = 0.0

    def enter(self) -> None:
        self._touched_at = self.window.time
        super().enter()

    def update(self) -> None:
        if self.window.time - self._touched_at > self.patience:
            self.window.pop()

    def handle(self, event: pygame.Event) -> bool:
        if event.type in _INPUT:
            self._touched_at = self.window.time
        return (event.type == pygame.KEYDOWN and event.key == pygame.K_F11) or super().handle(event)

    def may_quit(self) -> bool:
        return False

    def header(self, ui: Widgets, title: str, back: bool = True, right: int = 1252) -> None:
        ui.button("Back", Box(theme.MARGIN, 16, 52, 50), self.back, icon="left")
        ui.text(title, Box(98, 16, right - 98, 46), theme.LARGE, align="left", bold=True)


class KioskEntry(KioskPage, NameEntry):
    patience = 45.0


class KioskQuestion(KioskPage, Question):
    pass
