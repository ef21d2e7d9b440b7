"""A table that is watched on another thread, as a mode on the window's thread sees it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from referee.cards.card import Card
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.table.clock import RaceClock
from referee.table.reports import LONGEST_CHECK, TableReport
from referee.table.table import Table


class Feed(Protocol):
    """Gives a source's frames to a function, perhaps on another thread, and says when the camera is lost."""

    frame: Frame | None
    ended: bool

    def call(self, action: Callable[[], object]) -> None: ...
    def poll(self) -> Any: ...
    def stop(self) -> None: ...


_LOOKING = 1.5  # seconds in which a finish is found

FeedMaker = Callable[[Source, Callable[[Frame], Any], Callable[[], None]], Feed]


class TableFeed:
    """`report` is the latest, but never one on an earlier race. Change the `table` only through `order`."""

    def __init__(self, source: Source, make_feed: FeedMaker, table: Table) -> None:
        self.source, self.table = source, table
        self.report = TableReport(source.now())
        self._clock: RaceClock | None = None
        self.feed = make_feed(source, self._step, table.outages.lose_camera)

    @property
    def is_lost(self) -> bool:
        return self.table.outages.is_lost

    @property
    def delay(self) -> float:
        """How long after the bell a finish from before it may yet be called."""
        return LONGEST_CHECK if self.report.is_checking else _LOOKING

    def now(self) -> float:
        return self.source.now()

    def clock(self) -> RaceClock:
        """It starts now, and stands while the camera is away."""
        return RaceClock(self.now(), self.table.outages)

    def order(self, action: Callable[..., object], *arguments: object) -> None:
        self.feed.call(partial(action, *arguments))

    def start_race(self, card: Card, must_break: bool = False) -> RaceClock:
        self._clock, self.report = self.clock(), TableReport(self.report.time)
        self.order(self._start_race, card, self._clock, must_break)
        return self._clock

    def update(self) -> None:
        if (report := self.feed.poll()) and report.clock is self._clock:
            self.report = report

    def close(self) -> None:
        """The source stays open."""
        self.feed.stop()

    def _start_race(self, card: Card, clock: RaceClock, must_break: bool) -> None:
        self.table.start_race(card, clock, must_break)

    def _step(self, frame: Frame) -> TableReport:
        return self.table.step(frame)
