"""Read a printed figure: from traced pixels to exact pieces."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Image, as_complex
from referee.cards.drawn_pieces import drawn_figure
from referee.cards.paper import FLAT_SIDE, Paper, find_papers
from referee.cards.perspective import in_units, views_from_above
from referee.cards.svg_shapes import DrawnShape
from referee.cards.tracing import traced_shapes
from referee.errors import CardError
from referee.geometry.figure import Figure, figure_fault, polygons, rings
from referee.geometry.pieces import FULL_SET, SET_AREA
from referee.geometry.solver.straighten import edge_runs, straightened
from referee.geometry.solver.tidy import tidied
from referee.geometry.solver.traced import misfit, tile_traced, without_seams

CLEAN = 0.09  # a misfit, in units, that leaves no reason to look further
LOOSEST = 0.2
_MOST_SHAPES = 24
_MOST_EDGES = 23  # Seven loose pieces have no more.


@dataclass(frozen=True)
class Reading:
    """`misfit` is the width, in units, of the worst difference from what was printed."""

    figure: Figure
    misfit: float


def read_silhouette(image: Image, seconds: float, things: Sequence[BaseGeometry] = ()) -> Reading | None:
    """The figure in a drawing, a scan or a photo of a page or card.

    `things` are straight-edged shapes that were found in the picture by other means.
    """
    deadline = time.monotonic() + seconds
    for paper in find_papers(image)[:3]:
        if reading := best_reading(shapes_on(paper, image), (time.monotonic() + deadline) / 2):
            return reading
    shapes = chain(islice(traced_shapes(image), _MOST_SHAPES // 2), things)
    return best_reading((shape for shape in shapes if _stands_alone(shape, things)), deadline)


def _stands_alone(shape: BaseGeometry, things: Sequence[BaseGeometry]) -> bool:
    """One loose triangle or square is a tangram figure too. The other pieces round it show that it is not."""
    hull = shape.convex_hull
    others = shapely.union_all([thing for thing in things if not thing.convex_hull.contains(hull.centroid)])
    return others.difference(shape).area < 0.6 * shape.area


def shapes_on(paper: Paper, image: Image) -> Iterator[BaseGeometry]:
    """What is printed on a card, as seen from straight above, in pixels of that view."""
    flat = paper.from_above(image)
    size = flat.shape[1::-1]
    for shape in traced_shapes(flat, FLAT_SIDE, is_framed=True):
        left, top, right, bottom = shape.bounds
        is_inside = min(left, top, size[0] - 1 - right, size[1] - 1 - bottom) > 1
        if is_inside and max((right - left) / size[0], (bottom - top) / size[1]) > 0.35:
            yield shape


def straight_outline(shape: BaseGeometry) -> BaseGeometry | None:
    """A shape in units with its edges made straight, or None if it is not made of a few straight edges."""
    closed = without_seams(shape, 0.06)
    outline = straightened(closed, 0.05)
    lengths = np.abs(edge_runs(outline))
    is_plain = (
        3 <= (lengths > 0.3).sum() <= _MOST_EDGES + 7 and lengths[lengths > 0.55].sum() > 0.6 * lengths.sum()
    )
    return outline if is_plain and outline.symmetric_difference(closed).area < 0.6 else None


def is_convex(shape: BaseGeometry) -> bool:
    return bool(shape.area > 0.97 * shape.convex_hull.area)


def whole_figures(shapes: Iterable[BaseGeometry]) -> list[BaseGeometry]:
    """Those with straight edges. Where one is only some of another's pieces, it is left out."""
    plain = [shape for shape in islice(shapes, _MOST_SHAPES) if straight_outline(in_units(shape))]
    return [shape for shape in plain if not any(_is_part_of(shape, other) for other in plain)]


def _is_part_of(part: BaseGeometry, whole: BaseGeometry) -> bool:
    unit = (whole.area / SET_AREA) ** 0.5
    if whole.area < 1.04 * part.area or part.difference(whole).area > 0.05 * part.area:
        return False
    # A tracing that takes in a shadow or the table holds the figure too, but what it adds is not pieces.
    added = whole.difference(part).buffer(-0.08 * unit).buffer(0.08 * unit, join_style="mitre")
    extras = polygons(shapely.transform(added, lambda points: points / unit))
    shares_edges = part.boundary.intersection(whole.boundary.buffer(0.05 * unit)).length > 0.2 * part.length
    return (
        shares_edges
        and any(extra.area > 0.3 for extra in extras)
        and all(squareness(straightened(extra, 0.04)) > 0.7 for extra in extras if extra.area > 0.3)
    )


def squareness(outline: BaseGeometry) -> float:
    """The share of an outline that is long edges, each at a multiple of 45 degrees to the next long one."""
    agreeing = 0.0
    for ring in rings(outline):
        runs = as_complex(np.roll(ring, -1, axis=0) - ring)
        long = runs[np.abs(runs) > 0.35]
        is_square = np.cos(8 * np.angle(long / np.roll(long, 1))) > 0.6
        agreeing += np.abs(long[is_square | np.roll(is_square, -1)]).sum()
    return agreeing / outline.length if agreeing else 0.0


def best_reading(shapes: Iterable[BaseGeometry], deadline: float) -> Reading | None:
    """Shapes are in pixels of any size. Once one can be read, only another tracing of it may replace it."""
    best: Reading | None = None
    waiting = whole_figures(shapes)
    while waiting:
        shape = waiting.pop(0)
        for view in views_from_above(in_units(shape)):
            # No one guess may use up the time of all the others.
            reading = _reading(view, (deadline - time.monotonic()) * 0.6)
            if reading and best is None:
                alike = [other for other in waiting if other.intersection(shape).area > 0.9 * other.area]
                waiting = [other for other in alike if other.area > 0.8 * shape.area][:1]
            if reading and (best is None or reading.misfit < best.misfit):
                best = reading
            if time.monotonic() > deadline or (best and best.misfit < CLEAN):
                return best
    return best


def _reading(view: BaseGeometry, seconds: float) -> Reading | None:
    if cut := _as_cut(view):
        return Reading(tidied(cut, reach=0.08, degrees=2.5), 0.0)
    # White cuts take area from the pieces, so the scale is taken with them filled.
    view = in_units(view, without_seams(view, 0.06))
    tiling = tile_traced(view, seconds)
    # Many plain oblongs are roughly some figure.
    loosest = (
        CLEAN if len(edge_runs(straightened(view.convex_hull, 0.08))) == 4 and is_convex(view) else LOOSEST
    )
    if tiling is None or (error := misfit(tiling, view)) > loosest:
        return None
    figure = tidied(tiling, reach=min(0.03 + error, 0.1), degrees=2.5)
    return None if figure_fault(figure) else Reading(figure, error)


def _as_cut(view: BaseGeometry) -> Figure | None:
    """The pieces of a Fan side, as they are printed."""
    if len(polygons(view)) != len(FULL_SET):
        return None
    try:
        return drawn_figure([DrawnShape(tuple(rings(straightened(view, 0.04))), "black")])
    except CardError:
        return None
