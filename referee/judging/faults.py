"""From a measured difference to a verdict that says why and where."""

import numpy as np
import shapely

from referee.arrays import Array, Points
from referee.cards.card import Card
from referee.geometry.alignment import Alignment
from referee.geometry.figure import rings
from referee.geometry.pieces import Pose
from referee.geometry.plane import project
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.vision.scene import SeenPiece, SetProfile

_ANOTHER_FIGURE = 0.3  # the uncovered share past which naming one fault would mislead
MIRRORED_MESSAGE = "This is the card's mirror image. Build it facing the other way."


def is_within(fit: Alignment, tolerance: Tolerance) -> bool:
    return fit.gap <= tolerance.gap and max(fit.uncovered_share, fit.spilled_share) <= tolerance.area


def spot(points: Points) -> tuple[float, float]:
    x, y = np.reshape(points, (-1, 2)).mean(axis=0)
    return float(x), float(y)


def card_to_image(fit: Alignment, to_image: Array) -> Array:
    origin, across, down = fit.to_build(np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]))
    return to_image @ np.vstack([np.column_stack([across - origin, down - origin, origin]), (0, 0, 1)])


def _fault(fit: Alignment, tolerance: Tolerance, on_card: tuple[Pose, ...]) -> tuple[Reason, str]:
    if is_within(fit, tolerance):
        return Reason.CORRECT, "The pieces fill the silhouette."
    if fit.uncovered_share > _ANOTHER_FIGURE:
        return Reason.DIFFERENT, "This is not the figure on the card."
    if fit.gap <= tolerance.gap:
        return Reason.UNCOVERED, "The pieces lie too loosely. Push them together."
    if fit.spilled.width < min(tolerance.gap, fit.uncovered.width):
        return Reason.UNCOVERED, "Part of the silhouette is uncovered."
    x, y = fit.spilled.centre
    nearest = min(on_card, key=lambda pose: pose.polygon.distance(shapely.Point(x, y)), default=None)
    is_seen = nearest is not None and nearest.polygon.distance(shapely.Point(x, y)) < 0.1
    culprit = f"The {nearest.kind.label}" if nearest and is_seen else "A piece"
    return Reason.STICKS_OUT, f"{culprit} sticks out of the silhouette."


def verdict_on(
    fit: Alignment, card: Card, tolerance: Tolerance, pieces: tuple[SeenPiece, ...], profile: SetProfile
) -> Verdict:
    """`fit` lays the table of `profile`, on which the `pieces` are posed, on the card."""
    on_card = tuple(piece.pose.moved(*fit.shift, turn=fit.turn) for piece in pieces)
    reason, message = _fault(fit, tolerance, on_card)
    to_image = card_to_image(fit, profile.to_image)
    patch = fit.spilled if reason is Reason.STICKS_OUT else fit.uncovered
    return Verdict(
        reason,
        message,
        None if reason is Reason.CORRECT else spot(project(to_image, np.array(patch.centre))),
        fit.gap,
        1 - fit.uncovered_share,
        pieces,
        tuple(project(to_image, ring) for ring in rings(card.outline.shape)),
        on_card,
        -fit.turn % 360,
        profile,
    )
