"""Is there an eighth piece where a hand meets a right figure? One picture cannot say, but the past can."""

from dataclasses import replace

import numpy as np
import shapely

from referee.arrays import Array, Points
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import project, project_shape
from referee.judging.verdict import Fault, Reason, Verdict
from referee.judging.wording import RIGHT, UNDER_A_HAND
from referee.table.refusals import disc_at
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import SAME_COLOUR, SteadyFrame, TableMemory
from referee.table.tracking.piece import FollowedShape
from referee.table.tracking.track import PieceState
from referee.vision.scene import Scene

_JOINED = 0.25  # units between a piece and the figure
_PIECE = 1.3  # units that a middling piece can stick out
_CLEAR = 0.88  # of the table round a spot; even a finger hides more, and a pattern out of line spoils less
_SHADE = 0.25  # between logarithms


def without_a_hidden_spare(
    verdict: Verdict, model: SeatModel, frame: SteadyFrame, memory: TableMemory, since: float
) -> Verdict:
    """Refuse a right figure against which something was last seen, where a hand is now."""
    if not (verdict.accepted and verdict.profile and model.scene.hands):
        return verdict
    plane, hands = verdict.profile.to_image, shapely.union_all(model.scene.hands)
    figure, reach = verdict.silhouette, _JOINED * verdict.unit
    spares = (piece.place_in(frame) for piece in model.pieces if piece not in model.own_pieces)
    is_tracked = any(
        place.dwithin(figure, reach)
        and not figure.intersects(place.centroid)
        and hands.intersects(place.centroid)
        for place in spares
    )
    flat = project_shape(np.linalg.inv(plane), figure)
    near, far = (_ring(flat, distance) for distance in (_JOINED, _PIECE))
    near = near[shapely.contains_xy(hands, project(plane, near))]
    frames = [each for each in memory.frames if since <= each.time < frame.time]
    if is_tracked or (
        len(near) and frames and _had_an_island(near, far, frame.to_table @ plane, frames, memory)
    ):
        return replace(verdict, reason=Reason.HIDDEN, words=UNDER_A_HAND)
    return verdict


def _ring(figure: shapely.Geometry, distance: float) -> Points:
    edge = figure.buffer(distance).boundary
    return shapely.get_coordinates(shapely.line_interpolate_point(edge, np.arange(0, edge.length, _JOINED)))


def _had_an_island(
    near: Points, far: Points, to_table: Array, frames: list[SteadyFrame], memory: TableMemory
) -> bool:
    """Whether something lay at `near` spots, with no arm across the `far` ones, and was never seen to go."""
    spots = project(to_table, np.concatenate([near, far]))[None].astype(np.float32)
    changes = np.array([frame.logs(spots)[0] for frame in frames]) - memory.bare_logs(spots)
    shade = changes.mean(axis=2, keepdims=True).clip(-_SHADE, _SHADE)
    is_bare = np.abs(changes - shade).max(axis=2) < 2 * SAME_COLOUR
    is_around = np.linalg.norm(near[:, None] - far, axis=2) < 1.5 * _PIECE
    is_clear = is_bare[:, len(near) :] @ is_around.T.astype(int) > _CLEAR * is_around.sum(axis=1)
    has_stayed = ~np.logical_or.accumulate(is_bare[::-1, : len(near)])[::-1]
    return bool(((is_clear & has_stayed).sum(axis=1) > 1).any())


def excusing_a_finger(verdict: Verdict, scene: Scene, frame: SteadyFrame, memory: TableMemory) -> Verdict:
    """Accept a figure whose only fault is something beside a hand, if that place was bare until the end.

    It was, if all but the last piece and one that the hand hid already lay in place then.
    """
    if not (
        verdict.faults == {Fault.EXTRA}
        and verdict.reason is Reason.HIDDEN
        and verdict.where
        and verdict.profile
    ):
        return verdict
    spots, plane = disc_at(np.array(verdict.where), verdict.profile, frame), verdict.profile.to_image
    earlier = (each for each in reversed(memory.frames) if each.time < frame.time)
    if not (bare_in := next((each for each in earlier if memory.shows_bare_table(each, spots)), None)):
        return verdict
    shapes = [
        FollowedShape(piece.corners, plane, frame, scene, memory).reversed() for piece in verdict.pieces
    ]
    for shape in shapes:
        shape.follow(bare_in)
    in_place = sum(shape.track.state is PieceState.VISIBLE and not shape.has_shifted for shape in shapes)
    return (
        verdict
        if in_place < len(FULL_SET) - 2
        else replace(verdict, reason=Reason.CORRECT, words=RIGHT, where=None)
    )
