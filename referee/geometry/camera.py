"""What an upright camera does to a table: it foreshortens it up and down, and the top is further away."""

import numpy as np

from referee.arrays import Array, as_complex
from referee.geometry.plane import unit_at

_LEAST_LEAN = 0.018  # for each unit: the far side of the square is then 5% shorter than the near
_MOST_ROLL = 35  # degrees
_FOCAL_LENGTH = 0.9  # in picture widths: between a phone's main lens and a webcam's


def usual_focal_length(picture_shape: tuple[int, ...]) -> float:
    return _FOCAL_LENGTH * max(picture_shape[:2])


def expected_planes(centres: Array, scales: Array, shears: Array, focal_length: float) -> Array:
    """Homographies to the picture that map z near 0 to centre + scale z + shear conj(z).

    Foreshortening gives the tilt, and so the perspective that one piece is too small to show.
    """
    size = np.maximum(np.abs(scales), 1e-9)
    skew = shears * scales / size**2
    skew /= np.maximum(1, np.abs(skew) / 0.9)
    across, down = size * (1 + skew), 1j * size * (1 - skew)
    upright = skew.real.clip(0)
    lean = -2 * np.sqrt(upright) / (1 + upright) * size * (1 + np.abs(skew)) / focal_length
    planes = np.zeros((len(centres), 3, 3))
    for column, (run, depth) in enumerate([(across, 0), (down + centres * lean, lean), (centres, 1)]):
        planes[:, 0, column], planes[:, 1, column], planes[:, 2, column] = run.real, run.imag, depth
    return planes


def skew_of(planes: Array) -> Array:
    """The Beltrami coefficient at each plane's origin. For an upright camera it is tan(tilt / 2) squared."""
    linear = planes[..., :2, :2] - planes[..., :2, 2:] * planes[..., 2:, :2] / planes[..., 2:, 2:]
    across, down = linear[..., 0, 0] + 1j * linear[..., 1, 0], linear[..., 0, 1] + 1j * linear[..., 1, 1]
    return (across + 1j * down) / np.conj(across - 1j * down)


def is_upright(plane: Array, focal_length: float) -> bool:
    """Whether the perspective at a plane's origin is roughly what its foreshortening predicts."""
    plane = plane / plane[2, 2]
    skew, centre = skew_of(plane[None]), plane[:2, 2]
    size = unit_at(plane, centre) / np.sqrt((1 - np.abs(skew) ** 2).clip(1e-6))
    (expected,) = expected_planes(as_complex(centre[None]), size + 0j, skew * size, focal_length)
    horizons = np.linalg.inv([plane, expected])[:, 2]
    seen, usual = horizons[:, :2] / (horizons @ (*centre, 1))[:, None]
    # This allows for lenses from half to three times the usual focal length.
    is_usual = np.linalg.norm(seen - 1.15 * usual) < 0.8 * np.linalg.norm(usual)
    is_measurable = np.abs(expected[2, 1]) > _LEAST_LEAN
    return bool(is_usual and is_measurable and abs(np.angle(skew[0], deg=True)) < 2 * _MOST_ROLL)


def plane_penalty(planes: Array) -> Array:
    """How unlikely a plane is, in pieces' worth of evidence. A steep view is seldom on its side."""
    skew = skew_of(planes)
    return 1.2 * np.abs(skew) + 2 * (np.abs(skew) - skew.real) + 30 * (np.abs(skew) - 0.62).clip(0)
