"""Set-up, frame by frame: wait for the light, find the squares, tick each seat, and advise."""

import math
from dataclasses import dataclass, replace

import shapely

from referee.judging.verdict import Verdict
from referee.sources.frame import Frame
from referee.sources.settling import Settling
from referee.table.reports import MAX_SEATS, Seat
from referee.table.seating import clockwise, match_places, seats_around
from referee.table.setup.advice import Advice, advise
from referee.table.setup.mat import MarkerMat
from referee.table.setup.profile import TableProfile
from referee.table.setup.recovery import carry_over
from referee.table.setup.squares import SAME_SEAT, Findings, Square, finding_squares
from referee.vision.steps import Steps

_LOOK_EVERY = 0.4
_BUSY_LOOK_EVERY = 1.2  # A look takes long enough to make the preview stutter, so wait for hands to go.
_FORGET_AFTER = 2.5
_OVERDUE_AFTER = 4.0
_STEADY = 0.2  # units
_DOUBT_EVERY = 8  # looks


@dataclass(frozen=True)
class SetupReport:
    """`seats` are those whose square has held steady, and `verdicts` are on every build in the latest look.

    `mirrored` is None unless the mat has told. `saved_fits` is None until there is a seat to compare.
    """

    settled: bool = False
    seats: tuple[Seat, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    advice: tuple[Advice, ...] = ()
    mirrored: bool | None = None
    saved_fits: bool | None = None


@dataclass(frozen=True)
class _SeenSquare:
    square: Square
    seen_at: float
    is_steady: bool


class TableSetup:
    """Make a new one when the camera or its flip changes. A `Table` drives it."""

    def __init__(self, saved: TableProfile | None = None) -> None:
        self.report = SetupReport()
        self._saved = saved
        self._settling = Settling()
        self._squares: list[_SeenSquare] = []
        self._mat: MarkerMat | None = None
        self._found: Findings | None = None
        self._found_at = self._looked_at = -math.inf
        self._looks = 0
        self._began_at: float | None = None

    def follow(self, frame: Frame, moved_at: float) -> Steps[None]:
        """`moved_at` is when the picture last changed."""
        if not self._settling.is_settled(frame):
            self.report = replace(self.report, settled=False)
            return
        self.report = replace(self.report, settled=True)
        if frame.time - self._looked_at < (_BUSY_LOOK_EVERY if moved_at == frame.time else _LOOK_EVERY):
            return
        self._looked_at, self._looks = frame.time, 1 if moved_at > self._found_at else self._looks + 1
        if self._found is None or self._looks == 1 or self._is_in_doubt():
            self._found, self._found_at = (yield from finding_squares(frame.image)), frame.time
        self._mat = self._found.mat or self._mat
        self._follow(self._found, frame.time)
        self.report = self._reported(self._found, frame)

    def _is_in_doubt(self) -> bool:
        """A refused build gets another look now and then, since other noise may settle it."""
        is_refused = self._found is not None and len(self._found.verdicts) > len(self._found.squares)
        return is_refused and self._looks % _DOUBT_EVERY == 2

    def _follow(self, found: Findings, time: float) -> None:
        places = [each.square.centre for each in self._squares]
        squares = sorted(found.squares, key=lambda square: -square.unit)[: MAX_SEATS + 1]
        within = SAME_SEAT * max((square.unit for square in squares), default=0.0)
        matches = match_places(places, [square.centre for square in squares], within)
        followed = []
        for index, square in enumerate(squares):
            old = self._squares[matches[index]] if index in matches else None
            is_steady = old is not None and (old.is_steady or old.square.units_from(square) < _STEADY)
            followed.append(_SeenSquare(square, time, is_steady))
        for index, old in enumerate(self._squares):
            if old.is_steady and index not in matches.values():
                if shapely.intersects(shapely.Polygon(old.square.corners), found.scene.hands).any():
                    followed.append(replace(old, seen_at=time))
                elif time - old.seen_at < _FORGET_AFTER:
                    followed.append(old)
        self._squares = followed[: MAX_SEATS + 1]

    def _reported(self, found: Findings, frame: Frame) -> SetupReport:
        height, width = frame.image.shape[:2]
        self._began_at = frame.time if self._began_at is None else self._began_at
        steady = [each.square for each in self._squares if each.is_steady]
        largest = sorted(steady, key=lambda square: -square.unit)[:MAX_SEATS]
        squares = clockwise(largest, lambda square: square.centre)
        seats, fits = seats_around([square.verdict for square in squares], width, height), None
        if self._saved and seats:
            seats, fits = carry_over(self._saved.resized(width, height).seats, seats, squares)
        is_overdue = not self._squares and frame.time - self._began_at >= _OVERDUE_AFTER
        advice = advise(frame.image, found, steady, seats, self._mat is not None, is_overdue)
        mirrored = self._mat.mirrored if self._mat else None
        return SetupReport(True, tuple(seats), found.verdicts, advice, mirrored, fits)
