"""Where each card comes from: the program's decks, or the table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from referee.cards.card import Card, Deck
from referee.cards.library import deck_cards, own_cards
from referee.game.fury import chance
from referee.game.fury.events import Dealt, Event
from referee.game.fury.options import Cards
from referee.game.fury.state import State
from referee.judging.watcher import Watcher
from referee.sources.frame import Frame

COUNTDOWN = 3.0


@dataclass(frozen=True)
class Deal:
    """A card and the moment of its reveal. No card means that the roller must roll again."""

    card: Card | None
    at: float
    remark: str | None = None


@dataclass(frozen=True)
class Refusal:
    remark: str


class Dealer(ABC):
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self.known: dict[str, Card] = {}
        self.reveal_at: float | None = None

    @abstractmethod
    def prepare(self, now: float) -> None:
        """The roller has chosen a side."""

    @abstractmethod
    def step(self, frame: Frame, state: State, log: Sequence[Event], wanted: bool) -> Deal | Refusal | None:
        """See a frame and, if a card is `wanted` and its moment has come, deal it."""


class DeckDealer(Dealer):
    """Counts down, then turns over the next card that nobody has already built."""

    def __init__(self, watcher: Watcher, decks: chance.Decks) -> None:
        super().__init__(watcher)
        self._decks = decks
        self.known = {card.id: card for deck in decks.values() for card in deck}

    def prepare(self, now: float) -> None:
        self.reveal_at = now + COUNTDOWN

    def step(self, frame: Frame, state: State, log: Sequence[Event], wanted: bool) -> Deal | None:
        if not wanted or self.reveal_at is None or frame.time < self.reveal_at:
            return None
        shown = [event.card_id for event in log if isinstance(event, Dealt)]
        return Deal(chance.draw(state, self._decks, shown, self._watcher.is_standing), frame.time)


def dealer_for(cards: Cards, watcher: Watcher) -> Dealer:
    """A colour in which the user has imported nothing is dealt from the shipped deck."""
    imported = {deck: own_cards(deck) if cards is Cards.IMPORTED else () for deck in Deck}
    return DeckDealer(watcher, {d: imported[d] or deck_cards(d, own=cards is Cards.ALL_DECKS) for d in Deck})
