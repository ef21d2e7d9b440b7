"""The settings file: one INI section for each dataclass of choices, however an editor saved it."""

from __future__ import annotations

import re
import stat
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from referee.errors import StorageError, newer_version, secrets_masked, unreadable
from referee.language import listed, tr, tr_n
from referee.paths import patiently, set_aside, user_folder, write_whole
from referee.settings.document import GENERAL, Document
from referee.settings.values import parse, plain
from referee.text import decode_text

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Choices = TypeVar("Choices", bound="DataclassInstance")

FILE_NAME = "settings.ini"
VERSION = 1
MAX_BYTES = 1_000_000
SECTIONS = (GENERAL, "camera", "house_rules", "players", "solo", "cafe", "tournament", "desktop")
_NAME_OF_A_SECRET = re.compile("passw|pwd|secret|token")


class Speech(Enum):
    """How much the referee says aloud."""

    OFF = "off"
    CALLS = "calls"
    EVERYTHING = "everything"


@dataclass(frozen=True)
class Preferences:
    """The section that every mode shares."""

    camera: str = "0"
    mirrored: bool = False
    muted: bool = False
    speech: Speech = Speech.EVERYTHING
    full_screen: bool = False
    player: str = "Player 1"
    language: str = ""
    """A code from `language.languages()`. Empty follows the system."""

    @property
    def has_network_camera(self) -> bool:
        return secrets_masked(self.camera) != self.camera or "://" in self.camera


