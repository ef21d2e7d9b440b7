"""How close each player came, for the photo finish."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from referee.modes.fury.umpire import finishes_by_player
from referee.table.reports import Finish, TableReport


@dataclass(frozen=True)
class Standings:
    """`closeness` is the share of the card that each player had covered when the race ended.

    `photo` is the finish that the camera called, and `behind` the seconds from it to each other finish.
    """

    closeness: Mapping[int, float] = field(default_factory=dict)
    photo: Finish | None = None
    behind: Mapping[int, float] = field(default_factory=dict)

    def racing(self, report: TableReport) -> Self:
        verdicts = enumerate(seat.verdict for seat in report.seats)
        seen = {player: verdict.closeness for player, verdict in verdicts if verdict and verdict.closeness}
        return replace(self, closeness={**self.closeness, **seen})

    def won_by(self, player: int, report: TableReport) -> Self:
        return replace(self, photo=finishes_by_player(report)[player]).afterwards(report)

    def afterwards(self, report: TableReport) -> Self:
        """Those who finish while the result is on show get their margins."""
        if self.photo is None:
            return self
        won_at, finishes = self.photo.frame.time, finishes_by_player(report)
        return replace(self, behind={player: each.frame.time - won_at for player, each in finishes.items()})
