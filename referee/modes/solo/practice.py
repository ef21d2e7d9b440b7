"""Practice: a card or a deck against a stopwatch, with hints, splits and personal bests."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from referee.cards.card import Card
from referee.geometry import solver
from referee.geometry.figure import Figure
from referee.geometry.pieces import FULL_SET
from referee.modes.solo.coach import Coach
from referee.modes.solo.collection import Collection
from referee.modes.solo.fair_start import Unready
from referee.modes.solo.pieces import Pieces
from referee.modes.solo.solving import all_solutions, known_solutions
from referee.records.hall import CardTime, Entry
from referee.rules.solo.daily import card_id_on
from referee.rules.solo.guide import Guide, guide_for
from referee.rules.solo.hints import Hint, give_hint, is_on_silhouette, still_of_use
from referee.rules.solo.matching import ON_SCREEN_SLACK, Solutions
from referee.table.clock import COUNTDOWN

_HINT_SECONDS = 0.5


@dataclass(frozen=True)
class PracticeTime:
    """`best` is the personal best that stood before this attempt."""

    built: CardTime
    best: Entry | None
    figure: Guide

    @property
    def is_best(self) -> bool:
        return not self.built.hinted and (self.best is None or self.built.seconds < (self.best.seconds or 0))


class PracticeSession:
    """`splits` are the times at which one, two, three... pieces first lay where one solution has them.

    An attempt that is asked for while the pieces are `unready` waits until they are, and then counts down.
    """

    def __init__(self, pieces: Pieces, cards: Sequence[Card], collection: Collection) -> None:
        self.pieces, self.cards, self.collection = pieces, tuple(cards), collection
        self.position = 0
        self.results: dict[int, PracticeTime] = {}
        self.splits: list[float] = []
        self.hint: Hint | None = None
        self.unready: Unready | None = None
        self.is_running = self.is_hinted = self.has_had_a_tip = False
        self.coach: Coach | None = None
        self._starts_at: float | None = None
        self._counted: Figure = ()

    @property
    def card(self) -> Card:
        return self.cards[self.position]

    @property
    def result(self) -> PracticeTime | None:
        return self.results.get(self.position)

    @property
    def bests(self) -> dict[str | None, Entry]:
        return self.collection.bests(self.pieces.practice_board, self.pieces.aided)

    @property
    def best(self) -> Entry | None:
        """The personal best on this card, as it stood before this attempt."""
        return self.result.best if self.result else self.bests.get(self.card.id)

    @property
    def history(self) -> list[Entry]:
        ids, board = {card.id for card in self.cards}, self.pieces.practice_board
        return [each for each in self.collection.history(board, self.pieces.aided) if each.card_id in ids]

    @property
    def starts_in(self) -> float | None:
        """None unless an attempt is waiting to start."""
        return None if self._starts_at is None else max(0.0, self._starts_at - self.pieces.now())

    @property
    def has_next(self) -> bool:
        return self.position + 1 < len(self.cards)

    def start(self) -> None:
        """Begin the card, or begin it again."""
        self.results.pop(self.position, None)
        self.is_running, self._starts_at = False, self.pieces.now()
        self._wait_for_pieces()

    def start_now(self) -> None:
        """However the pieces lie. Unless they are ready, the time counts as hinted."""
        self.is_running, self.is_hinted = True, self.unready is not None
        self.splits, self.hint, self.coach, self._starts_at = [], None, None, None
        self.has_had_a_tip = False
        self._day = self.collection.keeper.hall.today()
        self.pieces.lay_out(self.card)

    def _wait_for_pieces(self) -> None:
        self.unready = self.pieces.unready_for(self.card)
        if self.unready not in (None, Unready.UNCHECKED):
            self._starts_at = self.pieces.now() + COUNTDOWN
        elif not self.unready and self.starts_in == 0:
            self.start_now()

    def next_card(self) -> None:
        self.position += 1
        self.start()

    def update(self) -> None:
        self.pieces.update()
        if self.coach and self.is_running:
            self.coach.update()
        if self._starts_at is not None:
            self._wait_for_pieces()
        elif self.is_running and self.pieces.is_finished:
            self._finish()
        elif self.is_running and self.pieces.poses != self._counted:
            self._counted = self.pieces.poses
            _, kept, _ = known_solutions(self.card).nearest(self._counted, self.pieces.slack)
            self._split(min(sum(kept), len(FULL_SET) - 1))
            if self.hint:
                self.hint = still_of_use(self.hint, self.card, self._ways, self._counted, self.pieces.slack)

    def ask(self) -> None:
        """A tip first, and then the coach."""
        if self.has_had_a_tip:
            self.hint, self.coach = None, self.coach or Coach(self.pieces, self.card)
        else:
            self._ways, self.has_had_a_tip, self.is_hinted = self._ways_on(), True, True
            self.hint = give_hint(self.card, self._ways, self.pieces.poses, self.pieces.slack)

    def _ways_on(self) -> Solutions:
        """On-screen pieces lie exactly, so the solver can start from them and find an unlisted way."""
        known = all_solutions(self.card)
        placed = [pose for pose in self.pieces.poses if is_on_silhouette(pose, self.card)]
        if self.pieces.slack <= ON_SCREEN_SLACK and not all(known.nearest(placed, self.pieces.slack)[1]):
            with suppress(solver.OutOfTime):
                if figure := solver.solve(self.card.silhouette, _HINT_SECONDS, placed):
                    return Solutions([figure])
        return known

    def _split(self, in_place: int) -> None:
        self.splits += [round(self.pieces.seconds, 2)] * (in_place - len(self.splits))

    def _finish(self) -> None:
        self._split(len(FULL_SET))
        keeper, seconds = self.collection.keeper, self.splits[-1]
        built = CardTime(
            keeper.player,
            self.card.id,
            self.card.name,
            seconds,
            hinted=self.is_hinted,
            splits=tuple(min(split, seconds) for split in self.splits),  # A finish is called late.
            aided=self.pieces.aided,
            daily=str(self._day) if self.card.id == card_id_on(self._day) else None,
        )
        laid = self.pieces.on_card
        figure = guide_for(known_solutions(self.card), laid.poses, laid.colours, self.pieces.slack)
        self.results[self.position], self.is_running = PracticeTime(built, self.best, figure), False
        with keeper.carefully():
            keeper.hall.save_time(self.pieces.practice_board, built)
        self.collection.read()
