"""A race that starts with the first frame. One thread drives it; any may read `report`."""

import math
from collections.abc import Callable

from referee.cards.card import Card
from referee.sources.frame import Frame
from referee.table.clock import RaceClock, blind_spells
from referee.table.reports import TableReport
from referee.table.watcher import Watcher


class RaceSession:
    """A recording is timed as it was filmed, so give `lost_after` only for a live source."""

    def __init__(self, watcher: Watcher, card: Card, lost_after: float = math.inf) -> None:
        self.card = card
        self.report = TableReport(0.0)
        self.trace: Callable[[TableReport], None] = lambda report: None
        self._watcher, self._lost_after = watcher, lost_after
        self._clock: RaceClock | None = None

    def step(self, frame: Frame) -> TableReport:
        if self._clock is None:
            self._clock = RaceClock(frame.time)
            self._watcher.start_round(self.card, frame.time)
        else:
            for lost_at, back_at in blind_spells(self.report.time, frame, self._lost_after):
                self._clock.stop(lost_at)
                self._clock.resume(back_at)
        self.report = self._watcher.step(frame)
        self.trace(self.report)
        return self.report

    def last_call(self) -> TableReport:
        self.report = self._watcher.last_call()
        self.trace(self.report)
        return self.report

    def seconds(self, at: float) -> float:
        return self._clock.reading(at) if self._clock else 0.0
