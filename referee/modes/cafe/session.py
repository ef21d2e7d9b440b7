"""Café mode: one visit after another, with nobody in charge."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from random import Random

import cv2

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.figure import Figure
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.table import TablePieces
from referee.paths import user_folder, write_whole
from referee.records.hall import Board, CardTime, Entry
from referee.rules.solo.run import easiest_first, largest_pieces
from referee.table.clock import RaceClock
from referee.table.reports import Finish, Seat, SeatReport

SECTION = "cafe"
PICTURES = "cafe-pictures"
LOBBY_SECONDS = 10.0
LONGEST_LOBBY = 60.0
RESULT_SECONDS = 12.0
HELP_EVERY = 15.0
_STILL_BUILDING = 4.0
_EASY_CARDS = 60
_BEST_SHOWN = 5


@dataclass(frozen=True)
class CafeSettings:
    staff_key: str = "ctrl+shift+q"
    keep_pictures: bool = False
    idle_seconds: int = 45
    card_seconds: int = 180

    def __post_init__(self) -> None:
        if min(self.idle_seconds, self.card_seconds) < 10:
            raise ValueError("write 10 or more")


class CafeStage(Enum):
    ATTRACT = auto()
    LOBBY = auto()
    RACE = auto()
    RESULT = auto()


@dataclass(frozen=True)
class VisitResult:
    """With no `finish`, time ran out. `rank` is the place among today's times."""

    finish: Finish | None = None
    seconds: float = 0.0
    seats: tuple[Seat, ...] = ()
    name: str = ""
    rank: int | None = None


class CafeSession:
    """`today` is the day's best times. No picture is written unless the settings ask for it."""

    def __init__(
        self,
        table: TablePieces,
        cards: Sequence[Card],
        keeper: Scorekeeper,
        options: CafeSettings,
        chance: Random,
    ) -> None:
        self.table, self.keeper, self.options = table, keeper, options
        self.cards = easiest_first(cards)[:_EASY_CARDS]
        self.card = OPENING_SQUARE
        self.is_duel = False
        self.result = VisitResult()
        self.today: list[Entry] = []
        self._chance = chance
        self._recent: deque[Card] = deque(maxlen=len(self.cards) // 2)
        self._joined: set[str] = set()
        self._read_at = 0.0
        self.reset()

    @property
    def seconds(self) -> float:
        """How long this stage has lasted."""
        return self._clock.reading(self.table.now())

    @property
    def starts_in(self) -> float:
        return max(0.0, self._starts_at - self.seconds)

    @property
    def may_duel(self) -> bool:
        return len(self.table.look.report.seats) > 1

    @property
    def cuts(self) -> Figure:
        """One more piece is shown every so often, so that nobody leaves stuck."""
        return largest_pieces(self.card.pieces, int(self.seconds // HELP_EVERY))

    @property
    def idle(self) -> float:
        """Seconds since anything moved at a seat, or since this stage began."""
        moves = (seat.moved_at for seat in self.table.look.report.seats)
        return self.table.now() - max([self._clock.started_at, *moves])

    def reset(self) -> None:
        self._await_square(CafeStage.ATTRACT)

    def start(self, duel: bool) -> None:
        self.card = self._chance.choice([card for card in self.cards if card not in self._recent])
        self._recent.append(self.card)
        self.is_duel = duel
        if not duel:
            self.table.watch_one_player(self.table.seat.seat.known if self.table.seat else None)
        self._enter(CafeStage.RACE, self.table.lay_out(self.card))

    def update(self) -> None:
        self.table.update()
        self._clock.follow(self.table.lost_since, self.table.now())
        finishes = self.table.look.report.finishes
        if self.stage in (CafeStage.ATTRACT, CafeStage.RESULT):
            self._wait(bool(finishes))
        elif self.stage is CafeStage.RACE and finishes:
            self._finish(finishes[0])
        elif self.idle > self.options.idle_seconds:
            self.reset()
        elif self.stage is CafeStage.LOBBY:
            self._gather()
        elif self.seconds > self.options.card_seconds + self.table.delay:
            self._await_square(CafeStage.RESULT)

    def _await_square(self, stage: CafeStage) -> None:
        """A square left standing starts nothing: it has to be broken and built again."""
        self.table.watch_all_comers()
        self._enter(stage, self.table.lay_out(OPENING_SQUARE, must_break=True))
        self._read_today()

    def _wait(self, has_a_square: bool) -> None:
        if has_a_square:
            self.is_duel, self.result, self._joined = False, VisitResult(), set()
            self._enter(CafeStage.LOBBY, self.table.now())
        elif self.stage is CafeStage.RESULT and self.seconds > RESULT_SECONDS:
            self.result = VisitResult()  # Its picture goes with it.
            self._enter(CafeStage.ATTRACT, self.table.now())
        elif abs(self.keeper.hall.clock() - self._read_at) > 60:
            self._read_today()

    def _enter(self, stage: CafeStage, at: float) -> None:
        self.stage, self._clock, self._starts_at = stage, RaceClock(at), LOBBY_SECONDS

    def _gather(self) -> None:
        """Wait for a friend who is still at work on the second square."""
        report = self.table.look.report
        self._joined |= {finish.seat for finish in report.finishes}
        self._joined |= {seat.seat.name for seat in report.seats if self._has_touched_a_square(seat)}
        self.is_duel = len(self._joined) > 1
        others = [seat.moved_at for seat in report.seats if seat.seat.name not in self._joined]
        if not self.is_duel and any(report.time - moved_at < 1 for moved_at in others):
            self._starts_at = min(max(self._starts_at, self.seconds + _STILL_BUILDING), LONGEST_LOBBY)
        if self.seconds >= self._starts_at:
            self.start(self.is_duel)

    def _has_touched_a_square(self, seat: SeatReport) -> bool:
        """A friend whose square was already standing joins by putting a hand to it."""
        return bool(seat.verdict and seat.verdict.accepted and seat.moved_at > self._clock.started_at)

    def _finish(self, finish: Finish) -> None:
        hall, seconds = self.keeper.hall, round(self._clock.reading(finish.frame.time), 2)
        self.result = VisitResult(finish, seconds, tuple(each.seat for each in self.table.look.report.seats))
        with self.keeper.carefully():
            name = f"Visitor {len(hall.top(Board.CAFE, None, self._midnight())) + 1}"
            entry_id = hall.save_time(Board.CAFE, CardTime(name, self.card.id, self.card.name, seconds))
            rank = hall.rank(Board.CAFE, entry_id, self._midnight())
            self.result = replace(self.result, name=name, rank=rank)
            if self.options.keep_pictures:
                self._keep_picture(finish, entry_id)
        self._await_square(CafeStage.RESULT)

    def _keep_picture(self, finish: Finish, entry_id: int) -> None:
        name = f"{datetime.fromtimestamp(self.keeper.hall.clock()):%Y-%m-%d-%H%M%S}-{entry_id}.jpg"
        write_whole(user_folder() / PICTURES / name, cv2.imencode(".jpg", finish.frame.image)[1].tobytes())

    def _midnight(self) -> float:
        now = datetime.fromtimestamp(self.keeper.hall.clock())
        return now.replace(hour=0, minute=0, second=0, microsecond=0).timestamp()

    def _read_today(self) -> None:
        self._read_at = self.keeper.hall.clock()
        with self.keeper.carefully():
            self.today = self.keeper.hall.top(Board.CAFE, _BEST_SHOWN, self._midnight())
