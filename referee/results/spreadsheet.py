"""A tournament's results as a CSV file."""

import csv
import io
from collections.abc import Iterator
from contextlib import nullcontext

from referee.language import ENGLISH, csv_marks, later, shown_name, speaking
from referee.records.export import csv_cell
from referee.results.wording import card_words, outcome_words
from referee.rules.tournament.standings import points_for, standings
from referee.rules.tournament.state import Format, HeatView, Tournament

VERSION = 1
_COLUMNS = later(
    "rank,name,total_points,heats_won,reached,round,heat,card,outcome,place,seconds,points,version",
    context="a spreadsheet's 13 headings",
)


def as_csv(tournament: Tournament, for_excel: bool = False) -> bytes:
    """A row for each player in each heat, in the order of the standings.

    It is the same everywhere, unless it is `for_excel` on this computer, and in the user's language.
    """
    with nullcontext() if for_excel else speaking(ENGLISH):
        text, marks = io.StringIO(), csv_marks()
        writer = csv.writer(text, delimiter=marks.separator)
        writer.writerow(_COLUMNS().split(","))
        for row in _rows(tournament):
            writer.writerow(
                str(cell).replace(".", marks.decimal) if isinstance(cell, float) else csv_cell(cell)
                for cell in row
            )
    return text.getvalue().encode("utf-8-sig")  # Excel takes it for UTF-8 only with the byte-order mark.


def _rows(tournament: Tournament) -> Iterator[tuple[object, ...]]:
    for line in standings(tournament):
        points = line.points if tournament.plan.format is Format.POINTS else None
        overall = (line.rank, shown_name(tournament.names[line.player]), points, line.wins, line.note)
        heats = [_heat_cells(tournament, h, line.player) for h in tournament.heats if line.player in h.field]
        yield from ((*overall, *cells, VERSION) for cells in heats or [(None,) * 7])


def _heat_cells(tournament: Tournament, heat: HeatView, player: int) -> tuple[object, ...]:
    mark = heat.mark_of(player)
    points = points_for(mark) if mark and not heat.is_knockout and player != heat.stand_in else None
    return (
        *(heat.spot[0] + 1, heat.spot[1] + 1, card_words(heat)),
        *(outcome_words(tournament, heat, player), mark and mark.place, mark and mark.seconds, points),
    )
