"""A part of a picture, at the size and in the colour space that the search works in."""

from __future__ import annotations

import math
from functools import cached_property

import cv2
import numpy as np

from referee.arrays import Array, Image, Points, Region
from referee.vision.surface import Surface, fit_surface

E_FOLD = 512  # what a ratio of e in brightness measures in `View.logs`

# Rows: lightness, red against green, blue against yellow. Shade moves only the first.
OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [1.16, -0.58, -0.58]], np.float32)
# A vivid colour has a channel near zero, whose logarithm is all noise. Mixing in some grey steadies it.
_PALER = (0.7 * np.eye(3) + 0.1).astype(np.float32)


def shrink(image: Image, width: int, height: int) -> Image:
    """Resize without aliasing. Halving is OpenCV's fast case; area averaging at other ratios is slow."""
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR)


class Gradients:
    def __init__(self, across: Array, down: Array) -> None:
        self.across, self.down = across, down

    @cached_property
    def squared(self) -> Array:
        squares = cv2.multiply(self.across, self.across, dtype=cv2.CV_32F)
        cv2.accumulateSquare(self.down.astype(np.float32), squares)
        return cv2.transform(squares, np.ones((1, 3)))


class View:
    def __init__(self, picture: Image, region: Region, scale: float) -> None:
        x, y, width, height = region
        self.region = region
        self.width, self.height = max(8, round(width * scale)), max(8, round(height * scale))
        self.image = shrink(picture[y : y + height, x : x + width], self.width, self.height)
        across, down = width / self.width, height / self.height
        self.scale = 1 / math.sqrt(across * down)
        self.to_picture = np.array(
            [[across, 0, x + (across - 1) / 2], [0, down, y + (down - 1) / 2], [0, 0, 1]]
        )
        self.from_picture = np.linalg.inv(self.to_picture)
        self.middle = np.array([x + width / 2, y + height / 2])
        self._gradients: dict[float, Gradients] = {}

    def stretch(self, matrix: Array) -> None:
        """Apply a 2 x 2 stretch, before anything is measured."""
        corners = np.array([(0, 0), (self.width, 0), (0, self.height), (self.width, self.height)]) @ matrix.T
        warp = np.vstack([np.column_stack([matrix, -corners.min(axis=0)]), (0, 0, 1)])
        self.width, self.height = size = np.ptp(corners, axis=0).astype(int).tolist()
        self.image = cv2.warpAffine(self.image, warp[:2], size, borderMode=cv2.BORDER_REPLICATE)
        self.from_picture = warp @ self.from_picture
        self.to_picture = np.linalg.inv(self.from_picture)

    @cached_property
    def _log_table(self) -> Array:
        # The floor keeps the noise in black pieces down. It follows the exposure, so dimming changes nothing.
        sample = np.sort(self.image[::12, ::12].max(axis=2), axis=None)
        floor = max(4.0, 0.11 * float(sample[len(sample) * 9 // 10]))
        return np.round(E_FOLD * np.log1p(np.arange(256) / floor)).astype(np.int16)

    @cached_property
    def smooth(self) -> Image:
        return cv2.GaussianBlur(self.image, (3, 3), 0)

    @cached_property
    def logs(self) -> Array:
        """The logarithm of each channel, in which an edge is as strong in shadow as in light."""
        return cv2.LUT(cv2.transform(self.smooth, _PALER), self._log_table)

    def gradients(self, lightness: float) -> Gradients:
        """How fast the tone changes, with lightness counted at this share of hue."""
        if lightness not in self._gradients:
            mixed = cv2.transform(self.logs, OPPONENTS * np.array([[lightness], [1], [1]], np.float32))
            self._gradients[lightness] = Gradients(
                cv2.Sobel(mixed, cv2.CV_16S, 1, 0), cv2.Sobel(mixed, cv2.CV_16S, 0, 1)
            )
        return self._gradients[lightness]

    def sparse_tones(self, stride: int) -> Array:
        return cv2.transform(self.logs[::stride, ::stride].astype(np.float32), OPPONENTS / E_FOLD)

    @cached_property
    def tones(self) -> Array:
        """Each pixel's lightness and two hues, as natural logarithms of ratios."""
        return self.sparse_tones(1)

    def tone_of(self, colours: Array) -> Array:
        return self._log_table[(colours @ _PALER + 0.5).astype(np.uint8)] @ OPPONENTS.T / E_FOLD

    def colours_at(self, points: Points) -> Array:
        """Colours, between pixels too, at points given as rows x columns x 2."""
        spots = np.asarray(points, np.float32)
        return cv2.remap(self.smooth, spots, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]

    @cached_property
    def table(self) -> Surface:
        stride = max(2, round(math.sqrt(self.width * self.height / 900)))
        return fit_surface(self.tone_of(self.smooth[1::stride, 1::stride].reshape(-1, 3)))