class Settings:
    """Fields may be bool, int, float, str, an Enum, `tuple[str, ...]`, or one of those or None.

    A value that makes no sense keeps its default, and `notices` gains a line that says so. A camera's
    password may be on any line, so the file is its user's alone, and notices quote only harmless words.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_folder() / FILE_NAME
        self.notices: list[str] = []
        self.reload()

    def reload(self) -> None:
        self._unsaved: dict[tuple[str, str], object] = {}
        self._document = self._load()
        if _migrate(self._document):
            with suppress(StorageError):  # It is done again at the next start.
                self._save()

    def read(self, section: str, defaults: Choices) -> Choices:
        hints = get_type_hints(type(defaults))
        for name, texts in self._document.values(section).items():
            if name in hints:
                defaults = self._with_value(defaults, name, texts, hints[name])
            elif (section, name) != (GENERAL, "version"):
                self._notice(
                    tr(
                        "In {path}, '{name}' under [{section}] was ignored: the settings there are {names}.",
                        path=self.path,
                        name=_quotable(name),
                        section=plain(section),
                        names=", ".join(hints),
                    )
                )
        return defaults

    def write(self, section: str, choices: DataclassInstance) -> None:
        """The rest of the file is kept. If saving fails, the choices still hold until exit."""
        self._store(section, {field.name: getattr(choices, field.name) for field in fields(choices)})

    @property
    def preferences(self) -> Preferences:
        return self.read(GENERAL, Preferences())

    def prefer(self, **changes: Any) -> None:
        """Change some of the preferences, and leave the others as the file has them."""
        self._store(GENERAL, changes)

    def change_remarks(self, change: Callable[[str], str]) -> bool:
        """Of what the program takes no notice of, such as comments. Returns whether any changed."""
        self._document = self._load()
        before = str(self._document)
        self._document.change_remarks(change)
        if has_changed := str(self._document) != before:
            self._save()
        return has_changed

    def without_secrets(self) -> str:
        """The file as it may leave this computer."""
        document = Document(str(self._document))
        for name in document.values(GENERAL).keys() - {"version", *get_type_hints(Preferences)}:
            document.remove(GENERAL, name)
        for section in document.sections:
            for name in filter(_NAME_OF_A_SECRET.search, document.values(section)):
                document.remove(section, name)
        if self.preferences.has_network_camera:
            document.remove(GENERAL, "camera")
        strays = document.stray_lines()
        return secrets_masked("".join(line for number, line in document.lines() if number not in strays))

    def _with_value(self, choices: Choices, name: str, texts: list[str], kind: Any) -> Choices:
        try:
            changed = replace(choices, **{name: parse(texts[-1], kind)})
        except ValueError as error:
            self._notice(
                tr(
                    "In {path}, '{name} = {value}' was ignored: {error}.",
                    path=self.path,
                    name=name,
                    value=_quotable(texts[-1]),
                    error=error,
                )
            )
            return choices
        if len(set(texts)) > 1:
            self._notice(
                tr(
                    "In {path}, '{name}' is given more than once. The last one counts.",
                    path=self.path,
                    name=name,
                )
            )
        return changed

    def _store(self, section: str, choices: dict[str, object]) -> None:
        self._unsaved |= {(section, name): value for name, value in choices.items()}
        try:
            self._document = self._load()
            _migrate(self._document)
        finally:
            self._document.set(GENERAL, "version", VERSION)
            for (its_section, name), value in self._unsaved.items():
                self._document.set(its_section, name, value)
        self._save()
        self._unsaved.clear()

    def _save(self) -> None:
        write_whole(self.path, str(self._document).encode(), private=True)

    def _notice(self, line: str) -> None:
        if line not in self.notices:
            self.notices.append(line)

    def _load(self) -> Document:
        self._keep_private()
        try:
            document = read_document(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return Document()
        except OSError as error:
            raise unreadable(self.path, error) from error
        except ValueError as error:
            self._notice(
                tr(
                    "The settings could not be read ({error}) and are kept as {kept}.",
                    error=error,
                    kept=set_aside(self.path),
                )
            )
            return Document()
        if strays := document.stray_lines():
            self._notice(
                tr_n(
                    "In {path}, line {lines} could not be read: write 'name = value'.",
                    "In {path}, lines {lines} could not be read: write 'name = value'.",
                    len(strays),
                    path=self.path,
                    lines=listed(strays[:10], "commas"),
                )
            )
        for section in (each for each in document.sections if each not in SECTIONS):
            self._notice(
                tr(
                    "In {path}, [{heading}] was ignored: the sections are {sections}.",
                    path=self.path,
                    heading=_quotable(section),
                    sections=", ".join(SECTIONS),
                )
            )
        return document

    def _keep_private(self) -> None:
        """An editor may have saved it for all to read."""
        with suppress(OSError):
            for file in (self.path, *self.path.parent.glob(f"{FILE_NAME}.damaged-*")):
                if file.is_file() and (mode := stat.S_IMODE(file.stat().st_mode)) & 0o077:
                    file.chmod(mode & 0o700)


def read_document(path: Path) -> Document:
    """Raises OSError, ValueError if it is damaged, and StorageError if it is a newer version's."""
    with patiently(lambda: path.open("rb")) as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(tr("the file is over {most} MB", most=MAX_BYTES // 1000000))
    document = Document(decode_text(content))
    if (strays := document.stray_lines()) and not any(map(document.values, document.sections)):
        raise ValueError(tr("line {number} is not 'name = value'", number=strays[0]))
    if parse(document.values(GENERAL).get("version", ["1"])[-1], int) > VERSION:
        raise newer_version(path)
    return document


def chosen_language() -> str:
    """Read with no change to the file, and no word of its faults: those need the language first."""
    try:
        return str(parse(read_document(user_folder() / FILE_NAME).values(GENERAL)["language"][-1], str))
    except (OSError, ValueError, KeyError, StorageError):
        return ""


def _migrate(document: Document) -> bool:
    """Returns whether anything changed."""
    before = str(document)
    document.remove("camera", "stream")  # It kept a password after its camera was given up.
    if any(plain(parse(text, str)) == "all" for text in document.values("house rules").get("cards", [])[-1:]):
        document.set("house rules", "cards", "all-decks")
    return str(document) != before


def _quotable(text: str) -> str:
    return text if re.fullmatch(r"[\w .,+-]{0,40}", text) else "…"
