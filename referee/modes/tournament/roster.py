"""A list of players as people type or paste it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import count

from referee.records.names import MAX_NAME_LENGTH, clean_name, name_key
from referee.rules.tournament.state import MOST_PLAYERS, TournamentError

MOST_CHARACTERS = 20_000
COMMAS = ","
_BULLET = r"[-*\u2022\u00b7\u2013\u2014\u25e6\u25aa]"
_NUMBER = r"(?:[(#]?\d{1,3}(?:[.):](?!\d)|\s+[-\u2013\u2014]\s)|#\d{1,3}\b)"
_LABEL = re.compile(rf"^(?:{_BULLET}\s*|{_NUMBER}\s*)+")
_NEXT_NUMBER = re.compile(r"\s(?=\d{1,2}[.)]\s+\S)")
_SEPARATOR = re.compile("[,\t\u060c\u3001\uff0c]")
_HEADINGS = ("name", "names", "player", "players", "entrants", "participants")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))


class AmbiguousListError(TournamentError):
    """The list can be read in two ways. Read it again with `{topic: whether they are two players}`."""

    def __init__(self, topic: str, question: str) -> None:
        super().__init__(question)
        self.topic = topic


def read_names(
    text: str, entered: Sequence[str] = (), are_two: Mapping[str, bool] | None = None
) -> list[str]:
    """The names in `text` that are to join those already `entered`."""
    if len(text) > MOST_CHARACTERS:
        raise TournamentError(f"That list is over {MOST_CHARACTERS:,} characters. Give only the names.")
    answers = are_two or {}
    names, taken = list[str](), {name_key(name) for name in entered}
    for name in map(clean_name, _split(_rows(text), answers)):
        if (key := name_key(name)) in taken:
            if key not in answers:
                raise AmbiguousListError(key, f"{name} is on the list twice. Is that one player, or two?")
            if not answers[key]:
                continue
            numbered = (f"{name[: MAX_NAME_LENGTH - 4].strip()} {number}" for number in count(2))
            name = next(each for each in numbered if name_key(each) not in taken)
        names.append(name)
        taken.add(name_key(name))
        if len(taken) > MOST_PLAYERS:
            raise TournamentError(f"That makes more than {MOST_PLAYERS} players. Leave some out.")
    return names


def _rows(text: str) -> list[list[str]]:
    """Each line's cells, less numbering, bullets, quotes and a heading."""
    lines: list[str] = []
    for line in text.translate(_INVISIBLE).splitlines():
        for part in map(str.strip, re.split("[;\uff1b]", re.sub(r"^\s*\d+;", "", line))):
            lines += _NEXT_NUMBER.split(part) if re.match(_NUMBER, part) else [part]
    rows = [row for line in lines if (row := _cells(line))]
    if len(rows) > 1 and any(cell.casefold().rstrip(":") in _HEADINGS for cell in rows[0]):
        del rows[0]
    # A bare number is numbering only if every line has the next one: 50 Cent keeps his.
    if len(rows) > 1 and all(row[0].startswith(f"{number} ") for number, row in enumerate(rows, 1)):
        rows = [[row[0].split(maxsplit=1)[1], *row[1:]] for row in rows]
    return rows


def _cells(line: str) -> list[str]:
    line = _LABEL.sub("", line)
    quoted = re.fullmatch('["\u201c]([^"\u201d]*)["\u201d],*', line)
    cells = [
        cell.strip().strip('"\u201c\u201d') for cell in ([quoted[1]] if quoted else _SEPARATOR.split(line))
    ]
    cells = [_LABEL.sub("", cell).strip() for cell in cells]
    # A number before a name is its row, and a line of dashes or dots is a rule.
    cells = [cell for cell in cells if any(map(_could_name, cell))]
    return cells[1:] if len(cells) > 1 and cells[0].isdecimal() else cells


def _could_name(sign: str) -> bool:
    return sign.isalnum() or unicodedata.category(sign) == "So"


def _split(rows: list[list[str]], answers: Mapping[str, bool]) -> list[str]:
    """Commas part players, unless each could be the one in "Surname, First name"."""
    if len(rows) > 1 and max(map(len, rows)) == 2:
        if COMMAS not in answers:
            example = ", ".join(next(row for row in rows if len(row) == 2))
            raise AmbiguousListError(COMMAS, f'Is a line such as "{example[:60]}" one player, or two?')
        if not answers[COMMAS]:
            return [", ".join(row) for row in rows]
    return [cell for row in rows for cell in row]
