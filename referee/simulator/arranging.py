"""Where a player's pieces end up: a little sloppy, perhaps wrong, or scattered."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import shapely

from referee.arrays import Points
from referee.geometry.alignment import Outline, align
from referee.geometry.figure import Figure, silhouette
from referee.geometry.pieces import FULL_SET, Kind, Pose, rotation

CLEARLY_WRONG = 0.45  # The narrowest fault, in units, that nobody would call sloppiness.
_SMALL_SLOTS = (3, 4)
_TRIES = 60


class Mistake(StrEnum):
    MOVED = "moved"
    STACKED = "stacked"
    MISSING = "missing"
    MIRRORED = "mirrored"


@dataclass(frozen=True, eq=False)
class Room:
    """The box on the table in which a player keeps their pieces."""

    centre: Points
    half: Points


def in_set_order(figure: Figure) -> list[Pose]:
    if len(figure) != len(FULL_SET):
        raise ValueError("a simulated player needs a figure of seven pieces")
    return sorted(figure, key=lambda pose: FULL_SET.index(pose.kind))


def difference(first: Figure, second: Figure) -> float:
    """The widest fault between two figures' silhouettes, at their best alignment."""
    return align(Outline(silhouette(first)), Outline(silhouette(second))).gap


def _shifted(pose: Pose, shift: Points, turn: float = 0.0) -> Pose:
    return replace(
        pose, x=float(pose.x + shift[0]), y=float(pose.y + shift[1]), angle=(pose.angle + turn) % 360
    )


def _overlaps(pose: Pose, others: Iterable[Pose]) -> bool:
    near = [other.polygon for other in others if math.hypot(other.x - pose.x, other.y - pose.y) < 3]
    return (
        bool(near)
        and float(shapely.area(shapely.intersection(pose.polygon, near, grid_size=1e-6)).max()) > 1e-3
    )


def with_one_moved(poses: Sequence[Pose], rng: np.random.Generator) -> list[Pose]:
    """A near twin: one small triangle laid against some other edge."""
    for _ in range(20 * _TRIES):
        slot = int(rng.choice(_SMALL_SLOTS))
        others = [pose for index, pose in enumerate(poses) if index != slot]
        corners = others[rng.integers(len(others))].corners
        start, end = np.roll(corners, -rng.integers(len(corners)), axis=0)[:2]
        # Both run clockwise, so the small triangle's first leg runs back along the edge.
        small = Pose(Kind.SMALL, angle=math.degrees(math.atan2(*(start - end)[::-1])))
        small = _shifted(small, end - small.corners[0])
        twin = [*poses[:slot], small, *poses[slot + 1 :]]
        if not _overlaps(small, others) and difference(tuple(twin), tuple(poses)) > CLEARLY_WRONG:
            return twin
    raise ValueError("this figure has no free edge for a small triangle")


def with_one_stacked(poses: Sequence[Pose], rng: np.random.Generator) -> tuple[list[Pose], int]:
    """A small triangle lying on a large one, and its slot."""
    slot, beneath = int(rng.choice(_SMALL_SLOTS)), poses[int(rng.integers(2))]
    on_top = _shifted(replace(beneath, kind=Kind.SMALL), rng.uniform(-0.1, 0.1, 2), rng.uniform(-25, 25))
    return [*poses[:slot], on_top, *poses[slot + 1 :]], slot


def loosened(poses: Sequence[Pose], sloppiness: float, rng: np.random.Generator) -> list[Pose]:
    """Eased apart and jogged, never overlapping. At 1, gaps reach about 0.15 units."""
    middle = np.mean([(pose.x, pose.y) for pose in poses], axis=0)
    loose = [_shifted(pose, 0.045 * sloppiness * ((pose.x, pose.y) - middle)) for pose in poses]
    for slot in range(len(loose)) if sloppiness else ():
        for boldness in (sloppiness, sloppiness / 2, sloppiness / 4):
            jogged = _shifted(
                loose[slot], rng.uniform(-0.045, 0.045, 2) * boldness, rng.uniform(-2, 2) * boldness
            )
            if not _overlaps(jogged, loose[:slot] + loose[slot + 1 :]):
                loose[slot] = jogged
                break
    return loose


def laid_in(
    room: Room, poses: Sequence[Pose], rng: np.random.Generator, turn: float | None = None
) -> list[Pose]:
    """Near the middle of the room, at `turn` or else at any angle at which the figure fits."""
    corners = np.concatenate([pose.corners for pose in poses])

    def spare(angle: float) -> Points:
        return room.half - np.ptp(corners @ rotation(angle).T, axis=0) / 2

    if turn is None:
        turn = float(max(rng.uniform(0, 360, 24), key=lambda angle: min(spare(angle).min(), 0)))
    turned = corners @ rotation(turn).T
    play = spare(turn).clip(0, 0.6) * rng.uniform(-1, 1, 2)
    dx, dy = room.centre + play - (turned.min(axis=0) + turned.max(axis=0)) / 2
    return [pose.moved(dx, dy, turn) for pose in poses]


def strewn(
    kinds: Sequence[Kind], room: Room, rng: np.random.Generator, clear_of: Sequence[Pose] = ()
) -> list[Pose]:
    """Loose pieces that touch neither each other nor `clear_of`, wherever the room allows that."""
    placed: list[Pose] = []
    for kind in kinds:
        shape = Pose(
            kind, angle=rng.uniform(0, 360), flipped=kind is Kind.PARALLELOGRAM and rng.random() < 0.5
        )
        low, high = -room.half - shape.corners.min(axis=0), room.half - shape.corners.max(axis=0)
        places = room.centre + low + (high - low) * rng.random((_TRIES, 2))
        taken = shapely.GeometryCollection([pose.polygon for pose in (*clear_of, *placed)])
        gaps = np.nan_to_num(
            shapely.distance(shapely.polygons(shape.corners + places[:, None]), taken), nan=1
        )
        placed.append(_shifted(shape, places[gaps.clip(0, 0.3).argmax()]))
    return placed
