"""Saving the results: a picture to post, or a PDF and a CSV file."""

import io
from functools import partial

import pygame
from PIL import Image

from referee.language import tr
from referee.modes.cafe.options import SECTION, CafeSettings, kept_logo
from referee.modes.tournament.evening import Evening
from referee.results.first_names import with_first_names
from referee.results.pdf import as_pdf
from referee.results.spreadsheet import as_csv
from referee.results.wording import UNTITLED, played_at
from referee.ui.app import App
from referee.ui.cafe.logo_picker import LogoPicker
from referee.ui.kit import Button, Chooser, Column, Part, Row, Space, setting
from referee.ui.logo import Logo
from referee.ui.saved_file import save_and_tell
from referee.ui.tournament.options import title_setting
from referee.ui.tournament.poster import as_png
from referee.ui.window import Screen


class ResultsScreen(Screen):
    def __init__(self, app: App, evening: Evening) -> None:
        self.app, self.evening, self._venue = app, evening, app.settings.read(SECTION, CafeSettings()).name
        self._change(first_names=False)

    def layout(self) -> Part:
        app, names = self.app, ((False, tr("In full")), (True, tr("First names only")))
        side = Column(
            title_setting(app, self.evening.state, partial(self._change, self._first_names)),
            setting(
                tr("Logo"),
                tr("Change"),
                lambda: app.push(LogoPicker(app, lambda _: self._change(self._first_names))),
            ),
            Chooser(tr("Names"), names, self._first_names, self._change),
            Space(),
            Button(tr("Save the picture"), lambda: self._save(png=self._picture), pygame.K_p, primary=True),
            Button(tr("Save a PDF and a CSV file"), self._save_papers, pygame.K_s),
            grow=1,
        )
        return self.titled(tr("Results"), Row(self._preview.part(620), side, gap=24, grow=1))

    def _change(self, first_names: bool, **changes: str) -> None:
        self.evening.amend(**changes)
        self._first_names, self._logo = first_names, kept_logo()
        self._shown = with_first_names(self.evening.state) if first_names else self.evening.state
        self._picture = as_png(self._shown, self._venue, self._logo)
        self._preview = Logo(Image.open(io.BytesIO(self._picture)).convert("RGBA"))

    def _save_papers(self) -> None:
        self._save(pdf=as_pdf(self._shown, self._venue, self._logo), csv=as_csv(self._shown, for_excel=True))

    def _save(self, **files: bytes) -> None:
        stem = f"{UNTITLED} {played_at(self._shown):%Y-%m-%d %H%M}"
        stem = tr("{file}, first names", context="a file's name", file=stem) if self._first_names else stem
        save_and_tell(self.app, {f"{stem}.{suffix}": content for suffix, content in files.items()})
