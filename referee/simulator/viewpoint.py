"""The simulated camera: where a point on or above the table falls in the picture."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.arrays import Array, Points
from referee.geometry.plane import project

_FOCAL_LENGTH = 1.1  # In picture widths: a view about 50 degrees wide.


@dataclass(frozen=True)
class Viewpoint:
    """Aimed at the table's origin, where a unit is `unit` pixels long. Angles are in degrees.

    The camera leans by `tilt` about a line on the table that runs at `axis`, and is turned by `roll`.
    """

    width: int
    height: int
    unit: float
    tilt: float = 0.0
    axis: float = 0.0
    roll: float = 0.0
    shift: tuple[float, float] = (0.0, 0.0)

    @cached_property
    def _camera(self) -> Array:
        axis = np.array([math.cos(math.radians(self.axis)), math.sin(math.radians(self.axis)), 0.0])
        lean = cv2.Rodrigues(-math.radians(self.tilt) * axis)[0]
        roll = cv2.Rodrigues(np.array([0.0, 0.0, math.radians(self.roll)]))[0]
        focal = _FOCAL_LENGTH * max(self.width, self.height)
        middle = np.array([self.width - 1, self.height - 1]) / 2 + self.shift
        lens = np.array([[focal, 0, middle[0]], [0, focal, middle[1]], [0, 0, 1]])
        distance = focal / self.unit
        return lens @ np.column_stack([roll @ lean, (0, 0, distance)]) / distance

    def plane(self, height: float = 0.0) -> Array:
        """The homography to the picture from a level plane that many units above the table."""
        return self._camera @ ((1, 0, 0), (0, 1, 0), (0, 0, -height), (0, 0, 1))

    def to_image(self, points: Points, height: float = 0.0) -> Points:
        return project(self.plane(height), points)

    def to_table(self, pixels: Points) -> Points:
        return project(np.linalg.inv(self.plane()), pixels)
