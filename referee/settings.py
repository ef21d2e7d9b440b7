"""The settings file: one INI section for each dataclass of choices, however an editor saved it."""

from __future__ import annotations

import configparser
import io
import json
import math
import re
from dataclasses import dataclass, fields, replace
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin, get_type_hints

from referee.errors import StorageError
from referee.paths import set_aside, user_folder, write_whole
from referee.text import decode_text

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Choices = TypeVar("Choices", bound="DataclassInstance")

FILE_NAME = "settings.ini"
VERSION = 1
MAX_BYTES = 1_000_000
GENERAL = "general"
_LIST_ITEM = re.compile(r'"(?:\\.|[^"\\])*"|[^,\s][^,]*')
_QUOTES = "\"'\u201c\u201d\u2018\u2019"


@dataclass(frozen=True)
class Preferences:
    """The section that every mode shares."""

    camera: str = "0"
    mirrored: bool = False
    muted: bool = False
    full_screen: bool = False
    player: str = "Player 1"


class Settings:
    """Fields may be bool, int, float, str, an Enum, `tuple[str, ...]`, or one of those or None.

    A value that makes no sense keeps its default, and `notices` gains a line that says so.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_folder() / FILE_NAME
        self.notices: list[str] = []
        self._sections = self._load()

    def reload(self) -> None:
        self._sections = self._load()

    def read(self, section: str, defaults: Choices) -> Choices:
        written, hints = self._sections.get(_plain(section), {}), get_type_hints(type(defaults))
        for name in (name for name in written if name != "version"):
            try:
                if name not in hints:
                    raise ValueError(f"the settings there are {', '.join(hints)}")
                defaults = replace(defaults, **{name: _parse(written[name], hints[name])})
            except ValueError as error:
                self._notice(f"In {self.path}, '{name} = {written[name][:40]}' was ignored: {error}.")
        return defaults

    def write(self, section: str, choices: DataclassInstance) -> None:
        """Other sections and unknown keys are kept. If saving fails, the choices still hold until exit."""
        self._store(section, {field.name: getattr(choices, field.name) for field in fields(choices)})

    @property
    def preferences(self) -> Preferences:
        return self.read(GENERAL, Preferences())

    def prefer(self, **changes: Any) -> None:
        """Change some of the preferences, and leave the others as the file has them."""
        self._store(GENERAL, changes)

    def _store(self, section: str, choices: dict[str, object]) -> None:
        values = {name: _spell(value) for name, value in choices.items()}
        try:
            self._sections.update(self._load())
        finally:
            self._sections.setdefault(_plain(section), {}).update(values)
        self._sections.setdefault(GENERAL, {})["version"] = str(VERSION)
        parser, text = _parser(), io.StringIO()
        parser.read_dict(self._sections)
        parser.write(text)
        write_whole(self.path, text.getvalue().encode())

    def _notice(self, line: str) -> None:
        if line not in self.notices:
            self.notices.append(line)

    def _load(self) -> dict[str, dict[str, str]]:
        try:
            with self.path.open("rb") as file:
                sections = _sections_of(file.read(MAX_BYTES + 1))
            version = _parse(sections.get(GENERAL, {}).get("version", "1"), int)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise StorageError(f"Cannot read {self.path}: {error.strerror}. Move it away.") from error
        except ValueError as error:
            self._notice(f"The settings could not be read ({error}) and are kept as {set_aside(self.path)}.")
            return {}
        if version > VERSION:
            raise StorageError(f"{self.path} was saved by a newer version. Update tangram-referee to use it.")
        return sections


def _plain(word: str) -> str:
    return re.sub(r"[\s_-]+", "_", word.strip().lower())


def _parser() -> configparser.ConfigParser:
    # No header can hold a line break, so no section of the user's is taken for the defaults of the others.
    return configparser.ConfigParser(interpolation=None, strict=False, default_section="\n")


def _sections_of(content: bytes) -> dict[str, dict[str, str]]:
    if len(content) > MAX_BYTES:
        raise ValueError(f"the file is over {MAX_BYTES // 1_000_000} MB")
    text = decode_text(content)
    parser = _parser()
    try:  # Stripped, because an indented line would count as more of the value above it.
        parser.read_file([f"[{GENERAL}]", *(line.strip() for line in re.split("\r\n|\r|\n", text))])
    except configparser.ParsingError as error:
        raise ValueError(f"line {error.errors[0][0] - 1} is not 'name = value'") from error
    sections: dict[str, dict[str, str]] = {}
    for section in parser.sections():
        values = {_plain(key): value for key, value in parser.items(section)}
        sections.setdefault(_plain(section) or GENERAL, {}).update(values)
    return sections


def _parse(text: str, kind: Any) -> Any:
    if isinstance(kind, UnionType):
        (inner,) = set(get_args(kind)) - {NoneType}
        return None if text.lower() in ("", "none") else _parse(text, inner)
    if get_origin(kind) is tuple:
        return tuple(_unquoted(part.strip()) for part in _LIST_ITEM.findall(text))
    if kind is str:
        return _unquoted(text)
    word = _unquoted(re.split("[#;]", text)[0].strip())
    if kind is bool:
        return _one_of(word, dict(configparser.ConfigParser.BOOLEAN_STATES), "yes or no")
    if issubclass(kind, Enum):
        members = {_plain(str(member.value)): member for member in kind}
        return _one_of(word, members, " or ".join(str(member.value) for member in kind))
    return _number(word, kind)


def _one_of(word: str, meanings: dict[str, Any], advice: str) -> Any:
    if _plain(word) not in meanings:
        raise ValueError(f"write {advice}")
    return meanings[_plain(word)]


def _number(word: str, kind: type) -> float:
    # A comma before exactly three digits may be either mark, so it is refused with the rest.
    try:
        number = float(re.sub(r",(?!\d{3}$)", ".", word))
    except ValueError:
        number = math.nan
    if not math.isfinite(number) or (kind is int and not number.is_integer()):
        raise ValueError("write a whole number" if kind is int else "write a number, such as 2.5")
    return kind(number)


def _unquoted(text: str) -> str:
    if len(text) < 2 or text[0] not in _QUOTES or text[-1] not in _QUOTES:
        return text
    try:
        return str(json.loads(text))
    except ValueError:
        return text[1:-1]


def _spell(value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case Enum():
            return str(value.value)
        case tuple():
            return ", ".join(map(_spell, value))
        case str() if not re.fullmatch(r"\w([\w .:/\\-]*\w)?", value) or value.lower() == "none":
            return json.dumps(value, ensure_ascii=not value.isprintable())
    return str(value)
