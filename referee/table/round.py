"""One card's race: put the seats' finishes in their true order."""

from referee.cards.card import Card
from referee.judging.verdict import Tolerance
from referee.table.reports import Finish
from referee.table.seat_progress import SeatProgress
from referee.table.seat_tracker import Effort, SeatTracker

_INSTANT = 1e-6
_ARM_PASSES = 1.0  # seconds after a finish for which its call waits to see under a rival's hand


class Round:
    def __init__(self, card: Card, tolerance: Tolerance, start: float, must_break: bool) -> None:
        self.card, self.start = card, start
        self._tolerance, self._must_break = tolerance, must_break
        self.entrants: dict[SeatTracker, SeatProgress] = {}
        self.finishes: list[Finish] = []

    def enter(self, tracker: SeatTracker, was_there_at_start: bool) -> None:
        tolerance = tracker.seat.tolerance or self._tolerance
        entrant = SeatProgress(
            tracker, self.card, tolerance, self.start, self._must_break and was_there_at_start
        )
        entrant.finish = next((each for each in self.finishes if each.seat == tracker.seat.name), None)
        self.entrants[tracker], tracker.is_stale = entrant, True
        self._close_past()

    @property
    def leading_time(self) -> float | None:
        """When the earliest build that has not been called yet first stood."""
        waiting = [
            entrant.pending for entrant in self.entrants.values() if entrant.pending and not entrant.finish
        ]
        return min((pending.first_seen for pending in waiting), default=None)

    def owed_look(self, tracker: SeatTracker) -> Effort | None:
        """The look that a seat must have had before the leader's finish is called."""
        entrant, since = self.entrants[tracker], self.leading_time
        if since is None or entrant.finish or entrant.pending or entrant.ruled_out_at >= since:
            return None
        if tracker.is_stale and tracker.seen_at < since:
            return Effort.GLANCE
        return None if entrant.is_sure else Effort.FULL

    def call_finishes(self, now: float) -> None:
        """Call the earliest builds once they have held, and every other seat has been seen since."""
        while (leader := self.leading_time) is not None:
            level = [
                (entrant, entrant.pending)
                for entrant in self.entrants.values()
                if entrant.pending and not entrant.finish and entrant.pending.first_seen <= leader
            ]
            is_owed = any(self.owed_look(tracker) is not None for tracker in self.entrants)
            is_covered = now < leader + _ARM_PASSES and any(
                entrant.is_covered and entrant.ruled_out_at < leader and not entrant.pending
                for entrant in self.entrants.values()
            )
            if is_owed or is_covered or not all(pending.is_confirmed for _, pending in level):
                return
            for entrant, pending in level:
                entrant.finish = pending.finish(entrant.tracker.seat.name)
            # A dead heat is listed neatest first, so that seat order never decides.
            called = [entrant.finish for entrant, _ in level if entrant.finish]
            self.finishes += sorted(called, key=lambda finish: finish.verdict.gap or 0.0)
            self._close_past()

    def _close_past(self) -> None:
        """A call is final: no build that comes to light later is dated before it."""
        for entrant in self.entrants.values() if self.finishes else ():
            entrant.not_before = max(entrant.not_before, self.finishes[-1].frame.time + _INSTANT)
