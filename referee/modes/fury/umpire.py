"""From finishes and players' claims to the call that leads, ends or penalises a race."""

import math
from abc import ABC, abstractmethod

from referee.cards.card import Card
from referee.judging.verdict import Reason, Verdict
from referee.modes.fury.seats import finishes_by_player, seats_by_player, verdict_on
from referee.rules.fury.events import RULED_WRONG, Finished, TookLead, Unclaimed, WrongCall
from referee.rules.fury.options import Caller
from referee.rules.fury.state import State
from referee.table.clock import RaceClock
from referee.table.outcome import DEAD_HEAT, outcome_of
from referee.table.reports import LONGEST_CHECK, SeatReport, SeatState, TableReport

HANDS_OFF = 1.0  # A claim keeps its time if the figure is in the clear this soon after it.
CLAIM_LIFE = 4.0
_SETTLED = 1.0  # A seat that has been still for this long has had the referee's closest look.
_PATIENCE = 2.0  # The longest wait for a look at a seat that might yet come first.

Call = Finished | TookLead | WrongCall | Unclaimed


class Umpire(ABC):
    """Follows one race. `claims` holds the race's clock at each unanswered "Done!"."""

    by_eye = False

    def __init__(self, clock: RaceClock, time_limit: float) -> None:
        self.clock, self.time_limit = clock, time_limit
        self.claims: dict[int, float] = {}

    def claim(self, state: State, player: int, at: float) -> None:
        seconds = self.clock.reading(at)
        may_call = at >= self.clock.started_at and seconds >= state.barred_until(player)
        if may_call and player not in state.race.leaders and seconds <= state.deadline(player):
            self.claims.setdefault(player, seconds)

    def call(self, state: State, report: TableReport) -> Call | None:
        times = self._finishing_times(state, report) | dict.fromkeys(state.race.leaders, state.race.led_at)
        if state.match.together:
            return self._call_together(state, report, times)
        outcome = outcome_of({player: at - state.extra_seconds(player) for player, at in times.items()})
        if outcome is None or min(times.values()) > self.time_limit:
            return self._wrong_call(report) or self._unclaimed(state, report)
        winners, clock = tuple(sorted(outcome.winners)), self.clock.reading(report.time)
        seconds = max(times[player] for player in winners)
        deadlines = {p: outcome.time + state.extra_seconds(p) for p in state.racers if p not in times}
        if any(self._may_yet_beat(state, report, p, at, seconds) for p, at in deadlines.items()):
            return self._wrong_call(report)
        if not any(
            max(clock, seconds + DEAD_HEAT, state.barred_until(player)) < at
            for player, at in deadlines.items()
        ):
            had_outage = any(end > self.clock.started_at for _, end in self.clock.outages.spells)
            return Finished(winners, seconds, self.by_eye, had_outage)
        self.claims = {player: at for player, at in self.claims.items() if player not in times}
        return self._wrong_call(report) if winners == state.race.leaders else TookLead(winners, seconds)

    def _call_together(self, state: State, report: TableReport, times: dict[int, float]) -> Call | None:
        done = tuple(p for p in state.builders if p in times and times[p] <= self.time_limit)
        if done == state.race.leaders:
            return self._wrong_call(report) or self._unclaimed(state, report)
        self.claims = {player: at for player, at in self.claims.items() if player not in done}
        seconds = max(times[player] for player in done)
        return Finished(done, seconds, self.by_eye) if done == state.builders else TookLead(done, seconds)

    def drop_lapsed(self, report: TableReport) -> list[int]:
        """Claims that could not be checked. They cost nothing."""
        return []

    @abstractmethod
    def _finishing_times(self, state: State, report: TableReport) -> dict[int, float]: ...

    @abstractmethod
    def _wrong_call(self, report: TableReport) -> WrongCall | None: ...

    @abstractmethod
    def _may_yet_beat(
        self, state: State, report: TableReport, player: int, deadline: float, won_at: float
    ) -> bool:
        """Whether a player may turn out to have finished already, and in time."""

    @abstractmethod
    def _grace(self, report: TableReport) -> float:
        """How long past the time limit to wait for what is being checked."""

    def _unclaimed(self, state: State, report: TableReport) -> Unclaimed | None:
        clock = self.clock.reading(report.time)
        all_are_out = all(state.barred_until(player) == math.inf for player in state.seats)
        if all_are_out or self.time_limit <= clock - self._grace(report):
            return Unclaimed(min(clock, self.time_limit))
        return None


