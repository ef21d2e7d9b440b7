"""Is there an eighth piece where a hand meets a right figure? One picture cannot say, but the past can."""

import math
from dataclasses import replace

import numpy as np
import shapely

from referee.arrays import Array, Points
from referee.geometry.figure import points_around
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import project_shape
from referee.judging.extra_piece import eighth_piece_check
from referee.judging.verdict import Fault, Reason, Verdict
from referee.judging.wording import RIGHT
from referee.table.refusals import disc_at, is_marginal
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import LONGEST_REST, SteadyFrame
from referee.table.tracking.track import PieceState
from referee.vision.colours import DEEPEST_SHADOW, is_alike, is_alike_in_any_light, is_among
from referee.vision.scene import Scene

_JOINED = 0.25  # units between a piece and the figure
_PIECE = 1.3  # units that a middling piece can stick out
_CLEAR = 0.88  # of the table round a spot; even a finger hides more, and a pattern out of line spoils less
_LEAST_SPOTS = 4  # that a small triangle covers
_PLAIN_COLOURS = 4  # of a table, as gingham has; the rarer ones may be a print's
_SHADE = 0.25  # between logarithms
_LATELY = 0.7  # seconds, in which an eighth piece and then the seventh could hardly both be laid


def _matches(apart: Array, leeway: float = 2) -> Array:
    return is_alike_in_any_light(apart, _SHADE, leeway)


class HiddenGround:
    """Spots beside a right figure that hands are on or near, and their colours in each frame `since`."""

    def __init__(
        self, verdict: Verdict, model: SeatModel, frame: SteadyFrame, memory: TableMemory, since: float
    ) -> None:
        assert verdict.profile
        plane = verdict.profile.to_image
        shapes = np.array([verdict.silhouette, shapely.union_all(model.scene.hands)])
        figure, hands = project_shape(np.linalg.inv(plane), shapes)
        near, far = points_around(figure, _JOINED, 2 * _JOINED), points_around(figure, _PIECE)
        near = near[shapely.dwithin(hands, shapely.points(near), _PIECE)]  # Only part of a hand may show.
        frames = [each for each in memory.frames if since <= each.time < frame.time] + [frame]
        spots = frame.spots(plane, np.concatenate([near, far, points_around(figure, -_JOINED)]))
        logs, ends = np.array([each.logs(spots)[0] for each in frames]), np.cumsum([len(near), len(far)])
        self._times = np.array([each.time for each in frames])
        self._is_covered = shapely.contains_xy(hands, near)
        self._at_near, outside, self._at_own = logs[:, : ends[0]], logs[:, : ends[1]], logs[:, ends[1] :]
        table = memory.bare.colours(spots[:, ends[0] : ends[1]])
        # A pattern's rarer colours are in no palette, but each has its place.
        is_table = _matches(apart := outside - memory.bare.logs(spots)[: ends[1]])
        is_unchanged = is_alike(apart, DEEPEST_SHADOW, 2)
        self._is_bare, is_open = np.split(is_table | is_among(outside, table, _SHADE, 2), ends[:1], axis=1)
        is_in_line = is_unchanged[:, ends[0] :].sum(axis=1) > _CLEAR * is_open.sum(axis=1)
        self._is_as_it_was = np.where(is_in_line[:, None], is_unchanged[:, : ends[0]], self._is_bare)
        self._may_be_a_hand = model.hand_colours.include(self._at_near)
        is_around = np.linalg.norm(near[:, None] - far, axis=2) < 1.5 * _PIECE
        self._is_alone = is_open @ is_around.T.astype(int) > _CLEAR * is_around.sum(axis=1)

    @property
    def is_unseen(self) -> bool:
        """Whether the hands cover room for a piece that has not shown bare lately beside them."""
        has_shown = self._is_bare & ~_matches(self._at_near - self._at_near[-1], 1)
        is_unseen = self._is_covered & ~has_shown[self._times > self._times[-1] - _LATELY].any(axis=0)
        return bool(np.count_nonzero(is_unseen) >= _LEAST_SPOTS)

    @property
    def had_an_island(self) -> bool:
        """Whether something that is unlike the table and the hands, with no arm to it, may still be there."""
        at_near = self._at_near
        is_odd = ~_matches(at_near - at_near[-1])
        if self._is_covered.any():
            is_odd &= ~_matches(at_near - np.median(at_near[-1, self._is_covered], axis=0))
        return self._may_have_stayed(is_odd & ~self._is_bare, self._is_bare)

    @property
    def had_a_faint_island(self) -> bool:
        """One that is like the hands, or like another part of the table's pattern, as bare wood may be."""
        return self._may_have_stayed(~self._is_as_it_was & self._is_covered, self._is_as_it_was)

    def _may_have_stayed(self, is_something: Array, is_bare: Array) -> bool:
        """What lay still and alone has gone if its place was bare later.

        If that seat's hands can pass for table, the figure must also have gained its colour since.
        """
        at_near, at_own, times, is_covered = self._at_near, self._at_own, self._times, self._is_covered
        is_island = is_something & self._is_alone & _matches(np.diff(at_near, axis=0, prepend=np.float32(0)))
        last = len(times) - 1 - is_island[::-1].argmax(axis=0)
        colours = at_near[last, np.arange(len(last)), None]
        was_bare = is_bare & (times[:, None] > times[last])
        has_stayed = is_covered & ~was_bare.any(axis=0)
        has_gone = (was_bare & ~self._may_be_a_hand).any(axis=0)
        was_laid = (_matches(at_own[-1] - colours, 3) & ~_matches(at_own[last] - at_own[-1])).sum(axis=1) > 1
        is_missing = ~(has_gone | was_laid) & (times[last] > times[-1] - LONGEST_REST)
        return bool(np.count_nonzero(is_island.any(axis=0) & (has_stayed | is_missing)) >= _LEAST_SPOTS)


