"""From what the camera reports and what players claim, to the call that ends or penalises a race."""

import math
from dataclasses import dataclass, field

from referee.cards.card import Card
from referee.judging.judge import judge
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.rules.fury.events import Finished, Unclaimed, WrongCall
from referee.rules.fury.options import Caller
from referee.rules.fury.state import State
from referee.table.clock import RaceClock
from referee.table.outcome import DEAD_HEAT, outcome_of
from referee.table.reports import Finish, SeatReport, SeatState, TableReport

HANDS_OFF = 1.0  # A claim keeps its time if the figure is in the clear this soon after it.
CLAIM_LIFE = 4.0
_SETTLED = 1.0  # A seat that has been still for this long has had the referee's closest look.
_PATIENCE = 2.0  # The longest wait for a seat that is being checked and might yet come first.


def finishes_by_player(report: TableReport) -> dict[int, Finish]:
    players = {seat.seat.name: player for player, seat in enumerate(report.seats)}
    return {players[finish.seat]: finish for finish in report.finishes}


@dataclass
class Umpire:
    """One unbroken stretch of a race.

    `claims` holds the race's clock at each unanswered "Done!". A `time_limit` of 0 is none.
    """

    card: Card
    tolerance: Tolerance
    clock: RaceClock
    time_limit: float
    claims: dict[int, float] = field(default_factory=dict)

    def claim(self, state: State, player: int, at: float) -> None:
        seconds = self.clock.reading(at)
        if player in state.seats and at >= self.clock.started_at and seconds >= state.barred_until(player):
            self.claims.setdefault(player, seconds)

    def call(self, state: State, report: TableReport) -> Finished | WrongCall | Unclaimed | None:
        clock = self.clock.reading(report.time)
        times = self._finishing_times(state, report)
        if (outcome := outcome_of(times)) and (first := outcome.time) <= (self.time_limit or math.inf):
            earlier_claims = (s for p, s in self.claims.items() if p not in times and s <= first + DEAD_HEAT)
            is_open = state.match.rules.caller is Caller.PLAYERS and any(
                clock < seconds + _PATIENCE for seconds in earlier_claims
            )
            return None if is_open else Finished(tuple(sorted(outcome.winners)), first)
        for player, claimed in self.claims.items():
            if clock >= claimed + HANDS_OFF and (
                fault := self._plain_fault(report.seats[player], report.time)
            ):
                del self.claims[player]
                return WrongCall(player, claimed, fault.message)
        return Unclaimed(min(clock, self.time_limit or clock)) if self._is_over(state, report) else None

    def drop_lapsed(self, report: TableReport) -> list[int]:
        """Claims that the camera could not check. They cost nothing."""
        lapsed = [
            p for p, claimed in self.claims.items() if self.clock.reading(report.time) > claimed + CLAIM_LIFE
        ]
        for player in lapsed:
            del self.claims[player]
        return lapsed

    def _finishing_times(self, state: State, report: TableReport) -> dict[int, float]:
        times = {}
        for player, finish in finishes_by_player(report).items():
            built, barred = self.clock.reading(finish.frame.time), state.barred_until(player)
            if state.match.rules.caller is Caller.PLAYERS:
                if (claimed := self.claims.get(player)) is not None and self._stands(report.seats[player]):
                    times[player] = claimed if built <= claimed + HANDS_OFF else built
            elif built >= barred or not barred:
                times[player] = built
            elif self.clock.reading(report.time) >= barred and not _is_checking(report):
                times |= {player: barred} if self._stands(report.seats[player]) else {}
        return times

    def _stands(self, seat: SeatReport) -> bool:
        """A finish stays on the camera's list, but one that counts from later must still be there."""
        return judge(seat.scene, self.card, self.tolerance).accepted

    def _plain_fault(self, seat: SeatReport, now: float) -> Verdict | None:
        """Nobody is penalised on a doubtful look."""
        if seat.state is SeatState.CHECKING or not seat.moved_at <= min(seat.seen_at, now - _SETTLED):
            return None
        verdict = judge(seat.scene, self.card, self.tolerance)
        return None if verdict.reason in (Reason.CORRECT, Reason.HIDDEN, Reason.NO_PIECES) else verdict

    def _is_over(self, state: State, report: TableReport) -> bool:
        if all(state.barred_until(player) == math.inf for player in state.seats):
            return True
        grace = _PATIENCE if self.claims or _is_checking(report) else 0
        return 0 < self.time_limit <= self.clock.reading(report.time) - grace


def _is_checking(report: TableReport) -> bool:
    return any(seat.state is SeatState.CHECKING for seat in report.seats)
