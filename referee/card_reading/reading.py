"""Read a printed figure: from traced pixels to exact pieces."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Image, as_complex
from referee.card_reading.cuts import as_cut, uncut
from referee.card_reading.paper import FLAT_SIDE, Paper, find_papers, overlap
from referee.card_reading.perspective import in_units, views_from_above
from referee.card_reading.tracing import traced_shapes
from referee.geometry.alignment import Outline
from referee.geometry.figure import SEAM, Figure, figure_fault, polygons, rings, silhouette
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane_fit import widest_fault
from referee.geometry.solver.straighten import edge_runs, straightened
from referee.geometry.solver.tidy import tidied
from referee.geometry.solver.traced import misfit, tile_traced, without_seams

CLEAN = 0.09  # a misfit, in units, that leaves no reason to look further
LOOSEST = 0.2
_LEAST_PIXELS = 450  # Any smaller blot could pass for a figure.
_QUICK_LOOKS = 4
_MOST_SHAPES = 24
_MOST_EDGES = 23  # Seven loose pieces have no more,
_LONGEST_TRACE = 42.0  # and 33 units of edge.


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
        is_legible = shape.area / math.prod(size) * paper.polygon.area > _LEAST_PIXELS
        if is_inside and is_legible and max((right - left) / size[0], (bottom - top) / size[1]) > 0.35:
            yield shape


def straight_outline(shape: BaseGeometry) -> BaseGeometry | None:
    """A shape in units with its edges made straight, or None if it is not made of a few straight edges."""
    if shape.simplify(0.02).length > _LONGEST_TRACE:
        return None
    closed = without_seams(shape, SEAM)
    outline = straightened(closed, 0.05)
    lengths = np.abs(edge_runs(outline))
    is_angular = (
        3 <= (lengths > 0.3).sum() <= _MOST_EDGES + 7 and lengths[lengths > 0.55].sum() > 0.6 * lengths.sum()
    )
    return outline if is_angular and outline.symmetric_difference(closed).area < 0.6 else None


def whole_figures(shapes: Iterable[BaseGeometry]) -> list[BaseGeometry]:
    """Those with straight edges, the likeliest first.

    One that is only some of another's pieces comes later or, if it is so plain that it could be a figure
    by chance, is left out.
    """
    outlines = {shape: straight_outline(in_units(shape)) for shape in islice(shapes, _MOST_SHAPES)}
    straight = {shape: outline for shape, outline in outlines.items() if outline}
    parts = {shape for shape in straight if any(_is_part_of(shape, other) for other in straight)}
    kept = [shape for shape in straight if shape not in parts or not is_plain(straight[shape], 10)]
    return sorted(kept, key=lambda shape: (squareness(straight[shape]) < 0.6, shape in parts))


def is_plain(outline: BaseGeometry, most_edges: int) -> bool:
    return bool((np.abs(edge_runs(outline)) > 0.3).sum() <= most_edges)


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
    guesses = whole_figures(shapes)
    views = cache(lambda shape: views_from_above(in_units(shape)))
    # A wrong guess takes long to rule out thoroughly, so the likeliest few get a quick look first.
    waiting = [(shape, False) for shape in guesses[:_QUICK_LOOKS]] + [(shape, True) for shape in guesses]
    while waiting:
        shape, is_thorough = waiting.pop(0)
        for view in views(shape):
            # No one guess may use up the time of all the others.
            reading = _reading(view, (deadline - time.monotonic()) * 0.6, is_thorough)
            if reading and best is None:
                alike = [other for other in guesses if overlap(shape, other) > 0.8][:2]
                waiting = [(other, way) for other, way in waiting if other in alike]
            if reading and (best is None or reading.misfit < best.misfit):
                best = reading
            if time.monotonic() > deadline or (best and best.misfit < CLEAN):
                return best
    return best


def _reading(view: BaseGeometry, seconds: float, is_thorough: bool) -> Reading | None:
    wholes, cut = uncut(view), as_cut(view)
    outlines = [Outline(without_seams(whole, SEAM)) for whole in wholes]
    readings = [_tidy_reading(cut, outline, 0.08) for outline in outlines] if cut else []
    for whole, outline in zip(wholes, outlines, strict=True):
        if any(reading.misfit < CLEAN for reading in readings) or squareness(straightened(whole, 0.05)) < 0.3:
            break
        if tiling := tile_traced(whole, seconds / len(wholes), is_thorough):
            error = misfit(tiling, whole)
            readings.append(_tidy_reading(tiling, outline, min(0.03 + error, 0.1)))
            if readings[-1].misfit > error + 0.02:  # Closing the gaps pulled it out of shape.
                readings.append(_tidy_reading(tiling, outline, 0.03))
    # The fewer edges an outline has, the more easily it is roughly some figure by chance.
    straight = straightened(wholes[0], 0.08)
    loosest = CLEAN if is_plain(straight, 4) else 1.5 * CLEAN if is_plain(straight, 8) else LOOSEST
    close = [reading for reading in readings if reading.misfit <= loosest]
    legal = [reading for reading in close if not figure_fault(reading.figure)]
    return min(legal, key=lambda reading: reading.misfit, default=None)


def _tidy_reading(pieces: Figure, outline: Outline, reach: float) -> Reading:
    figure = tidied(pieces, reach, degrees=2.5)
    return Reading(figure, widest_fault(Outline(silhouette(figure, SEAM)), outline))
