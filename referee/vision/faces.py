"""Faces: triangles and four-sided patches whose sides are fitted to the picture's edges."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from referee.arrays import Array, Points, as_complex, as_points, following, median
from referee.geometry.pieces import Kind, shape_of
from referee.vision.view import View

_STATIONS = np.linspace(0.12, 0.88, 14)
_OFFSETS = np.arange(-3.5, 3.6, 0.5)
_MIDDLES = _OFFSETS[1:-1]
_LEAST_STEP = 2.0  # grey levels a pixel
_MOST_SKEW = 0.2  # what a camera 48 degrees off the vertical does to a shape
_MODELS = {
    3: [(Kind.SMALL, False)],
    4: [(Kind.SQUARE, False), (Kind.PARALLELOGRAM, False), (Kind.PARALLELOGRAM, True)],
}


@dataclass(frozen=True, eq=False)
class Face:
    """`corners` are complex pixels of the view, in the order of the piece's own. A triangle's kind is SMALL.

    `support` is the share of each side that shows as an edge; `skew` is how far it is from the true shape.
    """

    kind: Kind
    flipped: bool
    corners: Array
    area: float
    support: Array
    skew: float
    colour: Array

    @cached_property
    def runs(self) -> Array:
        return following(self.corners) - self.corners

    @cached_property
    def centre(self) -> complex:
        return complex(self.corners.mean())

    @property
    def points(self) -> Points:
        return as_points(self.corners)

    @cached_property
    def quality(self) -> float:
        return float(self.support.mean()) - 1.5 * self.skew


def _readings(count: int) -> tuple[list[tuple[Kind, bool, Array]], Array]:
    """Every way to name and number a shape's corners, and the matrices that give each one's affine map."""
    names, solvers = [], []
    for kind, flipped in _MODELS[count]:
        shape = as_complex(shape_of(kind, flipped))
        for start in range(count):
            names.append((kind, flipped, np.roll(np.arange(count), -start)))
            solvers.append(np.linalg.pinv(np.roll(np.stack([shape, shape.conj()], axis=1), start, axis=0)))
    return names, np.array(solvers)


_READINGS = {count: _readings(count) for count in _MODELS}


def _fit_sides(view: View, starts: Array, ends: Array) -> tuple[Array, Array, Array]:
    """Move each side onto the nearest strong edge: its new start and end, and the share that has one."""
    outward = (ends - starts) / np.abs(ends - starts) * -1j
    stations = starts[:, None] + (ends - starts)[:, None] * _STATIONS
    spots = stations[..., None] + outward[:, None, None] * _OFFSETS
    profiles = view.colours_at(as_points(spots.reshape(-1, len(_OFFSETS)))).astype(np.float32)
    steps = (profiles[:, 2:] - profiles[:, :-2]).reshape(*stations.shape, -1, 3)
    # The side's own colour step, taken near the expected place, tells it from a seam's far wall or a shadow.
    nearness = np.exp(-((_MIDDLES + 0.3) ** 2) / 3).astype(np.float32)
    ways = np.einsum("sijc,j->sic", steps, nearness)
    ways[:, 1:-1] += ways[:, 2:] + ways[:, :-2]
    ways /= np.linalg.norm(ways, axis=2, keepdims=True) + 1e-6
    strength = np.einsum("sijc,sic->sij", steps, ways).clip(0)
    peak = (strength * np.exp(-(_MIDDLES**2) / 14)).argmax(axis=2)[..., None]
    height = np.take_along_axis(strength, peak, axis=2)
    crest = (strength - 0.6 * height).clip(0) * (np.abs(np.arange(len(_MIDDLES)) - peak) <= 3) + 1e-6
    offsets = crest @ _MIDDLES / crest.sum(axis=2)
    is_edge = height[..., 0] > _LEAST_STEP

    along = _STATIONS - 0.5
    misses = offsets - median(offsets.T)[:, None]
    for reach in (1.2, 0.7, 0.5):
        weights = is_edge / (1 + (misses / reach) ** 2) ** 2 + 1e-4
        weights /= weights.sum(axis=1, keepdims=True)
        arms = along - (weights @ along)[:, None]
        slope = (weights * arms * offsets).sum(axis=1) / ((weights * arms**2).sum(axis=1) + 1e-3)
        shift = (weights * offsets).sum(axis=1) - slope * (weights @ along)
        misses = offsets - shift[:, None] - slope[:, None] * along
    slack = 0.5 + 0.004 * np.abs(ends - starts)[:, None]
    support = (is_edge & (np.abs(misses) < slack)).mean(axis=1)
    return starts + outward * (shift - slope / 2), ends + outward * (shift + slope / 2), support


def _named(view: View, corners: Array, support: Array) -> Face | None:
    names, solvers = _READINGS[len(corners)]
    centre = corners.mean()
    true, false = np.abs(solvers @ (corners - centre)).T
    best = int((false / (true + 1e-9)).argmin())
    kind, flipped, order = names[best]
    skew = float(false[best] / (true[best] + 1e-9))
    area = float((corners[order].conj() * corners[(order + 1) % len(order)]).imag.sum()) / 2
    if skew > _MOST_SKEW or area <= 0:
        return None
    if len(corners) == 4:
        skew += float(abs(corners @ (1, -1, 1, -1))) / math.sqrt(area) / 4
    rim = np.concatenate([corners, (corners + corners[order - 1][order.argsort()]) / 2]) - centre
    inside = view.colours_at(as_points(centre + np.outer((0.45, 0.7), rim))).reshape(-1, 3)
    colour = median(inside)
    return Face(kind, flipped, corners[order], area, support[order], skew, colour)


def fit_faces(view: View, outlines: Sequence[Array]) -> list[Face]:
    """The faces that rough clockwise outlines, in complex pixels, turn out to be."""
    if not outlines:
        return []
    counts = np.array([len(outline) for outline in outlines])
    firsts = np.cumsum(counts) - counts
    after = np.arange(counts.sum()) + 1
    after[firsts + counts - 1] = firsts
    previous = after.argsort()
    rough = np.concatenate(outlines)
    starts, ends, support = _fit_sides(view, rough, rough[after])
    runs = ends - starts
    turn = (runs[previous].conj() * runs).imag
    corners = starts + runs * (runs[previous].conj() * (starts[previous] - starts)).imag / np.maximum(turn, 1)
    spans = [slice(first, first + count) for first, count in zip(firsts, counts, strict=True)]
    faces = [_named(view, corners[span], support[span]) for span in spans if support[span].mean() > 0.55]
    return [face for face in faces if face and face.support.min() > 0.3]


def covered(points: Array, faces: Sequence[Face], margin: float) -> Array:
    """Which complex points lie on a face, or within `margin` of one."""
    starts = np.concatenate([face.corners for face in faces])
    runs = np.concatenate([face.runs for face in faces])
    depths = ((points[..., None] - starts) * (runs.conj() / np.abs(runs))).imag
    firsts = np.cumsum([0] + [len(face.corners) for face in faces[:-1]])
    return np.minimum.reduceat(depths, firsts, axis=-1).max(axis=-1) > -margin
