"""Real pieces on a mat, or on a pale table, look much like a printed figure. Their size gives them away."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Image
from referee.card_reading.paper import Paper
from referee.card_reading.perspective import in_units
from referee.card_reading.reading import is_plain
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import project_area, unit_at
from referee.geometry.solver.straighten import straightened
from referee.table.reports import Seat

_MAT_WIDTH = 3.5  # units: enough to build on
# Real pieces make tangram figures at full size and, a few of them together, down to half size.
_LEAST_SIZE, _MOST_SIZE = 0.43, 1.25
_PLAIN_EDGES = 7  # One or two pieces make a plain figure at any size, even within a build.


def could_be_pieces(shape: BaseGeometry, paper: Paper, image: Image, seat: Seat) -> bool:
    """Whether a tracing, in pixels of the paper's view from above, may be of this player's pieces."""
    seen = project_area(np.linalg.inv(paper.flattening(image)[0]), shape)
    place, unit = _place_of(seat), _unit_near(paper, seat)
    is_in_place = paper.polygon.intersection(place).area > 0.7 * min(paper.polygon.area, place.area)
    if not (is_in_place or paper.is_guessed):
        return False
    is_simple = is_plain(straightened(in_units(shape), 0.05), _PLAIN_EDGES)
    width = np.linalg.norm(paper.corners - np.roll(paper.corners, 1, axis=0), axis=1).min()
    has_room_to_build = paper.is_guessed or width > _MAT_WIDTH * (unit or math.sqrt(place.area) / 10)
    if unit is None:
        return place.intersects(seen) and bool(is_simple or has_room_to_build)
    size = math.sqrt(seen.area / SET_AREA) / unit
    return size < _MOST_SIZE and bool(is_simple or (has_room_to_build and size > _LEAST_SIZE))


def _unit_near(paper: Paper, seat: Seat) -> float | None:
    return unit_at(seat.known.to_image, paper.corners.mean(axis=0)) if seat.known else None


def _place_of(seat: Seat) -> shapely.Polygon:
    x, y, width, height = seat.region
    return shapely.box(x, y, x + width, y + height)
