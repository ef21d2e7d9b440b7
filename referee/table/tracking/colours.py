"""Colours as logarithms, in which a shadow is the same step for all of them."""

import numpy as np

from referee.arrays import Array

SAME_COLOUR, DEEPEST_SHADOW = 0.06, 0.45
_FLOOR = np.float32(24)  # grey levels, to keep the noise in black down


def as_logs(colours: Array) -> Array:
    return np.log(colours + _FLOOR)


def is_alike(apart: Array, shade: float = 0.0, leeway: float = 1.0) -> Array:
    """Whether logarithms of colours differ only by noise, and by a shadow no deeper than `shade`."""
    return _is_alike_between(apart, -shade, 0, leeway)


def is_alike_in_any_light(apart: Array, shade: float, leeway: float | Array = 1.0) -> Array:
    """The light may have grown by `shade`, as well as fallen."""
    return _is_alike_between(apart, -shade, shade, leeway)


def _is_alike_between(apart: Array, darker: float, lighter: float, leeway: float | Array) -> Array:
    blue, green, red = apart[..., 0], apart[..., 1], apart[..., 2]  # Quicker than reducing so short an axis.
    light = np.minimum(np.maximum((blue + green + red) / 3, darker), lighter)
    most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    return np.asarray(np.maximum(most - light, light - least) < leeway * SAME_COLOUR)


def palette(logs: Array, count: int) -> Array:
    """A few of those colours, from dark to light, without the extremes."""
    order = logs.sum(axis=1).argsort()
    return logs[order[np.linspace(0, len(logs) - 1, count + 2).astype(int)[1:-1]]] if len(logs) else logs
