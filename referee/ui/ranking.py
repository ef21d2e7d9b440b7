"""A board's entries, in order."""

from collections.abc import Callable, Sequence

from referee.language import shown_name, tr_n
from referee.records import export
from referee.records.hall import Board, Entry
from referee.ui import theme
from referee.ui.kit import Child, Column, Grid, Part, Row, Space, Text, Title, Token, aligned

_MEDALS = (theme.GOLD, (205, 212, 228), (226, 152, 98))


def ranking(
    entries: Sequence[Entry],
    count: int,
    marked: int | None = None,
    first: int = 1,
    more: Callable[[Entry], Sequence[Child]] | None = None,
    face: Callable[[Entry], Child] = lambda entry: None,
) -> Part:
    """`count` rows, filled or not. With `more` parts for each entry, its details are in columns."""
    rows = [
        _row(entry, first + index, entry.id == marked, more, face(entry))
        for index, entry in enumerate(entries[:count])
    ]
    vacant = (
        Row(
            Token(first + index, 40, theme.DUSK, theme.RAISED),
            Space(),
            fill=theme.DUSK,
            pad=(12, 0),
            radius=12,
        )
        for index in range(len(rows), count)
    )
    return Grid([*aligned(rows), *vacant], 1, gap=8, grow=1)


def _row(
    entry: Entry, place: int, is_marked: bool, more: Callable[[Entry], Sequence[Child]] | None, face: Child
) -> Row:
    detail, result = export.cells(entry)
    if entry.levels:
        detail = tr_n("{n} level", "{n} levels", entry.levels)
    if entry.board is Board.FURY_WINS:
        result = tr_n("{n} win", "{n} wins", entry.score or 0)
    fill = theme.RAISED if is_marked else theme.DUSK
    name = Row(face, Title(shown_name(entry.public_name), 26, align="left", grow=1), grow=bool(more))
    about = Text(detail, 22 if more else 18, theme.MUTED, "left", lines=1)
    return Row(
        Token(place, 40, _MEDALS[place - 1])
        if place <= len(_MEDALS)
        else Token(place, 40, fill, theme.MUTED),
        *((name, about) if more else (Column(name, detail and about, gap=0, grow=1),)),
        Title(result, 28, theme.GOLD, "right"),
        *(more(entry) if more else ()),
        fill=fill,
        frame=theme.GOLD if is_marked else None,
        pad=(12, 3),
        gap=24 if more else 12,
        radius=12,
    )
