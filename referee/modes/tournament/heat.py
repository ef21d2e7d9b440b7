"""One heat at the table: squares, names on seats, a countdown, the race and its places."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import zip_longest
from operator import itemgetter

from referee.cards.card import OPENING_SQUARE
from referee.geometry.figure import Figure
from referee.modes.feed import FeedMaker, TableFeed
from referee.modes.tournament.evening import Evening
from referee.rules.solo.run import largest_pieces
from referee.rules.tournament.state import HeatView, Mark
from referee.sources.source import Source
from referee.table.clock import COUNTDOWN
from referee.table.outcome import DEAD_HEAT
from referee.table.reports import MAX_SEATS, Finish, Seat
from referee.table.setup.session import SetupReport, TableSetup
from referee.table.table import Table


class HeatStage(Enum):
    SEATING = auto()
    COUNTDOWN = auto()
    RACE = auto()
    OVER = auto()


class HeatSession:
    """Everyone starts from the square. `times` are by player, whether the camera or staff called them."""

    def __init__(self, evening: Evening, heat: HeatView, source: Source, make_feed: FeedMaker) -> None:
        self.evening, self.heat, self.table = evening, heat, TableFeed(source, make_feed, Table(()))
        self.stage, self.card = HeatStage.SEATING, OPENING_SQUARE
        self.plan, self.setup = evening.state.plan, SetupReport()
        self.built_in_a_pause: set[int] = set()
        self.times: dict[int, float] = {}
        self.marks: list[Mark] = []
        self.photo: Finish | None = None
        self._order: list[int | None] = [*heat.racers, *[None] * (MAX_SEATS - len(heat.racers))]
        self._clock = self.table.clock()
        self.look_afresh()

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
        return self._clock.reading(self.table.now())

    @property
    def is_paused(self) -> bool:
        return self._clock.is_paused()

    @property
    def cuts(self) -> Figure:
        """One more piece is shown every so often, so that every heat ends."""
        return largest_pieces(self.card.pieces, self.plan.cuts_after(self.seconds))

    def move_on(self, player: int) -> None:
        """To the next seat round the table, changing places with whoever has it."""
        order = [each for each, _ in self.seating]
        here = order.index(player)
        there = (here + 1) % len(order)
        order[here], order[there] = order[there], order[here]
        self._order = order + [None] * (MAX_SEATS - len(order))

    def look_afresh(self) -> None:
        self.setup = SetupReport()
        self.table.order(self.table.table.seek_squares, TableSetup())

    def start(self) -> None:
        seats = [
            replace(seat, name=str(player)) for player, seat in self.seating if seat and player is not None
        ]
        self.table.order(self.table.table.seek_squares, None)
        self.table.order(self.table.table.seat, seats)
        self.stage, self._clock = HeatStage.COUNTDOWN, self.table.clock()

    def switch_pause(self) -> None:
        self._clock.pauses.append(self.table.now())

    def call(self, player: int) -> None:
        """Staff's word that a player has finished, for a build that the camera misses."""
        self.times.setdefault(player, self.seconds)

    def end(self) -> None:
        """A dead heat shares a place. A knockout has only a first."""
        marks = (
            Mark(player, 1 + sum(other < time - DEAD_HEAT for other in self.times.values()), time)
            for player, time in sorted(self.times.items(), key=itemgetter(1))
        )
        self.marks = [mark for mark in marks if mark.place == 1 or not self.heat.is_knockout]
        placed = {mark.player for mark in self.marks}
        self.marks += [Mark(player) for player in self.heat.racers if player not in placed]
        self.evening.record(self.heat.spot, self.marks, self.card)
        self.stage = HeatStage.OVER

    def update(self) -> None:
        self.table.update()
        report = self.table.report
        if self.stage is HeatStage.SEATING:
            self.setup = report.setup or self.setup
        elif self.stage is HeatStage.COUNTDOWN and self.seconds >= COUNTDOWN:
            self.card = self.evening.deal(self.heat.spot)
            self.stage, self._clock = HeatStage.RACE, self.table.start_race(self.card)
        elif self.stage is HeatStage.RACE:
            self._race(report.finishes)

    def _race(self, finishes: Sequence[Finish]) -> None:
        for finish in finishes:
            player, seconds = int(finish.seat), self._clock.reading(finish.frame.time)
            if self._clock.is_paused(finish.frame.time):
                self.built_in_a_pause.add(player)  # It has no fair time, so staff decide.
            elif seconds <= self.plan.heat_seconds:
                self.times[player] = min(seconds, self.times.get(player, seconds))
                self.photo = self.photo or finish
        needed = 1 if self.heat.is_knockout else len(self.heat.racers)
        if len(self.times) >= needed or self.seconds > self.plan.heat_seconds + self.table.delay:
            self.end()
