"""Players' names: any script, one line, of a bounded length."""

import json
import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import Self

from referee.errors import RefereeError
from referee.language import tr
from referee.language.stand_ins import NAMELESS

MAX_NAME_LENGTH = 100

# They would reorder whatever is printed after the name. The joiners, which scripts need, stay.
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class BadNameError(RefereeError):
    """A name cannot be used."""


def clean_name(text: str) -> str:
    """The name as it is stored: composed, single-spaced and without control characters."""
    if len(text) <= 4 * MAX_NAME_LENGTH:
        kept = "".join(
            letter
            for letter in text
            if letter.isspace()
            or (unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _DIRECTION_OVERRIDES)
        )
        text = " ".join(unicodedata.normalize("NFC", kept).split())
    if len(text) > MAX_NAME_LENGTH:
        raise BadNameError(
            tr("That name has {count} characters. Use at most {most}.", count=len(text), most=MAX_NAME_LENGTH)
        )
    return text or NAMELESS


def name_key(name: str) -> str:
    """Names that differ only in letter case or character width are one player's."""
    return unicodedata.normalize("NFKC", clean_name(name)).casefold()


def members_of(name: str) -> list[str]:
    """Those of a team such as "East & West", or else the one person."""
    return [each.strip() for each in name.split(" & ") if each.strip()]


def mention_of(name: str) -> re.Pattern[str]:
    """Finds it in running text, and not inside another word, if its script parts words with spaces."""
    forms = {unicodedata.normalize(form, clean_name(name)) for form in ("NFC", "NFD", "NFKC")} | {
        name_key(name)
    }
    edge = r"[^\W_\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7af]"
    return re.compile(rf"(?<!{edge})(?:{'|'.join(map(re.escape, sorted(forms)))})(?!{edge})", re.IGNORECASE)


def may_mention(damaged: str, name: str) -> bool:
    """In what cannot be parsed, where it may be spelled with JSON's escapes, or run into the next field."""
    text = re.sub(r'(\\u[0-9a-fA-F]{4})+|\\[\\"]', lambda escapes: json.loads(f'"{escapes[0]}"'), damaged)
    return name_key(name) in unicodedata.normalize("NFKC", text).casefold()


class Renaming:
    """Puts the name `to` in one person's place, alone or in a team such as "East & West"."""

    def __init__(self, name: str, to: str) -> None:
        self._key, self._to = name_key(name), to

    @classmethod
    def to_a_guest(cls, name: str, taken: Iterable[str] = ()) -> Self:
        keys = {name_key(each[:MAX_NAME_LENGTH]) for each in (name, *taken)}
        guests = (f"{NAMELESS} {number}" for number in count(1))
        return cls(name, next(each for each in guests if name_key(each) not in keys))

    def __call__(self, name: str) -> str:
        if self._is_them(name):
            return self._to
        members = [each.strip() for each in name.split("&")]
        replaced = [self._to if each and self._is_them(each) else each for each in members]
        return name if replaced == members else " & ".join(replaced)[:MAX_NAME_LENGTH].strip()

    def _is_them(self, name: str) -> bool:
        return name_key(name[:MAX_NAME_LENGTH]) == self._key
