"""The page on which staff pick the logo, which the café and its tournaments share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs

from referee.errors import PictureError
from referee.language import later, tr
from referee.modes.cafe.options import keep_logo, read_logo
from referee.sources.pictures import SUFFIXES
from referee.ui.app import App
from referee.ui.cards.files import FilePicker
from referee.ui.kit import Button, Child
from referee.ui.logo import Logo


class LogoPicker(FilePicker):
    def __init__(self, app: App, chosen: Callable[[Logo | None], None]) -> None:
        super().__init__(self._take, later("Pick your logo"), SUFFIXES, platformdirs.user_downloads_path())
        self.app, self._use = app, chosen

    def more(self) -> Child:
        return Button(tr("No logo"), partial(self.leave, partial(self._take, None)))

    def _take(self, file: Path | None) -> None:
        try:
            picture = read_logo(file) if file else None
        except PictureError as error:
            self.app.notify(str(error))
            self.app.push(self)
            return
        with self.app.saving():
            keep_logo(picture)
        self._use(Logo(picture) if picture else None)
