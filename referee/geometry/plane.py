"""Homographies between the table and the picture, and turns in the plane."""

import math
from typing import TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Points

_Degrees = TypeVar("_Degrees", float, Array)


def least_turn(degrees: _Degrees, period: _Degrees | float = 360) -> _Degrees:
    """The same turn the short way round, for a shape that looks the same after `period` degrees."""
    return (degrees + period / 2) % period - period / 2


def project(homography: Array, points: Points) -> Points:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return mapped[..., :2] / mapped[..., 2:]


def project_shape(homography: Array, shape: BaseGeometry) -> BaseGeometry:
    return shapely.transform(shape, lambda points: project(homography, points))


def project_area(homography: Array, area: BaseGeometry) -> BaseGeometry:
    """One that is fit to be cut and joined: rounding, or a horizon, can make an outline cross itself."""
    return shapely.make_valid(project_shape(homography, area), method="structure", keep_collapsed=False)


def centring(centre: complex, unit: float = 1.0) -> Array:
    """The homography that puts a point at the origin and measures from it in `unit`s."""
    return np.array([[1, 0, -centre.real], [0, 1, -centre.imag], [0, 0, unit]]) / unit


def correction(scale: complex, shear: complex, lean: complex) -> Array:
    """The homography z -> (scale z + shear conj(z)) / (1 + lean . z), of a complex point z."""
    across, down = scale + shear, 1j * (scale - shear)
    return np.array([[across.real, down.real, 0], [across.imag, down.imag, 0], [lean.real, lean.imag, 1]])


def stretch_at(to_image: Array, pixel: Points) -> tuple[float, float]:
    """Pixels to a unit at a place in the picture, the longest way and the shortest."""
    spot = project(np.linalg.inv(to_image), pixel)
    steps = (project(to_image, spot + 1e-3 * np.eye(2)) - pixel) / 1e-3
    longest, shortest = np.linalg.svd(steps, compute_uv=False)
    return float(longest), float(shortest)


def unit_at(to_image: Array, pixel: Points) -> float:
    """The mean length of a unit, in pixels."""
    to_table = np.linalg.inv(to_image)
    depth = to_table[2, :2] @ pixel + to_table[2, 2]
    return math.sqrt(abs(depth**3 / np.linalg.det(to_table)))


def tilt_at(to_image: Array, pixel: Points) -> float:
    """How far the camera leans from straight above, in degrees, judged by foreshortening."""
    longest, shortest = stretch_at(to_image, pixel)
    return math.degrees(math.acos(shortest / longest))


def pixels_a_unit(to_image: Array, pixel: Points) -> Array:
    """How many pixels across, and how many down, make a unit at a place in the picture."""
    here, *steps = project(np.linalg.inv(to_image), pixel + np.array([(0, 0), (1, 0), (0, 1)]))
    return 1 / np.linalg.norm(steps - here, axis=1)
