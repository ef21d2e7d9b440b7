"""Hints in three steps, each starting from the pieces that are already down."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import shapely

from referee.cards.card import Card
from referee.geometry.figure import Figure, rings, silhouette
from referee.geometry.pieces import AREAS, Kind, Pose
from referee.rules.solo.matching import Solutions
from referee.rules.solo.run import largest_pieces

_MOSTLY = 0.7


class HintStep(IntEnum):
    TIP = 1
    PIECE = 2
    SOLUTION = 3


@dataclass(frozen=True)
class Hint:
    """`shown` are places to draw on the silhouette, and `spot` a corner that the words point to."""

    step: HintStep
    words: str
    shown: Figure = ()
    spot: tuple[float, float] | None = None


def is_on_silhouette(pose: Pose, card: Card) -> bool:
    inside = shapely.intersection(pose.polygon, card.silhouette, grid_size=1e-6)
    return bool(inside.area >= _MOSTLY * AREAS[pose.kind])


def give_hint(step: HintStep, card: Card, solutions: Solutions, poses: Sequence[Pose], slack: float) -> Hint:
    """`poses` are the player's pieces in the card's frame; those beside the silhouette are ignored."""
    placed = [pose for pose in poses if is_on_silhouette(pose, card)]
    figure, kept, empty = solutions.nearest(placed, slack)
    strays = tuple(pose for pose, is_kept in zip(placed, kept, strict=True) if not is_kept)
    if step is HintStep.SOLUTION:
        keeps = f" It keeps {sum(kept)} of your pieces where they are." if any(kept) else ""
        return Hint(step, f"Here is one way to fill it.{keeps}", figure)
    if not empty:
        return Hint(step, "Every piece is in its place. Push them snugly together.")
    if step is HintStep.PIECE:
        (place,) = largest_pieces(empty, 1)
        return Hint(step, f"{_the(place, empty)} goes here.{_flip_advice(place, poses)}", (place,))
    if strays:
        (stray,) = largest_pieces(strays, 1)
        words = f"Lift out the marked {stray.kind.label}: it is in the way of the rest."
        return Hint(step, words, spot=(stray.x, stray.y))
    return _tip(empty)


def _the(place: Pose, empty: Figure) -> str:
    return f"{'A' if sum(pose.kind is place.kind for pose in empty) > 1 else 'The'} {place.kind.label}"


def _flip_advice(place: Pose, poses: Sequence[Pose]) -> str:
    is_face_down = any(pose.kind is place.kind and pose.flipped != place.flipped for pose in poses)
    return " Flip it over first." if place.kind is Kind.PARALLELOGRAM and is_face_down else ""


def _tip(empty: Figure) -> Hint:
    large = sum(pose.kind is Kind.LARGE for pose in empty)
    if large == 2:
        return Hint(
            HintStep.TIP, "Start big. Look for the two roomiest parts: the large triangles need them."
        )
    if large == 1:
        return Hint(HintStep.TIP, "Find room for the other large triangle before the small pieces take it.")
    if len(empty) > 3 and (spot := _sharp_corner(empty)):
        return Hint(
            HintStep.TIP, "See the marked point? The square is too blunt for it. Try the others.", spot=spot
        )
    halves = round(sum(AREAS[pose.kind] for pose in empty) / AREAS[Kind.SMALL])
    if halves == 1:
        return Hint(HintStep.TIP, "The last gap is just the size of a small triangle.")
    return Hint(
        HintStep.TIP, f"The gap is worth {halves} small triangles. Each middle-sized piece fills two."
    )


def _sharp_corner(empty: Figure) -> tuple[float, float] | None:
    """A 45-degree corner of the part still to be filled."""
    for ring in rings(shapely.orient_polygons(silhouette(empty))):
        points = ring @ (1, 1j)
        bends = np.angle((np.roll(points, -1) - points) / (points - np.roll(points, 1)), deg=True)
        for x, y in ring[np.abs(bends - 135) < 3]:
            return float(x), float(y)
    return None
