"""Silhouettes, the turns at which two of them may match, and the width of a difference."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Points, following
from referee.geometry.figure import polygons, rings

_TURNS = 120
_RADII = (np.arange(20) + 0.5) * 0.3
_POLAR = _RADII[:, None] * np.exp(2j * np.pi * np.arange(_TURNS) / _TURNS)
_CELL_AREAS = _RADII * 0.3 * 2 * np.pi / _TURNS
_MOST_TURNS = 4
_NEAR_BEST = 0.07


class Outline:
    """A silhouette, with what alignment needs of it worked out once."""

    def __init__(self, shape: BaseGeometry) -> None:
        self.shape = shapely.orient_polygons(shape)
        self.area = float(shape.area)
        self.centre: Points = shapely.get_coordinates(shape.centroid)[0]

    @cached_property
    def mirrored(self) -> Outline:
        return Outline(affinity.scale(self.shape, -1, 1, origin=(0, 0)))

    @cached_property
    def spectrum(self) -> Array:
        """The Fourier transform of each circle about the centre: turning the shape only shifts its phase."""
        shapely.prepare(self.shape)
        inside = shapely.contains_xy(self.shape, _POLAR.real + self.centre[0], _POLAR.imag + self.centre[1])
        return np.fft.rfft(inside * np.sqrt(_CELL_AREAS)[:, None])

    @cached_property
    def edges(self) -> tuple[Array, Array]:
        """Each edge's start and its run, as complex numbers."""
        loops = [ring @ (1, 1j) for ring in rings(self.shape)]
        starts = np.concatenate(loops)
        runs = np.concatenate([following(loop) - loop for loop in loops])
        real = np.abs(runs) > 1e-9
        return starts[real], runs[real]

    def samples(self, step: float, shortest: float = 0.0) -> tuple[Array, Array]:
        """Points spread along the edges, and the edge's direction at each, as complex numbers."""
        starts, runs = self.edges
        lengths = np.abs(runs)
        ends = np.cumsum(lengths)
        along = np.arange(step / 2, ends[-1], step)
        edge = np.searchsorted(ends, along)
        along, edge = along[lengths[edge] >= shortest], edge[lengths[edge] >= shortest]
        directions = (runs / lengths)[edge]
        return starts[edge] + directions * (along - (ends - lengths)[edge]), directions

    def nearest(self, points: Array, directions: Array) -> tuple[Array, Array]:
        """For each point, the nearest point on an edge of much the same direction, and its tangent."""
        starts, runs = self.edges
        tangents = runs / np.abs(runs)
        along = np.clip(((points[:, None] - starts) / runs).real, 0, 1)
        feet = starts + along * runs
        cost = np.abs(feet - points[:, None]) + 0.3 * (1 - (directions[:, None] * tangents.conj()).real)
        edge = cost.argmin(axis=1)
        return feet[np.arange(len(points)), edge], tangents[edge]


@dataclass(frozen=True)
class Patch:
    """The widest disc that fits in a part where two silhouettes differ."""

    width: float = 0.0
    centre: tuple[float, float] = (0.0, 0.0)


def likely_turns(build: Outline, target: Outline) -> list[tuple[float, float]]:
    """The best few turns with the centres together: (share of the target covered, degrees), best first."""
    shares = np.fft.irfft((build.spectrum.conj() * target.spectrum).sum(axis=0), _TURNS) / target.area
    is_peak = (shares >= following(shares)) & (shares >= following(shares[::-1])[::-1])
    peaks = np.flatnonzero(is_peak & (shares >= shares.max() - _NEAR_BEST))
    best = sorted(peaks, key=lambda peak: -shares[peak])[:_MOST_TURNS]
    return [(float(shares[peak]), float(peak * 360 / _TURNS)) for peak in best]


def widest_patch(shape: BaseGeometry, precision: float = 0.004) -> Patch:
    best = Patch()
    for part in sorted(polygons(shape), key=lambda part: -part.area):
        if part.area <= math.pi * max(best.width, 0.01) ** 2 / 4:
            break
        radius = shapely.maximum_inscribed_circle(part, precision)
        if 2 * radius.length > best.width:
            best = Patch(2 * radius.length, radius.coords[0])
    return best
