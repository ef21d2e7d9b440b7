"""Choosing a file from the user's folders: a full-screen window has no file dialog."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
import psutil

from referee.cards.library import SVG_SUFFIXES
from referee.cards.svg import one_line
from referee.errors import PictureError, cause_of
from referee.language import later, sort_key, tr
from referee.modes.cafe.options import read_logo
from referee.paths import documents_folder
from referee.sources.pictures import SUFFIXES
from referee.ui import theme
from referee.ui.kit import Button, Child, Icon, Pages, Part, Pressable, Row, Text, Words, tabs
from referee.ui.logo import Logo
from referee.ui.window import Screen

_STICKS = ("/media/", "/run/media/", "/Volumes/")
_CHOOSE_A_PICTURE = later("Choose a picture")


def _usual_folders() -> dict[Path, Words]:
    folders: dict[Path, Words] = {
        platformdirs.user_pictures_path(): later("Pictures", context="a folder"),
        documents_folder(): later("Documents", context="a folder"),
        platformdirs.user_downloads_path(): later("Downloads", context="a folder"),
        platformdirs.user_desktop_path(): later("Desktop", context="a folder"),
        Path.home(): later("Home", context="a folder"),
    }
    for disk in psutil.disk_partitions():
        if "removable" in disk.opts or disk.mountpoint.startswith(_STICKS):
            folders[Path(disk.mountpoint)] = later("USB stick")
    return {folder: folders[folder] for folder in filter(os.path.isdir, folders)}


def _shown(path: Path) -> str:
    return one_line(path.name.encode(errors="replace").decode())


class FilePicker(Screen):
    """It leaves, then gives the file to `chosen`. One that is dropped on the window counts as chosen."""

    def __init__(
        self,
        chosen: Callable[[Path], object],
        title: Words = _CHOOSE_A_PICTURE,
        suffixes: Collection[str] = (*SUFFIXES, *SVG_SUFFIXES),
        first: Path | None = None,
    ) -> None:
        self._chosen, self._title, self._suffixes, self._usual = chosen, title, suffixes, _usual_folders()
        self._folder = first if first and first in self._usual else next(iter(self._usual), Path.cwd())
        self._files: list[Path] = []
        self._folders: list[Path] = []
        self._previews: dict[Path, Logo | None] = {}
        self._pages = Pages(15)

    def enter(self) -> None:
        self._open(self._folder)

    def update(self) -> None:
        """One picture a frame, so that a folder of large photos does not stall the page."""
        shown = self._pages.shown(self._files + self._folders)
        self._previews = {file: each for file, each in self._previews.items() if file in shown}
        if file := next((each for each in shown if each not in self._previews), None):
            self._previews[file] = None
            with suppress(PictureError):
                self._previews[file] = Logo(read_logo(file)) if file.suffix.lower() in SUFFIXES else None

    def drop(self, file: Path) -> None:
        self.leave(partial(self._chosen, file))

    def layout(self) -> Part:
        folder, entries = self._folder, self._files + self._folders
        up = Button(tr("Up a folder"), partial(self._open, folder.parent) if folder.name else None, size=22)
        foot = Row(
            up,
            Text(tr("Or drop a file on this window."), 24, theme.MUTED, grow=1),
            self.more(),
            self._pages.turner(entries),
        )
        return self.titled(
            self._title,
            tabs(self._usual.items(), folder, self._open),
            self._pages.grid(entries, self._entry, 3, tr("There is nothing to choose here.")),
            foot,
            tools=[folder not in self._usual and Text(_shown(folder), 24, theme.MUTED, lines=1)],
        )

    def more(self) -> Child:
        return None

    def _entry(self, path: Path) -> Part:
        is_folder, preview = path in self._folders, self._previews.get(path)
        name = _shown(path) + "/" * is_folder
        action = partial(self._open if is_folder else self.drop, path)
        face = Row(
            preview.part(80) if preview else None,
            Text(name, 22, align="left", lines=2, grow=1),
            is_folder and Icon("right", 18),
        )
        return Pressable(name, action, face, fill=theme.PANEL if is_folder else theme.RAISED, pad=(12, 4))

    def _open(self, folder: Path) -> None:
        """Files come first, the newest at the top: that is most likely the one just made."""
        try:
            paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
            files = [path for path in paths if path.suffix.lower() in self._suffixes and path.is_file()]
            self._files = sorted(files, key=lambda path: -path.stat().st_mtime)
        except OSError as error:
            self.window.notify(
                tr(
                    "Cannot open {folder}: {cause}. Choose another folder.",
                    folder=_shown(folder),
                    cause=cause_of(error),
                )
            )
        else:
            self._folders = sorted(filter(os.path.isdir, paths), key=lambda path: sort_key(path.name))
            self._folder, self._pages.page = folder, 0
