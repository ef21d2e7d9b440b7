"""From what the camera reports and what players claim, to the call that ends or penalises a race."""

import math
from dataclasses import dataclass, field

from referee.cards.card import Card
from referee.judging.judge import judge
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.rules.fury.events import Finished, Unclaimed, WrongCall
from referee.rules.fury.options import Caller
from referee.rules.fury.state import State
from referee.table.reports import Finish, SeatReport, SeatState, TableReport

DEAD_HEAT = 0.01  # Less than a frame: builds tie in the same frame, and keys in the same turn of the loop.
HANDS_OFF = 1.0  # A claim keeps its time if the figure is in the clear this soon after it.
CLAIM_LIFE = 4.0
_SETTLED = 1.0  # A seat that has been still for this long has had the referee's closest look.
_PATIENCE = 2.0  # The longest wait for a seat that is being checked and might yet come first.


def finishes_by_player(report: TableReport) -> dict[int, Finish]:
    players = {seat.seat.name: player for player, seat in enumerate(report.seats)}
    return {players[finish.seat]: finish for finish in report.finishes}


@dataclass
class Umpire:
    """One unbroken stretch of a race, whose clock read zero at `origin` on the frames' clock.

    `claims` holds the race's clock at each unanswered "Done!". A `time_limit` of 0 is none.
    """

    card: Card
    tolerance: Tolerance
    origin: float
    time_limit: float
    claims: dict[int, float] = field(default_factory=dict)

    def claim(self, state: State, player: int, at: float) -> None:
        seconds = at - self.origin
        if player in state.seats and seconds >= state.barred_until(player):
            self.claims.setdefault(player, seconds)

    def call(self, state: State, report: TableReport) -> Finished | WrongCall | Unclaimed | None:
        clock = report.time - self.origin
        times = self._finishing_times(state, report)
        if times and (first := min(times.values())) <= (self.time_limit or math.inf):
            earlier_claims = (s for p, s in self.claims.items() if p not in times and s <= first + DEAD_HEAT)
            is_open = state.match.rules.caller is Caller.PLAYERS and any(
                clock < seconds + _PATIENCE for seconds in earlier_claims
            )
            level = tuple(sorted(player for player in times if times[player] <= first + DEAD_HEAT))
            return None if is_open else Finished(level, max(first, 0.0))
        for player, claimed in self.claims.items():
            if clock >= claimed + HANDS_OFF and (
                fault := self._plain_fault(report.seats[player], report.time)
            ):
                del self.claims[player]
                return WrongCall(player, claimed, fault.message)
        return Unclaimed(min(clock, self.time_limit or clock)) if self._is_over(state, report) else None

    def drop_lapsed(self, report: TableReport) -> list[int]:
        """Claims that the camera could not check. They cost nothing."""
        lapsed = [p for p, claimed in self.claims.items() if report.time - self.origin > claimed + CLAIM_LIFE]
        for player in lapsed:
            del self.claims[player]
        return lapsed

    def _finishing_times(self, state: State, report: TableReport) -> dict[int, float]:
        times = {}
        for player, finish in finishes_by_player(report).items():
            built, barred = finish.frame.time - self.origin, state.barred_until(player)
            if state.match.rules.caller is Caller.PLAYERS:
                if (claimed := self.claims.get(player)) is not None and self._stands(report.seats[player]):
                    times[player] = claimed if built <= claimed + HANDS_OFF else built
            elif built >= barred or not barred:
                times[player] = built
            elif report.time - self.origin >= barred and not _is_checking(report):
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
        return 0 < self.time_limit <= report.time - self.origin - grace


def _is_checking(report: TableReport) -> bool:
    return any(seat.state is SeatState.CHECKING for seat in report.seats)
