"""Figures: seven poses, the silhouette that they make, and what makes them legal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Points
from referee.geometry.piece_names import overlap_words, pieces_listed
from referee.geometry.pieces import FULL_SET, ROOT2, Kind, Pose, fit_pose
from referee.language import tr

Figure = tuple[Pose, ...]

HAIRLINE = 1e-4
SEAM = 0.06  # half the widest gap between neighbours that still reads as a join


def closed(shapes: Sequence[BaseGeometry], seam: float) -> BaseGeometry:
    """The shapes as one, with gaps up to twice `seam` wide filled."""
    grown = shapely.union_all(shapely.buffer(shapes, seam, join_style="mitre"))
    # GEOS can lose whole parts when it shrinks a ring that has near-duplicate corners.
    tidy = shapely.set_precision(shapely.set_precision(grown, 1e-7), 0).simplify(1e-6)
    whole = tidy.buffer(-seam, join_style="mitre").simplify(HAIRLINE)
    return whole if whole.area > grown.area - 1.2 * seam * grown.length else shapely.union_all(shapes)


def opened(shape: BaseGeometry, width: float) -> list[shapely.Polygon]:
    """The parts of a shape that are at least that wide, with their corners kept."""
    cores = [part.buffer(-width / 2, join_style="mitre") for part in polygons(shape) if part.area > width**2]
    grown = [part.buffer(width / 2, join_style="mitre") for core in cores for part in polygons(core)]
    # A sharp corner's mitre can cross the outline.
    return [max(polygons(shapely.make_valid(each)), key=lambda part: part.area) for each in grown]


def points_around(shape: BaseGeometry, *distances: float) -> Points:
    """A quarter of a unit apart, at each of those distances outside it."""
    edges = shapely.boundary(shapely.buffer(shape, distances))
    points = [shapely.line_interpolate_point(edge, np.arange(0, edge.length, 0.25)) for edge in edges]
    return shapely.get_coordinates(np.concatenate(points))


def tiles(shape: BaseGeometry, side: float) -> list[shapely.Polygon]:
    """The shape cut along a grid of about that side, less any crumbs."""
    if shape.is_empty:
        return []
    ends = np.reshape(shape.bounds, (2, 2)).T
    xs, ys = (np.linspace(low, high, max(1, round((high - low) / side)) + 1) for low, high in ends)
    cells = shapely.box(xs[:-1], ys[:-1, None], xs[1:], ys[1:, None]).ravel()
    return [part for cell in cells for part in polygons(shape & cell) if part.area > (side / 4) ** 2]


def silhouette(poses: Iterable[Pose], seam: float = HAIRLINE) -> BaseGeometry:
    """The area that the pieces cover, with gaps up to twice `seam` wide closed."""
    return closed([pose.polygon for pose in poses], seam)


def polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    """The parts of a shape that have an area."""
    parts = [shape] if isinstance(shape, shapely.Polygon) else shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def rings(shape: BaseGeometry) -> list[Points]:
    """The corners of every outer edge and hole, each ring without its closing point."""
    return [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygons(shape))]


def at_origin(poses: Sequence[Pose]) -> Figure:
    """Shifted so that the bounding box starts at 0, 0."""
    left, top = np.concatenate([pose.corners for pose in poses]).min(axis=0)
    return tuple(pose.moved(-left, -top) for pose in poses)


def worst_overlap(poses: Sequence[Pose]) -> tuple[float, Pose, Pose]:
    """The largest area that two of the pieces share, and those two."""
    pairs = list(combinations(poses, 2))
    first, second = ([pair[side].polygon for pair in pairs] for side in (0, 1))
    areas = shapely.area(shapely.intersection(first, second, grid_size=1e-7))
    return float(areas.max()), *pairs[int(areas.argmax())]


def figure_fault(poses: Sequence[Pose], overlap: float = 1e-3) -> str | None:
    """Why these pieces are not one full set lying flat, or None."""
    if sorted(pose.kind for pose in poses) != sorted(FULL_SET):
        found = pieces_listed(Counter(sorted(pose.kind for pose in poses))) or "0"
        return tr("it is not one full set of seven pieces (found {found}).", found=found)
    area, first, second = worst_overlap(poses)
    if area > overlap:
        return overlap_words(first.kind, second.kind)
    return None


def is_connected(poses: Sequence[Pose], gap: float = 1e-3) -> bool:
    """Whether the pieces touch in one group. A corner that touches counts."""
    return len(polygons(shapely.union_all(shapely.buffer([pose.polygon for pose in poses], gap)))) == 1


def _square() -> Figure:
    quarters = {
        ((0, 0), (4, 0), (2, 2)): Kind.LARGE,
        ((0, 0), (2, 2), (0, 4)): Kind.LARGE,
        ((4, 2), (4, 4), (2, 4)): Kind.MEDIUM,
        ((4, 0), (4, 2), (3, 1)): Kind.SMALL,
        ((2, 2), (3, 3), (1, 3)): Kind.SMALL,
        ((2, 2), (3, 1), (4, 2), (3, 3)): Kind.SQUARE,
        ((0, 4), (1, 3), (3, 3), (2, 4)): Kind.PARALLELOGRAM,
    }
    return tuple(fit_pose(kind, np.array(corners) / ROOT2)[0] for corners, kind in quarters.items())


SQUARE = _square()
