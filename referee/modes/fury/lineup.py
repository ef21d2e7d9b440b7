"""Who sits where: the seats that set-up finds, with the names and areas that people have given them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.arrays import Region
from referee.records.names import MAX_NAME_LENGTH
from referee.rules.fury.options import MAX_PLAYERS, Player
from referee.sources.frame import Frame
from referee.table.reports import Seat
from referee.table.seating import match_places
from referee.table.setup.profile import TableProfile
from referee.table.setup.session import SetupReport

_UNNAMED = re.compile(r"(Player|Seat) \d", re.IGNORECASE)
_EVERYONE_IS_IN = 2.0
_AND = " & "


@dataclass(eq=False)
class Place:
    """`square` is where the player's square was seen. A `pinned` area was set by people, and stays put."""

    seat: Seat
    square: tuple[float, float]
    name: str | None = None
    members: tuple[str, ...] = ()
    built: bool = False
    pinned: bool = False

    @property
    def is_ready(self) -> bool:
        return self.built or self.pinned


def _square_in(seat: Seat, report: SetupReport) -> tuple[float, float] | None:
    outlines = [verdict.outline[0] for verdict in report.verdicts if verdict.accepted and verdict.outline]
    middles = (tuple(np.mean(outline, axis=0).tolist()) for outline in outlines)
    return next((middle for middle in middles if seat.region.holds(middle)), None)


def _place_at(seat: Seat) -> Place:
    """The seat's name may be last game's: a player's, or that of a team which goes by its members'."""
    if _AND in seat.name:
        return Place(seat, seat.region.centre, members=tuple(seat.name.split(_AND)))
    return Place(seat, seat.region.centre, None if _UNNAMED.fullmatch(seat.name) else seat.name)


class Lineup:
    """Places run clockwise round the table, as the turn does."""

    def __init__(self) -> None:
        self.places: list[Place] = []
        self.is_fixed = self._may_reseat = False
        self.size = (1280, 720)
        self._changed_at = math.inf

    def fix(self, players: Sequence[Player], profile: TableProfile | None) -> None:
        """For a game under way: these players and no others, where they last sat if that is known."""
        if profile and len(profile.seats) == len(players):
            self.size, seats = (profile.width, profile.height), profile.seats
        else:
            seats = tuple(Seat("", region) for region in self._shares(len(players))[: len(players)])
        self.places = [
            Place(seat, seat.region.centre, player.name, player.members, pinned=True)
            for player, seat in zip(players, seats, strict=True)
        ]
        self.is_fixed = self._may_reseat = True

    def release(self) -> None:
        """For the next game, which opens with squares like any other."""
        for place in self.places if self.is_fixed else ():
            place.pinned = False
        self.is_fixed = self._may_reseat = False

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(
            Player(p.name or _AND.join(p.members)[:MAX_NAME_LENGTH].strip() or f"Player {n + 1}", p.members)
            for n, p in enumerate(self.places)
        )

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(
            replace(p.seat, name=player.name) for p, player in zip(self.places, self.players, strict=True)
        )

    @property
    def objection(self) -> str | None:
        """Why the game cannot start yet."""
        if not self.places:
            return "Each player: build the square in view of the camera, then take your hands away."
        for place, player in zip(self.places, self.players, strict=True):
            if not place.is_ready:
                return f"Waiting for the square of {player.name}."
            if any(other is not place and place.seat.region.holds(other.square) for other in self.places):
                return f"The area of {player.name} covers another player's. Make it smaller."
        return None

    def is_complete(self, now: float) -> bool:
        """For a recording, where nobody presses Start: no square has come or gone for a while."""
        return self.objection is None and now >= self._changed_at + _EVERYONE_IS_IN

    def follow(self, report: SetupReport, frame: Frame) -> None:
        if (size := (frame.image.shape[1], frame.image.shape[0])) != self.size:
            self._resize(size)
        if self._may_reseat and len(report.seats) == len(self.places):
            self._reseat(report)
        before = [place for place in self.places if place.built]
        found = [place for seat in report.seats if (place := self._take(seat, report))]
        for place in self.places:
            place.built = place in found
        self.places = [place for place in self.places if place.is_ready or place.name or place.members]
        if set(before) != set(found):
            self._changed_at = frame.time
            self._sort()

    def add(self) -> None:
        """A seat for a set whose square the camera does not find, in the emptiest part of the picture."""
        shares = self._shares(max(len(self.places) + 1, 2))
        region = min(shares, key=lambda share: sum(share.holds(place.square) for place in self.places))
        self.places.append(Place(Seat("", region), region.centre, pinned=True))
        self._sort()

    def move(self, place: Place, region: Region) -> None:
        place.seat, place.pinned, self._may_reseat = replace(place.seat, region=region), True, False
        if not place.built:
            place.square = region.centre

    def mirror(self) -> None:
        """The picture has been flipped. Names and areas go with it; the sets must be learned again."""
        for place in self.places:
            x, y, width, height = place.seat.region
            place.seat = Seat(place.seat.name, Region(self.size[0] - x - width, y, width, height))
            place.square = self.size[0] - place.square[0], place.square[1]

    def _shares(self, count: int) -> list[Region]:
        """The picture whole, in halves or in quarters, clockwise."""
        width, height = self.size[0] // min(count, 2), self.size[1] // (1 if count < 3 else 2)
        corners = ((0, 0), (1, 0), (1, 1), (0, 1))[: count if count < 3 else None]
        return [Region(x * width, y * height, width, height) for x, y in corners]

    def _reseat(self, report: SetupReport) -> None:
        """Everyone in a game under way has built the square, so each gets the nearest new area."""
        centres = [seat.region.centre for seat in report.seats]
        for new, old in match_places([place.square for place in self.places], centres).items():
            place, seat = self.places[old], report.seats[new]
            place.seat, place.square = seat, _square_in(seat, report) or seat.region.centre
        self._may_reseat = False

    def _resize(self, size: tuple[int, int]) -> None:
        for place in self.places:
            place.seat = place.seat.scaled(*np.divide(size, self.size))
            place.square = place.seat.region.centre
        self.size = size

    def _take(self, seat: Seat, report: SetupReport) -> Place | None:
        """The place to which a found seat belongs, made if need be."""
        square = _square_in(seat, report)
        inside = [place for place in self.places if seat.region.holds(place.square)]
        if square:
            inside = [place for place in inside if not place.pinned or place.seat.region.holds(square)]
            place = min(inside, key=lambda place: math.dist(place.square, square), default=None)
        else:
            place = max(inside, key=lambda place: place.built, default=None)
        if place is None:
            if self.is_fixed or len(self.places) == MAX_PLAYERS:
                return None
            self.places.append(place := _place_at(seat))
        place.seat = replace(seat, region=place.seat.region) if place.pinned else seat
        place.square = square or place.square
        return place

    def _sort(self) -> None:
        if self.places and not self.is_fixed:
            x, y = np.mean([place.square for place in self.places], axis=0)
            # Clockwise from a little below the left, so that the left-hand or top-left seat comes first.
            self.places.sort(key=lambda p: (math.atan2(p.square[1] - y, p.square[0] - x) - 2.9) % math.tau)
