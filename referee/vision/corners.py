"""From a cell's ragged contour to the three or four corners of a piece, if it has a piece's shape."""

import math

import cv2
import numpy as np

from referee.arrays import Array

_WALL = 1.5  # pixels from a cell's contour to the middle of the edge round it
_LEAST_FILL = 0.62


def _cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def _area(ring: list[complex]) -> float:
    return sum(_cross(ring[at - 1], corner) for at, corner in enumerate(ring)) / 2


def _one_corner_fewer(ring: list[complex]) -> tuple[float, list[complex]]:
    """Cut a corner off, or run two sides on until they meet: whichever changes the area least."""
    least, where, meeting = math.inf, 0, None
    for at in range(len(ring)):
        before, start, end, after = ring[at - 3], ring[at - 2], ring[at - 1], ring[at]
        into, side, onward = start - before, end - start, after - end
        if (lost := _cross(side, onward)) < least:
            least, where, meeting = lost, at, None
        if (turn := _cross(into, onward)) > 1e-6:
            run = into * _cross(side, onward) / turn
            # Blur rounds corners off, so restoring one is the likelier repair.
            if (gained := _cross(run, side) / 2) < least:
                least, where, meeting = gained, at, start + run
    fewer = list(ring)
    if meeting is not None:
        fewer[where - 2] = meeting
    del fewer[where - 1]
    return least / 2, fewer


def _grown(ring: list[complex], by: float) -> list[complex]:
    tangents = [(corner - ring[at - 1]) / abs(corner - ring[at - 1]) for at, corner in enumerate(ring)]
    pairs = zip(ring, tangents, tangents[1:] + tangents[:1], strict=True)
    return [corner + by * (into - out) / max(_cross(into, out), 0.2) for corner, into, out in pairs]


def _could_be_piece(ring: list[complex]) -> bool:
    """Any triangle or parallelogram is a piece from some angle."""
    sides = [corner - ring[at - 1] for at, corner in enumerate(ring)]
    if min(map(abs, sides)) < 2.5 or _area(ring) < 0.04 * max(map(abs, sides)) ** 2:
        return False
    if len(ring) == 3:
        return True
    return all(abs(sides[at] + sides[at + 2]) < 0.2 * abs(sides[at] - sides[at + 2]) + 1 for at in (0, 1))


def piece_corners(contour: Array) -> Array | None:
    """Clockwise corners, in complex pixels, round a cell that a peg or a fingertip may have bitten into."""
    area, hull = cv2.contourArea(contour), cv2.convexHull(contour)
    if area <= _LEAST_FILL * cv2.contourArea(hull):
        return None
    rough = cv2.approxPolyDP(hull, 0.6 + 0.012 * math.sqrt(area), True).reshape(-1, 2)
    ring = [complex(x, y) for x, y in rough.tolist()]
    if _area(ring) < 0:
        ring.reverse()
    allowance = 0.09 * area + 0.35 * math.sqrt(area)
    while len(ring) > 3:
        change, fewer = _one_corner_fewer(ring)
        if change > allowance:
            break
        allowance, ring = allowance - change, fewer
    if len(ring) not in (3, 4) or area < _LEAST_FILL * _area(ring) or not _could_be_piece(ring):
        return None
    return np.array(_grown(ring, _WALL))
