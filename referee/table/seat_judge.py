"""The still judge's verdict on a seat. Of the builds in view, the tracks say which is the player's."""

from dataclasses import replace

import numpy as np

from referee.cards.card import Card
from referee.geometry.figure import points_around
from referee.geometry.overhang import STEP, overhangs
from referee.geometry.pieces import FULL_SET, SET_AREA
from referee.geometry.plane import project_shape
from referee.judging.judge import best_of, judging_each
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.judging.wording import OTHER_FIGURE
from referee.table.finding import GLANCE_ERROR, PIECE_WIDTH, Finding
from referee.table.seat_model import SeatModel
from referee.table.tracking.steady_frame import SteadyFrame
from referee.vision.limits import limits
from referee.vision.scene import Scene
from referee.vision.steps import Steps


def judging_seat(
    scene: Scene,
    frame: SteadyFrame,
    is_close: bool,
    model: SeatModel,
    card: Card,
    tolerance: Tolerance,
    start: float,
    opening: SteadyFrame,
    has_had_its_look: bool,
) -> Steps[Finding]:
    """Most glances show pieces all over the seat, and are spared the judge.

    A right figure that has stood since the `start` is scenery if it may be a box, or if a seat that is in use
    `has_had_its_look` without it. Given many looks, even a pattern may pass once.
    """
    misfits, verdict = _misfits(scene, card, tolerance), Verdict(Reason.DIFFERENT, OTHER_FIGURE)
    if is_close or misfits < 2:
        verdicts = yield from judging_each(scene, card, tolerance, None if is_close else 1)
        is_in_use = has_had_its_look and start < model.moved_at
        scenery = [
            each
            for each in verdicts
            if each.accepted
            and (frame.moved_at(each.bounds) <= start or _is_as_it_was(each, frame, opening, start))
            and (is_in_use or _may_be_a_box(each, scene))
        ]
        verdicts = [
            replace(each, closeness=0.0) if _is_far_fetched(each, scene) else each
            for each in verdicts
            if not (each in scenery or _is_dwarfed(each, model, frame))
        ]
        # A spare set's build may be nearer the card than the one that is being worked on.
        most = max(map(model.own_pieces_in, verdicts), default=0)
        verdict = best_of(
            [each for each in verdicts if each.accepted or model.own_pieces_in(each) == most], scene
        )
    return Finding(verdict, frame, tolerance, is_close, misfits)


def _misfits(scene: Scene, card: Card, tolerance: Tolerance) -> int:
    """Among the pieces of the seat's only set."""
    if not scene.sets or not scene.blobs:
        return 0
    seen = scene.sets[0]
    if len(seen.pieces) < 3 or scene.area_in(seen.profile) > (SET_AREA + limits.most_set_area) / 2:
        return 0
    out = overhangs([piece.pose.corners for piece in seen.pieces], card.silhouette, tolerance.allow_mirror)
    return sum(each > tolerance.gap + GLANCE_ERROR + STEP for each in out)


def _is_far_fetched(verdict: Verdict, scene: Scene) -> bool:
    """With no size to go by, the card can be shrunk and slanted until a single piece covers most of it."""
    return not (scene.known or verdict.pieces) and (verdict.gap or 0) > PIECE_WIDTH


def _is_as_it_was(verdict: Verdict, frame: SteadyFrame, opening: SteadyFrame, start: float) -> bool:
    """Whether it is a plain shape that arms have only passed over. A seat may open after the `start`."""
    if not verdict.could_be_anything or opening.time > start:
        return False
    figure = project_shape(np.linalg.inv(verdict.plane), verdict.silhouette)
    spots = frame.spots(verdict.plane, points_around(figure, -PIECE_WIDTH / 3, -PIECE_WIDTH))
    return bool(frame.differs_from(opening, spots).mean() < limits.more_than_a_set)


def _may_be_a_box(verdict: Verdict, scene: Scene) -> bool:
    """Whether it is a plain shape, and most of a set lies outside it."""
    outside = (piece for piece in scene.pieces if not verdict.silhouette.intersects(piece.shape))
    return verdict.could_be_anything and sum(map(scene.shows_edges_of, outside)) > len(FULL_SET) / 2


def _is_dwarfed(verdict: Verdict, model: SeatModel, frame: SteadyFrame) -> bool:
    """An outline alone may be a tray's rim, far smaller than the pieces that earlier looks found here."""
    if not (verdict.is_outline_alone and len(model.own_pieces) > len(FULL_SET) / 2):
        return False
    area = sum(each.place_in(frame).area for each in model.own_pieces)
    return bool(verdict.silhouette.area < limits.printed_share * area)
