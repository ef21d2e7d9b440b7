"""Which language is spoken now, and whose habits numbers and dates follow."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from referee.language import catalogue
from referee.language.system import as_tag, system_locale

if TYPE_CHECKING:
    from babel import Locale

ENGLISH, PSEUDO = "en", "pseudo"
_WORLD_ENGLISH = "en_001"  # Babel's plain "en" is American.


class _Choice(NamedTuple):
    code: str
    region: str


_chosen: _Choice | None = None
_for_now: ContextVar[_Choice | None] = ContextVar("language", default=None)


def use(wanted: str = "") -> None:
    """Switch every thread to a language. With none, or one that has no catalogue, follow the system."""
    global _chosen
    system = system_locale()
    _chosen = _Choice(next(filter(None, map(code_for, (wanted, *system.languages))), ENGLISH), system.region)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For this thread alone, and wherever the computer stands: for what programs read."""
    token = _for_now.set(_Choice(code, ""))
    try:
        yield
    finally:
        _for_now.reset(token)


def current() -> str:
    return _choice().code


def languages() -> dict[str, str]:
    """Each one's code, and its name for itself."""
    return {code: _own_name(code) for code in _codes()}


def code_for(wanted: str) -> str | None:
    """The nearest language that there is: fr for fr_CA."""
    if wanted == PSEUDO:
        return PSEUDO
    parts = as_tag(wanted).lower().split("_")
    near = [code for code in _codes() if code.lower().split("_")[0] == parts[0]]
    return min(near, key=lambda code: len({*code.lower().split("_")} ^ {*parts}), default=None)


def spoken_locale() -> Locale:
    """The language as it is written where the computer stands: Spanish has a decimal point in Mexico."""
    code, region = _choice()
    code = ENGLISH if code == PSEUDO else code
    anywhere = _WORLD_ENGLISH if code == ENGLISH else code
    territory = _locale(region).territory if region else None
    return _locale(f"{code}_{territory}" if territory else anywhere, anywhere)


def home_locale() -> Locale:
    """What the computer's printer and spreadsheets expect, whichever language is on the screen."""
    region = _choice().region
    country = [f"und_{part}" for part in region.split("_")[1:] if len(part) == 2]  # For a pair such as zh_US.
    return _locale(region, *country, str(spoken_locale()))


def _choice() -> _Choice:
    if _chosen is None:
        use()
    choice = _for_now.get() or _chosen
    assert choice is not None
    return choice


@cache
def _codes() -> list[str]:
    return [ENGLISH, *sorted(file.stem for file in catalogue.FOLDER.glob("*.po"))]


def _own_name(code: str) -> str:
    locale = _locale(code)
    if locale.language != code.split("_")[0]:
        return code
    name = locale.languages.get(code) or locale.get_display_name() or code
    return name[0].upper() + name[1:]


@cache
def _locale(*tags: str) -> Locale:
    """The first that Babel knows."""
    from babel import Locale, UnknownLocaleError

    for tag in tags:
        with suppress(ValueError, UnknownLocaleError):
            locale = Locale.parse(tag)
            if {*tag.split("_")[1:]} <= {locale.script, locale.territory}:
                return locale  # For a pair that it lacks, such as en_JP, Babel offers another country.
    return Locale.parse(_WORLD_ENGLISH)
