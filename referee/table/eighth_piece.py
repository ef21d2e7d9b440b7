"""Is that an eighth piece against a figure? One look may take a finger or a print for one, or miss one."""

from dataclasses import replace

import numpy as np
import shapely

from referee.geometry.figure import points_around
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import project, project_shape
from referee.judging.extra_piece import eighth_piece_check
from referee.judging.verdict import Fault, Reason, Verdict
from referee.judging.wording import RIGHT
from referee.table.finding import patch_at
from referee.table.hidden_ground import REACH
from referee.table.seat_model import SeatModel
from referee.table.standing_faults import StandingFaults
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.patch import Patch
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import PieceState
from referee.vision.colours import SOFT_SHADOW, is_among, is_same_thing
from referee.vision.scene import Scene

_PLAIN_COLOURS = 4  # of a table, as gingham has; the rarer ones may be a print's


class EighthPiece:
    """What a seat's looks and frames say of one, from the opening of a race on."""

    def __init__(self, model: SeatModel, memory: TableMemory, standing: StandingFaults) -> None:
        self._model, self._memory, self._opening, self._standing = model, memory, memory.latest, standing
        self._last_sight: Patch | None = None

    def amended(self, verdict: Verdict, scene: Scene, frame: SteadyFrame) -> Verdict:
        """One that is still accepted with something `foreign` waits for the hand that may account for it."""
        is_found_anew = bool(verdict.foreign)
        if verdict.accepted and not is_found_anew:
            verdict = replace(verdict, foreign=self._overlooked(scene, frame))
        if verdict.foreign:
            patch = patch_at(verdict.foreign, verdict, frame)
            if not (self._was_plain_table(verdict, patch) or (is_found_anew and self._is_confirmed(patch))):
                return replace(verdict, foreign=None)
            is_by_a_hand = shapely.dwithin(scene.hands, shapely.Point(verdict.foreign), REACH * verdict.unit)
            if not (is_by_a_hand.any() or self._may_be_a_missed_hand(verdict, patch)):
                return verdict.failing(eighth_piece_check(1, verdict.foreign))
        elif verdict.faults == {Fault.EXTRA} and verdict.where:
            patch = patch_at(verdict.where, verdict, frame)
            if self._is_scenery(verdict, patch, scene) or self._is_a_finger(verdict, patch, scene):
                if self._last_sight and self._last_sight.overlaps(patch):
                    self._standing.excuse_the_eighth()  # They were of the same thing.
                return replace(verdict, reason=Reason.CORRECT, words=RIGHT, where=None)
            if verdict.reason is not Reason.HIDDEN:  # What needs a hand to hide the rest may be a wall.
                self._last_sight = patch
        return verdict

    def _overlooked(self, scene: Scene, frame: SteadyFrame) -> tuple[float, float] | None:
        """What a look took for an eighth piece, if it lies there yet. The network often loses a black one."""
        sight = self._last_sight
        if sight and not sight.has_changed_in(frame) and sight.seen_in(frame).looks_bare(scene):
            return tuple(sight.seen_in(frame).pixels.mean(axis=0))
        return None

    def _is_confirmed(self, patch: Patch) -> bool:
        """Its place may never have shown bare. It is enough that it is new, and another look found it."""
        return bool(
            self._last_sight and self._last_sight.overlaps(patch) and patch.has_changed_in(self._opening)
        )

    def _may_be_a_missed_hand(self, verdict: Verdict, patch: Patch) -> bool:
        """Wood has a hand's colour too, but nothing of that colour leads to it from further than a piece."""
        if not self._model.may_be_a_hand(patch):
            return False
        place = shapely.Point(project(np.linalg.inv(verdict.plane), np.array(verdict.foreign)))
        ring = patch.frame.spots(verdict.plane, points_around(place, 2 * REACH))
        logs = patch.frame.logs(ring)[0]
        is_arm = self._model.hand_colours.include(logs) & ~is_same_thing(logs - self._memory.bare.logs(ring))
        return bool(np.count_nonzero(is_arm) > 1)

    def _was_plain_table(self, verdict: Verdict, patch: Patch) -> bool:
        plane = verdict.plane
        around = points_around(project_shape(np.linalg.inv(plane), verdict.silhouette), REACH)
        table = self._memory.bare.colours(patch.frame.spots(plane, around))[:_PLAIN_COLOURS]
        frames = sorted((self._opening, *self._memory.frames), key=lambda frame: frame.time)
        past = np.array([patch.seen_in(each).logs for each in frames])
        was_table = is_among(past, table, SOFT_SHADOW, 2) & ~is_same_thing(past - patch.logs)
        # Once it has looked just so, what passes for table is a hand that has one of the table's colours.
        has_come = np.logical_or.accumulate(is_same_thing(past - patch.logs, 1).mean(axis=1) > 0.5)
        return bool((was_table.mean(axis=1)[~has_come] > 0.5).any())

    def _is_scenery(self, verdict: Verdict, patch: Patch, scene: Scene) -> bool:
        """Whether it has lain there since before the seven came together, in a colour that none has."""
        there = (piece for piece in scene.pieces if piece.shape.contains(shapely.Point(verdict.where)))
        # With a piece unfitted, the same likeness may have filled its place.
        if any(scene.shows_edges_of(each) for each in there) or len(verdict.pieces) < len(FULL_SET):
            return False
        centres = np.array([piece.corners.mean(axis=0) for piece in verdict.pieces])
        own = Patch(patch.frame, patch.frame.spots(np.eye(3), centres))
        change = patch.logs - patch.seen_in(self._opening).logs
        # Single spots are noisy in dim light, but their mean is not.
        has_stayed = is_same_thing(change.mean(axis=0), 1) and is_same_thing(change, 4).all()
        were_in_place = is_same_thing(own.logs - own.seen_in(self._opening).logs).all()
        is_own = is_same_thing(patch.logs[:, None] - own.logs).any(axis=1).mean() >= 0.5
        return bool(has_stayed and not (were_in_place or is_own))

    def _is_a_finger(self, verdict: Verdict, patch: Patch, scene: Scene) -> bool:
        """Whether its place was bare when all but the last piece, and one that it hid, were in theirs."""
        model, frame = self._model, patch.frame
        is_a_hands = any(check.margin < 0 and check.reason is Reason.HIDDEN for check in verdict.checks)
        if not is_a_hands or model.counts.total() > len(FULL_SET):
            return False
        earlier = (each for each in reversed(self._memory.frames) if each.time < frame.time)
        if not (bare_in := next((each for each in earlier if model.shows_bare(patch.seen_in(each))), None)):
            return False
        shapes = [
            model.shape_at(each.corners, verdict.plane, frame, scene).reversed() for each in verdict.pieces
        ]
        for shape in shapes:
            shape.take(shape.seek(bare_in), bare_in)
        in_place = sum(shape.track.state is PieceState.VISIBLE and not shape.has_shifted for shape in shapes)
        return in_place >= len(FULL_SET) - 2
