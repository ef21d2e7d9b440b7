"""Where each card comes from, and the dealer of the program's own decks."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from referee.cards.card import Card, Deck
from referee.cards.library import own_cards
from referee.cards.shipped import EDITION, shipped_deck
from referee.rules.fury import chance
from referee.rules.fury.events import UNREAD_CARD, Dealt, Event
from referee.rules.fury.options import Cards, Difficulty
from referee.rules.fury.state import State
from referee.sources.frame import Frame
from referee.table.clock import COUNTDOWN
from referee.table.reports import TableReport
from referee.table.table import Table


class Deal(NamedTuple):
    """A card and the moment of its reveal. No card means that the roller must roll again."""

    card: Card | None
    at: float


class Dealer:
    """Counts down to the moment when the roller turns over a printed card, which it cannot see."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.known: dict[str, Card] = {}
        self.reveal_at: float | None = None

    def prepare(self, now: float) -> None:
        """The roller has chosen a side."""
        self.reveal_at = now + COUNTDOWN

    def deal(self, frame: Frame, state: State, log: Sequence[Event]) -> Deal | None:
        """Called for each frame while a card is wanted."""
        is_due = self.reveal_at is not None and frame.time >= self.reveal_at
        return Deal(Card(UNREAD_CARD.card_id, UNREAD_CARD.card_name, ()), frame.time) if is_due else None

    def follow(self, frame: Frame) -> None:
        """Called for every frame, before the table is given it."""

    def was_fooled(self, report: TableReport) -> bool:
        """Whether a finish in the report is only a printed card. If so, it is now ignored."""
        return False


class DeckDealer(Dealer):
    """Turns over the next card that nobody has already built."""

    def __init__(self, table: Table, decks: chance.Decks) -> None:
        super().__init__(table)
        self._decks = decks
        self._drawn: Card | None = None
        self.known = {card.id: card for deck in decks.values() for card in deck}
        self._learn_own_cards()

    def _learn_own_cards(self) -> None:
        """One that a player makes is dealt whatever the house rules say of imported cards."""
        self.known.update((card.id, card) for deck in Deck for card in own_cards(deck))

    def prepare(self, now: float) -> None:
        super().prepare(now)
        self._drawn = None

    def deal(self, frame: Frame, state: State, log: Sequence[Event]) -> Deal | None:
        """Checking the table takes a moment. The reveal waits a frame, so that it is not on the clock."""
        if self._drawn:
            return Deal(self._drawn, frame.time)
        if not super().deal(frame, state, log):
            return None
        shown = [event.card_id for event in log if isinstance(event, Dealt)]
        if state.made:
            self._learn_own_cards()
        made = self.known.get(state.made.card_id) if state.made else None
        self._drawn = made or chance.draw(state, self._decks, shown, self._table.is_standing)
        return None if self._drawn else Deal(None, frame.time)


def decks_for(cards: Cards, difficulty: Difficulty = Difficulty.ALL, edition: int = EDITION) -> chance.Decks:
    """A colour in which the user has imported nothing is dealt from the shipped deck."""
    decks = {}
    for deck in Deck:
        own = () if cards is Cards.SHIPPED else own_cards(deck)
        pool = own if own and cards is Cards.IMPORTED else shipped_deck(deck, edition) + own
        decks[deck] = pool if difficulty is Difficulty.ALL else _third(pool, difficulty is Difficulty.HARD)
    return decks


def _third(cards: Sequence[Card], hardest: bool) -> tuple[Card, ...]:
    """The easiest or the hardest. A card that was never measured counts as middling."""
    ranked = sorted(
        cards, key=lambda card: 0.5 if card.difficulty is None else card.difficulty, reverse=hardest
    )
    return tuple(ranked[: math.ceil(len(ranked) / 3)])
