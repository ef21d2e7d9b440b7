"""The staff menu: everything that a café sets or looks up, with no file to edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pygame

from referee.language import tr
from referee.modes.cafe.options import MAX_CAFE_NAME, MAX_PRIZE_WORDS, SECTION, CafeSettings
from referee.modes.cafe.sign import table_sign
from referee.modes.solo.table import TablePieces
from referee.records.claims import waiting_names
from referee.records.names import clean_name
from referee.results.wording import length_words
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe.logo_picker import LogoPicker
from referee.ui.cafe.pin import ChoosePin
from referee.ui.cafe.records import BoardPage, NamesPage, VisitsPage
from referee.ui.cafe.staff_key import key_words
from referee.ui.kit import Button, Chooser, Column, Grid, Panel, Part, Row, Text, setting
from referee.ui.languages import LanguageScreen
from referee.ui.logo import Logo
from referee.ui.mirror import camera, flip_picture
from referee.ui.name_entry import NameEntry
from referee.ui.picture import PictureView
from referee.ui.preferences import speech_chooser
from referee.ui.saved_file import save_and_tell
from referee.ui.widgets import Action
from referee.ui.window import Screen

_IDLE_SECONDS, _CARD_SECONDS = (20, 30, 45, 60, 90, 120), (60, 120, 180, 240, 300, 600)
_STAFF_KEYS = (CafeSettings().staff_key, "ctrl+shift+s", "ctrl+f12", "f12")


@dataclass
class House:
    """What staff have chosen. The menu changes it, and café mode shows it."""

    options: CafeSettings
    logo: Logo | None


class StaffMenu(Screen):
    def __init__(
        self, app: App, house: House, table: TablePieces | None, change_camera: Action, leave: Action
    ) -> None:
        self.app, self._house, self._table, self._picture = app, house, table, PictureView()
        self._change_camera, self._quit, self._waiting = change_camera, partial(self.leave, leave), 0

    def enter(self) -> None:
        with self.app.saving():
            self._waiting = len(waiting_names(self.app.database))

    def layout(self) -> Part:
        app, table, button = self.app, self._table, partial(Button, size=22)
        names = tr("Names to allow: {count}", count=self._waiting)
        tools = (
            button(tr("Other camera"), self._change_camera),
            button(tr("Flip picture"), partial(flip_picture, app, table.source) if table else None),
            button(tr("Visits per day"), lambda: app.push(VisitsPage(app))),
            button(tr("Table sign to print"), self._save_sign),
        )
        side = Column(
            camera(table, self._picture) if table else Panel(Text(tr("No camera yet")), grow=1),
            Grid(tools, 2, gap=8),
            button(tr("Boards, claim codes and prizes"), lambda: app.push(BoardPage(app))),
            button(names, lambda: app.push(NamesPage(app)), fill=theme.PAPER if self._waiting else None),
            button(tr("Quit café mode"), self._quit, pygame.K_q),
            button(tr("Back to the visitors"), self.back, primary=True),
            gap=8,
            grow=4,
        )
        tongue = Button(tr("Language"), lambda: app.push(LanguageScreen(app)), icon="globe", size=22)
        return self.titled(
            tr("Staff menu"), Row(Grid(self._settings(), 1, gap=5, grow=5), side, grow=1), tools=[tongue]
        )

    def _settings(self) -> list[Part]:
        app, switch = self.app, (tr("Off"), tr("On"))
        take_logo = partial(setattr, self._house, "logo")
        return [
            self._words(tr("Café's name"), "name", MAX_CAFE_NAME),
            setting(tr("Logo"), switch[bool(self._house.logo)], lambda: app.push(LogoPicker(app, take_logo))),
            self._words(tr("The prize"), "prize", MAX_PRIZE_WORDS),
            self._words(tr("When to claim it"), "claim_when", MAX_PRIZE_WORDS),
            self._switch(tr("Typed names"), "check_names", tr("Show at once"), tr("Wait for staff")),
            self._switch(tr("Visitors choose a language"), "offer_languages", *switch),
            self._choice(tr("Start again when idle for"), "idle_seconds", _IDLE_SECONDS, length_words),
            self._choice(tr("Time for a card"), "card_seconds", _CARD_SECONDS, length_words),
            self._switch(tr("Keep pictures of finishes"), "keep_pictures", *switch),
            setting(tr("Sounds"), switch[not app.speaker.muted], app.toggle_sound),
            speech_chooser(app),
            self._choice(tr("Staff key"), "staff_key", _STAFF_KEYS, key_words),
            setting(tr("Staff PIN"), tr("Change"), lambda: app.push(ChoosePin())),
        ]

    def _words(self, label: str, name: str, limit: int) -> Part:
        words = getattr(self._house.options, name)
        entry = NameEntry(
            label, words, lambda typed: self._set(name, typed and clean_name(typed)), limit, True
        )
        return setting(label, words or "…", partial(self.app.push, entry))

    def _switch(self, label: str, name: str, *off_and_on: str) -> Part:
        return self._choice(label, name, (False, True), off_and_on.__getitem__)

    def _choice(self, label: str, name: str, usual: Sequence[Any], words: Callable[[Any], str]) -> Part:
        chosen = getattr(self._house.options, name)
        return Chooser(
            label,
            [(each, words(each)) for each in sorted({*usual, chosen})],
            chosen,
            partial(self._set, name),
        )

    def _set(self, name: str, value: Any) -> None:
        """Only the change is saved: a flag on the command line is for one run."""
        self._house.options = replace(self._house.options, **{name: value})
        self.app.keep(SECTION, replace(self.app.settings.read(SECTION, CafeSettings()), **{name: value}))

    def _save_sign(self) -> None:
        logo = self._house.logo
        sign = table_sign(self._house.options, logo.picture if logo else None)
        save_and_tell(self.app, {tr("Tangram table sign", context="a file's name") + ".pdf": sign})
