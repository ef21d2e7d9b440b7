"""Pages that lie over café mode. None of them lets a visitor out, and none stays up for good."""

import pygame

from referee.ui.dialogs import Question
from referee.ui.languages import LanguageScreen
from referee.ui.name_entry import NameEntry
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
        else:
            super().update()

    def handle(self, event: pygame.Event) -> bool:
        if event.type in _INPUT:
            self._touched_at = self.window.time
        return (event.type == pygame.KEYDOWN and event.key == pygame.K_F11) or super().handle(event)

    def may_quit(self) -> bool:
        return False


class KioskEntry(KioskPage, NameEntry):
    patience = 45.0


class KioskQuestion(KioskPage, Question):
    pass


class KioskLanguages(KioskPage, LanguageScreen):
    pass
