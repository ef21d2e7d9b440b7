"""One heat at the table: squares, names on seats, a countdown, the race and its places."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import zip_longest

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.figure import Figure
from referee.modes.feed import Feed
from referee.modes.tournament.evening import Evening
from referee.rules.solo.run import largest_pieces
from referee.rules.tournament.state import HeatView, Mark
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.table.clock import RaceClock
from referee.table.outcome import outcome_of
from referee.table.reports import MAX_SEATS, Finish, Seat, SeatReport, TableReport
from referee.table.setup.session import SetupReport, TableSetup
from referee.table.watcher import Watcher

COUNTDOWN = 3.0
_CALL_DELAY = 1.5  # A finish just before the bell is called a moment after it.

Report = SetupReport | TableReport


class HeatStage(Enum):
    SEATING = auto()
    COUNTDOWN = auto()
    RACE = auto()
    OVER = auto()


class _Eye:
    """The part that runs on the vision thread: first set-up, and then the race."""

    def __init__(self) -> None:
        self._setup = TableSetup()
        self._watcher: Watcher | None = None

    def look_afresh(self) -> None:
        self._setup = TableSetup()

    def watch(self, seats: Sequence[Seat]) -> None:
        """Given no seats a watcher would find its own, and nobody would know whose they are."""
        self._watcher = Watcher(seats) if seats else None

    def start(self, card: Card, at: float) -> None:
        if self._watcher:
            self._watcher.start_round(card, at)

    def step(self, frame: Frame) -> Report:
        return (self._watcher or self._setup).step(frame)


class HeatSession:
    """Everyone starts from the square. `times` are by player, whether the camera or staff called them."""

    def __init__(
        self,
        evening: Evening,
        heat: HeatView,
        source: Source,
        feed: Callable[[Source, Callable[[Frame], Report]], Feed[Report]],
    ) -> None:
        self.evening, self.heat, self.source = evening, heat, source
        self.stage, self.card = HeatStage.SEATING, OPENING_SQUARE
        self.plan, self.setup = evening.state.plan, SetupReport()
        self.seen: dict[int, SeatReport] = {}
        self.built_in_a_pause: set[int] = set()
        self._pause_presses: list[float] = []
        self.times: dict[int, float] = {}
        self.marks: list[Mark] = []
        self.photo: Finish | None = None
        self._order: list[int | None] = [*heat.racers, *[None] * (MAX_SEATS - len(heat.racers))]
        self._clock, self._seen_at = RaceClock(0.0), source.now()
        self._eye = _Eye()
        self.feed = feed(source, self._eye.step)

    @property
    def seating(self) -> list[tuple[int | None, Seat | None]]:
        """Round the table. A spare set has no player, and a player whose square is not found has no seat."""
        order = list(self._order)
        while len(order) > max(len(self.setup.seats), len(self.heat.racers)):
            del order[len(order) - 1 - order[::-1].index(None)]
        return list(zip_longest(order, self.setup.seats))

    @property
    def is_ready(self) -> bool:
        return len(self.setup.seats) >= len(self.heat.racers)

    @property
    def seconds(self) -> float:
        return self._clock.reading(self.source.now())

    @property
    def is_paused(self) -> bool:
        return len(self._pause_presses) % 2 == 1

    @property
    def cuts(self) -> Figure:
        """One more piece is shown every so often, so that every heat ends."""
        return largest_pieces(self.card.pieces, self.plan.cuts_after(self.seconds))

    def close(self) -> None:
        self.feed.stop()

    def move_on(self, player: int) -> None:
        """To the next seat round the table, changing places with whoever has it."""
        order = [each for each, _ in self.seating]
        here = order.index(player)
        there = (here + 1) % len(order)
        order[here], order[there] = order[there], order[here]
        self._order = order + [None] * (MAX_SEATS - len(order))

    def look_afresh(self) -> None:
        self.setup = SetupReport()
        self.feed.call(self._eye.look_afresh)

    def start(self) -> None:
        seats = [
            replace(seat, name=str(player)) for player, seat in self.seating if seat and player is not None
        ]
        self.feed.call(partial(self._eye.watch, seats))
        self.stage, self._clock = HeatStage.COUNTDOWN, RaceClock(self.source.now())

    def switch_pause(self) -> None:
        self._pause_presses.append(self.source.now())
        self._follow_clock()

    def call(self, player: int) -> None:
        """Staff's word that a player has finished, for a build that the camera misses."""
        self.times.setdefault(player, self.seconds)

    def end(self) -> None:
        places, waiting = dict[int, int](), dict(self.times)
        while (outcome := outcome_of(waiting)) and not (places and self.heat.is_knockout):
            places |= dict.fromkeys(outcome.winners, len(places) + 1)
            waiting = {player: time for player, time in waiting.items() if player not in places}
        self.marks = [Mark(player, place, self.times[player]) for player, place in places.items()]
        self.marks += [Mark(player) for player in self.heat.racers if player not in places]
        self.evening.record(self.heat.spot, self.marks, self.card)
        self.stage = HeatStage.OVER

    def update(self) -> None:
        report = self.feed.poll()
        self._seen_at = self.feed.frame.time if self.feed.frame else self._seen_at
        self._follow_clock()
        if self.stage is HeatStage.SEATING and isinstance(report, SetupReport):
            self.setup = report
        elif self.stage is HeatStage.COUNTDOWN and self.seconds >= COUNTDOWN:
            self.card = self.evening.deal(self.heat.spot)
            self.stage, self._clock = HeatStage.RACE, RaceClock(self.source.now())
            self.feed.call(partial(self._eye.start, self.card, self._clock.started_at))
        elif self.stage is HeatStage.RACE:
            if isinstance(report, TableReport):
                self.seen = {int(each.seat.name): each for each in report.seats}
            self._race(report.finishes if isinstance(report, TableReport) else ())

    def _follow_clock(self) -> None:
        paused_at = self._pause_presses[-1] if self.is_paused else None
        self._clock.follow(paused_at if self.source.is_connected else self._seen_at, self.source.now())

    def _race(self, finishes: Sequence[Finish]) -> None:
        for finish in finishes:
            player, seconds = int(finish.seat), self._clock.reading(finish.frame.time)
            if bisect_left(self._pause_presses, finish.frame.time) % 2:
                self.built_in_a_pause.add(player)  # It has no fair time, so staff decide.
            elif seconds <= self.plan.heat_seconds:
                self.times[player] = min(seconds, self.times.get(player, seconds))
                self.photo = self.photo or finish
        needed = 1 if self.heat.is_knockout else len(self.heat.racers)
        if len(self.times) >= needed or self.seconds > self.plan.heat_seconds + _CALL_DELAY:
            self.end()
