"""A sender's timestamps on our clock, so that a frame which the network held up keeps its own time."""

import math

_DRIFT = 2e-4  # Two quartz clocks part by less than this share.


class SenderClock:
    """The quickest delivery so far tells how the two clocks stand. It lasts until the sender's is reset."""

    def __init__(self) -> None:
        self._offset = math.inf
        self._heard_at = 0.0

    def hear(self, sent: float, arrived: float) -> None:
        self._offset = min(self._offset + _DRIFT * (arrived - self._heard_at), arrived - sent)
        self._heard_at = arrived

    def ours(self, stamp: float) -> float:
        return stamp + self._offset
