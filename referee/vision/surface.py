"""The table's own tone, and the ways in which grain, noise and shade make it vary."""

from dataclasses import dataclass

import numpy as np

from referee.arrays import Array

_LEAST_SPREAD = np.array([0.02, 0.01, 0.01])
_SHADE_SPREAD = 0.2
_INLIER = 3.2  # spreads


@dataclass(frozen=True, eq=False)
class Surface:
    """`whitening` turns a difference of tones into spreads: how unlike mere table that difference is."""

    tone: Array
    whitening: Array

    def spreads(self, tones: Array, other: Array | None = None) -> Array:
        return np.linalg.norm((tones - (self.tone if other is None else other)) @ self.whitening.T, axis=-1)


def _whitening(covariance: Array) -> Array:
    return np.linalg.inv(np.linalg.cholesky(covariance + np.diag(_LEAST_SPREAD**2)))


def fit_surface(tones: Array) -> Surface:
    """The table is what most of the samples show."""
    tone = np.median(tones, axis=0)
    offsets = tones - tone
    covariance = np.diag((1.5 * np.median(np.abs(offsets), axis=0)) ** 2)
    for _ in range(2):
        inliers = offsets[np.linalg.norm(offsets @ _whitening(covariance).T, axis=1) < _INLIER]
        covariance = inliers.T @ inliers / max(1, len(inliers))
    # The logarithm's floor makes a colour a little paler as it darkens.
    shade = _SHADE_SPREAD * np.array([1, *(0.15 * tone[1:])])
    return Surface(tone, _whitening(covariance + np.outer(shade, shade)))
