"""The café's logo on screen, and the page on which staff pick one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
import pygame
from PIL import Image

from referee.errors import PictureError
from referee.modes.cafe.options import read_logo
from referee.ui import theme
from referee.ui.cafe.kiosk import KioskPage
from referee.ui.canvas import Canvas
from referee.ui.cards.files import usb_sticks
from referee.ui.paging import Pager
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".heic", ".tif", ".tiff")


class Logo:
    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture

    def draw(self, ui: Canvas, box: Box) -> None:
        """On paper, since most logos are made for a light ground."""
        ui.panel(box, theme.PAPER, 12)
        ui.place(ui.sprite(self, box.inflate(-12, -12).size, self._paint), box.center)

    def _paint(self, sprite: Canvas) -> None:
        whole = pygame.image.frombytes(self.picture.tobytes(), self.picture.size, "RGBA")
        room = whole.get_rect().fit(sprite.surface.get_rect())
        sprite.surface.blit(pygame.transform.smoothscale(whole, room.size), room)


def picture_folders() -> list[Path]:
    usual = platformdirs.user_desktop_path(), platformdirs.user_downloads_path()
    return [*usb_sticks(), *usual, platformdirs.user_pictures_path()]


def _pictures_in(folder: Path) -> Iterator[tuple[float, Path]]:
    with suppress(OSError):
        for file in folder.glob("[!.]*"):
            if file.suffix.lower() in _SUFFIXES and file.is_file():
                yield file.stat().st_mtime, file


class LogoPicker(KioskPage):
    """A full-screen window has no file dialog, so it shows the pictures in the usual places, newest first."""

    def __init__(self, chosen: Callable[[Image.Image | None], None]) -> None:
        self._chosen, self._pager = chosen, Pager(Box(28, 128, 1224, 496), 5, 2)
        found = {each for folder in picture_folders() for each in _pictures_in(folder)}
        self._files = [
            file for _, file in sorted(found, key=lambda each: ("logo" not in each[1].name.lower(), -each[0]))
        ]
        self._previews: dict[Path, Logo | None] = {}

    def update(self) -> None:
        """One picture a frame, so that a folder of large photos does not stall the page."""
        shown = self._pager.shown(self._files)
        self._previews = {file: logo for file, logo in self._previews.items() if file in shown}
        if file := next((file for file in shown if file not in self._previews), None):
            self._previews[file] = None
            with suppress(PictureError):
                self._previews[file] = Logo(read_logo(file))
        super().update()

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._pick(Path(event.file))
        return super().handle(event)

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Pick your logo")
        where = "Pictures on a USB stick, on the Desktop, and in Downloads and Pictures are shown here."
        ui.text(where, Box(28, 76, 1224, 40), 24, theme.MUTED)
        for file, cell in self._pager.draw(ui, self._files, Box(28, 640, 260, 62)):
            ui.panel(
                cell, theme.RAISED if ui.area(file.name, cell, partial(self._pick, file)) else theme.PANEL
            )
            if preview := self._previews.get(file):
                preview.draw(ui, Box(cell.x + 12, cell.y + 12, cell.w - 24, cell.h - 60))
            ui.text(file.name, Box(cell.x + 10, cell.bottom - 44, cell.w - 20, 38), theme.SMALL)
        if not self._files:
            ui.text("No pictures were found", Box(28, 300, 1224, 70), theme.TITLE, theme.GOLD, bold=True)
        ui.button("No logo", Box(852, 640, 400, 62), partial(self._finish, None))

    def _pick(self, file: Path) -> None:
        try:
            self._finish(read_logo(file))
        except PictureError as error:
            self.window.notify(str(error))

    def _finish(self, logo: Image.Image | None) -> None:
        self.window.pop()
        self._chosen(logo)
