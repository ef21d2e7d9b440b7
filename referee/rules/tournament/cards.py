"""Which card a heat gets."""

from collections.abc import Sequence
from random import Random

from referee.cards.card import Card
from referee.rules.solo.run import easiest_first
from referee.rules.tournament.state import Difficulty, Tournament

# How far up the ladder of difficulty the first and last rounds lie.
_RUNGS = {Difficulty.EASY: (0.05, 0.25), Difficulty.MEDIUM: (0.3, 0.6), Difficulty.HARD: (0.65, 0.9)}
_BAND = 0.3  # the share of all cards from which a round draws
_ALIKE = 0.02  # difficulties this close are drawn by lot, so that evenings differ


def card_for(tournament: Tournament, number: int, cards: Sequence[Card]) -> Card:
    """The nearest to its round's difficulty of those that the room has not seen, or saw longest ago."""
    ladder = easiest_first([card for card in cards if card.difficulty is not None])
    climbed = min(1.0, number / max(1, tournament.planned_rounds - 1))
    first, last = _RUNGS[tournament.plan.difficulty]
    target = ladder[int(len(ladder) * (first + (last - first) * climbed))].difficulty or 0.0
    Random(f"{tournament.seed}/{len(tournament.shown)}").shuffle(ladder)
    ladder.sort(key=lambda card: abs((card.difficulty or 0.0) - target) // _ALIKE)
    shown_at = {card_id: turn for turn, card_id in enumerate(tournament.shown)}
    for card in cards:  # Watching a card is as good as watching its near twin.
        if card.twin and (turn := max(shown_at.get(card.id, -1), shown_at.get(card.twin, -1))) >= 0:
            shown_at[card.id] = shown_at[card.twin] = turn
    return min(ladder[: max(1, int(len(ladder) * _BAND))], key=lambda card: shown_at.get(card.id, -1))
