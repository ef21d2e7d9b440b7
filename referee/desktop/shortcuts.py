"""Shortcuts that start the program with no console. The files are the only record of which exist."""

import io
import os
import plistlib
import re
import shlex
import subprocess
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from PIL.Image import Image

from referee.desktop import program
from referee.paths import HOME_VARIABLE, delete, user_folder, write_whole, writing

_DESCRIPTION = "A camera referee for tangram games"
_CSIDL_FLAG_DONT_VERIFY = 0x4000  # Name the folder even if it is absent, or on a network that is down.


@dataclass(frozen=True)
class Folders:
    desktop: Path
    menu: Path
    log_in: Path


def system_folders() -> Folders:
    if sys.platform == "win32":
        from win32com.shell import shell, shellcon

        # Asked for, since OneDrive and company networks move them.
        wanted = (shellcon.CSIDL_DESKTOPDIRECTORY, shellcon.CSIDL_PROGRAMS, shellcon.CSIDL_STARTUP)
        return Folders(
            *(Path(shell.SHGetFolderPath(0, each | _CSIDL_FLAG_DONT_VERIFY, None, 0)) for each in wanted)
        )
    desktop = platformdirs.user_desktop_path()
    if sys.platform == "darwin":
        return Folders(desktop, Path.home() / "Applications", Path.home() / "Library/LaunchAgents")
    return Folders(
        desktop, platformdirs.user_data_path("applications"), platformdirs.user_config_path("autostart")
    )


class Shortcut(ABC):
    """Either the home screen on the desktop and in the menu, or café mode at log-in."""

    def __init__(self, folders: Folders, at_log_in: bool) -> None:
        self._folders, self._at_log_in = folders, at_log_in
        self._name = "Tangram Referee Cafe" if at_log_in else "Tangram Referee"
        self._id = self._name.lower().replace(" ", "-")
        self._own_folder = user_folder().absolute() / "shortcuts" / self._id

    @property
    def exists(self) -> bool:
        return any(map(os.path.lexists, self._places))

    def add(self, icon: Image) -> None:
        for place in self._places:
            # A bare kiosk has no desktop, and making the folder would not give it one.
            if place.parent != self._folders.desktop or place.parent.is_dir():
                with writing(place):
                    place.parent.mkdir(parents=True, exist_ok=True)
                    self._write(place, icon)

    def remove(self) -> None:
        for path in filter(os.path.lexists, (*self._places, self._own_folder)):
            delete(path)

    @property
    def _places(self) -> list[Path]:
        folders = [self._folders.log_in] if self._at_log_in else [self._folders.menu, self._folders.desktop]
        return [folder / self._file_name for folder in folders]

    @property
    def _options(self) -> list[str]:
        home = ["--home", str(user_folder().absolute())] if os.environ.get(HOME_VARIABLE) else []
        return [*home, *(["--cafe"] if self._at_log_in else [])]

    @property
    @abstractmethod
    def _file_name(self) -> str: ...

    @abstractmethod
    def _write(self, place: Path, icon: Image) -> None: ...


class WindowsLink(Shortcut):
    @property
    def _file_name(self) -> str:
        return f"{self._name}.lnk"

    def _write(self, place: Path, icon: Image) -> None:
        import pythoncom
        from win32com.shell import shell

        link = pythoncom.CoCreateInstance(
            shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
        )
        target, *arguments = *program.windowed(), *self._options
        link.SetPath(target)
        link.SetArguments(subprocess.list2cmdline(arguments))
        link.SetDescription(_DESCRIPTION)
        link.SetIconLocation(str(_save_icon(icon, self._own_folder / "icon.ico")), 0)
        try:
            link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(place), True)
        except pythoncom.com_error as error:
            raise OSError(None, error.strerror, str(place)) from error


class MacShortcut(Shortcut):
    """A link to the app or else a script for Terminal, which has the camera's permission and lends it."""

    @property
    def _file_name(self) -> str:
        if self._at_log_in:
            return f"{self._id}.plist"
        return self._name if program.is_app() else f"{self._name}.command"

    def _write(self, place: Path, icon: Image) -> None:
        if self._at_log_in:
            opening = ["/usr/bin/open", *self._to_open()]
            write_whole(
                place, plistlib.dumps({"Label": self._id, "ProgramArguments": opening, "RunAtLoad": True})
            )
        elif program.is_app():
            place.unlink(missing_ok=True)
            place.symlink_to(self._bundle)
        else:
            self._write_script(place)

    @property
    def _bundle(self) -> Path:
        return Path(sys.executable).parents[2]

    def _to_open(self) -> list[str]:
        if program.is_app():
            return [str(self._bundle), "--args", *self._options]
        self._write_script(script := self._own_folder / f"{self._name}.command")
        return [str(script)]

    def _write_script(self, path: Path) -> None:
        # iCloud marks all of .venv hidden, and Python then skips the file in it that says where we are.
        words = ["env", f"PYTHONPATH={Path(__file__).parents[2]}", *program.windowed(), *self._options]
        _write_program(path, f"#!/bin/sh\nexec {shlex.join(words)}\n")


class DesktopEntry(Shortcut):
    """As freedesktop.org specifies it, for Linux."""

    @property
    def _file_name(self) -> str:
        return f"{self._id}.desktop"

    def _write(self, place: Path, icon: Image) -> None:
        # Through env, since GLib looks for the program before it undoes the doubling of a % in its path.
        words = (re.sub(r'["`$\\]', r"\\\g<0>", word) for word in (*program.windowed(), *self._options))
        facts = {
            "Type": "Application",
            "Name": self._name,
            "Comment": _DESCRIPTION,
            "Exec": "env " + " ".join(f'"{word}"' for word in words).replace("%", "%%"),
            "Icon": str(_save_icon(icon, self._own_folder / "icon.png")),
            "Terminal": "false",
            "Categories": "Game;BoardGame;",
            "StartupWMClass": "tangram-referee",
        }
        lines = (f"{key}={value}".replace("\\", r"\\").replace("\n", r"\n") for key, value in facts.items())
        _write_program(place, "\n".join(["[Desktop Entry]", *lines, ""]))


def shortcut(at_log_in: bool = False) -> Shortcut:
    kinds: dict[str, type[Shortcut]] = {"win32": WindowsLink, "darwin": MacShortcut}
    return kinds.get(sys.platform, DesktopEntry)(system_folders(), at_log_in)


def _save_icon(icon: Image, path: Path) -> Path:
    icon.save(content := io.BytesIO(), path.suffix[1:])
    write_whole(path, content.getvalue())
    return path


def _write_program(path: Path, text: str) -> None:
    write_whole(path, text.encode(errors="surrogateescape"))
    path.chmod(0o755)