class SpareSightings:
    """A clear sight of an eighth piece stands, as do two narrow ones: noise may hide it from a later look."""

    def __init__(self) -> None:
        self._count, self._moved_at = 0, -math.inf

    def overrule(self, verdict: Verdict, moved_at: float, is_close: bool, is_hidden: bool) -> bool:
        """Count this look, and say whether it accepts a seat that has not changed since those.

        If the past shows that one `is_hidden`, it does so in many frames.
        """
        if moved_at > self._moved_at:
            self._count, self._moved_at = 0, moved_at
        if is_hidden or (
            is_close and verdict.reason is Reason.STICKS_OUT and verdict.faults == {Fault.EXTRA}
        ):
            self._count += 1 if is_marginal(verdict) else 2
        return verdict.accepted and self._count > 1


def hides_a_tracked_spare(verdict: Verdict, model: SeatModel, frame: SteadyFrame) -> bool:
    """Whether one was last seen against a right figure, where a hand is now."""
    figure, hands = verdict.silhouette, shapely.union_all(model.scene.hands)
    return any(
        place.dwithin(figure, _JOINED * verdict.unit)
        and not figure.intersects(place.centroid)
        and hands.intersects(place.centroid)
        for place in (piece.place_in(frame) for piece in model.pieces if piece not in model.own_pieces)
    )


def _is_scenery(verdict: Verdict, disc: Points, frame: SteadyFrame, opening: SteadyFrame) -> bool:
    """Whether it has lain there since before the seven came together, in a colour that none of them has."""
    own = frame.spots(np.eye(3), np.array([piece.corners.mean(axis=0) for piece in verdict.pieces]))
    beside, pieces = frame.logs(disc)[0], frame.logs(own)[0]
    has_stayed, was_in_place = _matches(beside - opening.logs(disc)), _matches(pieces - opening.logs(own))
    is_own = _matches(beside[:, None] - pieces).any(axis=1)
    return bool(has_stayed.all() and not was_in_place.all() and is_own.mean() < 0.5)


def _is_a_finger(
    verdict: Verdict, disc: Points, scene: Scene, frame: SteadyFrame, model: SeatModel, memory: TableMemory
) -> bool:
    """Whether its place was bare when all but the last piece, and one that the hand hid, were in theirs."""
    assert verdict.profile
    earlier = (each for each in reversed(memory.frames) if each.time < frame.time)
    if not (bare_in := next((each for each in earlier if model.shows_bare(each, disc)), None)):
        return False
    plane = verdict.profile.to_image
    shapes = [model.shape_at(piece.corners, plane, frame, scene).reversed() for piece in verdict.pieces]
    for shape in shapes:
        shape.take(shape.seek(bare_in), bare_in)
    in_place = sum(shape.track.state is PieceState.VISIBLE and not shape.has_shifted for shape in shapes)
    return in_place >= len(FULL_SET) - 2


def _with_a_foreign_thing(
    verdict: Verdict,
    scene: Scene,
    frame: SteadyFrame,
    model: SeatModel,
    memory: TableMemory,
    opening: SteadyFrame,
) -> Verdict:
    """It is a piece if its place was once plain table, and no hand can account for it."""
    assert verdict.profile and verdict.foreign
    disc = disc_at(np.array(verdict.foreign), verdict.profile, frame)
    plane = verdict.profile.to_image
    around = frame.spots(
        plane, points_around(project_shape(np.linalg.inv(plane), verdict.silhouette), _PIECE)
    )
    table, now = memory.bare.colours(around)[:_PLAIN_COLOURS], frame.logs(disc)[0]
    past = np.array([each.logs(disc)[0] for each in (opening, *memory.frames)])
    was_table = is_among(past, table, _SHADE, 2) & ~_matches(past - now)
    if was_table.mean(axis=1).max() < 0.5:
        return replace(verdict, foreign=None)
    is_by_a_hand = shapely.dwithin(scene.hands, shapely.Point(verdict.foreign), _PIECE * verdict.unit).any()
    if is_by_a_hand or model.may_be_a_hand(frame, disc):
        return verdict
    check = eighth_piece_check(1)
    checks = (*verdict.checks, check)
    return replace(verdict, reason=check.reason, words=check.words, where=verdict.foreign, checks=checks)


def with_hindsight(
    verdict: Verdict,
    scene: Scene,
    frame: SteadyFrame,
    model: SeatModel,
    memory: TableMemory,
    opening: SteadyFrame,
) -> Verdict:
    """Let the past say whether something against a figure is a piece, where one picture can mislead."""
    if verdict.foreign:
        return _with_a_foreign_thing(verdict, scene, frame, model, memory, opening)
    if not (verdict.faults == {Fault.EXTRA} and verdict.where and verdict.profile):
        return verdict
    disc = disc_at(np.array(verdict.where), verdict.profile, frame)
    is_a_hands = any(check.margin < 0 and check.reason is Reason.HIDDEN for check in verdict.checks)
    has_had_a_spare = model.counts.total() > len(FULL_SET)
    # With a piece unfitted, the same likeness may have filled its place.
    is_fitted = any(piece.shape.contains(shapely.Point(verdict.where)) for piece in scene.pieces)
    may_be_scenery = len(verdict.pieces) == len(FULL_SET) and not is_fitted
    if (may_be_scenery and _is_scenery(verdict, disc, frame, opening)) or (
        is_a_hands and not has_had_a_spare and _is_a_finger(verdict, disc, scene, frame, model, memory)
    ):
        return replace(verdict, reason=Reason.CORRECT, words=RIGHT, where=None)
    return verdict
