"""A tournament under way: every change is saved at once, and can be undone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from referee.cards.card import Card
from referee.cards.shipped import shipped_cards
from referee.modes.scorekeeper import Scorekeeper
from referee.records.tournaments import save_tournament
from referee.rules.solo.daily import card_id_on
from referee.rules.tournament import moves
from referee.rules.tournament.cards import card_for
from referee.rules.tournament.state import Mark, Spot, Tournament

SECTION = "tournament"


class Evening:
    def __init__(self, state: Tournament, keeper: Scorekeeper) -> None:
        self.state, self.keeper = state, keeper
        self._earlier: list[Tournament] = []

    @classmethod
    def drawn(cls, draft: Tournament, keeper: Scorekeeper) -> Self:
        evening = cls(draft, keeper)
        evening._keep(replace(draft, drawn_at=keeper.hall.clock()))
        return evening

    @property
    def may_undo(self) -> bool:
        return bool(self._earlier)

    def change(self, state: Tournament) -> None:
        if state != self.state:
            self._earlier.append(self.state)
            self._keep(state)

    def amend(self, **changes: Any) -> None:
        self.change(replace(self.state, **changes))

    def undo(self) -> None:
        """The room has still seen the cards."""
        self._keep(replace(self._earlier.pop(), shown=self.state.shown))

    def deal(self, spot: Spot) -> Card:
        """Saved before it is shown, so that a heat that is cut short gets another."""
        daily = card_id_on(self.keeper.hall.today())  # Anyone may have practised it.
        card = card_for(
            self.state, spot[0], [card for card in shipped_cards() if daily not in (card.id, card.twin)]
        )
        self._keep(replace(self.state, shown=(*self.state.shown, card.id)))
        return card

    def record(self, spot: Spot, marks: Sequence[Mark], card: Card) -> None:
        self.change(moves.record(self.state, spot, marks, card.name, self.keeper.hall.clock()))

    def _keep(self, state: Tournament) -> None:
        self.state = state
        with self.keeper.carefully():
            save_tournament(state)
