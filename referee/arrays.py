"""Names for the arrays that pass between stages."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Points = NDArray[Any]  # N x 2 floats; x runs right and y down, on cards, tables and screens alike
Image = NDArray[Any]  # height x width x 3, uint8, BGR
Colour = tuple[int, int, int]  # blue, green, red


class Region(NamedTuple):
    """A box in a picture, in pixels."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, points: ArrayLike) -> "Region":
        """Or round bounds, which are two points; less whatever is left of the picture or above it."""
        corners = np.reshape(points, (-1, 2)).clip(0).astype(int)
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        return cls(left, top, max(1, right - left), max(1, bottom - top))

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.x + self.width, self.y + self.height

    def holds(self, points: ArrayLike) -> bool:
        """Whether every point lies in the box or on its edge."""
        offsets = np.subtract(points, self[:2])
        return bool(((offsets >= 0) & (offsets <= self[2:])).all())


def colour_of(channels: Array) -> Colour:
    return int(channels[0]), int(channels[1]), int(channels[2])


def as_points(numbers: Array) -> Points:
    """Complex numbers as x, y pairs. Fitting is done in complex numbers, where a turn is a product."""
    return np.ascontiguousarray(numbers, complex)[..., None].view(float)


def as_complex(points: Points) -> Array:
    return points @ np.array([1, 1j])


def following(ring: Array) -> Array:
    """Each item's successor round a ring. On small arrays np.roll costs ten times as much."""
    return np.concatenate((ring[1:], ring[:1]))


def median(rows: Array) -> Array:
    """Each column's upper median. On small arrays np.median costs ten times as much."""
    return np.sort(rows, axis=0)[len(rows) // 2]
