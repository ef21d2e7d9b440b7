"""Find the plane in which an outline, seen in perspective, lies best on a target."""

import math

import numpy as np
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.alignment import Outline, likely_turns
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import centring, correction, project_shape

_EDGE_NOISE = 0.12
# The expected spread, and the limit, of the squeeze and of the lean. A squeeze of 0.125 is a 39-degree
# tilt; one of 0.17 would turn one tangram figure into another.
_FREE = (0.1, 0.125, 0.03, 0.06)
_KNOWN = (0.03, 0.06, 0.012, 0.03)


def _capped(number: complex, limit: float) -> complex:
    return number if abs(number) <= limit else number * limit / abs(number)


def _icp(points: Array, ways: Array, target: Outline, turn: float, is_known: bool) -> tuple[float, Array]:
    squeeze_spread, most_squeeze, lean_spread, most_lean = _KNOWN if is_known else _FREE
    prior_precision = (_EDGE_NOISE / np.repeat([9, 9, squeeze_spread, lean_spread], 2)) ** 2
    state = np.array([complex(*target.centre), np.exp(1j * math.radians(turn)), 0, 0])
    for outlier_scale in (0.5, 0.35, 0.25, 0.15, 0.12, 0.12):
        place, scale, squeeze, lean = state
        depth = 1 + (lean.conjugate() * points).real
        arms = (scale * points + squeeze * points.conj()) / depth
        feet, edges = target.nearest(arms + place, ways * scale / abs(scale))
        normals, residuals = edges * 1j, feet - arms - place
        weights = 1 / (1 + (np.abs(residuals) / outlier_scale) ** 2) ** 2
        outward = (arms * normals.conj()).real
        jacobian = np.stack(
            [normals * depth, normals * points.conj(), normals * points, -outward * points], axis=1
        )
        jacobian = (jacobian / depth[:, None]).view(float)
        weighted = jacobian.T * weights
        pull = prior_precision * (state * (0, 0, 1, 1)).view(float)
        step = np.linalg.solve(
            weighted @ jacobian + np.diag(prior_precision + 0.01),
            weighted @ (residuals / normals).real - pull,
        )
        state += step.view(complex)
        state[2:] = _capped(state[2], most_squeeze * abs(state[1])), _capped(state[3], most_lean)
    return 1 - float(weights.mean()), centring(-state[0]) @ correction(*state[1:])


class Flattened:
    """A seen shape, roughly on the table and scaled to the area of a set.

    Given roughly how the picture maps `to_table`, a fit corrects that plane only a little. Size is free.
    """

    def __init__(self, seen: BaseGeometry, to_table: Array | None = None) -> None:
        self._is_known = to_table is not None
        start = np.eye(3) if to_table is None else to_table
        flat = project_shape(start, seen)
        self.scale = math.sqrt(flat.area / SET_AREA)
        self._start = centring(complex(*flat.centroid.coords[0]), self.scale) @ start
        self._outline = Outline(project_shape(self._start, seen))

    def likeness(self, target: Outline) -> float:
        """The share of the target that it covers at the best turn. It costs little beside a fit."""
        return likely_turns(self._outline, target)[0][0]

    def fit(self, target: Outline, turns: int | None = None) -> tuple[float, Array]:
        """How badly the edges miss, from 0 to 1, and the homography from the seen shape to the target."""
        points, ways = self._outline.samples(0.2)
        tried = likely_turns(self._outline, target)[:turns]
        fits = [_icp(points, ways, target, turn, self._is_known) for _, turn in tried]
        miss, to_target = min(fits, key=lambda fit: fit[0])
        return miss, to_target @ self._start
