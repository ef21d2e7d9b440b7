"""A tournament's results as a CSV file."""

import csv
import io

from referee.records.export import csv_cell
from referee.results.wording import outcome_words
from referee.rules.tournament.standings import points_for, standings
from referee.rules.tournament.state import Format, HeatView, Tournament

VERSION = 1
_COLUMNS = (
    *("rank", "name", "total_points", "heats_won", "reached"),
    *("round", "heat", "card", "outcome", "place", "seconds", "points", "version"),
)


def as_csv(tournament: Tournament) -> bytes:
    """A row for each player in each heat, in the order of the standings."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for line in standings(tournament):
        points = line.points if tournament.plan.format is Format.POINTS else None
        overall = (line.rank, tournament.names[line.player], points, line.wins, line.note)
        heats = [_heat_cells(tournament, h, line.player) for h in tournament.heats if line.player in h.field]
        writer.writerows(map(csv_cell, (*overall, *cells, VERSION)) for cells in heats or [(None,) * 7])
    return text.getvalue().encode("utf-8-sig")  # Excel takes it for UTF-8 only with the byte-order mark.


def _heat_cells(tournament: Tournament, heat: HeatView, player: int) -> tuple[object, ...]:
    mark = heat.mark_of(player)
    points = points_for(mark) if mark and not heat.is_knockout and player != heat.stand_in else None
    return (
        *(heat.spot[0] + 1, heat.spot[1] + 1, heat.result and heat.result.card_name),
        *(outcome_words(tournament, heat, player), mark and mark.place, mark and mark.seconds, points),
    )
