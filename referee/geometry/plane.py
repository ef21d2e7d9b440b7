"""Homographies between the table and the picture."""

import math

import numpy as np

from referee.arrays import Array, Points


def project(homography: Array, points: Points) -> Points:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return mapped[..., :2] / mapped[..., 2:]


def stretch_at(to_image: Array, pixel: Points) -> tuple[float, float]:
    """Pixels to a unit at a place in the picture, the longest way and the shortest."""
    spot = project(np.linalg.inv(to_image), pixel)
    steps = (project(to_image, spot + 1e-3 * np.eye(2)) - pixel) / 1e-3
    longest, shortest = np.linalg.svd(steps, compute_uv=False)
    return float(longest), float(shortest)


def unit_at(to_image: Array, pixel: Points) -> float:
    """The mean length of a unit, in pixels."""
    return math.sqrt(math.prod(stretch_at(to_image, pixel)))


def tilt_at(to_image: Array, pixel: Points) -> float:
    """How far the camera leans from straight above, in degrees, judged by foreshortening."""
    longest, shortest = stretch_at(to_image, pixel)
    return math.degrees(math.acos(shortest / longest))
