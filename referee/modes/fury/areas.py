"""Finding room on the table for one more player."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from referee.arrays import Region

_GRID = 12
_ELBOW_ROOMS = (0.7, 0.4, 0.1)  # of a square's side; the most that leaves room is kept round each


def widened(box: Region, share: float, size: tuple[int, int]) -> Region:
    """By that share of its longer side each way, as far as the picture goes."""
    reach = share * max(box.width, box.height)
    return Region.around((_corners(box) + np.array([[-reach], [reach]])).clip(0, size))


def overlap(first: Region, second: Region) -> bool:
    return all(
        first[axis] < second[axis] + second[axis + 2] and second[axis] < first[axis] + first[axis + 2]
        for axis in (0, 1)
    )


def free_area(squares: Sequence[Region], taken: Sequence[Region], size: tuple[int, int]) -> Region | None:
    """The roomiest part of the picture that keeps clear of these squares and of these whole areas."""
    spans = [combinations(np.linspace(0, side, _GRID + 1).astype(int).tolist(), 2) for side in size]
    boxes = [
        Region(left, top, right - left, bottom - top) for (left, right), (top, bottom) in product(*spans)
    ]
    boxes = [box for box in boxes if box.width <= size[0] / 2]
    boxes.sort(key=lambda box: (-min(box[2:]), -max(box[2:])))
    least = 1.2 * max((min(square[2:]) for square in squares), default=min(size) / 4)
    for share in _ELBOW_ROOMS:
        kept = [*taken, *(widened(square, share, size) for square in squares)]
        best = next((box for box in boxes if not any(overlap(box, each) for each in kept)), None)
        if best and min(best[2:]) >= least:
            return best
    return None


def parted(
    first: Region, first_holds: Region, second: Region, second_holds: Region, share: float = 0.5
) -> tuple[Region, Region]:
    """Two areas, cut apart in the widest lane between what each must hold. The first gets `share` of it."""
    if not overlap(first, second):
        return first, second
    areas, held = [_corners(first), _corners(second)], [_corners(first_holds), _corners(second_holds)]
    lanes = [
        (held[1 - near][0, axis] - held[near][1, axis], axis, near) for axis in (0, 1) for near in (0, 1)
    ]
    width, axis, near = max(lanes)
    low, high = areas[1 - near][0, axis], areas[near][1, axis]
    cut = held[near][1, axis] + width * (1 - share if near else share)
    areas[near][1, axis] = areas[1 - near][0, axis] = np.clip(cut, low, high)
    return Region.around(areas[0].round()), Region.around(areas[1].round())


def _corners(box: Region) -> np.ndarray:
    return np.array(box.bounds, float).reshape(2, 2)
