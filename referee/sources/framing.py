"""Keeping the table in one place in the picture, since seats are boxes of its pixels."""

import math
from collections import deque

import cv2
import numpy as np

from referee.arrays import Array, Image
from referee.sources.pictures import fitted

_SIDE = 24
_STEADY_SECONDS = 1.0
_TURN_TAKES = 0.5
_NOISE = 2.0  # grey levels
_ALIKE = 0.3  # of a picture's own contrast
_TURNS = (None, cv2.ROTATE_90_COUNTERCLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE)


def sketch(image: Image) -> Array:
    """Tiny, grey and square, so that it can be compared at any quarter turn."""
    sample = cv2.cvtColor(cv2.resize(image, (4 * _SIDE, 4 * _SIDE)), cv2.COLOR_BGR2GRAY)
    grey = cv2.resize(sample.astype(np.float32), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    return grey - np.median(grey)


def is_same_view(before: Array, after: Array) -> bool:
    """Of two sketches. Hands and pieces may have moved in up to half of the picture."""
    return bool(np.median(np.abs(before - after)) <= max(_NOISE, _ALIKE * np.median(np.abs(before))))


def _difference(before: Array, after: Array) -> float:
    return float(np.abs(before - after).mean())


def has_just_turned(before: Array, after: Array, quarters: int) -> bool:
    """Of two sketches in a row: whether that turn of the second explains a sudden change."""
    return _difference(before, after) > _NOISE + 3 * _difference(before, np.rot90(after, quarters))


def _is_upright(image: Image) -> bool:
    return image.shape[0] > image.shape[1]


class Framing:
    """A phone that lies flat cannot tell which way is up, and turns its picture at a touch: that is undone.

    If the camera itself was turned, the picture takes its new shape. Any other change of size is fitted.
    """

    def __init__(self) -> None:
        self.turns = 0  # quarters, anticlockwise
        self._size = 0, 0
        self._was_upright, self._turned_at = False, math.inf
        self._recent: deque[tuple[float, Array]] = deque()

    def steady(self, image: Image, time: float) -> Image | None:
        """None for a moment after a turn, whose first frames may be blank or half drawn."""
        seen = sketch(image)
        if not self._recent:
            self._size = image.shape[1], image.shape[0]
        elif _is_upright(image) != self._was_upright:
            if not self._turn_back(seen, (1, 3)):
                self._turned_at = min(self._turned_at, time)
                if time < self._turned_at + _TURN_TAKES:
                    return None
                self.turns, self._size = 0, (image.shape[1], image.shape[0])
                self._recent.clear()
        else:
            self._turn_back(seen, (2,))
        self._was_upright, self._turned_at = _is_upright(image), math.inf
        self._recent.append((time, np.rot90(seen, self.turns)))
        while len(self._recent) > 2 and self._recent[1][0] <= time - _STEADY_SECONDS:
            self._recent.popleft()
        turn = _TURNS[self.turns]
        return fitted(image if turn is None else cv2.rotate(image, turn), *self._size)

    def _turn_back(self, seen: Array, choices: tuple[int, ...]) -> bool:
        earlier, latest = self._recent[0][1], self._recent[-1][1]
        turned = {more: np.rot90(seen, self.turns + more) for more in (0, *choices)}
        best = min(choices, key=lambda more: _difference(latest, turned[more]))
        # Half a turn keeps the picture's shape, so it must explain a sudden change.
        if best == 2 and not has_just_turned(latest, turned[0], 2):
            return False
        if not is_same_view(earlier, turned[best]):
            return False
        self.turns = (self.turns + best) % 4
        return True
