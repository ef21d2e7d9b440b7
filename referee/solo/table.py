"""Real pieces: the camera says where they lie and when a card is finished."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from referee.arrays import Region
from referee.cards.card import Card
from referee.game.solo.matching import ON_TABLE_SLACK
from referee.geometry.figure import Figure
from referee.judging.reports import Seat, SeatReport, TableReport
from referee.judging.watcher import Watcher
from referee.records.hall import Board
from referee.solo.mirror import Mirror, Reflection
from referee.solo.pieces import Pieces
from referee.solo.solving import known_solutions
from referee.sources.frame import Frame
from referee.sources.source import Source


@dataclass(frozen=True)
class Look:
    """One frame's report, with each seat's reflection. `deal` counts the cards laid out before that frame."""

    deal: int
    report: TableReport
    reflections: Mapping[str, Reflection] = field(default_factory=dict)


class Feed(Protocol):
    """Gives a source's frames to a function, perhaps on another thread."""

    frame: Frame | None
    ended: bool

    def call(self, action: Callable[[], object]) -> None: ...
    def poll(self) -> Look | None: ...
    def stop(self) -> None: ...


def watch_one_player(picture: Region) -> Watcher:
    """The whole picture is the seat, so that no border can cut a figure wherever it is built."""
    return Watcher([Seat("Player", picture)])


def watch_all_comers(picture: Region) -> Watcher:
    return Watcher()


class _Eye:
    """The part that runs on the feed's thread. `watch` is called once the picture's size is known."""

    def __init__(self, watch: Callable[[Region], Watcher]) -> None:
        self._watch = watch
        self._watcher: Watcher | None = None
        self._waiting: tuple[int, Card, float, bool] | None = None
        self._deal = 0
        self._card: Card | None = None
        self._mirrors: dict[str, Mirror] = {}
        self._latest: dict[str, tuple[object, Reflection]] = {}

    def begin(self, deal: int, card: Card, at: float, must_break: bool) -> None:
        if self._watcher is None:
            self._waiting = deal, card, at, must_break
            return
        self._deal, self._card, self._latest = deal, card, {}
        self._watcher.start_round(card, at, must_break or self._watcher.is_standing(card))

    def step(self, frame: Frame) -> Look:
        if self._watcher is None:
            self._watcher = self._watch(Region(0, 0, frame.image.shape[1], frame.image.shape[0]))
            if self._waiting:
                self.begin(*self._waiting)
        report = self._watcher.step(frame)
        return Look(self._deal, report, {seat.seat.name: self._reflection(seat) for seat in report.seats})

    def _reflection(self, seat: SeatReport) -> Reflection:
        if self._card is None:
            return Reflection()
        name, solutions = seat.seat.name, known_solutions(self._card)
        seen = seat.scene, seat.verdict, solutions
        if name not in self._latest or self._latest[name][0] != seen:
            mirror = self._mirrors.setdefault(name, Mirror())
            self._latest[name] = seen, mirror.reflect(seat, self._card, solutions)
        return self._latest[name][1]


class TablePieces(Pieces):
    """Whoever finishes the card first is the player, so spare sets may lie anywhere on the table."""

    run_board = Board.REAL_RUNS
    practice_board = Board.REAL_PRACTICE
    slack = ON_TABLE_SLACK
    delay = 1.5

    def __init__(
        self,
        source: Source,
        watch: Callable[[Region], Watcher],
        feed: Callable[[Source, Callable[[Frame], Look]], Feed],
    ) -> None:
        self.source = source
        self.look = Look(0, TableReport(source.now()))
        self._eye = _Eye(watch)
        self.feed = feed(source, self._eye.step)

    def close(self) -> None:
        """The source stays open."""
        self.feed.stop()

    def now(self) -> float:
        return self.source.now()

    def may_deal(self, card: Card) -> bool:
        return bool(card.pieces)

    def lay_out(self, card: Card, must_break: bool = False) -> float:
        """A build that already stands must be made again; `must_break` says so of one not yet seen."""
        at, deal = self.now(), self.look.deal + 1
        self.look, self.finished_at = Look(deal, TableReport(self.look.report.time)), None
        self.feed.call(partial(self._eye.begin, deal, card, at, must_break))
        return at

    def update(self) -> None:
        look = self.feed.poll()
        if look and look.deal == self.look.deal:
            self.look = look
        report = self.look.report
        self.finished_at = report.finishes[0].frame.time if report.finishes else None
        self.lost_since = None if self.source.is_connected else report.time
        self.has_ended = self.feed.ended

    @property
    def seat(self) -> SeatReport | None:
        """The seat that finished, or else the one at which something last moved."""
        report = self.look.report
        finished = [finish.seat for finish in report.finishes[:1]]
        return max(report.seats, key=lambda seat: (seat.seat.name in finished, seat.moved_at), default=None)

    @property
    def reflection(self) -> Reflection:
        return self.look.reflections[self.seat.seat.name] if self.seat else Reflection()

    @property
    def poses(self) -> Figure:
        """None until one is in place: before that, loose pieces lie on the silhouette only by chance."""
        return self.reflection.poses if any(self.reflection.lit) else ()
