"""Finding the names in a sheet, and saying so where it could be read another way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.language import tr
from referee.name_lists.cells import could_be_a_name
from referee.name_lists.columns import name_columns
from referee.name_lists.headings import holds
from referee.name_lists.reading import Reading
from referee.name_lists.rows import heading_row, players_rows, quoted
from referee.name_lists.sheets import ListError, Row, Sheet

_LONGEST_NAME = 7  # words


def readings_of(sheets: Sequence[Sheet]) -> list[Reading]:
    """One for each sheet that has names, the likeliest first."""
    readings = [reading for sheet in sheets if sheet.rows and (reading := _guess(sheet)).names]
    if not readings:
        raise ListError(tr("That list has no names. Write one to a line."))
    best, *others = sorted(readings, key=lambda reading: not reading.has_headings)
    if others and others[0].has_headings == best.has_headings:
        best = replace(
            best,
            doubt=tr(
                "Which sheet has the players: “{first}” or “{second}”?",
                first=best.sheet.name,
                second=others[0].sheet.name,
            ),
        )
    return [best, *others]


def _guess(sheet: Sheet) -> Reading:
    filled = [row for row in sheet.rows if any(row)]
    if len(filled) == 1:
        return _one_line(sheet, filled[0])
    down = {holds(row[0]) for row in filled} - {None}
    if len(down) > max(1, len(filled) / 2) and len(filled[0]) > len(filled):  # Each player has a column.
        sheet = replace(sheet, rows=tuple(zip(*filled, strict=True)))
    top = heading_row(sheet.rows)
    body, row_doubt = players_rows(sheet.rows, top)
    headings = None if top is None else sheet.rows[top]
    columns, column_doubt = name_columns(headings, [sheet.rows[number] for number in body])
    left_out = frozenset(range(len(sheet.rows))) - set(body)
    reading = Reading(sheet, columns, left_out, top is None and len(columns) > 2, top is not None)
    return replace(reading, doubt=column_doubt or row_doubt or next(_odd_names(reading.names), ""))


def _one_line(sheet: Sheet, row: Row) -> Reading:
    is_headings = 2 * sum(holds(cell) is not None for cell in row) > len(row)
    if len(row) == 1:
        return Reading(
            sheet, (0,), doubt=tr("Is {row} a player, or a heading?", row=quoted(row)) if is_headings else ""
        )
    return Reading(sheet, () if is_headings else tuple(range(len(row))), each_is_a_player=True)


def _odd_names(names: Sequence[str]) -> Iterator[str]:
    figures = [name for name in names if not could_be_a_name(name) and any(map(str.isdecimal, name))]
    for name in names:
        # One short number may be what a player goes by, and a whole list may be of numbers.
        is_stray = name in figures and len(figures) < len(names) and (len(figures) > 1 or len(name) > 3)
        if "\ufffd" in name:
            yield tr("Some letters of {name} could not be read. Is that name right?", name=quoted([name]))
        elif is_stray or len(name.split()) > _LONGEST_NAME:
            yield tr("Is {name} a player?", name=quoted([name]))
