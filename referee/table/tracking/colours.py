"""Colours as logarithms, in which a shadow is the same step for all of them."""

import numpy as np

from referee.arrays import Array

SAME_COLOUR, DEEPEST_SHADOW = 0.06, 0.45
_FLOOR = np.float32(24)  # grey levels, to keep the noise in black down


def as_logs(colours: Array) -> Array:
    return np.log(colours + _FLOOR)


def is_alike(apart: Array, shade: float = 0.0, leeway: float = 1.0) -> Array:
    """Whether logarithms of colours differ only by noise, and by a shadow no deeper than `shade`."""
    shadow = apart.mean(axis=-1, keepdims=True).clip(-shade, 0) if shade else 0
    return np.asarray(np.abs(apart - shadow).max(axis=-1) < leeway * SAME_COLOUR)


def is_alike_in_any_light(apart: Array, shade: float, leeway: float | Array = 1.0) -> Array:
    """The light may have grown by `shade`, as well as fallen."""
    blue, green, red = np.moveaxis(apart, -1, 0)  # Far quicker than reducing along so short an axis.
    light = ((blue + green + red) / 3).clip(-shade, shade)
    worst = np.maximum(np.maximum(np.abs(blue - light), np.abs(green - light)), np.abs(red - light))
    return np.asarray(worst < leeway * SAME_COLOUR)


def palette(logs: Array, count: int) -> Array:
    """A few of those colours, from dark to light, without the extremes."""
    order = logs.sum(axis=1).argsort()
    return logs[order[np.linspace(0, len(logs) - 1, count + 2).astype(int)[1:-1]]] if len(logs) else logs
