"""A tip in words, which starts from the pieces that are already down. The coach gives the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from referee.cards.card import Card
from referee.cards.names import piece_name
from referee.geometry.figure import Figure, rings, silhouette
from referee.geometry.pieces import AREAS, Kind, Pose
from referee.language import tr, tr_n
from referee.rules.solo.matching import Solutions
from referee.rules.solo.run import largest_pieces

_MOSTLY = 0.7


@dataclass(frozen=True)
class Hint:
    """`shown` are places to draw on the silhouette, and `spot` a corner that the words point to."""

    words: str
    shown: Figure = ()
    spot: tuple[float, float] | None = None


def is_on_silhouette(pose: Pose, card: Card) -> bool:
    inside = shapely.intersection(pose.polygon, card.silhouette, grid_size=1e-6)
    return bool(inside.area >= _MOSTLY * AREAS[pose.kind])


def give_hint(card: Card, solutions: Solutions, poses: Sequence[Pose], slack: float) -> Hint:
    """`poses` are the player's pieces in the card's frame; those beside the silhouette are ignored."""
    placed = [pose for pose in poses if is_on_silhouette(pose, card)]
    _, kept, empty = solutions.nearest(placed, slack)
    strays = tuple(pose for pose, is_kept in zip(placed, kept, strict=True) if not is_kept)
    if not empty:
        return Hint(tr("Every piece is in its place. Push them snugly together."))
    if len(empty) == 1 and _is_face_down(empty[0], poses):
        return Hint(tr("Flip the parallelogram over. Then it fits here."), empty)
    if strays:
        (stray,) = largest_pieces(strays, 1)
        words = tr("Lift out the marked piece ({piece}). It is in the way.", piece=piece_name(stray.kind))
        return Hint(words, spot=(stray.x, stray.y))
    return _tip(empty)


def still_of_use(
    hint: Hint, card: Card, solutions: Solutions, poses: Sequence[Pose], slack: float
) -> Hint | None:
    """After a move. A hint goes once the places that it shows are filled, or its words no longer hold."""
    if hint.shown:
        *_, empty = Solutions([hint.shown]).nearest(poses, slack)
        return hint if empty else None
    now = give_hint(card, solutions, poses, slack)
    return now if now.words == hint.words else None


def _is_face_down(place: Pose, poses: Sequence[Pose]) -> bool:
    return place.kind is Kind.PARALLELOGRAM and any(
        pose.kind is place.kind and pose.flipped != place.flipped for pose in poses
    )


def _tip(empty: Figure) -> Hint:
    large, spot = sum(pose.kind is Kind.LARGE for pose in empty), None
    if large == 2:
        words = tr("Start big. Look for the two roomiest parts: the large triangles need them.")
    elif large == 1:
        words = tr("Find room for the other large triangle before the small pieces take it.")
    elif len(empty) > 3 and (spot := _sharp_corner(empty)):
        words = tr("See the marked point? The square is too blunt for it. Try the others.")
    else:
        words = tr_n(
            "The gap is worth {n} small triangle.",
            "The gap is worth {n} small triangles.",
            round(sum(AREAS[pose.kind] for pose in empty) / AREAS[Kind.SMALL]),
        )
    return Hint(words, spot=spot)


def _sharp_corner(empty: Figure) -> tuple[float, float] | None:
    """A 45-degree corner of the part still to be filled."""
    for ring in rings(shapely.orient_polygons(silhouette(empty))):
        points = ring @ (1, 1j)
        bends = np.angle((np.roll(points, -1) - points) / (points - np.roll(points, 1)), deg=True)
        for x, y in ring[np.abs(bends - 135) < 3]:
            return float(x), float(y)
    return None
