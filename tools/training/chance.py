"""Random numbers and colours for the training pictures."""

import colorsys
import math
import random

import cv2
import numpy as np

from referee.arrays import Array


class Chance(random.Random):
    """Single draws from the standard library are ten times quicker than numpy's."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def odds(self, share: float) -> bool:
        return self.random() < share

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def bearing(self) -> Array:
        angle = self.uniform(0, math.tau)
        return np.array([math.cos(angle), math.sin(angle)])

    def noise(self, size: int, columns: int, rows: int | None = None) -> Array:
        """Smooth noise of about unit spread, with that many blobs across and down."""
        coarse = self.arrays.standard_normal((rows or columns, columns), np.float32)
        return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)

    def _bgr(self, hue: float, saturation: float, value: float) -> Array:
        return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1]) * 255

    def vivid(self) -> Array:
        hue = self.random() if self.odds(0.6) else self.uniform(-0.05, 0.18)
        return self._bgr(hue, self.uniform(0.45, 1), self.uniform(0.4, 1))

    def deep(self) -> Array:
        return self._bgr(self.random(), self.uniform(0.45, 1), self.uniform(0.2, 0.55))

    def pastel(self) -> Array:
        return self._bgr(self.random(), self.uniform(0.1, 0.5), self.uniform(0.65, 1))

    def wood(self) -> Array:
        return self._bgr(self.uniform(0.03, 0.12), self.uniform(0.2, 0.75), self.uniform(0.2, 0.97))

    def pale(self) -> Array:
        return self._bgr(self.random(), self.uniform(0, 0.12), self.uniform(0.55, 1))

    def dark(self) -> Array:
        return self._bgr(self.random(), self.uniform(0, 0.6), self.uniform(0.04, 0.35))

    def skin(self) -> Array:
        return self._bgr(self.uniform(0.01, 0.09), self.uniform(0.22, 0.65), self.uniform(0.35, 0.97))

    def dark_skin(self) -> Array:
        return self._bgr(self.uniform(0, 0.09), self.uniform(0.2, 0.7), self.log_uniform(0.1, 0.42))

    def colour(self) -> Array:
        return self.choice([self.vivid, self.deep, self.pastel, self.wood, self.pale, self.dark])()
