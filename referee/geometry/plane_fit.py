"""Find the plane in which an outline lies best on a target, by ICP with a prior on the plane."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.alignment import Outline, likely_turns, widest_patch
from referee.geometry.figure import rings
from referee.geometry.plane import centring, correction, project_area

EDGE_STEP = 0.2  # units between the points of an outline that are fitted
_UNLIKE = 0.65  # a share so low that no turn can be right
_EDGE_NOISE = 0.12  # units
_MOST = 1.5  # times its prior that a plane may change, or a wrong build would be warped until it fitted


class PlanePrior(NamedTuple):
    """How far a plane is expected to lie from its first guess: as shares, and for `lean` a share a unit."""

    size: float
    shear: float
    lean: float


_RIGID = PlanePrior(1e-5, 1e-5, 1e-5)


def rigid_motion(centre: complex, turn: float, place: complex) -> Array:
    """The map that turns about `centre` by so many degrees, and moves it to `place`."""
    return centring(-place) @ correction(np.exp(1j * math.radians(turn)), 0j, 0j) @ centring(centre)


def whitening(shape: BaseGeometry) -> Array:
    """The stretch about a shape's centre that makes it as wide as it is tall, whichever way it is turned.

    Two views of a flat shape, both whitened, differ by little more than a turn.
    """
    centre, moments = shapely.get_coordinates(shape.centroid)[0], np.zeros((2, 2))
    for ring in rings(shapely.orient_polygons(shape)):
        start, end = ring - centre, np.roll(ring, -1, axis=0) - centre
        area = start[:, 0] * end[:, 1] - start[:, 1] * end[:, 0]
        moments += sum((each.T * area) @ each for each in (start, end, start + end))
    sizes, axes = np.linalg.eigh(moments)
    stretch = axes @ np.diag((sizes.prod() ** 0.5 / sizes) ** 0.5) @ axes.T
    return np.vstack([np.column_stack([stretch, -stretch @ centre]), (0, 0, 1)])


def fit_plane(
    points: Array, tangents: Array, target: Outline, start: Array, prior: PlanePrior
) -> tuple[float, Array]:
    """How badly edges miss the target's, from 0 to 1, and the homography that lays them on it.

    The edges are complex `points` and their directions. `start` is an affine first guess.
    """
    across, down = start[0, :2] + 1j * start[1, :2]
    moved = points.real * across + points.imag * down + complex(*start[:2, 2])
    tangents = tangents.real * across + tangents.imag * down
    centre = complex(*target.centre)
    points, tangents = moved - centre, tangents / np.abs(tangents)
    spreads = [9, 9, prior.size, 9, prior.shear, prior.shear, prior.lean, prior.lean]
    prior_precision = (_EDGE_NOISE / np.array(spreads)) ** 2
    state = np.array([centre, 1, 0, 0])
    for outlier_scale in (0.5, 0.35, 0.25, 0.2, 0.2):
        place, scale, shear, lean = state
        depth = (1 + (lean.conjugate() * points).real).clip(0.2)
        arms = (scale * points + shear * points.conj()) / depth
        feet, edges = target.nearest(arms + place, tangents * scale / abs(scale))
        normals, residuals = edges * 1j, feet - arms - place
        weights = 1 / (1 + (np.abs(residuals) / outlier_scale) ** 2) ** 2
        outward = (arms * normals.conj()).real
        jacobian = np.stack(
            [normals * depth, normals * points.conj(), normals * points, -outward * points], axis=1
        )
        jacobian = (jacobian / depth[:, None]).view(float)
        weighted = jacobian.T * weights
        pull = prior_precision * np.array([0, abs(scale) - 1, shear, lean]).view(float)
        normal = weighted @ jacobian + np.diag(prior_precision + 0.01)
        state += np.linalg.solve(normal, weighted @ (residuals / normals).real - pull).view(complex)
        state[1] *= np.clip(abs(state[1]), 1 - _MOST * prior.size, 1 + _MOST * prior.size) / abs(state[1])
        state[2:] /= np.maximum(np.abs(state[2:]) / (_MOST * np.array(prior[1:])), 1)
    return 1 - float(weights.mean()), centring(-state[0]) @ correction(*state[1:]) @ centring(centre) @ start


def aligned(build: Outline, target: Outline) -> list[BaseGeometry]:
    """The build, turned and shifted onto the target, in each way that fits about as well as the best."""
    turns, edges = likely_turns(build, target), build.samples(EDGE_STEP)
    starts = (rigid_motion(complex(*build.centre), turn, complex(*target.centre)) for _, turn in turns)
    fits = [
        fit_plane(*edges, target, start, _RIGID)
        for start in islice(starts, None if turns[0][0] > _UNLIKE else 1)
    ]
    least = min(miss for miss, _ in fits)
    return [project_area(onto, build.shape) for miss, onto in fits if miss <= least + 0.05]


def widest_fault(build: Outline, target: Outline) -> float:
    """The widest disc in which two silhouettes differ, at their best turn and shift."""
    return min(
        max(widest_patch(target.shape - laid).width, widest_patch(laid - target.shape).width)
        for laid in aligned(build, target)
    )
