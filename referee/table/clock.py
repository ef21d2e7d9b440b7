"""Time on a card, less any time for which the camera was away."""

from dataclasses import dataclass, field


@dataclass
class RaceClock:
    started_at: float
    stopped_at: float | None = None
    _breaks: list[tuple[float, float]] = field(default_factory=list)

    def follow(self, lost_since: float | None, now: float) -> None:
        """Stop from the moment at which the camera was lost, and go on once it is back."""
        if lost_since is not None and self.stopped_at is None:
            self.stopped_at = max(lost_since, self._breaks[-1][1] if self._breaks else self.started_at)
        elif lost_since is None and self.stopped_at is not None:
            self._breaks.append((self.stopped_at, now))
            self.stopped_at = None

    def reading(self, at: float) -> float:
        if self.stopped_at is not None:
            at = min(at, self.stopped_at)
        away = sum(max(0.0, min(end, at) - start) for start, end in self._breaks)
        return max(0.0, at - self.started_at - away)
