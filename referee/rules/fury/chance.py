"""The die and the shuffle, as functions of the seed and of how often each has been used."""

import hashlib
from collections.abc import Callable, Mapping, Sequence

from referee.cards.card import Card, Deck
from referee.rules.fury.options import EmptyDeck, Goal
from referee.rules.fury.state import State

DIE = (*Deck, *Deck)

Decks = Mapping[Deck, Sequence[Card]]


def _lot(*parts: object) -> int:
    """A hash, unlike `random`, gives a seed the same game in every version of Python."""
    return int.from_bytes(hashlib.sha256("/".join(map(str, parts)).encode()).digest()[:8])


def roll(seed: int, earlier_rolls: int) -> Deck:
    return DIE[_lot(seed, "roll", earlier_rolls) % len(DIE)]


def first_roller(state: State) -> int:
    """For a table at which nobody says whose birthday is nearest."""
    return state.racers[_lot(state.match.seed, "first") % len(state.racers)]


def draw(state: State, decks: Decks, shown: Sequence[str], is_built: Callable[[Card], bool]) -> Card | None:
    """The next card that nobody has already built, or None if the roller must roll again.

    `shown` holds the id of every card so far, undone deals too: those have been seen.
    """
    deck = sorted(decks[state.colour], key=lambda card: _lot(state.match.seed, "card", card.id))
    if fresh := next((card for card in deck if card.id not in shown and not is_built(card)), None):
        return fresh
    rules = state.match.rules
    # Rainbow cannot be won without every colour, so there a deck always comes back.
    if rules.empty_deck is EmptyDeck.ROLL_AGAIN and rules.goal is not Goal.RAINBOW:
        others = (card for colour in Deck if colour is not state.colour for card in decks[colour])
        if any(card.id not in shown and not is_built(card) for card in others):
            return None
    held = {won.card.card_id for won in state.won}
    deck.sort(key=lambda card: (card.id in held, shown.count(card.id), _lot(state.match.seed, card.id)))
    return next((card for card in deck if not is_built(card)), None)
