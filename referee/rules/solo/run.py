"""The run against the clock: its timers, its dashed cuts, its score and its deal."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from referee.cards.card import Card
from referee.errors import CardError
from referee.geometry.figure import Figure
from referee.geometry.pieces import AREAS
from referee.language import tr

LAST_LEVEL = 24
LEVEL_POINTS = 100_000


def seconds_for(level: int) -> int:
    return 100 - 4 * level


def cuts_for(level: int) -> int:
    """How many pieces the dashed cuts show."""
    return max(0, 6 - level)


def largest_pieces(figure: Figure, count: int) -> Figure:
    return tuple(sorted(figure, key=lambda pose: -AREAS[pose.kind])[:count])


@dataclass(frozen=True)
class Run:
    """`tenths_left` has one item for each level cleared."""

    cards: tuple[Card, ...]
    tenths_left: tuple[int, ...] = ()
    timed_out: bool = False

    @property
    def levels_cleared(self) -> int:
        return len(self.tenths_left)

    @property
    def level(self) -> int:
        return min(self.levels_cleared + 1, len(self.cards))

    @property
    def card(self) -> Card:
        return self.cards[self.level - 1]

    @property
    def cuts(self) -> Figure:
        return largest_pieces(self.card.pieces, cuts_for(self.level))

    @property
    def is_over(self) -> bool:
        return self.timed_out or self.levels_cleared == len(self.cards)

    @property
    def score(self) -> int:
        return self.levels_cleared * LEVEL_POINTS + sum(self.tenths_left)

    def built(self, seconds: float) -> Run:
        """The figure was finished so long after it appeared. Only whole tenths left over score."""
        if self.is_over:
            return self
        left = seconds_for(self.level) - max(seconds, 0.0)
        if left <= 0:
            return self.out_of_time()
        return replace(self, tenths_left=(*self.tenths_left, math.floor(round(left * 10, 6))))

    def out_of_time(self) -> Run:
        return self if self.is_over else replace(self, timed_out=True)


def easiest_first(cards: Sequence[Card]) -> list[Card]:
    """A card whose difficulty was never measured counts as the hardest."""
    return sorted(cards, key=lambda card: math.inf if card.difficulty is None else card.difficulty)


def deal_run(cards: Sequence[Card], chance: Random, may_deal: Callable[[Card], bool] | None = None) -> Run:
    """One card from each of 24 bands of difficulty, so that figures get harder and none repeats."""
    ladder = easiest_first(list({card.id: card for card in cards}.values()))
    if not ladder:
        raise CardError(tr("There are no cards to deal. Reinstall tangram-referee to restore its decks."))
    levels = min(LAST_LEVEL, len(ladder))
    dealt = []
    for step in range(levels):
        band = ladder[len(ladder) * step // levels : len(ladder) * (step + 1) // levels]
        # Asked of as few cards as may be: proving one takes a moment, and the player is waiting.
        card = next(filter(may_deal, chance.sample(band, len(band))), None)
        if card is None:
            return deal_run(list(filter(may_deal, ladder)), chance)
        dealt.append(card)
    return Run(tuple(dealt))
