"""Undo the slant of a photographed figure from its edges, most of which meet at multiples of 45 degrees."""

from itertools import product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.figure import rings
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import project, project_area
from referee.geometry.solver.straighten import straightened
from referee.geometry.solver.traced import without_seams

# With fewer edges, some slant would make a tangram of nearly anything: any oblong would be the square.
_LEAST_EDGES = 7
_STRETCHES = np.linspace(-0.24, 0.24, 9)
_CAUTION = np.array([0.1, 0.1, 1.0, 1.0, 0.0])
_NUDGE = 1e-5


def in_units(shape: BaseGeometry, whole: BaseGeometry | None = None) -> BaseGeometry:
    """About its centre, and scaled so that `whole`, or else the shape itself, has the area of one set."""
    area = (shape if whole is None else whole).area
    centre, scale = shapely.get_coordinates(shape.centroid)[0], (SET_AREA / area) ** 0.5
    return shapely.transform(shape, lambda points: (points - centre) * scale)


def views_from_above(shape: BaseGeometry) -> list[BaseGeometry]:
    """A shape in units, as it is and with its likeliest slants undone, best first."""
    loops = rings(straightened(without_seams(shape, 0.05), 0.04))
    edges = np.concatenate(
        [np.stack([loop, np.roll(loop, -1, 0)], 1) for loop in loops] or [np.zeros((0, 2, 2))]
    )
    edges = edges[np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1) > 0.35]
    if len(edges) < _LEAST_EDGES:
        return [shape]
    level = np.zeros(5)
    as_it_is = max(_score(edges, np.array([0, 0, 0, 0, grid])) for grid in np.arange(0, np.pi / 4, 0.02))
    if as_it_is > 0.9:
        return [shape]
    starts = [np.array([wide, skew, 0, 0, 0]) for wide, skew in product(_STRETCHES, repeat=2)]
    starts.sort(key=lambda slant: -abs(_agreement(edges, slant)))
    fits = [_refined(edges, slant) for slant in [level, *starts[:8]]]
    fits.sort(key=lambda slant: -_score(edges, slant))
    distinct: list[Array] = []
    for slant in fits:
        if _score(edges, slant) > 0.45 and all(np.abs(slant - other)[:2].max() > 0.02 for other in distinct):
            distinct.append(slant)
    views = [in_units(project_area(_homography(slant), shape)) for slant in distinct[:2]]
    is_slanted = bool(distinct) and _score(edges, distinct[0]) > as_it_is + 0.2
    views.insert(int(is_slanted), shape)
    return views


def _homography(slant: Array) -> Array:
    """A slant is two stretches, two foreshortenings, and the direction of the figure's grid."""
    wide, skew, across, down, _ = slant
    return np.array([[1 + wide, skew, 0], [skew, 1 - wide, 0], [across, down, 1]])


def _phases(edges: Array, slant: Array) -> Array:
    """For each edge, a complex number as long as the edge, real if the edge lies on the grid."""
    ends = project(_homography(slant), edges) @ (1, 1j)
    lengths = np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1)
    return lengths / lengths.sum() * np.exp(8j * (np.angle(ends[:, 1] - ends[:, 0]) - slant[4]))


def _agreement(edges: Array, slant: Array) -> complex:
    return complex(_phases(edges, slant).sum())


def _score(edges: Array, slant: Array) -> float:
    """The share of the outline that lies on one grid, less a little for a steep slant."""
    phases = _phases(edges, slant)
    on_grid = np.abs(phases) @ np.exp(-((np.angle(phases) / 8 / 0.03) ** 2))
    return float(on_grid - np.sum(slant[:2] ** 2) - 15 * np.sum(slant[2:4] ** 2))


def _refined(edges: Array, slant: Array) -> Array:
    slant = slant + np.array([0, 0, 0, 0, np.angle(_agreement(edges, slant)) / 8])
    for reach in (0.12, 0.08, 0.05, 0.03, 0.02, 0.02):
        phases = _phases(edges, slant)
        errors = np.angle(phases) / 8
        slopes = np.array([np.angle(_phases(edges, slant + step) / phases) for step in np.eye(5) * _NUDGE])
        slopes /= 8 * _NUDGE
        weighted = slopes * np.abs(phases) / (1 + (errors / reach) ** 2) ** 2
        caution = _CAUTION * reach + 1e-9
        slant = slant - np.linalg.solve(
            weighted @ slopes.T + np.diag(caution), weighted @ errors + caution * slant
        )
    return np.clip(slant, (-0.4, -0.4, -0.12, -0.12, -9), (0.4, 0.4, 0.12, 0.12, 9))
