"""A remembered frame. A point on the table is given as the pixel that it had in the first frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.arrays import Array, Image, Points, Region
from referee.geometry.plane import project
from referee.vision.colours import DEEPEST_SHADOW, as_logs, is_alike_in_any_light
from referee.vision.view import sample

SETTLED = 0.49  # seconds; a hand that pauses on a piece is off again sooner
LONGEST_REST = 3.0  # seconds more before table that is known is taken to have changed, and not to be an arm


def scaling(across: float, down: float) -> Array:
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def warped(image: Array, to_image: Array, size: Sequence[int]) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, to_image[:2], size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


@dataclass(frozen=True, eq=False)
class SteadyFrame:
    """A small copy of a frame. `to_picture` and `to_image` map the table to the frame and to the copy.

    `filmed` is its time less every gap in the frames, during which nothing is known to have held still.
    """

    image: Image
    time: float
    filmed: float
    to_picture: Array
    to_table: Array
    to_image: Array
    gains: Array
    changed_at: Array
    cell: float

    def spots(self, plane: Array, points: Points) -> Points:
        """Those of a plane that lies in this frame, as a row of points on the table."""
        return project(self.to_table @ plane, points)[None].astype(np.float32)

    def logs(self, spots: Points) -> Array:
        """The logarithms of the evenly lit colours, at points on the table: rows x columns x 2."""
        row = spots[0, :, 1] / self.cell
        gains = self.gains.take(row.astype(int), axis=0, mode="clip").ravel()
        colours = sample(self.image, cv2.transform(spots, self.to_image[:2]))
        return as_logs(colours.reshape(len(spots), -1) * gains).reshape(colours.shape)

    def differs_from(self, other: "SteadyFrame", spots: Points) -> Array:
        """At each of those points on the table, by more than a shadow would."""
        return ~is_alike_in_any_light(other.logs(spots) - self.logs(spots), DEEPEST_SHADOW, 2)

    def shifted(self, offset: Points) -> "SteadyFrame":
        """As if the table lay that much further along in its `image`."""
        move = np.array([[1, 0, offset[0]], [0, 1, offset[1]], [0, 0, 1]])
        return replace(self, to_image=self.to_image @ move) if offset.any() else self

    def moved_at(self, region: Region | None = None, outside: Sequence[Region] = ()) -> float:
        """When anything last changed in that part of this frame, or anywhere."""
        times = self.changed_at.copy() if outside else self.changed_at
        for each in outside:
            times[self._cells(each)] = -math.inf
        return float((times[self._cells(region)] if region else times).max(initial=-math.inf))

    def sharpness(self, region: Region) -> float:
        """The energy of the edges there, which a hunting lens lowers."""
        scale = self.image.shape[1] / (self.cell * self.changed_at.shape[1])
        x, y, width, height = (int(each * scale) for each in region)
        part = self.image[y : y + height + 1, x : x + width + 1, 1]
        return float(cv2.norm(cv2.Laplacian(part, cv2.CV_16S, ksize=3))) if part.size else 0.0

    def _cells(self, region: Region) -> tuple[slice, slice]:
        (a, b, across), (c, d, down), _ = self.to_table.tolist()
        x, y = region.centre
        across, down, cell = a * x + b * y + across - x, c * x + d * y + down - y, self.cell
        left, top = max(0, round((region.x + across) / cell)), max(0, round((region.y + down) / cell))
        right, bottom = (
            round((region.x + region.width + across) / cell),
            round((region.y + region.height + down) / cell),
        )
        return np.s_[top : max(bottom, top + 1), left : max(right, left + 1)]
