"""A tournament as it stands. A player is an index into its `names`.

A heat names only the heats that feed it, and a result holds only for the field that it was won against. So
correcting one result reopens exactly the heats that depended on it.
"""

from __future__ import annotations

import re
import secrets
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from referee.errors import RefereeError
from referee.language import tr

FEWEST_PLAYERS, MOST_PLAYERS = 3, 64
SEATS = (2, 3, 4)
ROUNDS = (1, 2, 3, 4, 5, 6)
_LAST_MOMENT = 32e9  # Windows has no dates after the year 3000.

Spot = tuple[int, int]  # a round and a heat in it, from 0


class TournamentError(RefereeError):
    """The list of players, or a change to the tournament, cannot be taken."""


class Format(StrEnum):
    KNOCKOUT = "knockout"
    POINTS = "points"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Plan:
    """`seats` is how many sets are on the table. `rounds` applies to a tournament on points.

    One more piece's cuts are shown each `cuts_every` seconds, or with 0 none.
    """

    format: Format = Format.KNOCKOUT
    seats: int = 4
    rounds: int = 3
    difficulty: Difficulty = Difficulty.MEDIUM
    heat_seconds: int = 180
    cuts_every: int = 20

    def __post_init__(self) -> None:
        if self.seats not in SEATS or self.rounds not in ROUNDS:
            raise ValueError(tr("use 2 to 4 seats, and 1 to 6 rounds"))
        if not 10 <= self.heat_seconds <= 3600 or self.cuts_every < 0:
            raise ValueError(tr("give a heat 10 to 3600 seconds, and the cuts 0 or more"))

    def cuts_after(self, seconds: float) -> int:
        return int(seconds // self.cuts_every) if self.cuts_every else 0


@dataclass(frozen=True)
class Mark:
    """With no `place` the player did not finish. Staff's word for a result comes with no `seconds`."""

    player: int
    place: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.place is not None and not 1 <= self.place <= SEATS[-1]:
            raise ValueError(f"a heat has no place {self.place}")


@dataclass(frozen=True)
class Result:
    """`field` is everyone who was due in the heat, and `marks` are of those who came."""

    field: tuple[int, ...]
    marks: tuple[Mark, ...]
    card_name: str = ""
    ended_at: float | None = None

    def __post_init__(self) -> None:
        if not 0 <= (self.ended_at or 0) < _LAST_MOMENT:
            raise ValueError("a heat ended on no real day")

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(mark.player for mark in self.marks if mark.place == 1)

    @property
    def was_raced(self) -> bool:
        return len(self.marks) > 1


@dataclass(frozen=True)
class Heat:
    """Its `players` were drawn by name, and the winners of its `feeders`, in the round before, join them.

    A `stand_in` races someone who would otherwise have a bye out of turn, and on points scores nothing.
    """

    players: tuple[int, ...] = ()
    feeders: tuple[int, ...] = ()
    result: Result | None = None
    stand_in: int | None = None


@dataclass(frozen=True)
class Round:
    heats: tuple[Heat, ...]
    is_knockout: bool


@dataclass(frozen=True)
class HeatView:
    """`field` is complete once no feeder is `awaited`. `racers` are those who have still to race in it."""

    spot: Spot
    is_knockout: bool
    field: tuple[int, ...]
    awaited: tuple[int, ...]
    result: Result | None
    racers: tuple[int, ...]
    stand_in: int | None = None

    @property
    def was_raced(self) -> bool:
        return self.result is not None and self.result.was_raced

    @property
    def counted_marks(self) -> tuple[Mark, ...]:
        """On points, a stand-in's does not count."""
        marks = self.result.marks if self.result else ()
        return tuple(mark for mark in marks if self.is_knockout or mark.player != self.stand_in)

    @property
    def is_tied(self) -> bool:
        """Only one can go on from a knockout heat, so those who tied race again."""
        return self.is_knockout and self.result is not None and len(self.result.leaders) > 1

    @property
    def is_settled(self) -> bool:
        return self.result is not None and not self.is_tied

    @property
    def winners(self) -> tuple[int, ...]:
        return self.result.leaders if self.result and self.is_settled else ()

    def mark_of(self, player: int) -> Mark | None:
        marks = self.result.marks if self.result else ()
        return next((mark for mark in marks if mark.player == player), None)


@dataclass(frozen=True)
class Tournament:
    """`shown` has the id of every card that the room has seen, in order.

    With no `season` of its own, it belongs to its year. Those who are `forgotten` go by a guest's name.
    """

    names: tuple[str, ...]
    plan: Plan
    seed: int
    rounds: tuple[Round, ...] = ()
    absent: tuple[int, ...] = ()
    shown: tuple[str, ...] = ()
    title: str = ""
    season: str = ""
    drawn_at: float = 0.0
    forgotten: tuple[int, ...] = ()
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-f]{12}", self.id):  # It names the file.
            raise ValueError("the id is not twelve hexadecimal digits")
        if not 0 <= self.drawn_at < _LAST_MOMENT:
            raise ValueError("it was drawn on no real day")
        before = 0
        for each in self.rounds:
            for heat in each.heats:
                marks = heat.result.marks if heat.result else ()
                players = {*heat.players, *(mark.player for mark in marks), heat.stand_in or 0}
                if players - set(range(len(self.names))) or set(heat.feeders) - set(range(before)):
                    raise ValueError("a heat names a player or a heat that does not exist")
            before = len(each.heats)

    @property
    def views(self) -> tuple[tuple[HeatView, ...], ...]:
        return self._views

    @property
    def heats(self) -> list[HeatView]:
        return [heat for heats in self._views for heat in heats]

    @property
    def open_heats(self) -> list[HeatView]:
        """In the order of play."""
        return [heat for heat in self.heats if not heat.is_settled]

    @property
    def is_over(self) -> bool:
        return not self.open_heats

    @property
    def present(self) -> list[int]:
        return [player for player in range(len(self.names)) if player not in self.absent]

    @property
    def byes(self) -> Counter[int]:
        """How many heats each player has won without a race. A walkover is one too."""
        return Counter(player for heat in self.heats if not heat.was_raced for player in heat.winners)

    @property
    def heat_ends(self) -> list[float]:
        """When each race ended, earliest first."""
        return sorted(heat.result.ended_at for heat in self.heats if heat.result and heat.result.ended_at)

    @property
    def planned_rounds(self) -> int:
        """With those on points that are not drawn yet."""
        return max(len(self.rounds), self.plan.rounds if self.plan.format is Format.POINTS else 0)

    def view(self, spot: Spot) -> HeatView:
        return self._views[spot[0]][spot[1]]

    def heat_at(self, spot: Spot) -> Heat:
        return self.rounds[spot[0]].heats[spot[1]]

    def round_name(self, number: int) -> str:
        numbered, to_come = tr("Round {number}", number=number + 1), len(self.rounds) - 1 - number
        if self.plan.format is Format.POINTS:
            return tr("Play-off") if number >= self.plan.rounds else numbered
        return tr("Final") if not to_come else tr("Semi-finals") if to_come == 1 and number else numbered

    def heat_name(self, spot: Spot) -> str:
        name = self.round_name(spot[0])
        is_only = len(self.rounds[spot[0]].heats) == 1
        return name if is_only else tr("{round}, heat {number}", round=name, number=spot[1] + 1)

    def with_heat(self, spot: Spot, heat: Heat) -> Tournament:
        number, index = spot
        heats = self.rounds[number].heats
        return self.with_heats(number, (*heats[:index], heat, *heats[index + 1 :]))

    def with_result(self, spot: Spot, result: Result | None) -> Tournament:
        return self.with_heat(spot, replace(self.heat_at(spot), result=result))

    def with_heats(self, number: int, heats: tuple[Heat, ...]) -> Tournament:
        changed = replace(self.rounds[number], heats=heats)
        return replace(self, rounds=(*self.rounds[:number], changed, *self.rounds[number + 1 :]))

    @cached_property
    def _views(self) -> tuple[tuple[HeatView, ...], ...]:
        views: list[tuple[HeatView, ...]] = []
        for number, each in enumerate(self.rounds):
            before = views[-1] if views else ()
            views.append(tuple(self._view((number, index), before) for index in range(len(each.heats))))
        return tuple(views)

    def _view(self, spot: Spot, before: tuple[HeatView, ...]) -> HeatView:
        heat = self.heat_at(spot)
        field = (*heat.players, *(player for feeder in heat.feeders for player in before[feeder].winners))
        field += () if heat.stand_in is None else (heat.stand_in,)
        awaited = tuple(feeder for feeder in heat.feeders if not before[feeder].is_settled)
        holds = heat.result and not awaited and set(heat.result.field) == set(field)
        result = heat.result if holds else None
        view = HeatView(spot, self.rounds[spot[0]].is_knockout, field, awaited, result, (), heat.stand_in)
        due = () if view.is_settled else result.leaders if result else field
        return replace(view, racers=tuple(player for player in due if player not in self.absent))
