"""Cameras start dark or blown out, and take a moment to follow a change of light."""

from collections import deque

import numpy as np

from referee.arrays import Image
from referee.sources.frame import Frame

_STEADY_SECONDS = 0.4
_STEADY_WITHIN = 0.04
_BLACK, _WHITE = 8, 250
_PATIENCE = 3.0


def brightness(image: Image) -> float:
    """The median level, from 0 to 255, which passing hands hardly move."""
    step = max(1, max(image.shape[:2]) // 48)
    return float(np.median(image[::step, ::step].max(axis=2)))


class Settling:
    """Light that never settles, as under a flickering lamp, is taken as it is after three seconds."""

    def __init__(self) -> None:
        self._levels: deque[tuple[float, float]] = deque()
        self._unsteady_since: float | None = None

    def is_settled(self, frame: Frame) -> bool:
        self._levels.append((frame.time, brightness(frame.image)))
        while len(self._levels) > 2 and frame.time - self._levels[1][0] >= _STEADY_SECONDS:
            self._levels.popleft()
        low, high = (pick(level for _, level in self._levels) for pick in (min, max))
        watched = frame.time - self._levels[0][0] >= _STEADY_SECONDS
        if watched and high - low <= 2 + _STEADY_WITHIN * high and low > _BLACK and high < _WHITE:
            self._unsteady_since = None
            return True
        if self._unsteady_since is None:
            self._unsteady_since = frame.time
        return frame.time - self._unsteady_since >= _PATIENCE
