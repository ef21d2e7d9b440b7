"""The race clock of every mode: time on a card, less any time for which the camera was away."""

from dataclasses import dataclass, field
from itertools import pairwise

from referee.sources.frame import Frame


def blind_spells(seen_at: float, frame: Frame, longer_than: float) -> list[tuple[float, float]]:
    """The start and end of each long wait for a picture, from the one at `seen_at` to this frame."""
    times = [seen_at, *(each.time for each in (*frame.missed, frame))]
    return [(start, end) for start, end in pairwise(times) if end - start > longer_than]


@dataclass
class RaceClock:
    """Its moments are on the clock that stamps the frames."""

    started_at: float
    stopped_at: float | None = None
    _breaks: list[tuple[float, float]] = field(default_factory=list)

    def stop(self, at: float) -> None:
        if self.stopped_at is None:
            self.stopped_at = max(at, self._breaks[-1][1] if self._breaks else self.started_at)

    def resume(self, at: float) -> None:
        if self.stopped_at is not None:
            self._breaks.append((self.stopped_at, at))
            self.stopped_at = None

    def follow(self, lost_since: float | None, now: float) -> None:
        """Stop from the moment at which the camera was lost, and go on once it is back."""
        if lost_since is None:
            self.resume(now)
        else:
            self.stop(lost_since)

    def reading(self, at: float) -> float:
        if self.stopped_at is not None:
            at = min(at, self.stopped_at)
        away = sum(max(0.0, min(end, at) - start) for start, end in self._breaks)
        return max(0.0, at - self.started_at - away)
