"""Where and when the table last changed, whatever the light did."""

import cv2
import numpy as np

from referee.arrays import Array

CELL = 4  # pixels of a thumbnail
NEIGHBOURS = np.ones((3, 3), np.uint8)
_CHANGED = 0.08  # of a pixel's light, beyond the noise
_LEAST_NOISE, _NOISE_SPREAD = 5, 2  # grey levels; and times the median change of a pixel
_DEEPEST_BAND, _DEEPEST_SHADOW = 1.2, 1.25  # as ratios of light from frame to frame; more is a thing


def _middle(values: Array, axis: int) -> Array:
    return np.sort(values, axis=axis).take([values.shape[axis] // 2], axis)


class MotionMap:
    """It takes steadied thumbnails, and keeps each cell as it looked when it last changed.

    `changed_at` is each cell's time. `gains` even out the latest picture's exposure and bands, row by row.
    """

    def __init__(self, first: Array, time: float) -> None:
        self._kept, self._size = first.copy(), first.shape[1::-1]
        self.changed_at = np.full((len(first) // CELL, first.shape[1] // CELL), time, float)
        self.gains = np.ones((len(self.changed_at), 1, 3), np.float32)
        self._last_cells = self._in_cells(first)

    def is_as_before(self, thumbnail: Array) -> bool:
        """Whether, before any steadying, it is too like the last one followed to be worth following."""
        cells = self._in_cells(thumbnail)
        if cv2.norm(cells, self._last_cells, cv2.NORM_INF) < _LEAST_NOISE:
            return True
        self._last_cells = cells
        return False

    def follow(self, thumbnail: Array, time: float, is_in_view: Array) -> None:
        before = self._kept
        ratios = (self._in_cells(before) + np.float32(4)) / (self._in_cells(thumbnail) + np.float32(4))
        rows = _middle(ratios[:, ::2], axis=1)
        overall = _middle(rows, axis=0)
        self.gains = overall * (rows / overall).clip(1 / _DEEPEST_BAND, _DEEPEST_BAND)
        gains = self._in_pixels(cv2.resize(self.gains, (1, len(before))))
        now = cv2.multiply(thumbnail, gains, dtype=cv2.CV_8U)
        # A value that a neighbour had is what blur or a slight shake would bring.
        above = cv2.subtract(now, cv2.dilate(before, NEIGHBOURS))
        beyond = cv2.add(above, cv2.subtract(cv2.erode(before, NEIGHBOURS), now))
        noise = _middle(cv2.absdiff(now[::9, ::9], before[::9, ::9]).ravel(), 0)[0]
        shade = self._shade(ratios[..., 1] / self.gains[..., 1])
        slack = cv2.cvtColor(
            self._in_pixels(cv2.convertScaleAbs(shade + _CHANGED, alpha=255)), cv2.COLOR_GRAY2BGR
        )
        slack = cv2.multiply(before, slack, scale=1 / 255)
        excess = cv2.transform(cv2.subtract(beyond, slack), np.full((1, 3), 0.5))
        is_new = cv2.threshold(excess, _LEAST_NOISE + _NOISE_SPREAD * float(noise), 8, cv2.THRESH_BINARY)[1]
        has_changed = (self._in_cells(is_new) > 1) & is_in_view
        self.changed_at[has_changed] = time
        is_outdated = cv2.dilate((has_changed | (shade > _CHANGED / 2)).view(np.uint8), NEIGHBOURS)
        cv2.copyTo(now, self._in_pixels(is_outdated), before)

    def _shade(self, ratios: Array) -> Array:
        """The share by which each cell's light has changed. A soft shadow changes its neighbours alike."""
        return np.abs(1 / cv2.medianBlur(ratios, 5).clip(1 / _DEEPEST_SHADOW, _DEEPEST_SHADOW) - 1)

    def _in_cells(self, image: Array) -> Array:
        """Two halvings take the mean of each cell, far quicker than INTER_AREA does."""
        return cv2.resize(cv2.resize(image, None, fx=0.5, fy=0.5), self.changed_at.shape[::-1])

    def _in_pixels(self, cells: Array) -> Array:
        return cv2.resize(cells, self._size, interpolation=cv2.INTER_NEAREST)
