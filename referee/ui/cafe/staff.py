"""The staff menu: everything that a café sets or looks up, with no file to edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pygame
from PIL import Image

from referee.modes.cafe.options import MAX_CAFE_NAME, MAX_PRIZE_WORDS, SECTION, CafeSettings, keep_logo
from referee.modes.cafe.sign import table_sign
from referee.modes.scorekeeper import Scorekeeper
from referee.records.claims import waiting_names
from referee.records.names import clean_name
from referee.records.visits import visits_up_to
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe.branding import Logo, LogoPicker
from referee.ui.cafe.day_pages import BoardPage, VisitsPage
from referee.ui.cafe.kiosk import KioskEntry, KioskPage, KioskQuestion
from referee.ui.cafe.names_page import NamesPage
from referee.ui.cafe.pin import ChoosePin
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
        self._names_waiting = 0

    def enter(self) -> None:
        super().enter()
        with self.app.saving():
            self._names_waiting = len(waiting_names(self.app.database))

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Staff menu")
        self._draw_settings(ui, theme.rows(Box(28, 84, 660, 622), 11, 6))
        ui.panel(Box(708, 84, 544, 292), radius=20)
        if self._view and (frame := self._view.pieces.feed.frame):
            self._view.picture.draw(ui, frame.image, Box(720, 100, 320, 264))
        else:
            ui.text("No camera yet", Box(720, 100, 320, 264), theme.BODY, theme.MUTED)
        other, flip = theme.rows(Box(1052, 150, 188, 164), 2)
        ui.button("Other camera", other, self._change_camera, size=22)
        ui.button("Flip picture", flip, self._view.flip if self._view else None, size=22)
        boards, names, more, last = theme.rows(Box(708, 386, 544, 320), 4, 10)
        ui.button(
            "Boards, claim codes and prizes", boards, lambda: self.app.push(BoardPage(self.app, self._keeper))
        )
        waiting, fill = f"Names to allow: {self._names_waiting}", theme.PAPER if self._names_waiting else None
        ui.button(waiting, names, lambda: self.app.push(NamesPage(self.app)), fill=fill)
        (visits, sign), (back, leave) = theme.columns(more, 2, 10), theme.columns(last, 2, 10)
        ui.button("Visits per day", visits, self._show_visits, size=24)
        ui.button("Table sign to print", sign, self._save_sign, size=24)
        ui.button("Back to the visitors", back, self.back, primary=True, size=24)
        ui.button("Quit café mode", leave, self._leave, pygame.K_q, size=24)

    def _draw_settings(self, ui: Widgets, rows: Sequence[Box]) -> None:
        logo = self._house.logo
        name, picture, prize, when, names, idle, card, kept, sound, key, pin = rows
        self._draw_words(ui, "Café's name", name, "name", MAX_CAFE_NAME)
        self._draw_words(ui, "The prize", prize, "prize", MAX_PRIZE_WORDS)
        self._draw_words(ui, "When to claim it", when, "claim_when", MAX_PRIZE_WORDS)
        words = {False: "Show at once", True: "Wait for staff"}.__getitem__
        self._draw_choice(ui, "Typed names", names, "check_names", (False, True), words)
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
        ui.chooser("Staff PIN", pin, [(0, "Change")], 0, lambda _: self.app.push(ChoosePin()))

    def _draw_words(self, ui: Widgets, label: str, box: Box, name: str, limit: int) -> None:
        words = getattr(self._house.options, name)
        ask = partial(KioskEntry, label, words, partial(self._set_words, name), limit, True)
        ui.chooser(label, box, [(0, words or "None")], 0, lambda _: self.app.push(ask()))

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

    def _set_words(self, name: str, words: str) -> None:
        self._set(**{name: words and clean_name(words)})

    def _ask_logo(self) -> None:
        self.app.push(LogoPicker(self._use_logo))

    def _use_logo(self, picture: Image.Image | None) -> None:
        self._house.logo = Logo(picture) if picture else None
        with self.app.saving():
            keep_logo(picture)

    def _show_visits(self) -> None:
        with self.app.saving():
            self.app.push(VisitsPage(visits_up_to(self.app.database, self.app.hall.today(), _DAYS_SHOWN)))

    def _save_sign(self) -> None:
        logo = self._house.logo
        sign = table_sign(self._house.options, logo.picture if logo else None)
        save_and_tell(self.app, {"Tangram table sign.pdf": sign}, KioskQuestion)
