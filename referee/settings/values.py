"""A setting's value as people write it, and back."""

import configparser
import json
import math
import re
import unicodedata
from enum import Enum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from referee.language import listed, tr

_QUOTES = "\"'\u201c\u201d\u2018\u2019"
_QUOTED = r'"(?:\\.|[^"\\])*"'
_LIST_ITEM = re.compile(rf"{_QUOTED}|[^,;\s][^,;]*")
# A sign that touches a word is part of a name, as in "Team #1".
_QUOTED_OR_COMMENT = re.compile(
    rf"(?:^|(?<=[,;]))\s*(?:{_QUOTED}|'[^']*'|\u201c[^\u201d]*\u201d)|(?P<comment>(?:^|\s+)(?:;|#(?!\S)).*)"
)


def plain(word: str) -> str:
    """Whatever its case, accents and spacing."""
    letters = (each for each in unicodedata.normalize("NFKD", word) if not unicodedata.combining(each))
    return re.sub(r"[\s_-]+", "_", "".join(letters).strip().lower())


def comment_start(text: str, is_word: bool) -> int:
    """Where a comment after a value begins. A number or a choice `is_word`, and holds neither sign."""
    found = re.finditer(r"(?P<comment>\s*[#;].*)", text) if is_word else _QUOTED_OR_COMMENT.finditer(text)
    return next((each.start() for each in found if each["comment"]), len(text))


def parse(text: str, kind: Any) -> Any:
    """Raises ValueError, with what to write instead."""
    text = text[: comment_start(text, is_word=False)]
    if isinstance(kind, UnionType):
        (inner,) = set(get_args(kind)) - {NoneType}
        return None if text.lower() in ("", "none") else parse(text, inner)
    if get_origin(kind) is tuple:
        return tuple(_unquoted(part.strip()) for part in _LIST_ITEM.findall(text))
    if kind is str:
        return _unquoted(text)
    word = _unquoted(text[: comment_start(text, is_word=True)])
    if kind is bool:
        return _one_of(word, dict(configparser.ConfigParser.BOOLEAN_STATES), listed(("yes", "no"), "or"))
    if issubclass(kind, Enum):
        members = {plain(str(member.value)): member for member in kind}
        return _one_of(word, members, listed((member.value for member in kind), "or"))
    return _number(word, kind)


def _one_of(word: str, meanings: dict[str, Any], advice: str) -> Any:
    if plain(word) not in meanings:
        raise ValueError(tr("write {advice}", advice=advice))
    return meanings[plain(word)]


def _number(word: str, kind: type) -> float:
    # A mark before exactly three digits may be for thousands or for decimals.
    if kind is int and re.fullmatch(r"[1-9]\d*\.\d{3}", word):
        raise ValueError(tr("write a whole number, with no full stop"))
    try:
        number = float(re.sub(r",(?!\d{3}$)", ".", word))
    except ValueError:
        number = math.nan
    if not math.isfinite(number) or (kind is int and not number.is_integer()):
        raise ValueError(tr("write a whole number") if kind is int else tr("write a number, such as 2.5"))
    return kind(number)


def _unquoted(text: str) -> str:
    if len(text) < 2 or text[0] not in _QUOTES or text[-1] not in _QUOTES:
        return text
    try:
        return str(json.loads(text))
    except ValueError:
        return text[1:-1]


def spell(value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case Enum():
            return str(value.value)
        case tuple():
            return ", ".join(map(spell, value))
        case str() if not re.fullmatch(r"\w([\w .:/\\-]*\w)?", value) or value.lower() == "none":
            return json.dumps(value, ensure_ascii=not value.isprintable())
    return str(value)
