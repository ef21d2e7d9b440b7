"""A café's day: its times, and the names and codes that go with them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date
from random import Random

from referee.cards.card import Card
from referee.modes.scorekeeper import Scorekeeper
from referee.records.hall import Board, CardTime, Entry
from referee.records.names import name_key
from referee.records.visits import count_visit
from referee.rules.cafe.names import claim_code, friendly_name, is_friendly
from referee.rules.cafe.places import best_of_each

MAX_VISITOR_NAME = 20
_READ_EVERY = 60.0  # seconds; `scores` may delete a line at any time


@dataclass(frozen=True)
class Claim:
    """A visitor's result, as all may see it. One that could not be saved has only a name and a time.

    `rank` is that of the name's `best` time today, which may be an earlier one.
    """

    name: str
    seconds: float
    entry: Entry | None = None
    best: Entry | None = None
    rank: int | None = None


class DayBoard:
    """`times` are all of a day's, best first, and `entries` the best of each name."""

    def __init__(self, keeper: Scorekeeper, chance: Random, day: date) -> None:
        self._keeper, self._chance, self.day = keeper, chance, day
        self.times: list[Entry] = []
        self.read()

    def read(self) -> None:
        self._read_at = self._keeper.hall.clock()
        with self._keeper.carefully():
            self.times = self._keeper.hall.top(Board.CAFE, None, daily=self.day)
        self.entries = best_of_each(self.times, lambda entry: name_key(entry.name))

    def change(self, action: Callable[..., object], *arguments: object) -> None:
        """All of it is saved or none, and the board is then read afresh."""
        with self._keeper.carefully(), self._keeper.hall.database.transaction():
            action(*arguments)
        self.read()

    def follow_today(self) -> None:
        hall = self._keeper.hall
        if hall.today() != self.day or abs(hall.clock() - self._read_at) > _READ_EVERY:
            self.day = hall.today()
            self.read()

    def new_name(self, others: Collection[str] = ()) -> str:
        taken = {name.title() for entry in self.times for name in (entry.name, entry.public_name)}
        return friendly_name(self._chance, taken.union(others))

    def count(self, started: int = 0, finished: int = 0) -> None:
        with self._keeper.carefully():
            count_visit(self._keeper.hall.database, self.day, started, finished)

    def add(self, name: str, card: Card, seconds: float) -> Claim:
        """A name that the board already shows is that visitor's."""
        code, namesake = claim_code(self._chance, {each.claim for each in self.times}), self._called(name)
        built = CardTime(name, card.id, card.name, seconds, aided=True, daily=str(self.day), claim=code)
        self.change(self._save, built, namesake)
        return self.claim_of(code) or Claim(name, seconds)

    def claim_of(self, code: str | None) -> Claim | None:
        if not (entry := next((each for each in self.times if each.claim == code), None)):
            return None
        place = [name_key(each.name) for each in self.entries].index(name_key(entry.name))
        return Claim(entry.public_name, entry.seconds or 0, entry, self.entries[place], place + 1)

    def sign(self, entry: Entry, typed: str, must_wait: bool) -> None:
        """With `must_wait`, a name that is new today stays behind a made-up one until staff allow it."""
        if namesake := self._called(typed):
            typed, alias = namesake.name, namesake.alias
        else:
            alias = self._made_up_for(entry) if must_wait else None
        self.change(self._keeper.hall.rename, entry.id, typed, alias)

    def remove_name(self, entry: Entry) -> None:
        """From each of that day's times that has it."""
        self.change(self._rename_all, name_key(entry.name), entry.alias or self.new_name())

    def _rename_all(self, key: str, name: str) -> None:
        for each in self.times:
            if name_key(each.name) == key:
                self._keeper.hall.rename(each.id, name)

    def _save(self, built: CardTime, namesake: Entry | None) -> None:
        entry_id = self._keeper.hall.save_time(Board.CAFE, built)
        if namesake:
            self._keeper.hall.rename(entry_id, namesake.name, namesake.alias)

    def _called(self, name: str) -> Entry | None:
        key = name_key(name)
        return next(
            (each for each in self.times if key in map(name_key, (each.name, each.public_name))), None
        )

    def _made_up_for(self, entry: Entry) -> str:
        """The one that it is known by, if that is its alone."""
        shown = entry.public_name
        is_shared = any(each.public_name == shown and each.id != entry.id for each in self.times)
        return shown if is_friendly(shown) and not is_shared else self.new_name()
