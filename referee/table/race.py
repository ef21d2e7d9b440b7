"""One card's race: put the seats' finishes in their true order, or call a dead heat."""

from referee.cards.card import Card
from referee.sources.frame import Frame
from referee.table.clock import RaceClock
from referee.table.contender import Contender
from referee.table.outcome import DEAD_HEAT
from referee.table.reports import Finish
from referee.table.right_figure import RightFigure


class Race:
    """`contenders` are by the seat's name."""

    def __init__(self, card: Card, clock: RaceClock, must_break: bool) -> None:
        self.card, self.clock, self.must_break = card, clock, must_break
        self.contenders: dict[str, Contender] = {}
        self.finishes: list[Finish] = []

    @property
    def not_before(self) -> float:
        """A call is final: no figure that comes to light later is dated before it, or level with it."""
        return self.finishes[-1].frame.time + 2 * DEAD_HEAT if self.finishes else self.clock.started_at

    @property
    def lead(self) -> float | None:
        """The time of the earliest right figure that has not been called yet."""
        return leader.span.by if (leader := self.leader) else None

    def finish_of(self, seat: str) -> Finish | None:
        return next((each for each in self.finishes if each.seat == seat), None)

    def call_finishes(self, now: float, is_last_call: bool = False) -> None:
        """Call the earliest figure once it has held, and every rival has been seen unfinished since.

        Rivals whose own right figure may have come as soon share a dead heat.
        """
        for contender in self.contenders.values() if is_last_call else ():
            contender.figure = contender.figure if contender.figure and contender.figure.has_held else None
        while leader := self.leader:
            lead = leader.span.by
            level: dict[str, RightFigure] = {}
            for seat, contender in self.contenders.items():
                if self.finish_of(seat):
                    continue
                if (figure := contender.figure) and (
                    figure.span.by == lead or figure.span.after < leader.level_until
                ):
                    level[seat] = figure
                elif (
                    not (is_last_call or figure)
                    and contender.may_have_finished_by(leader.level_until)
                    and now < lead + contender.patience(leader)
                ):
                    return
            if not (is_last_call or all(figure.is_final for figure in level.values())):
                return
            time = max(lead, self.not_before)
            # A dead heat is listed neatest first, so that seat order never decides.
            for seat, figure in sorted(level.items(), key=lambda each: each[1].found.verdict.gap or 0.0):
                self.finishes.append(
                    Finish(seat, Frame(figure.image, time), figure.found.verdict, figure.span, now)
                )

    @property
    def leader(self) -> RightFigure | None:
        figures = (
            each.figure for seat, each in self.contenders.items() if each.figure and not self.finish_of(seat)
        )
        return min(figures, key=lambda figure: (figure.span.by, -figure.span.after), default=None)
