"""A build that one more move could finish, and what each frame hints about that move, short of a look."""

import math

import shapely

from referee.arrays import Region
from referee.judging.verdict import Fault
from referee.table.finding import Finding
from referee.table.looks import PAUSE
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.patch import Patch
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import PieceState, PieceTrack

_APART = 0.3  # units from the figure
_FETCHING = 0.35  # seconds in which a loose piece cannot be home


class NearBuild:
    """`region` is where it lies, if the seat has one, and `figure` the card's silhouette on it.

    At `worked_at` it was last plainly not worth a look.
    Two looks since `earlier_gap_at` have seen a gap in it. `last_gap` is the latest whose place is sure.
    """

    def __init__(self, model: SeatModel, memory: TableMemory) -> None:
        self._model, self._memory = model, memory
        self.region: Region | None = None
        self.worked_at = self.earlier_gap_at = self._gap_at = -math.inf
        self.last_gap: Patch | None = None
        self._hole: Patch | None = None
        self._loose: list[PieceTrack] = []
        self.figure: shapely.Geometry = shapely.Polygon()

    def take(self, found: Finding, is_refused: bool) -> None:
        """A look that is neither near nor a sure refusal changes little, since a hand may have spoiled it."""
        verdict, self._hole, self._loose = found.verdict, found.hole, []
        if (found.may_be_near if self.region else found.is_near) and found.misfits < 2:
            if found.has_gap_in_view:
                self.earlier_gap_at, self._gap_at = self._gap_at, found.frame.time
                self.last_gap = found.hole or self.last_gap
            self.region, self.figure = verdict.bounds, verdict.silhouette
            if found.misfits and Fault.GAP in verdict.faults:
                reach = _APART * verdict.unit
                self._loose = [
                    each.track
                    for each in self._model.own_pieces
                    if not self.figure.dwithin(each.place_in(found.frame), reach)
                ]
        elif is_refused:
            self.region, self.figure = None, shapely.Polygon()
        self.follow(self._memory.latest)

    def follow(self, frame: SteadyFrame) -> None:
        states = [piece.track.state for piece in self._model.own_pieces]
        if states and PieceState.VISIBLE not in states:  # The build that had the gap has gone.
            self._hole = None
        if self.region and (self._is_plainly_unfinished(frame) or self._is_being_built(frame, self.region)):
            self.worked_at = frame.time

    def _is_plainly_unfinished(self, frame: SteadyFrame) -> bool:
        untouched = [each.seen_at for each in self._loose if not each.departure]
        is_open = bool(self._hole and self._memory.bare.shows_in(frame, self._hole.disc))
        return is_open or frame.time < max(untouched, default=-math.inf) + _FETCHING or self._model.is_moving

    def _is_being_built(self, frame: SteadyFrame, region: Region) -> bool:
        """A track may have lost its piece, and a look overlooked one, so neither counts once hands stop."""
        if frame.moved_at(region) < frame.time - PAUSE:
            return False
        return self._model.hides_a_piece_in(region) or bool(
            self.last_gap and not self.last_gap.has_changed_in(frame)
        )
