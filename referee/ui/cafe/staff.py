"""The staff menu: everything that a café sets or looks up, with no file to edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import pygame
from PIL import Image

from referee.modes.cafe.board import DayBoard
from referee.modes.cafe.options import MAX_CAFE_NAME, SECTION, CafeSettings, keep_logo
from referee.modes.cafe.sign import table_sign
from referee.modes.scorekeeper import Scorekeeper
from referee.records.names import clean_name
from referee.records.visits import visits_up_to
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe.branding import Logo, LogoPicker
from referee.ui.cafe.day_pages import TodayPage, VisitsPage
from referee.ui.cafe.kiosk import KioskEntry, KioskPage, KioskQuestion
from referee.ui.saved_file import save_and_tell
from referee.ui.solo.table_view import TableView
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets

_DAYS_SHOWN = 14
_IDLE_SECONDS, _CARD_SECONDS = (20, 30, 45, 60, 90, 120), (60, 120, 180, 240, 300, 600)
_STAFF_KEYS = (CafeSettings().staff_key, "ctrl+shift+s", "ctrl+f12", "f12")


@dataclass
class House:
    """What staff have chosen. The menu changes it, and café mode shows it."""

    options: CafeSettings
    logo: Logo | None


def _length(seconds: int) -> str:
    return f"{seconds // 60} minutes" if seconds >= 120 and not seconds % 60 else f"{seconds} seconds"


class StaffMenu(KioskPage):
    def __init__(
        self,
        app: App,
        keeper: Scorekeeper,
        house: House,
        view: TableView | None,
        change_camera: Action,
        leave: Action,
    ) -> None:
        self.app, self._keeper, self._house, self._view = app, keeper, house, view
        self._change_camera, self._leave = change_camera, leave

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Staff menu")
        self._draw_settings(ui, theme.rows(Box(28, 88, 660, 512), 7, 10))
        ui.panel(Box(708, 88, 544, 288), radius=20)
        if self._view and (frame := self._view.pieces.feed.frame):
            self._view.picture.draw(ui, frame.image, Box(720, 100, 320, 264))
        else:
            ui.text("No camera yet", Box(720, 100, 320, 264), theme.BODY, theme.MUTED)
        other, flip = theme.rows(Box(1052, 150, 188, 164), 2)
        ui.button("Other camera", other, self._change_camera, size=22)
        ui.button("Flip picture", flip, self._view.flip if self._view else None, size=22)
        today, visits, sign = theme.rows(Box(708, 386, 544, 214), 3, 10)
        ui.button("Today's board and claim codes", today, self._show_today)
        ui.button("Visits per day", visits, self._show_visits)
        ui.button("Table sign to print", sign, self._save_sign)
        ui.button("Back to the visitors", Box(28, 620, 660, 80), self.back, primary=True, size=theme.LARGE)
        ui.button("Quit café mode", Box(708, 620, 544, 80), self._leave, pygame.K_q)

    def _draw_settings(self, ui: Widgets, rows: Sequence[Box]) -> None:
        options, logo = self._house.options, self._house.logo
        name, picture, idle, card, kept, sound, key = rows
        ui.chooser("Café's name", name, [(0, options.name or "None")], 0, lambda _: self._ask_name())
        ui.chooser("Logo", picture, [(0, "" if logo else "None")], 0, lambda _: self._ask_logo())
        if logo:
            logo.draw(ui, Box(picture.right - 150, picture.y + 6, 104, picture.h - 12))
        self._draw_choice(ui, "Start again when idle for", idle, "idle_seconds", _IDLE_SECONDS, _length)
        self._draw_choice(ui, "Time for a card", card, "card_seconds", _CARD_SECONDS, _length)
        words = {False: "Not kept", True: "Kept"}.__getitem__
        self._draw_choice(ui, "Pictures of finishes", kept, "keep_pictures", (False, True), words)
        muted = self.app.speaker.muted
        ui.chooser("Sound", sound, [(False, "On"), (True, "Off")], muted, lambda _: self.app.toggle_sound())
        self._draw_choice(ui, "Staff key", key, "staff_key", _STAFF_KEYS, str.title)

    def _draw_choice(
        self, ui: Widgets, label: str, box: Box, name: str, usual: Sequence[Any], words: Callable[[Any], str]
    ) -> None:
        chosen = getattr(self._house.options, name)
        values = [(value, words(value)) for value in sorted({*usual, chosen})]
        ui.chooser(label, box, values, chosen, lambda value: self._set(**{name: value}))

    def _set(self, **change: Any) -> None:
        """Only the change is saved: a flag on the command line is for one run."""
        self._house.options = replace(self._house.options, **change)
        with self.app.saving():
            self.app.settings.write(
                SECTION, replace(self.app.settings.read(SECTION, CafeSettings()), **change)
            )

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            self._set(name=name and clean_name(name))

        self.app.push(KioskEntry("The café's name", self._house.options.name, rename, MAX_CAFE_NAME, True))

    def _ask_logo(self) -> None:
        self.app.push(LogoPicker(self._use_logo))

    def _use_logo(self, picture: Image.Image | None) -> None:
        self._house.logo = Logo(picture) if picture else None
        with self.app.saving():
            keep_logo(picture)

    def _show_today(self) -> None:
        self.app.push(TodayPage(DayBoard(self._keeper, Random())))

    def _show_visits(self) -> None:
        with self.app.saving():
            self.app.push(VisitsPage(visits_up_to(self.app.database, self.app.hall.today(), _DAYS_SHOWN)))

    def _save_sign(self) -> None:
        logo = self._house.logo
        sign = table_sign(self._house.options, logo.picture if logo else None)
        save_and_tell(self.app, {"Tangram table sign.pdf": sign}, KioskQuestion)
