"""Café mode: one visit after another, with nobody in charge."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, auto
from random import Random

import cv2

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.figure import Figure
from referee.geometry.pieces import Kind, absent_kinds
from referee.judging.verdict import Reason
from referee.modes.cafe.board import Claim, DayBoard
from referee.modes.cafe.options import CafeSettings
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.fair_start import Unready
from referee.modes.solo.table import TablePieces
from referee.paths import user_folder, write_whole
from referee.rules.solo.run import easiest_first, largest_pieces
from referee.table.clock import RaceClock
from referee.table.outcome import Outcome
from referee.table.reports import Finish, Seat, SeatReport

PICTURES = "cafe-pictures"
LOBBY_SECONDS = 10.0
LONGEST_LOBBY = 60.0
RESULT_SECONDS = 30.0
HELP_EVERY = 15.0
_STILL_BUILDING = 4.0
_SETTLING = 2.0  # seconds in which movement is still that of the stage before
_TRYING_SECONDS = 12.0
_LATEST_SECOND_GO = 180.0  # seconds after a result; a busy table never rests
_NEARLY_A_SQUARE = 0.6
_EASY_CARDS = 60


class CafeStage(Enum):
    ATTRACT = auto()
    LOBBY = auto()
    RACE = auto()
    RESULT = auto()


@dataclass(frozen=True)
class VisitResult:
    """With no `finish`, time ran out. `claims` are by seat: two in a dead heat."""

    finish: Finish | None = None
    seconds: float = 0.0
    seats: tuple[Seat, ...] = ()
    claims: dict[str, Claim] = field(default_factory=dict)


class CafeSession:
    """A visit gets the card of the day, or another if the table has not rested since the last result."""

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
        self.board = DayBoard(keeper, chance)
        self.stage, self.card = CafeStage.ATTRACT, OPENING_SQUARE
        self.is_duel = self.is_second_go = False
        self.result = VisitResult()
        self._chance = chance
        self._recent: deque[Card] = deque(maxlen=len(self.cards) // 3)
        self._joined: set[str] = set()
        self._names: dict[str, str] = {}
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
        return len(self.table.report.seats) > 1

    @property
    def is_held_up(self) -> bool:
        """A set on the table already shows much of the card, as one left by the last duel may."""
        return self.table.unready_for(self.card) is Unready.HEAD_START

    @property
    def cuts(self) -> Figure:
        """One more piece is shown every so often, so that nobody leaves stuck."""
        return largest_pieces(self.card.pieces, int(self.seconds // HELP_EVERY))

    @property
    def idle(self) -> float:
        """Seconds since anything moved, or since the table was last given a card."""
        return self.table.now() - max(self._dealt_at, self.table.report.moved_at)

    @property
    def is_being_tried(self) -> bool:
        return self.table.report.moved_at > self._dealt_at + _SETTLING and self.idle < _TRYING_SECONDS

    @property
    def lost_pieces(self) -> list[Kind]:
        """What an all but finished square lacks, once the hands have left it."""
        report = self.table.report
        return [
            kind
            for seat in report.seats
            if seat.verdict
            and seat.verdict.reason is Reason.MISSING
            and seat.verdict.closeness > _NEARLY_A_SQUARE
            and seat.verdict.pieces
            and report.time - seat.moved_at >= _SETTLING
            for kind in absent_kinds(piece.kind for piece in seat.verdict.pieces).elements()
        ]

    def name_at(self, seat: str) -> str:
        """The one name that a visitor has, from the race to the board."""
        if seat not in self._names:
            self._names[seat] = self.board.new_name(self._names.values())
        return self._names[seat]

    def reset(self) -> None:
        self.is_second_go, self.result = False, VisitResult()
        self.board.read()
        self._await_square(CafeStage.ATTRACT)

    def choose_card(self, second_go: bool) -> None:
        self.is_second_go, self.card, self._day = second_go, self.board.card, self.board.day
        if second_go:
            others = [card for card in self.cards if card not in self._recent and card.id != self.card.id]
            self.card = self._chance.choice(others)
            self._recent.append(self.card)

    def start(self, duel: bool) -> None:
        self.is_duel, self._names = duel, {}
        if not duel:
            self.table.watch_one_player(self.table.seat.seat.known if self.table.seat else None)
        self.board.count(self._day, started=1)
        self._deal(CafeStage.RACE, self.table.lay_out(self.card))

    def sign(self, seat: str, name: str) -> None:
        """The result stays up afresh, since typing took its time."""
        claim = self.result.claims.get(seat)
        if claim and claim.entry_id:
            self._names[seat] = self.board.rename(claim.entry_id, name)
            self.result.claims[seat] = replace(claim, name=self._names[seat])
            self._deal(CafeStage.RESULT, self.table.clock())

    def update(self) -> None:
        self.table.update()
        report = self.table.report
        if self.stage in (CafeStage.ATTRACT, CafeStage.RESULT):
            self._wait(bool(report.finishes))
        elif self.stage is CafeStage.RACE and report.outcome:
            self._finish(report.outcome)
        elif self.idle > self.options.idle_seconds:
            self.reset()
        elif self.stage is CafeStage.LOBBY:
            self._gather()
        elif self.seconds > self.options.card_seconds + self.table.delay:
            self._await_square(CafeStage.RESULT)

    def _await_square(self, stage: CafeStage) -> None:
        """A square left standing starts nothing: it has to be broken and built again."""
        self.is_second_go = stage is CafeStage.RESULT
        self.table.watch_all_comers()
        self._deal(stage, self.table.lay_out(OPENING_SQUARE, must_break=True))

    def _wait(self, has_a_square: bool) -> None:
        self.board.keep_fresh()
        if has_a_square:
            self.is_duel, self.result, self._joined = False, VisitResult(), set()
            self.choose_card(self.is_second_go and self._day == self.board.day)
            self._deal(CafeStage.LOBBY, self.table.clock())
        elif self.stage is CafeStage.RESULT and self.seconds > RESULT_SECONDS:
            self.stage, self.result = CafeStage.ATTRACT, VisitResult()  # Its picture goes with it.
        if self.idle > RESULT_SECONDS - _SETTLING or self.seconds > _LATEST_SECOND_GO:
            self.is_second_go = False

    def _deal(self, stage: CafeStage, clock: RaceClock) -> None:
        self.stage, self._clock, self._dealt_at, self._starts_at = (
            stage,
            clock,
            clock.started_at,
            LOBBY_SECONDS,
        )

    def _gather(self) -> None:
        """Wait for a friend who is still at work on the second square."""
        report = self.table.report
        if self.is_second_go and any(map(self._has_waved, report.seats)):
            self.choose_card(second_go=False)
        self._joined |= {finish.seat for finish in report.finishes}
        self._joined |= {seat.seat.name for seat in report.seats if self._has_touched_a_square(seat)}
        self.is_duel = len(self._joined) > 1
        others = [seat.moved_at for seat in report.seats if seat.seat.name not in self._joined]
        if not self.is_duel and any(report.time - moved_at < 1 for moved_at in others):
            self._starts_at = min(max(self._starts_at, self.seconds + _STILL_BUILDING), LONGEST_LOBBY)
        if self.is_held_up:
            self._starts_at = max(self._starts_at, self.seconds + _STILL_BUILDING)
        elif self.seconds >= self._starts_at:
            self.start(self.is_duel)

    def _has_waved(self, seat: SeatReport) -> bool:
        """The next in a queue is taken for the last visitor, and has no other way to say so."""
        first = self.table.report.finishes[:1]
        return seat.moved_at > self._dealt_at + _SETTLING and any(
            each.seat == seat.seat.name for each in first
        )

    def _has_touched_a_square(self, seat: SeatReport) -> bool:
        """A friend whose square was already standing joins by putting a hand to it."""
        return bool(seat.verdict and seat.verdict.accepted and seat.moved_at > self._dealt_at)

    def _finish(self, outcome: Outcome[str]) -> None:
        report, seconds = self.table.report, round(self._clock.reading(outcome.time), 2)
        claims = {
            seat: self.board.add(self.name_at(seat), self.card, seconds, self._day)
            for seat in outcome.winners
        }
        self.result = VisitResult(
            report.finishes[0], seconds, tuple(each.seat for each in report.seats), claims
        )
        self.board.count(self._day, finished=1)
        if self.options.keep_pictures:
            with self.keeper.carefully():
                self._keep_picture(report.finishes[0], claims[outcome.winners[0]].entry_id or 0)
        self._await_square(CafeStage.RESULT)

    def _keep_picture(self, finish: Finish, entry_id: int) -> None:
        name = f"{datetime.fromtimestamp(self.keeper.hall.clock()):%Y-%m-%d-%H%M%S}-{entry_id}.jpg"
        write_whole(user_folder() / PICTURES / name, cv2.imencode(".jpg", finish.frame.image)[1].tobytes())
