"""Whole sentences with named fields. `tools/catalogues.py` finds them, so each must be a plain literal."""

import unicodedata
from dataclasses import dataclass

from referee.language.catalogue import FIELD, catalogue_of
from referee.language.choice import PSEUDO, current, spoken_locale
from referee.language.pseudo import pseudo


@dataclass(frozen=True)
class Message:
    """Put into words each time that it is called or made a `str`, so that it follows a change of language.

    A field may be a function, which is called then too.
    """

    english: str
    context: str = ""
    fields: tuple[tuple[str, object], ...] = ()

    def __call__(self, **fields: object) -> str:
        return _filled(_wording(self.context, (self.english,)), dict(self.fields) | fields)

    def __str__(self) -> str:
        return self()


Text = str | Message


def tr(english: str, /, *, context: str = "", **fields: object) -> str:
    """`context` tells apart two meanings of one wording."""
    return _filled(_wording(context, (english,)), fields)


def tr_n(one: str, many: str, n: int, /, *, context: str = "", **fields: object) -> str:
    """The count is the field {n}."""
    return _filled(_wording(context, (one, many), n), {"n": n, **fields})


def later(english: str, /, *, context: str = "", **fields: object) -> Message:
    """For a constant, or anything else that is made before it is shown."""
    return Message(english, context, tuple(fields.items()))


def sentences(*parts: Text) -> str:
    """Whole ones, side by side. Empty ones are left out."""
    words = [text for part in parts if (text := str(part))]
    return "".join(text if _ends_wide(text) else f"{text} " for text in words).rstrip(" ")


def _ends_wide(text: str) -> bool:
    """A Chinese full stop has its own space."""
    return unicodedata.east_asian_width(text[-1]) in ("W", "F") and not text[-1].isalnum()


def looked_up(context: str, english: str) -> str:
    """Of words that are data, such as a card's name."""
    return _wording(context, (english,))


def _wording(context: str, english: tuple[str, ...], count: int | None = None) -> str:
    code = current()
    wording = catalogue_of(code).wording(context, english, count)
    return pseudo(wording) if code == PSEUDO else wording


def _filled(wording: str, fields: dict[str, object]) -> str:
    return FIELD.sub(lambda field: _shown(fields[field[1]], field[2] or ""), wording)


def _shown(value: object, spec: str) -> str:
    if callable(value):
        value = value()
    if isinstance(value, float):
        return format(value, spec or "g").replace(".", spoken_locale().number_symbols["latn"]["decimal"])
    return format(value, spec)
