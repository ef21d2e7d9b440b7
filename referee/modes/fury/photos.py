"""The pictures that settle an argument: the winner's build, each close rival's, and a wrong call's."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from referee.arrays import Image
from referee.judging.verdict import Reason, Verdict
from referee.modes.fury.seats import finishes_by_player, seats_by_player
from referee.sources.film import Film, FilmFrame
from referee.table.reports import SeatReport, TableReport

REPLAY_SECONDS = 2.0
_CLOSE = 0.75  # of the silhouette covered
_FILM_STEP = 0.099


@dataclass(frozen=True)
class Shot:
    image: Image
    verdict: Verdict

    @property
    def is_faulty(self) -> bool:
        """A hand on an unfinished figure is only someone building."""
        return self.verdict.reason not in (Reason.CORRECT, Reason.HIDDEN)

    @property
    def fault_at(self) -> tuple[float, float] | None:
        """A mirror image is wrong as a whole, and at no one spot."""
        return self.verdict.where if self.is_faulty and self.verdict.reason is not Reason.MIRRORED else None


def _was_close(seat: SeatReport, since: float) -> bool:
    """What is left from the last card may cover much of this one, and means nothing."""
    verdict = seat.verdict
    if verdict is None or not verdict.outline or seat.moved_at <= since:
        return False
    return verdict.reason is Reason.MIRRORED or verdict.closeness > _CLOSE


@dataclass(frozen=True)
class FinishPhotos:
    """`shots` holds the builds of the winner and of each close rival, by player, as the call found them.

    `film` leads up to the finish at `won_at`, and `behind` has the seconds from it to each finish.
    """

    shots: Mapping[int, Shot] = field(default_factory=dict)
    won_at: float | None = None
    film: tuple[FilmFrame, ...] = ()
    behind: Mapping[int, float] = field(default_factory=dict)

    @classmethod
    def at_finish(cls, player: int, report: TableReport, image: Image, film: Film, since: float) -> Self:
        """`image` is the frame of the report, and `since` the start of the race."""
        won_at = finishes_by_player(report)[player].frame.time
        lead_up = film.between(won_at - REPLAY_SECONDS, won_at - _FILM_STEP / 2, _FILM_STEP)
        return cls({}, won_at, lead_up).with_rivals(report, image, since)

    def with_rivals(self, report: TableReport, image: Image, since: float) -> Self:
        """As they stand at a call. After extra seconds, that is well after the winner's finish."""
        rivals = {
            player: Shot(image, seat.verdict)
            for player, seat in seats_by_player(report).items()
            if seat.verdict and player not in self.behind and _was_close(seat, since)
        }
        return replace(self, shots={**self.shots, **rivals}).afterwards(report)

    def with_finishes(self, report: TableReport) -> Self:
        """For a table at which nobody is ahead of anyone."""
        done = {p: Shot(each.frame.image, each.verdict) for p, each in finishes_by_player(report).items()}
        return replace(self, shots={**self.shots, **done})

    def afterwards(self, report: TableReport) -> Self:
        """Those who finish later get their margins. A fault that lost the race stays on show."""
        if self.won_at is None:
            return self
        finishes = finishes_by_player(report)
        faults = {player: shot for player, shot in self.shots.items() if shot.is_faulty}
        behind = {player: each.frame.time - self.won_at for player, each in finishes.items()}
        return replace(
            self, shots={**self.with_finishes(report).shots, **faults}, behind={**self.behind, **behind}
        )
