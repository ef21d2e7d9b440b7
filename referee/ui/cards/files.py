"""Choosing a file from the user's folders."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

import platformdirs
import psutil
import pygame

from referee.cards.library import SVG_SUFFIXES
from referee.cards.svg import one_line
from referee.paths import documents_folder
from referee.sources.pictures import SUFFIXES
from referee.ui import theme
from referee.ui.paging import Pager
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_STICKS = ("/media/", "/run/media/", "/Volumes/")


def usb_sticks() -> list[Path]:
    disks = psutil.disk_partitions()
    return [Path(d.mountpoint) for d in disks if "removable" in d.opts or d.mountpoint.startswith(_STICKS)]


def _usual_folders() -> dict[str, Path]:
    folders = {
        "Pictures": platformdirs.user_pictures_path(),
        "Documents": documents_folder(),
        "Downloads": platformdirs.user_downloads_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Home": Path.home(),
    }
    for stick in filter(os.path.isdir, usb_sticks()):
        folders["USB stick"] = stick
    return {name: folder for name, folder in folders.items() if folder.is_dir()}


def _shown(path: Path) -> str:
    return one_line(path.name.encode(errors="replace").decode())


class FilePicker(Screen):
    """It leaves, then gives the file to `chosen`. One that is dropped on the window counts as chosen."""

    def __init__(
        self,
        chosen: Callable[[Path], object],
        what: str = "a picture",
        suffixes: Collection[str] = (*SUFFIXES, *SVG_SUFFIXES),
        first: str = "Pictures",
    ) -> None:
        self._chosen, self._what, self._suffixes, self._usual = chosen, what, suffixes, _usual_folders()
        self._pager = Pager(Box(theme.MARGIN, 156, 1224, 456), 3, 7)
        self._folder = self._usual.get(first) or next(iter(self._usual.values()), Path.cwd())
        self._entries: list[tuple[Path, bool]] = []

    def enter(self) -> None:
        self._open(self._folder)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._choose(Path(event.file))
        return event.type == pygame.DROPFILE

    def draw(self, ui: Widgets) -> None:
        self.header(ui, f"Choose {self._what} in {_shown(self._folder) or self._folder}")
        up, *boxes = theme.columns(Box(theme.MARGIN, 84, 1224, 58), 7, 10)
        parent = self._folder.parent
        ui.button("Up a folder", up, partial(self._open, parent) if parent != self._folder else None)
        for (name, folder), box in zip(self._usual.items(), boxes, strict=False):
            ui.button(
                name, box, partial(self._open, folder), fill=theme.GOLD if folder == self._folder else None
            )
        for (path, is_folder), cell in self._pager.draw(ui, self._entries, Box(992, 630, 260, 66)):
            action = partial(self._open if is_folder else self._choose, path)
            ui.button(
                _shown(path) + "/" * is_folder, cell, action, fill=None if is_folder else theme.PAPER, size=22
            )
        if not self._entries:
            ui.text("There is nothing to choose here.", Box(200, 330, 880, 60), theme.LARGE, theme.MUTED)
        ui.text("Or drop a file on this window.", Box(theme.MARGIN, 630, 900, 66), 28, theme.MUTED, "left")

    def _open(self, folder: Path) -> None:
        """Files come first, the newest at the top: that is most likely the one just made."""
        try:
            paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
            files = [p for p in paths if p.suffix.lower() in self._suffixes and p.is_file()]
            files.sort(key=lambda path: -path.stat().st_mtime)
            folders = sorted(filter(os.path.isdir, paths), key=lambda path: path.name.casefold())
        except OSError as error:
            self.window.notify(f"Cannot open {_shown(folder)}: {error.strerror}. Choose another folder.")
            return
        self._entries = [(path, False) for path in files] + [(path, True) for path in folders]
        self._folder, self._pager.page = folder, 0

    def _choose(self, path: Path) -> None:
        self.window.pop()
        self._chosen(path)
