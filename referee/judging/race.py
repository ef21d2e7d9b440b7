"""One card's race: put the seats' finishes in their true order."""

from referee.cards.card import Card
from referee.judging.reports import Finish
from referee.judging.runner import Runner
from referee.judging.seat_view import Effort, SeatView
from referee.judging.verdict import Tolerance

_INSTANT = 1e-6


class Race:
    def __init__(self, card: Card, tolerance: Tolerance, start: float, must_break: bool) -> None:
        self.card, self.start = card, start
        self._tolerance, self._must_break = tolerance, must_break
        self.runners: dict[SeatView, Runner] = {}
        self.finishes: list[Finish] = []

    def enter(self, view: SeatView, was_there_at_start: bool) -> None:
        runner = Runner(view, self.card, self._tolerance, self.start, self._must_break and was_there_at_start)
        runner.finish = next((each for each in self.finishes if each.seat == view.seat.name), None)
        self.runners[view], view.is_stale = runner, True
        self._close_past()

    @property
    def leading_time(self) -> float | None:
        """When the earliest build that has not been called yet first stood."""
        holds = [runner.hold for runner in self.runners.values() if runner.hold and not runner.finish]
        return min((hold.first_seen for hold in holds), default=None)

    def owed_look(self, view: SeatView) -> Effort | None:
        """The look that a seat must have had before the leader's finish is called."""
        runner, since = self.runners[view], self.leading_time
        if since is None or runner.finish or runner.hold:
            return None
        if view.is_stale and view.seen_at < since:
            return Effort.GLANCE
        is_sure = view.effort > Effort.GLANCE or (view.shows_whole_set and not runner.is_promising)
        return None if is_sure else Effort.FULL

    def call_finishes(self) -> None:
        """Call the earliest builds once they have held, and every other seat has been seen since."""
        while (leader := self.leading_time) is not None:
            level = [
                (runner, runner.hold)
                for runner in self.runners.values()
                if runner.hold and not runner.finish and runner.hold.first_seen <= leader
            ]
            is_owed = any(self.owed_look(view) is not None for view in self.runners)
            if is_owed or not all(hold.is_confirmed for _, hold in level):
                return
            for runner, hold in level:
                runner.finish = hold.finish(runner.view.seat.name)
            # A dead heat is listed neatest first, so that seat order never decides.
            called = [runner.finish for runner, _ in level if runner.finish]
            self.finishes += sorted(called, key=lambda finish: finish.verdict.gap or 0.0)
            self._close_past()

    def _close_past(self) -> None:
        """A call is final: no build that comes to light later is dated before it."""
        for runner in self.runners.values() if self.finishes else ():
            runner.not_before = max(runner.not_before, self.finishes[-1].frame.time + _INSTANT)
