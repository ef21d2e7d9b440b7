"""A ranked go gets a card that nobody can know beforehand, and that is about as hard as everyone else's."""

from collections.abc import Sequence
from datetime import date
from random import Random

from referee.cards.card import Card
from referee.rules.solo.daily import card_id_on

EASIEST, HARDEST = 0.36, 0.48
FEWEST_IN_DRAW = 12


def _is_matched(card: Card) -> bool:
    return card.difficulty is not None and EASIEST <= card.difficulty <= HARDEST


def cards_on(day: date, cards: Sequence[Card]) -> list[Card]:
    """Not solo's card of the day, which anyone may have practised; and of near twins, only one."""
    chosen, known = [], {card_id_on(day)}
    for card in filter(_is_matched, cards):
        if known.isdisjoint((card.id, card.twin)):
            chosen.append(card)
            known.add(card.id)
    return chosen


def cards_to_show(cards: Sequence[Card]) -> list[Card]:
    """Easier ones, whose solutions give away nothing of a ranked card."""
    ranked = {card.id for card in cards if _is_matched(card)}
    return [card for card in cards if (card.difficulty or 1) < EASIEST and card.twin not in ranked]


def in_the_draw(cards: Sequence[Card], dealt: Sequence[str]) -> list[Card]:
    """Those not yet dealt, made up with those dealt longest ago: the last of a pack could be foretold."""
    last_dealt = {card_id: turn for turn, card_id in enumerate(dealt)}
    waiting = sorted(cards, key=lambda card: last_dealt.get(card.id, -1))
    return waiting[: max(FEWEST_IN_DRAW, sum(card.id not in last_dealt for card in cards))]


def draw(cards: Sequence[Card], dealt: Sequence[str], chance: Random) -> Card:
    """`dealt` is the ids of earlier goes' cards, oldest first."""
    return chance.choice(in_the_draw(cards, dealt))
