"""Saving the results: a picture to post, or a PDF and a CSV file."""

import io
from functools import partial

import pygame
from PIL import Image

from referee.modes.cafe.options import SECTION, CafeSettings, keep_logo, kept_logo
from referee.modes.tournament.evening import Evening
from referee.results.first_names import with_first_names
from referee.results.pdf import as_pdf
from referee.results.spreadsheet import as_csv
from referee.results.wording import played_at
from referee.rules.tournament.state import Tournament
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe.branding import Logo, LogoPicker
from referee.ui.saved_file import save_and_tell
from referee.ui.solo.view import SoloScreen
from referee.ui.theme import Box
from referee.ui.tournament.options import ask_title
from referee.ui.tournament.poster import as_png
from referee.ui.widgets import Widgets


class ResultsScreen(SoloScreen):
    def __init__(self, app: App, evening: Evening) -> None:
        super().__init__(app, evening.keeper)
        self.evening, self.first_names = evening, False
        self._venue, self._logo = app.settings.read(SECTION, CafeSettings()).name, kept_logo()
        self._redraw()

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Results")
        self._preview.draw(ui, Box(28, 84, 616, 616))
        title, logo, names = theme.rows(Box(668, 84, 584, 252), 3)
        ui.button(
            "Change the title", title, partial(ask_title, self.app, self.evening.state.title, self._retitle)
        )
        ui.button("Choose a logo", logo, partial(self.app.push, LogoPicker(self._take_logo)))
        choices = ((False, "In full"), (True, "First names only"))
        ui.chooser("Names", names, choices, self.first_names, self._choose_names)
        picture, papers = theme.rows(Box(668, 524, 584, 176), 2)
        ui.button("Save the picture", picture, self._save_picture, pygame.K_p, primary=True)
        ui.button("Save a PDF and a CSV file", papers, self._save_papers, pygame.K_s)

    @property
    def _shown(self) -> Tournament:
        return with_first_names(self.evening.state) if self.first_names else self.evening.state

    @property
    def _stem(self) -> str:
        stem = f"Tangram tournament {played_at(self.evening.state):%Y-%m-%d %H%M}"
        return f"{stem}, first names" if self.first_names else stem

    def _redraw(self) -> None:
        self._picture = as_png(self._shown, self._venue, self._logo)
        self._preview = Logo(Image.open(io.BytesIO(self._picture)).convert("RGBA"))

    def _retitle(self, title: str) -> None:
        self.evening.amend(title=title)
        self._redraw()

    def _take_logo(self, logo: Image.Image | None) -> None:
        self._logo = logo
        with self.app.saving():
            keep_logo(logo)
        self._redraw()

    def _choose_names(self, first_names: bool) -> None:
        self.first_names = first_names
        self._redraw()

    def _save_picture(self) -> None:
        save_and_tell(self.app, {f"{self._stem}.png": self._picture})

    def _save_papers(self) -> None:
        pdf = as_pdf(self._shown, self._venue, self._logo)
        save_and_tell(self.app, {f"{self._stem}.pdf": pdf, f"{self._stem}.csv": as_csv(self._shown)})
