"""The five shapes, and a piece's pose on the table."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np
from shapely import Polygon

from referee.arrays import Array, Points

ROOT2 = math.sqrt(2)
SET_AREA = 8.0


class Kind(StrEnum):
    LARGE = "large"
    MEDIUM = "medium"
    SMALL = "small"
    SQUARE = "square"
    PARALLELOGRAM = "parallelogram"

    @property
    def label(self) -> str:
        return f"{self.value} triangle" if len(SHAPES[self]) == 3 else self.value


def _centred(*corners: tuple[float, float]) -> Points:
    points = np.array(corners, float)
    return points - points.mean(axis=0)


# Corners run clockwise on screen. A triangle starts at its right angle, the parallelogram at a sharp corner.
SHAPES: dict[Kind, Points] = {
    Kind.LARGE: _centred((0, 0), (2, 0), (0, 2)),
    Kind.MEDIUM: _centred((0, 0), (ROOT2, 0), (0, ROOT2)),
    Kind.SMALL: _centred((0, 0), (1, 0), (0, 1)),
    Kind.SQUARE: _centred((0, 0), (1, 0), (1, 1), (0, 1)),
    Kind.PARALLELOGRAM: _centred((0, 0), (ROOT2, 0), (1.5 * ROOT2, ROOT2 / 2), (ROOT2 / 2, ROOT2 / 2)),
}
AREAS = {Kind.LARGE: 2.0, Kind.MEDIUM: 1.0, Kind.SMALL: 0.5, Kind.SQUARE: 1.0, Kind.PARALLELOGRAM: 1.0}
FULL_SET = (Kind.LARGE, Kind.LARGE, Kind.MEDIUM, Kind.SMALL, Kind.SMALL, Kind.SQUARE, Kind.PARALLELOGRAM)


def absent_kinds(present: Iterable[Kind]) -> Counter[Kind]:
    """What a set lacks, largest triangles first."""
    return Counter(FULL_SET) - Counter(present)


def rotation(degrees: float) -> Array:
    """`points @ rotation(a).T` turns points clockwise on screen."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def signed_area(corners: Points) -> float:
    """Positive when the corners run clockwise on screen."""
    x, y = corners[:, 0], corners[:, 1]
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1] + x[-1] * y[0] - x[0] * y[-1]) / 2


def shape_of(kind: Kind, flipped: bool) -> Points:
    """A piece's corners about its centre, clockwise whichever face is up."""
    shape = SHAPES[kind]
    return shape[-np.arange(len(shape))] * (-1, 1) if flipped else shape


@dataclass(frozen=True)
class Pose:
    """A piece, mirrored left to right if `flipped`, turned clockwise by `angle` degrees, centred on x, y."""

    kind: Kind
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    flipped: bool = False

    @cached_property
    def corners(self) -> Points:
        return shape_of(self.kind, self.flipped) @ rotation(self.angle).T + (self.x, self.y)

    @cached_property
    def polygon(self) -> Polygon:
        return Polygon(self.corners)

    def moved(self, dx: float = 0.0, dy: float = 0.0, turn: float = 0.0) -> Pose:
        """Turned about the origin, then shifted."""
        x, y = rotation(turn) @ (self.x, self.y)
        return replace(self, x=float(x + dx), y=float(y + dy), angle=(self.angle + turn) % 360)

    def mirrored(self) -> Pose:
        """Reflected in the line x = 0."""
        return replace(self, x=-self.x, angle=-self.angle % 360, flipped=not self.flipped)


def _numberings(kind: Kind) -> tuple[Array, list[bool]]:
    """The shape as complex corners, starting from each in turn, with either face up where that matters."""
    faces = (False, True) if kind is Kind.PARALLELOGRAM else (False,)
    models = [(flipped, start) for flipped in faces for start in range(len(SHAPES[kind]))]
    shapes = [np.roll(shape_of(kind, flipped) @ (1, 1j), start) for flipped, start in models]
    return np.array(shapes), [flipped for flipped, _ in models]


_NUMBERINGS = {kind: _numberings(kind) for kind in Kind}


def fit_pose(kind: Kind, corners: Points) -> tuple[Pose, float]:
    """The pose nearest to corners given in either winding, and its worst corner's error."""
    if signed_area(corners) < 0:
        corners = corners[::-1]
    seen = corners[:, 0] + 1j * corners[:, 1]
    centre = seen.mean()
    shapes, flips = _NUMBERINGS[kind]
    turns = np.angle(shapes.conj() @ (seen - centre))
    errors = np.abs(shapes * np.exp(1j * turns)[:, None] - (seen - centre)).max(axis=1)
    error, angle, flipped = min(zip(errors.tolist(), turns.tolist(), flips, strict=True))
    return Pose(kind, float(centre.real), float(centre.imag), math.degrees(angle) % 360, flipped), error