class EyeUmpire(Umpire):
    """With no camera, the players look at each claim and rule on it."""

    by_eye = True

    def __init__(self, clock: RaceClock, time_limit: float) -> None:
        super().__init__(clock, time_limit)
        self._right: dict[int, float] = {}
        self._wrong: list[WrongCall] = []

    def rule(self, player: int, is_right: bool) -> None:
        if (seconds := self.claims.pop(player, None)) is None:
            return
        if is_right:
            self._right.setdefault(player, seconds)
        else:
            self._wrong.append(WrongCall(player, seconds, RULED_WRONG))

    def _finishing_times(self, state: State, report: TableReport) -> dict[int, float]:
        return dict(self._right)

    def _wrong_call(self, report: TableReport) -> WrongCall | None:
        return self._wrong.pop(0) if self._wrong else None

    def _may_yet_beat(
        self, state: State, report: TableReport, player: int, deadline: float, won_at: float
    ) -> bool:
        return self.claims.get(player, math.inf) <= deadline + DEAD_HEAT

    def _grace(self, report: TableReport) -> float:
        return math.inf if min(self.claims.values(), default=math.inf) <= self.time_limit else 0


class CameraUmpire(Umpire):
    def __init__(self, card: Card, clock: RaceClock, time_limit: float) -> None:
        super().__init__(clock, time_limit)
        self.card = card

    def drop_lapsed(self, report: TableReport) -> list[int]:
        clock = self.clock.reading(report.time)
        lapsed = [p for p, claimed in self.claims.items() if clock > claimed + CLAIM_LIFE]
        for player in lapsed:
            del self.claims[player]
        return lapsed

    def _finishing_times(self, state: State, report: TableReport) -> dict[int, float]:
        times, seats = {}, seats_by_player(report)
        for player, finish in finishes_by_player(report).items():
            built, barred = self.clock.reading(finish.frame.time), state.barred_until(player)
            if state.match.rules.caller is Caller.PLAYERS:
                if (claimed := self.claims.get(player)) is not None and self._stands(seats[player]):
                    times[player] = claimed if built <= claimed + HANDS_OFF else built
            elif built >= barred or not barred:
                times[player] = built
            elif self.clock.reading(report.time) >= barred and not report.is_checking:
                times |= {player: barred} if self._stands(seats[player]) else {}
        return times

    def _wrong_call(self, report: TableReport) -> WrongCall | None:
        clock, seats = self.clock.reading(report.time), seats_by_player(report)
        for player, claimed in self.claims.items():
            is_due = clock >= claimed + HANDS_OFF and player in seats
            if is_due and (fault := self._plain_fault(seats[player], report.time)):
                del self.claims[player]
                return WrongCall(player, claimed, fault.reason.value)
        return None

    def _may_yet_beat(
        self, state: State, report: TableReport, player: int, deadline: float, won_at: float
    ) -> bool:
        clock = self.clock.reading(report.time)
        if state.match.rules.caller is Caller.PLAYERS:
            claimed = self.claims.get(player, math.inf)
            return claimed <= deadline + DEAD_HEAT and clock < claimed + _PATIENCE
        # The table lists finishes in order, so only one that falls in extra seconds can still come first.
        seat = seats_by_player(report).get(player)
        if seat is None or not won_at + DEAD_HEAT < deadline <= clock:
            return False
        if seat.state is SeatState.CHECKING:
            return clock < deadline + LONGEST_CHECK
        is_unseen = seat.seen_at < min(seat.moved_at, report.time - clock + deadline)
        return is_unseen and clock < deadline + _PATIENCE

    def _grace(self, report: TableReport) -> float:
        return LONGEST_CHECK if report.is_checking else _PATIENCE * bool(self.claims)

    def _stands(self, seat: SeatReport) -> bool:
        """A finish stays on the camera's list, but one that counts from later must still be there."""
        return verdict_on(seat, self.card).accepted

    def _plain_fault(self, seat: SeatReport, now: float) -> Verdict | None:
        """Nobody is penalised on a doubtful look."""
        if seat.state is SeatState.CHECKING or not seat.moved_at <= min(seat.seen_at, now - _SETTLED):
            return None
        verdict = verdict_on(seat, self.card)
        return None if verdict.reason in (Reason.CORRECT, Reason.HIDDEN, Reason.NO_PIECES) else verdict
