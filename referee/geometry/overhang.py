"""Whether some pieces, as they lie, could be part of a figure: every way of laying it over them is tried."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Points, as_complex

STEP, _MARGIN = 0.125, 8  # units between samples; samples round the figure
_UNIT = np.iinfo(np.uint8).max  # Bytes are several times quicker to sift than floats.
_TURNS = np.exp(2j * np.pi * np.arange(48) / 48)


@lru_cache(maxsize=4)
def _distances(figure: BaseGeometry) -> Array:
    """From the figure, up to a unit, on a grid that starts at its corner less the margin."""
    left, top, right, bottom = np.add(figure.bounds, STEP * _MARGIN * np.array([-1, -1, 1, 1]))
    xs, ys = np.meshgrid(np.arange(left, right, STEP), np.arange(top, bottom, STEP))
    return np.rint(_UNIT * shapely.distance(figure, shapely.points(xs, ys)).clip(0, 1)).astype(np.uint8)


def overhangs(pieces: Sequence[Points], figure: BaseGeometry, may_mirror: bool) -> tuple[float, float]:
    """The least by which pieces stick out of it, up to a unit: all of them, and all but any one."""
    corners = np.array([as_complex(each)[[0, 1, 2, -1]] for each in pieces])
    corners -= corners.mean()
    turned = corners[..., None] * _TURNS
    spots = np.concatenate([turned, turned.conj()], axis=-1) if may_mirror else turned
    reach, distances = int(np.abs(corners).max() / STEP) + 1, _distances(figure)
    padded = np.pad(distances, reach, constant_values=_UNIT)
    # For each place of a corner, its distance as the middle of the pieces goes over every other sample.
    shifted = np.lib.stride_tricks.sliding_window_view(padded, distances.shape)[..., ::2, ::2]
    rows, columns = (np.rint(part / STEP).astype(int) + reach for part in (spots.imag, spots.real))
    worst = second = np.zeros((), np.uint8)
    for piece in shifted[rows, columns].max(axis=1):
        worst, second = np.maximum(worst, piece), np.maximum(second, np.minimum(worst, piece))
    return float(worst.min() / _UNIT), float(second.min() / _UNIT)
