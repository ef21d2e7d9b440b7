"""Is there an eighth piece where a hand meets a right figure? One picture cannot say, but the past can."""

from dataclasses import replace

import numpy as np
import shapely

from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import unit_at
from referee.judging.verdict import RIGHT, UNDER_A_HAND, Fault, Reason, Verdict
from referee.table.refusals import disc_at
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import SteadyFrame, TableMemory
from referee.table.tracking.piece import FollowedShape
from referee.table.tracking.track import PieceState
from referee.vision.scene import Scene

_JOINED = 0.25  # units between a piece and the figure


def without_a_hidden_spare(verdict: Verdict, model: SeatModel, frame: SteadyFrame) -> Verdict:
    """Refuse a right figure against which a piece was last seen, where a hand is now."""
    if not (verdict.accepted and verdict.profile):
        return verdict
    figure, reach = verdict.silhouette, _JOINED * unit_at(verdict.profile.to_image, verdict.outline[0][0])
    for place in (piece.place_in(frame) for piece in model.pieces if piece not in model.own_pieces):
        is_joined = place.dwithin(figure, reach) and not figure.intersects(place.centroid)
        if is_joined and shapely.intersects(place.centroid, model.scene.hands).any():
            return replace(verdict, reason=Reason.HIDDEN, message=UNDER_A_HAND)
    return verdict


def excusing_a_finger(verdict: Verdict, scene: Scene, frame: SteadyFrame, memory: TableMemory) -> Verdict:
    """Accept a figure whose only fault is something beside a hand, if that place was bare until the end.

    It was, if all but the last piece and one that the hand hid already lay in place then.
    """
    faults = {check.fault for check in verdict.checks if check.margin < 0}
    if not (
        faults == {Fault.EXTRA} and verdict.reason is Reason.HIDDEN and verdict.where and verdict.profile
    ):
        return verdict
    spots, plane = disc_at(np.array(verdict.where), verdict.profile, frame), verdict.profile.to_image
    earlier = (each for each in reversed(memory.frames) if each.time < frame.time)
    if not (bare_in := next((each for each in earlier if memory.shows_bare_table(each, spots).all()), None)):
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
        else replace(verdict, reason=Reason.CORRECT, message=RIGHT, where=None)
    )
