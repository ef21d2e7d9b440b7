"""What a watched table reports after each frame."""

from dataclasses import dataclass
from enum import StrEnum

from referee.arrays import Region
from referee.judging.verdict import Verdict
from referee.sources.frame import Frame
from referee.vision.scene import Scene, SetProfile

MAX_SEATS = 4


@dataclass(frozen=True)
class Seat:
    """One player's part of the picture and, once learned, how their set looks there."""

    name: str
    region: Region
    known: SetProfile | None = None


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
