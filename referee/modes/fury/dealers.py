"""Where each card comes from, and the dealer of the program's own decks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from referee.cards.card import Card, Deck
from referee.cards.library import deck_cards, own_cards
from referee.judging.judge import judge
from referee.rules.fury import chance
from referee.rules.fury.events import Dealt, Event
from referee.rules.fury.options import Cards
from referee.rules.fury.state import State
from referee.sources.frame import Frame
from referee.table.reports import TableReport
from referee.table.watcher import Watcher
from referee.vision.scene import Scene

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
        self._in_the_clear: dict[int, Scene] = {}

    @abstractmethod
    def prepare(self, now: float) -> None:
        """The roller has chosen a side."""

    @abstractmethod
    def deal(self, frame: Frame, state: State, log: Sequence[Event]) -> Deal | Refusal | None:
        """Called for each frame while a card is wanted."""

    def look(self, frame: Frame) -> TableReport:
        """Step the watcher."""
        report = self._watcher.step(frame)
        for player, seat in enumerate(report.seats):
            if not seat.scene.hands or any(seen.is_complete for seen in seat.scene.sets):
                self._in_the_clear[player] = seat.scene
        return report

    def was_fooled(self, report: TableReport) -> bool:
        """Whether a finish in the report is only a printed card. If so, the watcher now ignores it."""
        return False

    def _is_built(self, card: Card) -> bool:
        """Hands hover before a reveal, so what was last seen under them counts too."""
        return self._watcher.is_standing(card) or any(
            judge(scene, card, self._watcher.tolerance).accepted for scene in self._in_the_clear.values()
        )


class DeckDealer(Dealer):
    """Counts down, then turns over the next card that nobody has already built."""

    def __init__(self, watcher: Watcher, decks: chance.Decks) -> None:
        super().__init__(watcher)
        self._decks = decks
        self._drawn: Card | None = None
        self.known = {card.id: card for deck in decks.values() for card in deck}

    def prepare(self, now: float) -> None:
        self.reveal_at, self._drawn = now + COUNTDOWN, None

    def deal(self, frame: Frame, state: State, log: Sequence[Event]) -> Deal | None:
        """Checking the table takes a moment. The reveal waits a frame, so that it is not on the clock."""
        if self._drawn:
            return Deal(self._drawn, frame.time)
        if self.reveal_at is None or frame.time < self.reveal_at:
            return None
        shown = [event.card_id for event in log if isinstance(event, Dealt)]
        self._drawn = chance.draw(state, self._decks, shown, self._is_built)
        return None if self._drawn else Deal(None, frame.time)


def decks_for(cards: Cards) -> chance.Decks:
    """A colour in which the user has imported nothing is dealt from the shipped deck."""
    imported = {deck: own_cards(deck) if cards is Cards.IMPORTED else () for deck in Deck}
    return {deck: imported[deck] or deck_cards(deck, own=cards is Cards.ALL_DECKS) for deck in Deck}
