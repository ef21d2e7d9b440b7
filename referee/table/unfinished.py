"""When a seat was last shown to be unfinished, by its looks and by its tracks."""

import math

from referee.geometry.pieces import FULL_SET
from referee.judging.verdict import Fault, Reason
from referee.table.finding import Finding, patch_at
from referee.table.moves import Moves
from referee.table.near_build import NearBuild
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import LONGEST_REST, SETTLED
from referee.vision.limits import limits
from referee.vision.scene import Scene
from referee.vision.segmentation import TOP, UNLIKE_TABLE

# Faults that the network's maps alone speak for, so that noise or a peg can make them.
_UNSURE = {Fault.EDGE_UNSEEN, Fault.DOUBT, Fault.NO_ROOM, Fault.WALL}
_HAND = 2.0  # units across


class Unfinished:
    """A look last proved it at `refused_at`.

    At `apart_at` the figure was seen in pieces, and at `loose_at` too far apart to be finished soon.
    At `covered_at` a hand hid too much of it to tell.
    """

    def __init__(self, model: SeatModel, memory: TableMemory, near: NearBuild) -> None:
        self._model, self._memory, self._near = model, memory, near
        self.refused_at = self.apart_at = self.loose_at = self.covered_at = -math.inf
        self._accepted_at = self._narrow_at = -math.inf
        self.moves = Moves(model, near)

    @property
    def last_at(self) -> float:
        """A refusal stands for as long as nothing moves."""
        if self.refused_at >= self._model.moved_at:
            return self._memory.latest.time
        return max(self.refused_at, self.moves.last_at)

    def take(self, found: Finding) -> bool:
        """Whether that look is a proof."""
        verdict, time, scene = found.verdict, found.frame.time, self._model.scene
        # If nothing has moved, a hand that an earlier look saw is still there, and a narrow fault no wider.
        doubted_at = self.covered_at if found.is_exact else max(self.covered_at, self._narrow_at)
        counts = not verdict.accepted and doubted_at < found.frame.moved_at(self._model.seat.region)
        if is_proof := counts and self._is_proof(found):
            self.refused_at = self.apart_at = self.loose_at = time
        elif counts and (found.misfits or Fault.SPILL in verdict.faults) and found.has_gap_in_view:
            self.apart_at = time
            # Or else a stray may have drawn the card away from the build, or noise spoiled this look.
            is_loose = (
                found.misfits and found.is_close and found.may_be_near and not _may_be_filled(found, scene)
            )
            if is_loose and self._accepted_at <= self.refused_at:
                self.loose_at = time
        if verdict.accepted:
            self._accepted_at = time
        elif found.is_close and found.is_marginal:
            self._narrow_at = time
        if found.is_covered or (
            verdict.hidden and (found.could_be_right or scene.shows_little_of(scene.known))
        ):
            self.covered_at = time
        return is_proof

    def _is_proof(self, found: Finding) -> bool:
        """One piece that does not fit may be a stray."""
        model, was_near = self._model, bool(self._near.region)
        return (
            found.misfits > 1
            or is_plain(found, model)
            or not (model.scene.blobs or model.scene.hands or model.pieces or was_near)
            or (found.is_close and is_settled(found, model, was_near))
        )


def _may_be_filled(found: Finding, scene: Scene) -> bool:
    """Whether the network half sees a piece in the gap. Clutter may have been fitted in its stead."""
    return bool(found.hole and scene.evidence(found.hole.pixels)[:, TOP].mean() > limits.worth_a_look)


def is_plain(found: Finding, model: SeatModel) -> bool:
    """Whether a refusal need not settle: its gap is wide, and bare or with the whole set in close view."""
    verdict, scene = found.verdict, model.scene
    if verdict.reason is Reason.MIRRORED and not verdict.hidden:
        return True
    # A stray may have been counted in the place of a piece, hidden or not.
    has_more = scene.hands or len(scene.pieces) > len(FULL_SET)
    may_be_swapped = has_more and (verdict.hidden or not found.is_well_laid)
    is_whole = (
        found.is_close and model.shows_whole_set and not (may_be_swapped or _may_be_filled(found, scene))
    )
    is_bare = bool(found.hole and model.shows_bare(found.hole))
    return found.is_wide_open and (is_whole or is_bare) and not model.may_count_a_stray


def is_settled(found: Finding, model: SeatModel, was_near: bool) -> bool:
    """Whether a close look had the best of chances. It can take a resting arm for table, or for a piece."""
    verdict, frame, scene = found.verdict, found.frame, model.scene
    has_hole, may_be_an_arm = False, was_near and (found.has_only_a_sliver or not found.may_be_near)
    if verdict.hole and Fault.GAP in verdict.faults:
        hole = patch_at(verdict.hole, verdict, frame)
        has_hole = found.is_well_laid and scene.occupancy(hole.pixels).max() < limits.nothing_there
        is_unlike_table = scene.evidence(hole.pixels)[:, UNLIKE_TABLE].mean() > limits.sure
        is_clear = has_hole and not scene.hints_at_a_hand(verdict.hole, _HAND * verdict.unit)
        may_be_an_arm |= is_unlike_table or (model.may_be_a_hand(hole) and not is_clear)
    may_hide_a_piece = may_be_an_arm and (model.may_count_a_stray or not model.shows_whole_set)
    may_be_misjudged = may_hide_a_piece or (was_near and bool(_UNSURE & verdict.faults))
    return (
        frame.time - frame.moved_at(model.seat.region) >= SETTLED + LONGEST_REST * may_be_misjudged
        and (has_hole or not (verdict.hidden or verdict.reason is Reason.HIDDEN))
        and not (model.overlooked or found.is_marginal)
    )
