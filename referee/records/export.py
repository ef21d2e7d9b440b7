"""The boards as text: the cells that people read, a table, JSON and CSV."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from referee import language
from referee.cards.names import card_title
from referee.language import ENGLISH, date_text, number, speaking, tr
from referee.records.hall import Board, Entry

VERSION = 1
Boards = Mapping[Board, Sequence[Entry]]

_RUN = ("levels", "score")
_CARD = ("card_id", "card_name", "seconds", "side", "hinted", "splits")
_COLUMNS = ("board", "rank", "id", "name", "played_at", *_RUN, "wins", *_CARD, "aided", "daily", "claim")
_FORMULA_SIGNS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def duration(seconds: float) -> str:
    """In whole tenths, as the clocks on screen show it."""
    whole = int(seconds * 10 + 1e-6) / 10
    return language.clock(whole, 1) if whole >= 60 else language.seconds(whole, 1)


@speaking(ENGLISH)
def terminal_duration(seconds: float) -> str:
    return duration(seconds).replace("\u00a0", " ")


def day_of(entry: Entry) -> str:
    return date_text(datetime.fromtimestamp(entry.played_at), "yMMMd")


def headings(board: Board) -> tuple[str, str]:
    if board is Board.FURY_WINS:
        return "", tr("Wins")
    return (tr("Levels"), tr("Score")) if board.is_of_runs else (tr("Card"), tr("Time"))


def cells(entry: Entry) -> tuple[str, str]:
    if entry.seconds is None:
        return str(entry.levels or ""), number(entry.score or 0)
    card = card_title(entry.card_id, entry.card_name or "")
    if entry.hinted:
        card = tr("{card} (hinted)", card=card)
    elif entry.side == "fan":
        card = tr("{card} (Fan)", card=card)
    return card, duration(entry.seconds)


@speaking(ENGLISH)
def as_table(board: Board, entries: Sequence[Entry]) -> str:
    """Padded here, since a library's table takes minutes over a café's years of scores."""
    from rich.cells import cell_len

    more = ("Code",) if board is Board.CAFE else ("Ticks",) if board.has_ticks else ()
    rows = [("Rank", "Name", *headings(board), *more, "Date", "Id")]
    for rank, entry in enumerate(entries, 1):
        extra = {"Code": entry.claim or "", "Ticks": "on" if entry.aided else "off"}
        shown = (*cells(entry), *(extra[heading] for heading in more))
        rows.append(
            (
                str(rank),
                entry.name,
                *shown,
                f"{datetime.fromtimestamp(entry.played_at):%Y-%m-%d}",
                str(entry.id),
            )
        )
    columns = []
    for column in zip(*rows, strict=True):
        widths = [len(cell) if cell.isascii() else cell_len(cell) for cell in column]
        widest, is_left = max(widths), column[0] in ("Name", "Card")
        gaps = (" " * (widest - width) for width in widths)
        columns.append(
            [cell + gap if is_left else gap + cell for cell, gap in zip(column, gaps, strict=True)]
        )
    return "".join(f"  {'   '.join(row)}\n" for row in zip(*columns, strict=True)).replace("\u00a0", " ")


def as_json(boards: Boards) -> str:
    listed = {board: _records(entries) for board, entries in boards.items()}
    return json.dumps({"version": VERSION, "boards": listed}, indent=2) + "\n"


def as_csv(boards: Boards) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for board, entries in boards.items():
        for record in _records(entries):
            writer.writerow({"board": board, **{column: csv_cell(value) for column, value in record.items()}})
    return text.getvalue()


def _records(entries: Sequence[Entry]) -> list[dict[str, object]]:
    return [{"rank": rank, **_record(entry)} for rank, entry in enumerate(entries, 1)]


def _record(entry: Entry) -> dict[str, object]:
    played_at = datetime.fromtimestamp(entry.played_at, UTC).isoformat(timespec="seconds")
    common = {"id": entry.id, "name": entry.name, "played_at": played_at}
    if entry.board is Board.FURY_WINS:
        return {**common, "wins": entry.score}
    names = (*_RUN, "aided") if entry.board.is_of_runs else (*_CARD, "aided", "daily", "claim")
    return {**common, **{name: getattr(entry, name) for name in names}}


def csv_cell(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    match value:
        case bool():
            return "yes" if value else "no"
        case tuple():
            return " ".join(map(str, value))
        case str() if value.startswith(_FORMULA_SIGNS):
            return f"'{value}"
    return value
