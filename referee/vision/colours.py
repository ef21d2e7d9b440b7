"""Colours as logarithms, in which a shadow is the same step for all of them."""

import numpy as np

from referee.arrays import Array

SAME_COLOUR, SOFT_SHADOW, DEEPEST_SHADOW = 0.06, 0.25, 0.45
_MOST_COLOURS = 24
# Two hues, and the light in steps three times as wide.
_TO_BINS = np.array([[1, 0, 1 / 9], [-1, -1, 1 / 9], [0, 1, 1 / 9]]) / (1.5 * SAME_COLOUR)


def as_logs(colours: Array, floor: int = 30) -> Array:
    """The `floor`, in grey levels, keeps the noise in black down. At 24, looks in dim light got worse."""
    return np.log(colours + np.float32(floor))


def hues_of(colours: Array) -> Array:
    """The logarithms less their mean, which shade hardly changes."""
    logs = as_logs(colours)
    return logs - logs.mean(axis=-1, keepdims=True)


def is_alike(apart: Array, shade: float = 0.0, leeway: float = 1.0) -> Array:
    """Whether logarithms of colours differ only by noise, and by a shadow no deeper than `shade`."""
    return _is_alike_between(apart, -shade, 0, leeway)


def is_alike_in_any_light(apart: Array, shade: float, leeway: float | Array = 1.0) -> Array:
    """The light may have grown by `shade`, as well as fallen."""
    return _is_alike_between(apart, -shade, shade, leeway)


def is_same_thing(apart: Array, leeway: float = 2) -> Array:
    """Seen at two times, between which a hand's shadow may have come or gone."""
    return is_alike_in_any_light(apart, SOFT_SHADOW, leeway)


def _is_alike_between(apart: Array, darker: float, lighter: float, leeway: float | Array) -> Array:
    blue, green, red = apart[..., 0], apart[..., 1], apart[..., 2]  # Quicker than reducing so short an axis.
    light = np.minimum(np.maximum((blue + green + red) / 3, darker), lighter)
    most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    return np.asarray(np.maximum(most - light, light - least) < leeway * SAME_COLOUR)


def palette(logs: Array) -> Array:
    """The commonest of those colours, each once. A rare one still has its place among many that are alike."""
    bins = np.round(logs @ _TO_BINS).astype(int) @ (1, 1 << 8, 1 << 16)
    _, bin_of, sizes = np.unique(bins, return_inverse=True, return_counts=True)
    means = np.stack([np.bincount(bin_of, channel) / sizes for channel in logs.T], axis=1, dtype=np.float32)
    return means[np.argsort(-sizes, kind="stable")[: min(_MOST_COLOURS, np.count_nonzero(sizes > 2))]]


def is_among(logs: Array, colours: Array, shade: float, leeway: float = 1.0) -> Array:
    return np.asarray(is_alike_in_any_light(logs[..., None, :] - colours, shade, leeway).any(axis=-1))
