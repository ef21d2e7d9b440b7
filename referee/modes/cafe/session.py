"""Café mode: one visit after another, with nobody in charge."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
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
from referee.records.archive import PICTURES
from referee.records.claims import latest_cards
from referee.rules.cafe.draw import cards_on, cards_to_show, draw
from referee.rules.solo.run import largest_pieces
from referee.table.reports import WHOLE_PICTURE, Finish, Seat, SeatReport

LOBBY_SECONDS = 10.0
LONGEST_LOBBY = 60.0
RESULT_SECONDS = 30.0
HELP_EVERY = 15.0
_STILL_BUILDING = 4.0
_SETTLING = 2.0  # seconds in which movement is still that of the stage before
_TRYING_SECONDS = 12.0
_NAME_KEPT = 180.0  # seconds after a result for which its name is offered again
_NEARLY_A_SQUARE = 0.6


class CafeStage(Enum):
    ATTRACT = auto()
    LOBBY = auto()
    RACE = auto()
    RESULT = auto()


@dataclass
class VisitResult:
    """`finish` is the winner's. `claims` are by seat, fastest first. `gave_up` is false if time ran out."""

    finish: Finish | None = None
    seats: tuple[Seat, ...] = ()
    claims: dict[str, Claim] = field(default_factory=dict)
    gave_up: bool = False


