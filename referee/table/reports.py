"""What a watched table reports after each frame."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from referee.arrays import Array, Colour, Points, Region
from referee.geometry.pieces import Kind
from referee.geometry.plane import project
from referee.judging.verdict import Tolerance, Verdict
from referee.sources.frame import Frame
from referee.table.clock import RaceClock
from referee.table.outcome import Outcome, outcome_of
from referee.table.tracking.track import PieceState, Span
from referee.vision.scene import Scene, SetProfile

if TYPE_CHECKING:
    from referee.table.setup.session import SetupReport

MAX_SEATS = 4
LONGEST_CHECK = 4.0  # seconds from a finish to its call, if that waits for a hand or for a rival
WHOLE_PICTURE = Region(0, 0, 0, 0)  # for a seat that is made before the picture's size is known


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
        return replace(self, region=region, known=self._known_after(np.diag([across, down, 1])))

    def moved(self, move: Array, size: tuple[int, int]) -> "Seat":
        """After the camera has moved. A side that lay along the edge of the picture stays there."""
        corners, centre = np.reshape(self.region.bounds, (2, 2)), np.array(self.region.centre)
        shift = (project(move, centre) - centre).round() * (corners > 0) * (corners < size)
        region = Region.around((corners + shift).clip(0, np.subtract(size, [[1], [0]])))
        return replace(self, region=region, known=self._known_after(move))

    def _known_after(self, move: Array) -> SetProfile | None:
        return self.known and replace(self.known, to_image=move @ self.known.to_image)


class SeatState(StrEnum):
    EMPTY = "empty"
    BUILDING = "building"
    HAND = "hand in the way"
    CHECKING = "checking"
    DONE = "done"


@dataclass(frozen=True)
class PieceReport:
    """Where a piece is, or was last seen, in the report's frame, and when it came to rest there."""

    kind: Kind
    corners: Points
    colour: Colour
    state: PieceState
    arrival: Span


@dataclass(frozen=True)
class SeatReport:
    """`scene` and `verdict` are from the latest look, at `seen_at`; `verdict` is None between races.

    `pieces` are the tracks of the set that is being worked on. The seat was last seen not to have finished at
    `unfinished_at`. With `must_rebuild`, its figure has yet to be seen taken apart.
    """

    seat: Seat
    state: SeatState
    scene: Scene
    verdict: Verdict | None
    seen_at: float
    moved_at: float
    pieces: tuple[PieceReport, ...] = ()
    unfinished_at: float = -math.inf
    must_rebuild: bool = False

    @property
    def worked_at(self) -> float:
        """When a piece last came to rest, or into view."""
        return max((piece.arrival.by for piece in self.pieces), default=-math.inf)


@dataclass(frozen=True)
class Finish:
    """A right build that held steady. `frame` shows it, and `frame.time` is the time of the finish.

    Its last piece came to rest within `span`, and `called` is the time of the call. Those of a dead heat
    share the earliest time.
    """

    seat: str
    frame: Frame
    verdict: Verdict
    span: Span
    called: float


@dataclass(frozen=True)
class TableReport:
    """`finishes` is this race's, earliest first. One is listed once no other seat can come before it."""

    time: float
    seats: tuple[SeatReport, ...] = ()
    finishes: tuple[Finish, ...] = ()
    moved_at: float = -math.inf
    clock: RaceClock | None = None
    setup: "SetupReport | None" = None

    def seconds(self, at: float) -> float:
        """What the race's clock read at that moment."""
        return self.clock.reading(at) if self.clock else 0.0

    @property
    def is_checking(self) -> bool:
        return any(seat.state is SeatState.CHECKING for seat in self.seats)

    @property
    def outcome(self) -> Outcome[str] | None:
        """The winners are seats' names, the neatest build first."""
        return outcome_of({finish.seat: finish.frame.time for finish in self.finishes})
