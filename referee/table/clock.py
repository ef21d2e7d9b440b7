"""The race clock of every mode: time on a card, less any time for which the camera was away."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

from referee.sources.frame import Frame

COUNTDOWN = 3.0  # seconds before a card is turned over


class Outages:
    """The spells for which the camera gave no picture: because it was lost, or for over `lost_after` seconds.

    A recording is timed as it was filmed, so give that only for a live source.
    """

    def __init__(self, lost_after: float = math.inf) -> None:
        self._lost_after = lost_after
        self._spells: list[tuple[float, float]] = []
        self._seen_at: float | None = None
        self.is_lost = False

    @property
    def spells(self) -> list[tuple[float, float]]:
        """The start and end of each. One that is going on has no end."""
        return self._spells + [(self._seen_at or 0.0, math.inf)] * self.is_lost

    def lose_camera(self) -> None:
        self.is_lost = True

    def ended_by(self, frame: Frame) -> list[tuple[float, float]]:
        times = [each.time for each in (*frame.missed, frame)]
        waits = list(pairwise(times if self._seen_at is None else [self._seen_at, *times]))
        long_waits = [(start, end) for start, end in waits if end - start > self._lost_after]
        return waits[:1] if self.is_lost and not long_waits else long_waits

    def follow(self, frame: Frame) -> None:
        self._spells, self._seen_at, self.is_lost = self._spells + self.ended_by(frame), frame.time, False


@dataclass
class RaceClock:
    """Its moments are on the clock that stamps the frames. `pauses` alternately stop and start it."""

    started_at: float
    outages: Outages = field(default_factory=Outages)
    pauses: list[float] = field(default_factory=list)

    def is_paused(self, at: float = math.inf) -> bool:
        return sum(press < at for press in self.pauses) % 2 == 1

    def reading(self, at: float) -> float:
        breaks = zip(self.pauses[::2], [*self.pauses[1::2], math.inf], strict=False)
        seconds, since = 0.0, self.started_at
        for start, end in sorted([*breaks, *self.outages.spells, (at, math.inf)]):
            seconds, since = seconds + max(0.0, start - since), max(since, end)
        return seconds