class CafeSession:
    """Every go is ranked, on a card that is drawn for it. `board` is that of the day on which it began.

    Only the last visitor can say that they play again, by `keeps_name`: the next in a queue looks the same.
    """

    def __init__(
        self,
        table: TablePieces,
        cards: Sequence[Card],
        keeper: Scorekeeper,
        options: CafeSettings,
        chance: Random,
    ) -> None:
        self.table, self.keeper, self.options = table, keeper, options
        self.shown_cards = cards_to_show(cards)
        self.board = DayBoard(keeper, chance, keeper.hall.today())
        self.card, self._starts_at = OPENING_SQUARE, LOBBY_SECONDS
        self.is_duel = self.keeps_name = self._was_held_up = False
        self._cards, self._chance = cards, chance
        self._dealt: deque[str] = deque(maxlen=len(cards))
        with keeper.carefully():
            self._dealt.extend(latest_cards(keeper.hall.database, len(cards)))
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
        """Seconds since anything moved, or the last card. A duel's winner keeps nobody else's go alive."""
        report, claims = self.table.report, self.result.claims
        racing = [each.moved_at for each in report.seats if each.seat.name not in claims]
        return self.table.now() - max([self._clock.started_at, *(racing if claims else [report.moved_at])])

    @property
    def has_everyone_finished(self) -> bool:
        return len(self.result.claims) >= (max(2, len(self._joined)) if self.is_duel else 1)

    @property
    def is_being_tried(self) -> bool:
        return self.table.report.moved_at > self._clock.started_at + _SETTLING and self.idle < _TRYING_SECONDS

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
        self.result, self.last_name = VisitResult(), ""
        self.board.read()
        self._await_square(CafeStage.ATTRACT)

    def start(self, duel: bool) -> None:
        self.is_duel, self._names = duel, {}
        if not duel:
            # The whole picture is the seat, so that no border can cut a figure wherever it is built.
            known = self.table.seat.seat.known if self.table.seat else None
            self.table.watch([Seat("Player", WHOLE_PICTURE, known)])
        self._dealt.append(self.card.id)
        self.board.count(started=1)
        self.stage, self._clock = CafeStage.RACE, self.table.lay_out(self.card)

    def give_up(self) -> None:
        self.result.gave_up = True
        self._await_square(CafeStage.RESULT)

    def sign(self, seat: str, name: str) -> None:
        """The result stays up afresh, since typing took its time."""
        if (claim := self.result.claims.get(seat)) and claim.entry:
            self.board.sign(claim.entry, name, self.options.check_names)
            self._read_claims()
            self._clock = self.table.clock()

    def update(self) -> None:
        self.table.update()
        if self.stage is CafeStage.RACE:
            self._race()
        elif self.stage is not CafeStage.LOBBY:
            self._wait(bool(self.table.report.finishes))
        elif self.idle > self.options.idle_seconds:
            self.reset()
        else:
            self._gather()

    def _await_square(self, stage: CafeStage) -> None:
        """A square left standing starts nothing: it has to be broken and built again."""
        self.table.watch(None)
        self.stage, self._clock = stage, self.table.lay_out(OPENING_SQUARE, must_break=True)

    def _wait(self, has_a_square: bool) -> None:
        if has_a_square or self.stage is CafeStage.ATTRACT:
            self.board.follow_today()
        if self.seconds > _NAME_KEPT:
            self.last_name = ""
        if has_a_square:
            self.is_duel, self.keeps_name, self.result, self._joined = False, False, VisitResult(), set()
            self._draw_card()
            self.stage, self._clock, self._starts_at = CafeStage.LOBBY, self.table.clock(), LOBBY_SECONDS
        elif self.stage is CafeStage.RESULT and self.seconds > RESULT_SECONDS:
            self.stage, self.result = CafeStage.ATTRACT, VisitResult()  # Its picture goes with it.

    def _draw_card(self) -> None:
        self.card = draw(cards_on(self.board.day, self._cards), self._dealt, self._chance)
        self._was_held_up = False

    def _gather(self) -> None:
        """Wait for a friend who is still at work on the second square."""
        report = self.table.report
        self._joined |= {finish.seat for finish in report.finishes}
        self._joined |= {seat.seat.name for seat in report.seats if self._has_touched_a_square(seat)}
        self.is_duel = len(self._joined) > 1
        others = [seat.moved_at for seat in report.seats if seat.seat.name not in self._joined]
        if not self.is_duel and any(report.time - moved_at < 1 for moved_at in others):
            self._starts_at = min(max(self._starts_at, self.seconds + _STILL_BUILDING), LONGEST_LOBBY)
        if self.is_held_up:
            self._starts_at, self._was_held_up = max(self._starts_at, self.seconds + _STILL_BUILDING), True
        elif self._was_held_up:  # Being told to mix up a shape gave the card away.
            self._draw_card()
        elif self.seconds >= self._starts_at:
            self.start(self.is_duel)

    def _has_touched_a_square(self, seat: SeatReport) -> bool:
        """A friend whose square was already standing joins by putting a hand to it."""
        return bool(seat.verdict and seat.verdict.accepted and seat.moved_at > self._clock.started_at)

    def _race(self) -> None:
        for finish in self.table.report.finishes:
            if finish.seat not in self.result.claims:
                self._record(finish)
        if self.has_everyone_finished or self.seconds > self.options.card_seconds + self.table.delay:
            self._await_square(CafeStage.RESULT)
        elif self.idle > self.options.idle_seconds:
            self.give_up()

    def _record(self, finish: Finish) -> None:
        if self.keeps_name and not self.is_duel:
            self._names[finish.seat] = self.last_name
        if not self.result.finish:
            self.result = VisitResult(finish, tuple(each.seat for each in self.table.report.seats))
            self.board.count(finished=1)
        seconds = round(self._clock.reading(finish.frame.time), 2)
        claim = self.result.claims[finish.seat] = self.board.add(
            self.name_at(finish.seat), self.card, seconds
        )
        self._read_claims()
        if self.options.keep_pictures:
            self._keep_picture(finish, claim.entry.id if claim.entry else 0)

    def _read_claims(self) -> None:
        """One visitor's name or time can change another's place."""
        for seat, claim in self.result.claims.items():
            if claim.entry and (now := self.board.claim_of(claim.entry.claim)):
                self.result.claims[seat], self._names[seat] = now, now.name
        self.last_name = "" if self.is_duel else next(iter(self.result.claims.values())).name

    def _keep_picture(self, finish: Finish, entry_id: int) -> None:
        name = f"{datetime.fromtimestamp(self.keeper.hall.clock()):%Y-%m-%d-%H%M%S}-{entry_id}.jpg"
        with self.keeper.carefully():
            write_whole(
                user_folder() / PICTURES / name, cv2.imencode(".jpg", finish.frame.image)[1].tobytes()
            )
