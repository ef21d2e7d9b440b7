"""Share a picture out among the builds in it, and tell which seat is which, and which comes next."""

import math
from collections.abc import Callable, Sequence
from itertools import permutations
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from referee.arrays import Array, Region
from referee.geometry.plane import unit_at
from referee.judging.verdict import Verdict
from referee.table.reports import MAX_SEATS, Seat

_ELBOW_ROOM = 7.0  # units beyond a build that still belong to its seat
_FIRST_BEARING = 166  # degrees: a little below the left, so that the left or top-left seat comes first

Seated = TypeVar("Seated")


def seat_name(index: int) -> str:
    return f"Seat {index + 1}"


def clockwise(everyone: Sequence[Seated], place_of: Callable[[Seated], ArrayLike]) -> list[Seated]:
    """Round the table, as the turn passes."""
    places = [place_of(each) for each in everyone]

    def bearing(each: Seated) -> float:
        across, down = np.subtract(place_of(each), np.array(places).mean(axis=0))
        return (math.degrees(math.atan2(down, across)) - _FIRST_BEARING) % 360

    return sorted(everyone, key=bearing)


def match_places(
    before: Sequence[ArrayLike], after: Sequence[ArrayLike], within: float = math.inf
) -> dict[int, int]:
    """For each place `after`, the one `before` that it is: a least-squares assignment of indices.

    A place that is not `within` that distance of a free one is new, and left out.
    """
    if not (len(before) and len(after)):
        return {}
    apart = np.linalg.norm(np.array(after)[:, None] - np.array(before), axis=2)
    pairings = (
        [(new, old) for new, old in zip(order, range(len(before)), strict=True) if new < len(after)]
        for order in permutations(range(max(apart.shape)), len(before))
    )
    best = min(pairings, key=lambda pairs: sum(min(apart[pair], within) ** 2 for pair in pairs))
    return {new: old for new, old in best if apart[new, old] <= within}


def bounds_of(verdict: Verdict) -> Array:
    """Top left and bottom right."""
    points = [piece.corners for piece in verdict.pieces]
    if verdict.accepted or not points:
        points += verdict.outline
    corners = np.concatenate(points)
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def _share(boxes: dict[int, Array], space: Array) -> dict[int, Array]:
    """Cut the space across its widest empty lane, again and again, until each box has its own part."""
    if len(boxes) == 1:
        return dict.fromkeys(boxes, space)
    cuts = []
    for axis in (0, 1):
        order = sorted(boxes, key=lambda index: boxes[index][:, axis].mean())
        for count in range(1, len(order)):
            near = max(boxes[index][1, axis] for index in order[:count])
            far = min(boxes[index][0, axis] for index in order[count:])
            cuts.append((far - near, axis, (near + far) / 2, order[:count], order[count:]))
    _, axis, place, before, after = max(cuts)
    first, second = space.copy(), space.copy()
    first[1, axis] = second[0, axis] = np.clip(place, space[0, axis] + 1, space[1, axis] - 1)
    return _share({index: boxes[index] for index in before}, first) | _share(
        {index: boxes[index] for index in after}, second
    )


def seats_around(verdicts: Sequence[Verdict], width: int, height: int) -> list[Seat]:
    """A seat for each of the first four builds, named in the verdicts' order."""
    builds = [(verdict, verdict.profile) for verdict in verdicts if verdict.profile][:MAX_SEATS]
    boxes = {index: bounds_of(verdict) for index, (verdict, _) in enumerate(builds)}
    spaces = _share(boxes, np.array([[0.0, 0.0], [width, height]])) if boxes else {}
    seats = []
    for index, (_, profile) in enumerate(builds):
        room = _ELBOW_ROOM * unit_at(profile.to_image, boxes[index].mean(axis=0)) * np.array([[-1], [1]])
        region = Region.around((boxes[index] + room).clip(*spaces[index]).round())
        seats.append(Seat(seat_name(index), region, profile))
    return seats
