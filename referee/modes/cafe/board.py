"""A café's day: its card, the times on it, and the names and codes that go with them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from random import Random

from referee.cards.card import Card
from referee.cards.library import load_card
from referee.modes.cafe.names import claim_code, friendly_name
from referee.modes.scorekeeper import Scorekeeper
from referee.records.hall import Board, CardTime, Entry
from referee.records.names import clean_name
from referee.records.visits import count_visit
from referee.rules.solo.daily import card_id_on

MAX_VISITOR_NAME = 20
_READ_EVERY = 60.0  # seconds; `scores` may delete a line at any time


@dataclass(frozen=True)
class Claim:
    """A visitor's result. Only a time on the card of the day has a `code` and a `rank`."""

    name: str
    entry_id: int | None = None
    code: str | None = None
    rank: int | None = None


class DayBoard:
    """`entries` are today's times on today's card, best first."""

    def __init__(self, keeper: Scorekeeper, chance: Random) -> None:
        self._keeper, self._chance = keeper, chance
        self.entries: list[Entry] = []
        self.read()

    def read(self) -> None:
        hall = self._keeper.hall
        self.day, self._read_at = hall.today(), hall.clock()
        self.card = load_card(card_id_on(self.day))
        with self._keeper.carefully():
            self.entries = hall.top(Board.CAFE, None, daily=self.day)

    def keep_fresh(self) -> None:
        hall = self._keeper.hall
        if hall.today() != self.day or abs(hall.clock() - self._read_at) > _READ_EVERY:
            self.read()

    def new_name(self, others: Collection[str] = ()) -> str:
        return friendly_name(self._chance, {entry.name for entry in self.entries}.union(others))

    def count(self, day: date, started: int = 0, finished: int = 0) -> None:
        with self._keeper.carefully():
            count_visit(self._keeper.hall.database, day, started, finished)

    def add(self, name: str, card: Card, seconds: float, day: date) -> Claim:
        """`day` is that on which the card was dealt: a visit may run past midnight."""
        hall, claim = self._keeper.hall, Claim(name)
        built = CardTime(name, card.id, card.name, seconds, aided=True)
        with self._keeper.carefully():
            if card.id == card_id_on(day):
                code = claim_code(
                    self._chance, {each.claim for each in hall.top(Board.CAFE, None, daily=day)}
                )
                built = replace(built, daily=str(day), claim=code)
            entry_id = hall.save_time(Board.CAFE, built)
            claim = Claim(name, entry_id, built.claim, hall.rank(Board.CAFE, entry_id, daily=day))
        self.read()
        return claim

    def rename(self, entry_id: int, name: str | None = None) -> str:
        """With no name, a friendly one takes the place of what the visitor typed."""
        kept = self.new_name()
        with self._keeper.carefully():
            kept = clean_name(name) if name else kept
            self._keeper.hall.rename(entry_id, kept)
        self.read()
        return kept

    def delete(self, entry_id: int) -> None:
        with self._keeper.carefully():
            self._keeper.hall.delete_entry(entry_id)
        self.read()
