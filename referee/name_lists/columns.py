"""Which columns of a sheet make a player's name."""

from collections.abc import Sequence

from referee.language import tr
from referee.name_lists.cells import could_be_a_name
from referee.name_lists.headings import Holds, may_hold
from referee.name_lists.rows import quoted
from referee.name_lists.sheets import Row

Choice = tuple[tuple[int, ...], str]  # The columns in their order, and what is unclear, if anything is.


def name_columns(headings: Row | None, body: Sequence[Row]) -> Choice:
    cells = [[cell for cell in column if cell] for column in zip(*body, strict=True)]
    worded = tuple(
        n for n, column in enumerate(cells) if 2 * sum(map(could_be_a_name, column)) >= len(column) > 0
    )
    if not worded:
        return ((0,) if len(cells) == 1 else ()), ""
    columns, doubt = _by_headings(headings, worded, body) if headings else (worded, "")
    if headings is None:
        unclear = [row for row in body if sum(bool(row[column]) for column in worded) > 1] or body
        unclear = unclear if len(worded) > 1 else []
    else:  # A comma in a name pushes the rest of its row past the last heading.
        end = max(number for number, cell in enumerate(headings) if cell) + 1
        unclear = [
            row
            for row in body
            if columns and any(row[end:]) and could_be_a_name(row[min(max(columns), end - 1) + 1])
        ]
    if unclear:
        doubt = tr("Is {cell} one player or several, and which part is the name?", cell=quoted(unclear[0]))
    return columns, doubt


def _by_headings(headings: Row, worded: Sequence[int], body: Sequence[Row]) -> Choice:
    def under(holds: Holds | None) -> tuple[int, ...]:
        return tuple(column for column in worded if may_hold(headings[column]) is holds)

    def one_of(columns: Sequence[int], chosen: tuple[int, ...] = ()) -> Choice:
        names = quoted([headings[column] or body[0][column] for column in columns])
        doubt = (
            tr("Which of these columns have the players' names: {names}?", names=names)
            if len(columns) > 1
            else ""
        )
        return chosen or tuple(columns[:1]), doubt

    first, last, name = under(Holds.FIRST_NAME), under(Holds.LAST_NAME), under(Holds.NAME)
    whole, another = under(Holds.WHOLE_NAME), under(Holds.ANOTHER_NAME)
    if first and last:
        return ((*first, *last), "") if len(first) == 1 else one_of((*first, *last), (first[0], last[0]))
    if len(name) == 1 and (part := first or last) and not whole:
        is_whole = all(row[part[0]].casefold() in row[name[0]].casefold() for row in body)
        return name if is_whole else (*first, *name, *last), ""
    if whole or name:
        return one_of((*whole, *name))
    if first:
        return one_of((*first, *another))
    return one_of((*last, *another, *under(None)))
