"""Practice: a card or a deck against a stopwatch, with hints, splits and personal bests."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from referee.cards.card import Card
from referee.geometry import solver
from referee.geometry.pieces import FULL_SET
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.collection import personal_bests
from referee.modes.solo.fair_start import Unready
from referee.modes.solo.pieces import Pieces
from referee.modes.solo.solving import all_solutions, known_solutions
from referee.records.hall import CardTime, Entry
from referee.rules.solo.daily import card_id_on
from referee.rules.solo.hints import Hint, HintStep, give_hint, is_on_silhouette
from referee.rules.solo.matching import ON_SCREEN_SLACK, Solutions
from referee.table.clock import RaceClock

COUNTDOWN = 3.0
_HINT_SECONDS = 0.5


@dataclass(frozen=True)
class PracticeTime:
    """`best` is the personal best that stood before this attempt."""

    built: CardTime
    best: Entry | None

    @property
    def is_best(self) -> bool:
        return not self.built.hinted and (self.best is None or self.built.seconds < (self.best.seconds or 0))


class PracticeSession:
    """`splits` are the times at which one, two, three... pieces first lay where one solution has them.

    An attempt that is asked for while the pieces are `unready` waits until they are, and then counts down.
    """

    def __init__(self, pieces: Pieces, cards: Sequence[Card], keeper: Scorekeeper) -> None:
        self.pieces, self.cards, self.keeper = pieces, tuple(cards), keeper
        self.position = 0
        self.results: dict[int, PracticeTime] = {}
        self.history: list[Entry] = []
        self.splits: list[float] = []
        self.hint: Hint | None = None
        self.best: Entry | None = None
        self.unready: Unready | None = None
        self.has_head_start = False
        self._starts_at: float | None = None
        self._daily: str | None = None
        self._clock: RaceClock | None = None
        self._counted: object = None
        self.read_history()

    @property
    def card(self) -> Card:
        return self.cards[self.position]

    @property
    def result(self) -> PracticeTime | None:
        return self.results.get(self.position)

    @property
    def is_running(self) -> bool:
        return self._clock is not None and self.result is None

    @property
    def starts_in(self) -> float | None:
        """None unless an attempt is waiting to start."""
        return None if self._starts_at is None else max(0.0, self._starts_at - self.pieces.now())

    @property
    def has_next(self) -> bool:
        return self.position + 1 < len(self.cards)

    @property
    def seconds(self) -> float:
        if self.result:
            return self.result.built.seconds
        return self._clock.reading(self.pieces.now()) if self._clock else 0.0

    @property
    def total(self) -> float:
        """The time on every card finished so far."""
        return sum(result.built.seconds for result in self.results.values())

    def start(self) -> None:
        """Begin the card, or begin it again."""
        self.results.pop(self.position, None)
        self._clock, self._starts_at = None, self.pieces.now()
        self._wait_for_pieces()

    def start_now(self) -> None:
        """However the pieces lie. Unless they are ready, the time counts as hinted."""
        self.has_head_start, self._starts_at = self.unready is not None, None
        self.splits, self.hint = [], None
        self.read_history()
        self.best = personal_bests(self.history).get(self.card.id)
        today = self.keeper.hall.today()
        self._daily = str(today) if self.card.id == card_id_on(today) else None
        self._clock = self.pieces.lay_out(self.card)

    def _wait_for_pieces(self) -> None:
        self.unready = self.pieces.unready_for(self.card)
        if self.unready is Unready.UNCHECKED:
            return
        if self.unready or self.pieces.is_lost:
            self._starts_at = self.pieces.now() + COUNTDOWN
        elif self.starts_in == 0:
            self.start_now()

    def next_card(self) -> None:
        if self.has_next:
            self.position += 1
            self.start()

    def update(self) -> None:
        self.pieces.update()
        if self._starts_at is not None:
            self._wait_for_pieces()
        if self._clock is None or self.result:
            return
        if self.pieces.finished_at is not None:
            self._finish(self._clock.reading(self.pieces.finished_at))
        elif (poses := self.pieces.poses) != self._counted:
            self._counted = poses
            _, kept, _ = known_solutions(self.card).nearest(poses, self.pieces.slack)
            self.splits += [round(self.seconds, 2)] * (min(sum(kept), len(FULL_SET) - 1) - len(self.splits))

    @property
    def next_hint(self) -> HintStep:
        return HintStep(min(self.hint.step + 1, HintStep.SOLUTION)) if self.hint else HintStep.TIP

    def ask(self) -> None:
        if self.is_running:
            poses, slack = self.pieces.poses, self.pieces.slack
            self.hint = give_hint(self.next_hint, self.card, self._ways_on(), poses, slack)

    def _ways_on(self) -> Solutions:
        """On-screen pieces lie exactly, so the solver can start from them and find an unlisted way."""
        known = all_solutions(self.card)
        placed = [pose for pose in self.pieces.poses if is_on_silhouette(pose, self.card)]
        if self.pieces.slack <= ON_SCREEN_SLACK and not all(known.nearest(placed, self.pieces.slack)[1]):
            with suppress(solver.OutOfTime):
                if figure := solver.solve(self.card.silhouette, _HINT_SECONDS, placed):
                    return Solutions([figure])
        return known

    def _finish(self, seconds: float) -> None:
        seconds = round(seconds, 2)
        self.splits = [
            min(split, seconds) for split in (self.splits + [seconds] * len(FULL_SET))[: len(FULL_SET)]
        ]
        built = CardTime(
            self.keeper.player,
            self.card.id,
            self.card.name,
            seconds,
            hinted=self.hint is not None or self.has_head_start,
            splits=tuple(self.splits),
            aided=self.pieces.aided,
            daily=self._daily,
        )
        self.results[self.position] = PracticeTime(built, self.best)
        with self.keeper.carefully():
            self.keeper.hall.save_time(self.pieces.practice_board, built)
        self.read_history()

    def read_history(self) -> None:
        """Times with and without ticks are kept apart."""
        ids, aided = {card.id for card in self.cards}, self.pieces.aided
        with self.keeper.carefully():
            entries = self.keeper.hall.history(self.pieces.practice_board, self.keeper.player)
            self.history = [entry for entry in entries if entry.card_id in ids and entry.aided == aided]
