"""A last piece that is slid along the table into its place, or through it, by a way that is clear."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from referee.arrays import Points, following
from referee.geometry.pieces import Pose, rotation
from referee.simulator.arranging import CLEARLY_WRONG, Room, difference, shifted

_REACH = 1.1  # units
_SHARES = (0.1, 0.3, 0.6, 1.0)  # of the way, at which it is checked for other pieces
_SHORT = (0.5, 0.75)  # of the way still to go, where it may pause
_BRUSH = 0.01  # The overlap, in square units, of pieces that only rub.


@dataclass(frozen=True)
class Slide:
    """The piece turns by up to `turn` degrees as it comes, if its neighbours leave it room.

    If it goes `through`, it is in its place only in passing, half way, and is left about a unit off.
    For a `pause`, which is part of the `seconds`, it stops plainly short of its place. Then it is nudged on.
    """

    seconds: float = 0.5
    turn: float = 0.0
    through: bool = False
    pause: float = 0.0


@dataclass(frozen=True)
class Route:
    """Each of the `pushes` passes those places without a stop."""

    slot: int
    start: Pose
    pushes: list[list[Pose]]

    def timed(self, start: float, slide: Slide) -> Iterator[tuple[float, float, list[Pose]]]:
        """When each push begins and ends."""
        seconds = (slide.seconds - slide.pause) / len(self.pushes)
        for index, push in enumerate(self.pushes):
            begun = start + index * (seconds + slide.pause)
            yield begun, begun + seconds, push


def _is_clear(pose: Pose, way: Points, turn: float, others: shapely.Geometry) -> bool:
    passing = [shifted(pose, share * way, share * turn).polygon for share in _SHARES]
    return bool(shapely.area(shapely.intersection(passing, others, grid_size=1e-6)).max() < _BRUSH)


def _routes(
    poses: Sequence[Pose], slot: int, slide: Slide, room: Room, rng: np.random.Generator
) -> Iterator[Route]:
    pose, rest = poses[slot], [*poses[:slot], *poses[slot + 1 :]]
    others = shapely.union_all([other.polygon for other in rest], grid_size=1e-6)
    # A piece between two others can only run along its own sides.
    sides = following(pose.corners) - pose.corners
    sides /= np.linalg.norm(sides, axis=1, keepdims=True)
    bearings = [rotation(degrees)[0] for degrees in rng.uniform(0, 30) + np.arange(0, 360, 30)]
    offset = np.array([pose.x, pose.y]) - room.centre
    ways = [
        way
        for way in _REACH * rng.permutation(np.concatenate([sides, -sides, bearings]))
        if (np.abs(way + offset) < room.half).all()
    ]
    way_in = next((way for way in ways if _is_clear(pose, way, slide.turn, others)), None)
    if way_in is None:
        return

    def is_wrong(moved: Pose) -> bool:
        return difference((*rest, moved), tuple(poses)) > CLEARLY_WRONG

    start = shifted(pose, way_in, slide.turn)
    short = (shifted(pose, share * way_in, share * slide.turn) for share in _SHORT)
    first_push = [[next(filter(is_wrong, short), start)]] if slide.pause else []
    if not slide.through:
        yield Route(slot, start, [*first_push, [pose]])
        return
    for way_out in sorted(ways, key=lambda way: way @ way_in):  # As straight on as it can go.
        end = shifted(pose, way_out)
        if _is_clear(pose, way_out, 0, others) and is_wrong(end):
            yield Route(slot, start, [*first_push, [pose, end]])


def find_route(
    poses: Sequence[Pose], slots: Sequence[int], slide: Slide, room: Room, rng: np.random.Generator
) -> Route:
    """For any one of those `slots` of a finished figure."""
    for turn in dict.fromkeys((slide.turn, slide.turn / 2, 0.0)):
        for slot in rng.permutation(slots).tolist():
            if route := next(_routes(poses, slot, replace(slide, turn=turn), room, rng), None):
                return route
    raise ValueError("no piece of this figure has room to be slid in: build it without a slide")
