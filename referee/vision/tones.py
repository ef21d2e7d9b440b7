"""Comparisons of colour that forgive shade. A tone is a lightness and two hues, as in `View.tones`."""

import numpy as np

from referee.arrays import Array

# Shadows and wood grain change lightness far more than hue.
WEIGHTS = np.array([0.35, 1.0, 1.0], np.float32)


def contrast(first: Array, second: Array) -> Array:
    return np.linalg.norm((first - second) * WEIGHTS, axis=-1)


def is_shade_of(tone: Array, surface: Array, deepest: float = 0.75) -> Array:
    """Whether a tone could be that surface, perhaps in shadow."""
    change = tone - surface
    lighter, hue = change[..., 0], np.hypot(change[..., 1], change[..., 2])
    drift = 0.1 + 0.35 * np.hypot(surface[..., 1], surface[..., 2])
    return (lighter > -deepest) & (lighter < 0.13) & (hue < 0.045 + drift * np.abs(lighter))
