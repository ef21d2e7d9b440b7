"""How many cards a café's visitors started and finished, day by day."""

from dataclasses import dataclass
from datetime import date, timedelta

from referee.records.database import Database


@dataclass(frozen=True)
class DayOfVisits:
    day: date
    started: int = 0
    finished: int = 0


def count_visit(database: Database, day: date, started: int = 0, finished: int = 0) -> None:
    with database.transaction() as change:
        change.execute(
            """INSERT INTO visits VALUES (?, ?, ?) ON CONFLICT (day)
            DO UPDATE SET started = started + excluded.started, finished = finished + excluded.finished""",
            (str(day), started, finished),
        )


def visits_up_to(database: Database, last: date, days: int) -> list[DayOfVisits]:
    """Oldest first, with the days on which nobody came."""
    wanted = [last - timedelta(ago) for ago in reversed(range(days))]
    rows = database.rows("SELECT day, started, finished FROM visits WHERE day >= ?", (str(wanted[0]),))
    counts = {day: rest for day, *rest in rows}
    return [DayOfVisits(day, *counts.get(str(day), ())) for day in wanted]
