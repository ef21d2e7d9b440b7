"""The table's own tone, and the ways in which grain, noise and shade make it vary."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from referee.arrays import Array, median

_LEAST_SPREAD = np.array([0.03, 0.01, 0.01])
_SHADE_SPREAD = 0.2
_INLIER = 3.2  # spreads


@dataclass(frozen=True, eq=False)
class Surface:
    tone: Array
    covariance: Array

    @cached_property
    def whitening(self) -> Array:
        """Turns a difference of tones into spreads: how unlike mere table that difference is."""
        return np.linalg.inv(np.linalg.cholesky(self.covariance + np.diag(_LEAST_SPREAD**2)))

    def mahalanobis(self, tones: Array, other: Array | None = None) -> Array:
        whitened = (tones - (self.tone if other is None else other)) @ self.whitening.T
        return np.sqrt(whitened**2 @ np.ones(3))

    def beside(self, tones: Array) -> Surface:
        """The table, allowing for the variety of a patch on it too. Black is far noisier than white."""
        return Surface(self.tone, self.covariance + fit_surface(tones).covariance)

    @cached_property
    def shaded(self) -> Surface:
        """The table, allowing for shadows. The logarithm's floor makes a colour paler as it darkens."""
        shade = _SHADE_SPREAD * np.array([1, *(0.15 * self.tone[1:])])
        return Surface(self.tone, self.covariance + np.outer(shade, shade))


def fit_surface(tones: Array) -> Surface:
    """What most of the samples show."""
    tone = median(tones)
    offsets = tones - tone
    rough = np.hypot(1.5 * median(np.abs(offsets)), _LEAST_SPREAD)
    inliers = offsets[((offsets / rough) ** 2).sum(axis=1) < _INLIER**2]
    return Surface(tone, inliers.T @ inliers / max(1, len(inliers)))
