"""What one cell of a list holds: a name, or something else."""

import re
import unicodedata

from referee.name_lists.words import any_of, listed

NUMBERING = r"(?:[(#]?\d{1,3}(?:[.):](?!\d)|\s+[-\u2013\u2014]\s)|# ?\d{1,3}\b)"
_LABEL = re.compile(rf"(?:[-*\u2022\u00b7\u2013\u2014\u25e6\u25aa]\s*|{NUMBERING}\s*)+")
_QUOTED = re.compile('["\u201c]([^"\u201c\u201d]*)["\u201d]')
_ADDRESS = re.compile(r"(?<!\S)[<(]?(?:[^\s@]+@[^\s@.]+\.\S+|(?:https?://|www\.)\S+)")
# An age, a price, a date or a telephone number, with a unit or a month but no more words than that.
_FIGURES = re.compile(
    rf"\W*\d[\W\d]*(?:{any_of('units')}[\W\d]*)*"
    r"|[\W\d]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W+(?:\d\d?\W+)?\d{4}[\W\d]*"
)
_ANSWERS = frozenset(listed("answers"))


def is_labelled(cell: str) -> bool:
    """With a number or a bullet."""
    return bool(_LABEL.match(cell))


def name_in(cell: str) -> str:
    """Without its numbering, the quotes round it, or an address beside it."""
    label = _LABEL.match(cell)
    name = _ADDRESS.sub("", cell[label.end() if label else 0 :]).strip(" ,;*-\u2013")
    name = quoted[1].strip() if (quoted := _QUOTED.fullmatch(name)) else name
    return name if any(sign.isalnum() or unicodedata.category(sign) == "So" for sign in name) else ""


def could_be_a_name(cell: str) -> bool:
    name = name_in(cell).casefold()
    return bool(name) and name.rstrip(".") not in _ANSWERS and not _FIGURES.fullmatch(name)
