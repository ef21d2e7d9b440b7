"""When a seat was last shown to be unfinished, by its looks and by its tracks."""

import math

from referee.judging.verdict import Fault, Tolerance, Verdict
from referee.table.moves import Moves
from referee.table.near_build import NearBuild
from referee.table.refusals import (
    could_be_right,
    has_gap_in_view,
    is_covered,
    is_mostly_unseen,
    is_near,
    is_plain,
    is_settled,
)
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SteadyFrame


class Unfinished:
    """A look last proved it at `refused_at`.

    At `apart_at` the figure was seen in pieces, and at `loose_at` too far apart to be finished soon.
    At `covered_at` a hand hid too much of it to tell.
    """

    def __init__(self, model: SeatModel, memory: TableMemory, near: NearBuild, tolerance: Tolerance) -> None:
        self._model, self._memory, self._near, self._tolerance = model, memory, near, tolerance
        self.refused_at = self.apart_at = self.loose_at = self.covered_at = self._accepted_at = -math.inf
        self.moves = Moves(model, near)

    @property
    def last_at(self) -> float:
        """A refusal stands for as long as nothing moves."""
        if self.refused_at >= self._model.moved_at:
            return self._memory.latest.time
        return max(self.refused_at, self.moves.last_at)

    def take(self, verdict: Verdict, frame: SteadyFrame, is_close: bool, misfits: int) -> bool:
        """Whether that look is a proof."""
        # A hand that an earlier look saw is still there if nothing has moved, even if this one missed it.
        counts = not verdict.accepted and self.covered_at < frame.moved_at(self._model.seat.region)
        if is_proof := counts and (misfits > 1 or self._is_proof(verdict, frame, is_close)):
            self.refused_at = self.apart_at = self.loose_at = frame.time
        elif counts and (misfits or Fault.SPILL in verdict.faults) and has_gap_in_view(verdict):
            self.apart_at = frame.time
            # Or else a stray may have drawn the card away from the build, or noise spoiled this look.
            if misfits and is_close and is_near(verdict) and self._accepted_at <= self.refused_at:
                self.loose_at = frame.time
        if verdict.accepted:
            self._accepted_at = frame.time
        scene = self._model.scene
        if is_covered(verdict) or (verdict.hidden and (could_be_right(verdict) or is_mostly_unseen(scene))):
            self.covered_at = frame.time
        return is_proof

    def _is_proof(self, verdict: Verdict, frame: SteadyFrame, is_close: bool) -> bool:
        model, was_near = self._model, bool(self._near.region)
        return (
            is_plain(verdict, model, self._tolerance, frame, is_close)
            or not (model.scene.blobs or model.scene.hands or model.pieces or was_near)
            or (is_close and is_settled(verdict, model, frame, was_near))
        )
