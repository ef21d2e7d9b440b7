"""Where a player's pieces end up: a little sloppy, perhaps wrong, or scattered."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import shapely

from referee.arrays import Points
from referee.geometry.alignment import Outline
from referee.geometry.figure import Figure, silhouette
from referee.geometry.pieces import FULL_SET, Kind, Pose, rotation
from referee.geometry.plane_fit import widest_fault

CLEARLY_WRONG = 0.45  # The narrowest fault, in units, that nobody would call sloppiness.
_SMALL_SLOTS = (3, 4)
_TRIES = 60


class Mistake(StrEnum):
    MOVED = "moved"
    STACKED = "stacked"
    MISSING = "missing"
    MIRRORED = "mirrored"
    TURNED = "turned"
    EXTRA = "extra"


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
    return widest_fault(Outline(silhouette(first)), Outline(silhouette(second)))


def shifted(pose: Pose, shift: Points, turn: float = 0.0) -> Pose:
    return replace(
        pose, x=float(pose.x + shift[0]), y=float(pose.y + shift[1]), angle=(pose.angle + turn) % 360
    )


def _overlaps(pose: Pose, others: Iterable[Pose]) -> bool:
    near = [other.polygon for other in others if math.hypot(other.x - pose.x, other.y - pose.y) < 3]
    return (
        bool(near)
        and float(shapely.area(shapely.intersection(pose.polygon, near, grid_size=1e-6)).max()) > 1e-3
    )


def _laid_against(kind: Kind, poses: Sequence[Pose], rng: np.random.Generator) -> Iterator[Pose]:
    """Places at which a piece shares an edge with one of the others, and overlaps none."""
    for _ in range(20 * _TRIES):
        corners = poses[int(rng.integers(len(poses)))].corners
        start, end = np.roll(corners, -rng.integers(len(corners)), axis=0)[:2]
        # Both run clockwise, so the piece's first side runs back along the edge.
        piece = Pose(kind, angle=math.degrees(math.atan2(*(start - end)[::-1])))
        piece = shifted(piece, end - piece.corners[0])
        if not _overlaps(piece, poses):
            yield piece
    raise ValueError(f"this figure has no free edge for a {kind.label}")


def with_one_moved(poses: Sequence[Pose], rng: np.random.Generator) -> list[Pose]:
    """A near twin: one small triangle laid against some other edge."""
    places = {
        slot: _laid_against(Kind.SMALL, [*poses[:slot], *poses[slot + 1 :]], rng) for slot in _SMALL_SLOTS
    }
    while True:
        slot = int(rng.choice(_SMALL_SLOTS))
        twin = [*poses[:slot], next(places[slot]), *poses[slot + 1 :]]
        if difference(tuple(twin), tuple(poses)) > CLEARLY_WRONG:
            return twin


def with_one_extra(poses: Sequence[Pose], kind: Kind, rng: np.random.Generator) -> list[Pose]:
    return [*poses, next(_laid_against(kind, poses, rng))]


def with_square_turned(poses: Sequence[Pose]) -> list[Pose] | None:
    """The square turned by 45 degrees, and eased out of its neighbours, if the figure leaves it room."""
    slot = FULL_SET.index(Kind.SQUARE)
    others = [*poses[:slot], *poses[slot + 1 :]]
    for shift in [np.zeros(2), *(0.22 * rotation(bearing)[0] for bearing in range(0, 360, 15))]:
        if not _overlaps(square := shifted(poses[slot], shift, 45), others):
            return [*others[:slot], square, *others[slot:]]
    return None


def with_one_stacked(poses: Sequence[Pose], rng: np.random.Generator) -> tuple[list[Pose], int]:
    """A small triangle lying on a large one, and its slot."""
    slot, beneath = int(rng.choice(_SMALL_SLOTS)), poses[int(rng.integers(2))]
    on_top = shifted(replace(beneath, kind=Kind.SMALL), rng.uniform(-0.1, 0.1, 2), rng.uniform(-25, 25))
    return [*poses[:slot], on_top, *poses[slot + 1 :]], slot


def loosened(poses: Sequence[Pose], sloppiness: float, rng: np.random.Generator) -> list[Pose]:
    """Eased apart and jogged, never overlapping. At 1, gaps reach about 0.15 units."""
    middle = np.mean([(pose.x, pose.y) for pose in poses], axis=0)
    loose = [shifted(pose, 0.045 * sloppiness * ((pose.x, pose.y) - middle)) for pose in poses]
    for slot in range(len(loose)) if sloppiness else ():
        for boldness in (sloppiness, sloppiness / 2, sloppiness / 4):
            jogged = shifted(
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
        placed.append(shifted(shape, places[gaps.clip(0, 0.3).argmax()]))
    return placed
