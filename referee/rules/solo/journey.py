"""The journey: its stars, and the card and the help that come next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee.cards.card import Card
from referee.rules.solo.guide import Help

MOST_STARS = 3
PATIENCE = {Help.COLOURS: 30, Help.CUTS: 30, Help.SOME_CUTS: 45, Help.SILHOUETTE: 60}  # seconds for a piece
_TO_FADE = 3  # cards in a row with every star


class Leg(NamedTuple):
    """One card finished."""

    card_id: str
    stars: int
    step: Help


def stars_for(nudges: int) -> int:
    """A nudge is a piece that the player asked about, or was stuck on. Every finish earns a star."""
    return MOST_STARS - (nudges > 0) - (nudges > 2)


@dataclass(frozen=True)
class Journey:
    """The `path` runs from easy to hard, and the `legs` from the oldest."""

    path: Sequence[Card]
    legs: Sequence[Leg]

    @property
    def stars(self) -> dict[str, int]:
        """The most that each card has earned."""
        return {leg.card_id: leg.stars for leg in sorted(self.legs, key=lambda leg: leg.stars)}

    @property
    def step(self) -> Help:
        if not self.legs:
            return Help.COLOURS
        last = self.legs[-1]
        is_easy = [leg[1:] for leg in self.legs[-_TO_FADE:]] == [(MOST_STARS, last.step)] * _TO_FADE
        return Help(min(max(last.step + is_easy - (last.stars == 1), Help.COLOURS), Help.SILHOUETTE))

    def next_card(self, may_deal: Callable[[Card], bool]) -> Card:
        """Every star strides on, the further the less help there was. One star goes back to the easiest.

        Cards that were passed over come round again, and after them those with the fewest stars.
        """
        ids, stars, start = [card.id for card in self.path], self.stars, 0
        if self.legs and (last := self.legs[-1]).stars > 1 and last.card_id in ids:
            start = ids.index(last.card_id) + 1 + last.step * (last.stars == MOST_STARS)
        ahead = sorted([*self.path[start:], *self.path[:start]], key=lambda card: stars.get(card.id, 0))
        just_built = [leg.card_id for leg in self.legs[-1:]]
        return next((card for card in ahead if card.id not in just_built and may_deal(card)), ahead[0])
