"""Real pieces on a mat, or on a pale table, look much like a printed figure. Their size gives them away."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Image
from referee.cards.paper import Paper
from referee.cards.perspective import in_units, warped
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import unit_at
from referee.geometry.solver.straighten import edge_runs, straightened
from referee.judging.reports import Seat

_MAT_WIDTH = 3.5  # units: enough to build on
# Real pieces make tangram figures at full size and, a few of them together, down to half size.
_LEAST_SIZE, _MOST_SIZE = 0.43, 1.25
_PLAIN_EDGES = 7  # One or two loose pieces make a plain figure at a smaller size still.


def is_mat(paper: Paper, seats: Sequence[Seat]) -> bool:
    """Whether it lies in one player's place, and is large enough to build on."""
    shortest = np.linalg.norm(paper.corners - np.roll(paper.corners, 1, axis=0), axis=1).min()
    for seat in seats:
        place = _place_of(seat)
        if paper.polygon.intersection(place).area > 0.7 * min(paper.polygon.area, place.area):
            unit = _unit_near(paper, seat) or math.sqrt(place.area) / 10
            if shortest > _MAT_WIDTH * unit:
                return True
    return False


def could_be_pieces(
    shapes: Sequence[BaseGeometry], paper: Paper, image: Image, seats: Sequence[Seat]
) -> bool:
    """`shapes` are tracings of one thing, in pixels of the paper's view from above."""
    to_image = np.linalg.inv(paper.flattening(image)[0])
    for shape in shapes:
        seen = warped(shape, to_image)
        is_plain = (np.abs(edge_runs(straightened(in_units(shape), 0.05))) > 0.3).sum() <= _PLAIN_EDGES
        for seat in seats:
            if unit := _unit_near(paper, seat):
                if (0 if is_plain else _LEAST_SIZE) < math.sqrt(seen.area / SET_AREA) / unit < _MOST_SIZE:
                    return True
            elif _place_of(seat).intersects(seen):
                return True
    return False


def _unit_near(paper: Paper, seat: Seat) -> float | None:
    return unit_at(seat.known.to_image, paper.corners.mean(axis=0)) if seat.known else None


def _place_of(seat: Seat) -> shapely.Polygon:
    x, y, width, height = seat.region
    return shapely.box(x, y, x + width, y + height)
