"""What a watched table reports after each frame."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from referee.arrays import Region
from referee.judging.verdict import Tolerance, Verdict
from referee.sources.frame import Frame
from referee.table.outcome import Outcome, outcome_of
from referee.vision.scene import Scene, SetProfile

MAX_SEATS = 4


@dataclass(frozen=True)
class Seat:
    """One player's part of the picture and, once learned, how their set looks there.

    A `tolerance` of its own replaces the table's.
    """

    name: str
    region: Region
    known: SetProfile | None = None
    tolerance: Tolerance | None = None

    def scaled(self, across: float, down: float) -> "Seat":
        """For the same view at another resolution."""
        region = Region.around(np.multiply(self.region.bounds, (across, down) * 2))
        known = self.known and replace(self.known, to_image=np.diag([across, down, 1]) @ self.known.to_image)
        return replace(self, region=region, known=known)


class SeatState(StrEnum):
    EMPTY = "empty"
    BUILDING = "building"
    HAND = "hand in the way"
    CHECKING = "checking"
    DONE = "done"


@dataclass(frozen=True)
class SeatReport:
    """`scene` and `verdict` are from the latest look, at `seen_at`; `verdict` is None between rounds."""

    seat: Seat
    state: SeatState
    scene: Scene
    verdict: Verdict | None
    seen_at: float
    moved_at: float


@dataclass(frozen=True)
class Finish:
    """A right build that held steady. `frame` shows it, and `frame.time` is when it first stood."""

    seat: str
    frame: Frame
    verdict: Verdict


@dataclass(frozen=True)
class TableReport:
    """`finishes` is this round's, earliest first. One is listed once no other seat can come before it."""

    time: float
    seats: tuple[SeatReport, ...] = ()
    finishes: tuple[Finish, ...] = ()

    @property
    def outcome(self) -> Outcome[str] | None:
        """The winners are seats' names, the neatest build first."""
        return outcome_of({finish.seat: finish.frame.time for finish in self.finishes})
