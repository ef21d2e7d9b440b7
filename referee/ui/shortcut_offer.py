"""Adding a shortcut from the screen, and the offer of one after the first game."""

from dataclasses import dataclass
from functools import partial

import pygame
from PIL import Image

from referee.desktop.shortcuts import Shortcut, shortcut
from referee.language import tr
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.display import program_icon

SECTION = "desktop"


@dataclass(frozen=True)
class Desktop:
    shortcut_offered: bool = False


def set_shortcut(app: App, which: Shortcut, wanted: bool) -> None:
    with app.saving():
        if wanted:
            icon = program_icon(512)
            which.add(Image.frombytes("RGBA", icon.size, pygame.image.tobytes(icon, "RGBA")))
        else:
            which.remove()


def offer_shortcut(app: App) -> None:
    """Once, whatever the answer."""
    if app.settings.read(SECTION, Desktop()).shortcut_offered or (icons := shortcut()).exists:
        return
    app.keep(SECTION, Desktop(shortcut_offered=True))
    words = tr(
        "An icon on the desktop and in the menu starts Tangram Referee with no terminal. "
        "You can add or remove it later, in Settings."
    )
    answers = ((tr("Add the icon"), partial(set_shortcut, app, icons, True)), (tr("No, thanks"), None))
    app.push(Question(tr("Start with a double click?"), words, answers))
