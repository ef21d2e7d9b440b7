"""What the words at the top of a column, or of a whole list, say about it."""

import re
import unicodedata
from enum import Enum, auto

from referee.name_lists.words import any_of, listed


class Holds(Enum):
    FIRST_NAME = auto()
    LAST_NAME = auto()
    NAME = auto()  # "Nom" is a last name beside "Prénom", and "Nombre" a first one beside "Apellido".
    WHOLE_NAME = auto()
    ANOTHER_NAME = auto()  # a team's or a parent's, which will do if there is no better
    NO_NAME = auto()


_FILLERS = frozenset(listed("fillers"))
_TITLE = re.compile(rf"\b(?:{any_of('titles')}|(?:19|20)\d\d)\b|\d[/.]\d+[/.]\d", re.IGNORECASE)
_COMMENT_OR_TOTAL = re.compile(rf"(?:# \D|//).*|{any_of('totals')}\W*(?:\d.*)?", re.IGNORECASE)


def _words(text: str) -> list[str]:
    """In no letter case, and with no accents, punctuation or remark in brackets."""
    letters = unicodedata.normalize("NFKD", re.sub(r"\([^()]*\)", "", text).casefold())
    return re.findall(r"[^\W_]+", "".join(each for each in letters if not unicodedata.combining(each)))


_KNOWN = {"".join(_words(each)): holds for holds in Holds for each in listed(holds.name, "headings")}


def holds(cell: str) -> Holds | None:
    """None unless the cell is surely a heading. "Player 1" may be somebody's name."""
    words = _words(cell)
    meant = [word for word in words if word not in _FILLERS]
    if words and words[-1].isdecimal() and _KNOWN.get("".join(words[:-1])) is Holds.LAST_NAME:
        return Holds.LAST_NAME
    return _KNOWN.get("".join(words)) or _KNOWN.get("".join(meant))


def may_hold(cell: str) -> Holds | None:
    """In a row that is known to be the headings, "Parent's name" is one too."""
    mentions_a_name = any(_KNOWN.get(word) not in (None, Holds.NO_NAME) for word in _words(cell))
    return holds(cell) or (Holds.ANOTHER_NAME if mentions_a_name else None)


def sounds_like_a_title(line: str) -> bool:
    return bool(_TITLE.search(line))


def is_a_comment_or_total(cell: str) -> bool:
    return bool(_COMMENT_OR_TOTAL.fullmatch(cell))
