"""Which rows of a sheet are players, and which are titles, headings and remarks."""

from collections.abc import Sequence
from itertools import pairwise

from referee.language import tr
from referee.name_lists.cells import could_be_a_name, is_labelled
from referee.name_lists.headings import Holds, holds, is_a_comment_or_total, may_hold, sounds_like_a_title
from referee.name_lists.sheets import Row

_TITLE_LINES = 3


def quoted(row: Sequence[str]) -> str:
    line = ", ".join(filter(None, row))
    return tr("“{words}”", context="quotation marks", words=line if len(line) <= 50 else line[:49] + "…")


def heading_row(rows: Sequence[Row]) -> int | None:
    """The one with the most known headings. In another language, the one with words above figures."""
    scores = [_known_headings(row) for row in rows]
    if max(scores):
        return scores.index(max(scores))
    wide = [number for number, row in enumerate(rows) if _width(row) > 1]
    for top in wide[:_TITLE_LINES]:
        below = zip(*(rows[number] for number in wide if number > top), strict=True)
        has_figures = (
            sum(map(bool, column)) > 1 and not any(map(could_be_a_name, column)) for column in below
        )
        headed = [bool(cell) for cell, figures in zip(rows[top], has_figures, strict=False) if figures]
        is_words = all(could_be_a_name(cell) or holds(cell) or len(cell) < 2 for cell in rows[top])
        if is_words and any(headed) and not any(cell.isdecimal() for cell in rows[top]):
            return top if sum(map(could_be_a_name, rows[top])) > 1 else None
    return None


def players_rows(rows: Sequence[Row], top: int | None) -> tuple[list[int], str]:
    """Their numbers, and what is unclear about those that are left out, if anything is."""
    filled = [number for number, row in enumerate(rows) if any(row) and not _is_a_remark(row)]
    body = [
        number
        for number in filled
        if top is None or (number > top and not _is_heading(rows[number], rows[top]))
    ]
    doubts = []
    if top is not None and _may_be_players([rows[n] for n in filled if n < top], rows[top], rows[top - 1]):
        doubts.append(tr("Are there players above the heading {row}?", row=quoted(rows[top])))
    for step in (1, -1) if top is None else (-1,):
        sure, unsure = _titles(rows, body[::step], step)
        doubts += [tr("Is {row} a player, or a title?", row=quoted(rows[number])) for number in unsure]
        body = [number for number in body if number not in (*sure, *unsure)]
    return body, next(iter(doubts), "")


def _line(row: Row) -> str:
    return " ".join(filter(None, row))


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _known_headings(row: Row) -> int:
    """A player's row may hold the answer "No", or the class "First", so one word is not always enough."""
    known = [holds(cell) for cell in row if cell]
    if not any(known):
        return 0
    has_figures = any(
        cell and not holds(cell) and not could_be_a_name(cell) and len(cell) > 1 for cell in row
    )
    of_names = sum(each not in (None, Holds.NO_NAME) for each in known)
    others = sum(may_hold(cell) is not None for cell in row) - of_names
    is_enough = (of_names or others > 1) and not any(cell.isdecimal() for cell in row)
    return 2 * of_names + others if is_enough and not (has_figures and of_names + others < 2) else 0


def _is_heading(row: Row, headings: Row) -> bool:
    """As at the top of a second page."""
    return row == headings or all(holds(cell) for cell in row if cell)


def _is_a_remark(row: Row) -> bool:
    first, *others = filter(None, row)
    is_a_section = first.endswith(":") and not any(map(could_be_a_name, others))
    return is_a_section or is_a_comment_or_total(first)


def _may_be_players(above: Sequence[Row], headings: Row, just_above: Row) -> bool:
    """Sorting a sheet can carry its headings into the middle, and a sheet may hold two lists."""
    plain = [row for row in above if not sounds_like_a_title(_line(row))]
    alike = sum(_width(row) == _width(headings) for row in plain)
    runs_into_them = any(just_above) and alike == len(above) and alike >= (1 if _width(headings) > 1 else 2)
    return runs_into_them or alike >= _TITLE_LINES or len(plain) >= 2 * _TITLE_LINES


def _titles(rows: Sequence[Row], inward: Sequence[int], step: int) -> tuple[list[int], list[int]]:
    """At the top (`step` 1) or the foot (-1): the rows that are surely titles, and those that may be."""
    between = (rows[outer:inner:step] for outer, inner in pairwise(inward))
    gap = next((count for count, some in enumerate(between, 1) if not all(map(any, some))), len(inward))
    is_apart, is_top = gap <= _TITLE_LINES and gap < len(inward) - gap, step > 0
    sure, unsure = list[int](), list[int]()
    for count, number in enumerate(inward[: gap if is_apart else _TITLE_LINES], 1):
        line, rest = _line(rows[number]), [rows[each] for each in inward[gap if is_apart else count :]]
        if len(rest) < 2 or is_labelled(line) or (_width(rows[number]) > 1 and not (is_top and is_apart)):
            break
        lines = [*map(_line, rest)]
        is_narrower = all(_width(each) > _width(rows[number]) for each in rest)
        is_wordier = len(line.split()) > max(2, *(len(each.split()) for each in lines))
        is_unlike = all(map(is_labelled, lines)) or (is_narrower and is_top)
        is_worded = sounds_like_a_title(line) and not all(map(sounds_like_a_title, lines))
        if is_worded and (is_apart or (is_unlike and is_top)):
            sure.append(number)
        elif is_worded or is_unlike or (is_apart and (is_narrower or is_wordier)):
            unsure.append(number)
        elif not is_apart:
            break
    return sure, unsure
