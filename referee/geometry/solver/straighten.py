"""Turn a traced outline, with its noise and rounded corners, into a few straight edges."""

import cmath
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.figure import polygons, rings
from referee.geometry.solver.corners import EIGHTH, Line, crossing, off_grid

_STEP = 0.02
_SHORTEST = 0.17
_SPECK = 0.03


def straightened(shape: BaseGeometry, wobble: float) -> BaseGeometry:
    """`wobble` is how far the trace may stray from a true edge."""
    parts = []
    for part in polygons(shape):
        outer, *holes = (_straight_ring(ring, wobble) for ring in shapely.get_rings(part))
        parts.append(outer.difference(shapely.union_all(holes)) if holes else outer)
    return shapely.union_all(parts)


def _straight_ring(ring: shapely.LinearRing, wobble: float) -> BaseGeometry:
    lines = _lines(ring, wobble) if shapely.Polygon(ring).area > _SPECK else []
    corners = [point for pair in pairwise(lines + lines[:1]) for point in _joint(*pair)]
    if len(corners) < 3:
        return shapely.Polygon()
    drawn = shapely.Polygon([(point.real, point.imag) for point in corners])
    return shapely.make_valid(drawn, method="structure", keep_collapsed=False)


def _lines(ring: shapely.LinearRing, wobble: float) -> list[Line]:
    along = np.linspace(0, ring.length, max(8, int(ring.length / _STEP)), endpoint=False)
    traced = shapely.get_coordinates(ring) @ (1, 1j)
    points = np.interp(along, np.append(0, np.cumsum(np.abs(np.diff(traced)))), traced)
    points = np.roll(points, -int(np.abs(points - points.mean()).argmax()))
    points = np.append(points, points[0])
    # The third coordinate carries each point's index through the simplification.
    path = shapely.linestrings(points.real, points.imag, np.arange(len(points)))
    kept = shapely.get_coordinates(path.simplify(wobble, preserve_topology=False), include_z=True)
    cuts = kept[:, 2].astype(int).tolist()
    index = 1
    while index < len(cuts) - 1:
        if _is_straight(points[cuts[index - 1] : cuts[index + 1] + 1], wobble):
            del cuts[index]
        else:
            index += 1
    runs = (points[first : last + 1] for first, last in pairwise(cuts))
    return [_fitted(run) for run in runs if abs(run[-1] - run[0]) >= _SHORTEST]


def _fitted(run: Array) -> Line:
    """The line through a run of points, whose rounded ends have no say."""
    trim = min(4, len(run) // 5)
    middle = run[trim : len(run) - trim]
    centre = complex(middle.mean())
    direction = cmath.rect(1, cmath.phase(((middle - centre) ** 2).sum()) / 2)
    return Line(
        *(centre + direction * ((complex(end) - centre) / direction).real for end in (run[0], run[-1]))
    )


def _is_straight(run: Array, wobble: float) -> bool:
    line = _fitted(run)
    if abs(line.run) < _SHORTEST:
        return False
    return bool(np.abs(((run - line.start) / line.run).imag).max() * abs(line.run) < 0.8 * wobble)


def _joint(before: Line, after: Line) -> list[complex]:
    """The sharp corner between two lines or, where they do not meet nearby, a step."""
    if abs(cmath.sin(cmath.phase(after.run / before.run))) > 0.2:
        apex = crossing(before.start, before.run, after.start, after.run)
        keeps_both = ((apex - before.start) / before.run).real > 0 and (
            (after.end - apex) / after.run
        ).real > 0
        if keeps_both and max(abs(apex - before.end), abs(apex - after.start)) < 0.3:
            return [apex]
    return [before.end, after.start]


def edge_runs(shape: BaseGeometry) -> Array:
    """Every edge, from its start to its end, as a complex number."""
    loops = [ring @ (1, 1j) for ring in rings(shape)]
    return np.concatenate([np.roll(loop, -1) - loop for loop in loops] or [np.zeros(0, complex)])


def grids_of(runs: Array, spread: float) -> tuple[float, ...]:
    """The directions, modulo 45 degrees, that the edges share: one for each part at its own angle."""
    runs = runs[np.abs(runs) > 2 * _SHORTEST]
    grids = []
    while len(runs):
        angles, lengths = np.angle(runs), np.abs(runs)
        offsets = (angles - angles[:, None] + EIGHTH / 2) % EIGHTH - EIGHTH / 2
        votes = lengths**2 * np.clip(1 - (offsets / spread) ** 2, 0, None)
        best = votes.sum(axis=1).argmax()
        grid = float(angles[best] + np.average(offsets[best], weights=votes[best]))
        grids.append(grid)
        strays = np.array([abs(off_grid(angle, grid)) for angle in angles])
        runs = runs[strays > spread + 0.02 / lengths]
    return tuple(grids)
