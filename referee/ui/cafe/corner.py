"""The way to the staff menu on a touch screen, which nothing on screen gives away."""

from collections import deque

import pygame

_TAPS, _WITHIN_SECONDS = 5, 3.0
_WIDTH, _HEIGHT = 160, 120


def is_in_corner(event: pygame.Event) -> bool:
    """The margin that a screen of another shape has round the stage counts too."""
    is_tap = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
    return bool(is_tap and event.pos[0] < _WIDTH and event.pos[1] < _HEIGHT)


class CornerTaps:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=_TAPS)

    def is_completed_by(self, event: pygame.Event, now: float) -> bool:
        if is_in_corner(event):
            self._times.append(now)
        if is_completed := len(self._times) == _TAPS and now - self._times[0] <= _WITHIN_SECONDS:
            self._times.clear()
        return is_completed
