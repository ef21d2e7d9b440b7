"""Practice: a card or a deck against a stopwatch, with hints, splits and personal bests."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from referee.cards.card import Card
from referee.geometry import solver
from referee.geometry.pieces import FULL_SET
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.pieces import Pieces
from referee.modes.solo.solving import all_solutions, known_solutions
from referee.records.hall import CardTime, Entry
from referee.rules.solo.hints import Hint, HintStep, give_hint, is_on_silhouette
from referee.rules.solo.matching import ON_SCREEN_SLACK, Solutions
from referee.table.clock import RaceClock

_HINT_SECONDS = 0.5


@dataclass(frozen=True)
class Result:
    """`best` is the personal best that stood before this attempt."""

    built: CardTime
    best: Entry | None

    @property
    def is_best(self) -> bool:
        return not self.built.hinted and (self.best is None or self.built.seconds < (self.best.seconds or 0))


def personal_bests(history: Iterable[Entry]) -> dict[str | None, Entry]:
    """By card. A hinted time is never a best."""
    slowest_first = sorted(history, key=lambda entry: (entry.seconds, entry.id), reverse=True)
    return {entry.card_id: entry for entry in slowest_first if not entry.hinted}


class PracticeSession:
    """`splits` are the times at which one, two, three... pieces first lay where one solution has them."""

    def __init__(self, pieces: Pieces, cards: Sequence[Card], keeper: Scorekeeper) -> None:
        self.pieces, self.cards, self.keeper = pieces, tuple(cards), keeper
        self.position = 0
        self.results: dict[int, Result] = {}
        self.history: list[Entry] = []
        self.splits: list[float] = []
        self.hint: Hint | None = None
        self.best: Entry | None = None
        self._clock: RaceClock | None = None
        self._counted: object = None
        self.read_history()

    @property
    def card(self) -> Card:
        return self.cards[self.position]

    @property
    def result(self) -> Result | None:
        return self.results.get(self.position)

    @property
    def is_running(self) -> bool:
        return self._clock is not None and self.result is None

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
        self.splits, self.hint = [], None
        self.read_history()
        self.best = personal_bests(self.history).get(self.card.id)
        self._clock = RaceClock(self.pieces.lay_out(self.card))

    def next_card(self) -> None:
        if self.has_next:
            self.position += 1
            self.start()

    def update(self) -> None:
        self.pieces.update()
        if self._clock is None or self.result:
            return
        self._clock.follow(self.pieces.lost_since, self.pieces.now())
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
        card, hinted = self.card, self.hint is not None
        built = CardTime(
            self.keeper.player, card.id, card.name, seconds, hinted=hinted, splits=tuple(self.splits)
        )
        self.results[self.position] = Result(built, self.best)
        with self.keeper.carefully():
            self.keeper.hall.save_time(self.pieces.practice_board, built)
        self.read_history()

    def read_history(self) -> None:
        ids = {card.id for card in self.cards}
        with self.keeper.carefully():
            entries = self.keeper.hall.history(self.pieces.practice_board, self.keeper.player)
            self.history = [entry for entry in entries if entry.card_id in ids]
