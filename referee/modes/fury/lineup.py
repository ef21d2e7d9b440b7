"""Who sits where: the seats that set-up finds, with the names and areas that people have given them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.arrays import Points, Region
from referee.language import shown_name, tr
from referee.modes.fury.areas import free_area, overlap, parted
from referee.modes.fury.regulars import Regulars
from referee.records.names import MAX_NAME_LENGTH
from referee.rules.fury.options import MAX_PLAYERS, Handicap, Player, default_name, is_default_name
from referee.sources.frame import Frame
from referee.table.reports import Seat
from referee.table.seating import clockwise, match_places
from referee.table.setup.profile import TableProfile
from referee.table.setup.session import SetupReport

_EVERYONE_IS_IN = 2.0
_AND = " & "


@dataclass(eq=False)
class Place:
    """`square` is where the player's square was seen, and `home` where it was when people last named it.

    A `pinned` area was set by people, and stays put. Until they say otherwise, a place goes by the name
    of last game's nearest seat, which `is_guessed`.
    """

    seat: Seat
    square: Region
    home: Region
    name: str | None = None
    members: tuple[str, ...] = ()
    handicap: Handicap | None = None
    is_guessed: bool = True
    built: bool = False
    pinned: bool = False

    @classmethod
    def awaiting(cls, seat: Seat) -> "Place":
        middle = Region.around(seat.region.centre)
        return cls(seat, middle, middle, is_guessed=False, pinned=True)

    @property
    def is_ready(self) -> bool:
        return self.built or self.pinned

    @property
    def title(self) -> str:
        return self.name or _AND.join(self.members)[:MAX_NAME_LENGTH].strip()

    def go_by(self, name: str) -> None:
        """That of a player, or of a team which goes by its members'."""
        if name and not is_default_name(name):
            self.name, self.members = (None, tuple(name.split(_AND))) if _AND in name else (name, ())

    def confirm(self) -> None:
        self.home, self.is_guessed = self.square, False


def square_in(seat: Seat, report: SetupReport) -> Points | None:
    outlines = (verdict.outline[0] for verdict in report.verdicts if verdict.accepted and verdict.outline)
    return next((outline for outline in outlines if seat.region.holds(outline.mean(axis=0))), None)


class Lineup:
    """Places run clockwise round the table, as the turn does."""

    def __init__(self, regulars: Regulars | None = None, together: bool = False) -> None:
        self.regulars, self.together = regulars or Regulars(), together
        self.places: list[Place] = []
        self.is_fixed = self._may_reseat = False
        self.size = (1280, 720)
        self.changed_at = math.inf
        self._fixed_players: dict[int, Player] = {}

    def fix(self, players: Mapping[int, Player], profile: TableProfile | None) -> None:
        """For a game under way: only these players, by number, where they last sat if that is known."""
        if profile and len(profile.seats) == len(players):
            self.size, seats = (profile.width, profile.height), profile.seats
        else:
            seats = tuple(Seat("", region) for region in self._shares(len(players))[: len(players)])
        self.places = [
            replace(
                Place.awaiting(seat),
                name=None if is_default_name(player.name) else player.name,
                members=player.members,
                handicap=player.handicap,
            )
            for player, seat in zip(players.values(), seats, strict=True)
        ]
        self._fixed_players = dict(players)
        self.is_fixed = self._may_reseat = True

    def release(self) -> None:
        """For the next game, which opens with squares like any other."""
        for place in self.places:
            place.pinned &= not self.is_fixed
            place.confirm()
        self.is_fixed = self._may_reseat = False

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(self._fixed_players.values() if self.is_fixed else map(self._player, self.places))

    @property
    def numbers(self) -> tuple[int, ...]:
        """In a game under way, a leaver leaves a gap."""
        return tuple(self._fixed_players if self.is_fixed else range(len(self.places)))

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(
            replace(p.seat, name=player.name) for p, player in zip(self.places, self.players, strict=True)
        )

    @property
    def objection(self) -> str | None:
        """Why the game cannot start yet."""
        if not self.places:
            return tr("Each player: build the square in view of the camera, then take your hands away.")
        for place, player in zip(self.places, self.players, strict=True):
            if not place.is_ready:
                return tr("Waiting for the square of {name}.", name=shown_name(player.name))
        for place, player in zip(self.places, self.players, strict=True):
            if any(
                other is not place and place.seat.region.holds(other.square.centre) for other in self.places
            ):
                return tr(
                    "The area of {name} covers another player's. Make it smaller.",
                    name=shown_name(player.name),
                )
        return None

    def is_complete(self, now: float) -> bool:
        """For a recording, where nobody presses Start: no square has come or gone for a while."""
        return self.objection is None and now >= self.changed_at + _EVERYONE_IS_IN

    def follow(self, report: SetupReport, frame: Frame) -> None:
        if (size := (frame.image.shape[1], frame.image.shape[0])) != self.size:
            self._resize(size)
        squares = [self._square_of(seat, report) for seat in report.seats]
        if self._may_reseat and len(report.seats) == len(self.places):
            self._reseat(report.seats, squares)
        before = {place for place in self.places if place.built}
        found = {place: report.seats[index] for index, place in self._owners(report.seats, squares).items()}
        for place in self.places:
            place.built = place in found
        self._guess_names(found)
        self.places = [p for p in self.places if p.is_ready or p.title or p.handicap]
        self._give_way()
        if before != set(found):
            self.changed_at = frame.time
            self._sort()

    def add(self) -> bool:
        """A seat for a set whose square the camera does not find. False if there is no room for one."""
        squares = [place.square for place in self.places if not place.pinned]
        region = free_area(squares, [place.seat.region for place in self.places if place.pinned], self.size)
        if region:
            self.places.append(Place.awaiting(Seat("", region)))
            self._give_way()
            self._sort()
        return region is not None

    def add_unseen(self, name: str = "") -> None:
        """A player at a table with no camera."""
        self.places.append(Place.awaiting(Seat("", Region(0, 0, 1, 1))))
        self.places[-1].go_by(name)

    def move(self, place: Place, region: Region) -> None:
        place.seat, place.pinned, self._may_reseat = replace(place.seat, region=region), True, False
        if not place.built:
            place.square = place.home = Region.around(region.centre)

    def mirror(self) -> None:
        """The picture has been flipped. Names and areas go with it; the sets must be learned again."""

        def flipped(box: Region) -> Region:
            return box._replace(x=self.size[0] - box.x - box.width)

        for place in self.places:
            place.seat = Seat(place.seat.name, flipped(place.seat.region))
            place.square, place.home = flipped(place.square), flipped(place.home)

    def _player(self, place: Place) -> Player:
        name = place.title or default_name(self.places.index(place))
        handicap = self.regulars.handicap(name) if place.handicap is None else place.handicap
        return Player(name, place.members, handicap, self.regulars.side(name))

    def _shares(self, count: int) -> list[Region]:
        """The picture whole, in halves or in quarters, clockwise."""
        width, height = self.size[0] // min(count, 2), self.size[1] // (1 if count < 3 else 2)
        corners = ((0, 0), (1, 0), (1, 1), (0, 1))[: count if count < 3 else None]
        return [Region(x * width, y * height, width, height) for x, y in corners]

    def _square_of(self, seat: Seat, report: SetupReport) -> Region:
        """One that is under a hand is where it was last seen."""
        if (corners := square_in(seat, report)) is not None:
            return Region.around(corners)
        earlier = (place.square for place in self.places if place.built)
        return next(
            (box for box in earlier if seat.region.holds(box.centre)), Region.around(seat.region.centre)
        )

    def _reseat(self, seats: Sequence[Seat], squares: Sequence[Region]) -> None:
        """Everyone in a game under way has built the square, so each gets the nearest new area."""
        homes = [place.square.centre for place in self.places]
        for new, old in match_places(homes, [square.centre for square in squares]).items():
            self.places[old].seat, self.places[old].square = seats[new], squares[new]
        self._may_reseat = False

    def _resize(self, size: tuple[int, int]) -> None:
        for place in self.places:
            place.seat = place.seat.scaled(*np.divide(size, self.size))
            place.square = place.home = Region.around(place.seat.region.centre)
        self.size = size

    def _owners(self, seats: Sequence[Seat], squares: Sequence[Region]) -> dict[int, Place]:
        """The place of each square: in whose set area it lies, at whose home, or whoever is still awaited."""
        owners: dict[int, Place] = {}
        for place in (place for place in self.places if place.pinned):
            inside = [
                n for n, box in enumerate(squares) if n not in owners and place.seat.region.holds(box.centre)
            ]
            if inside:
                owners[min(inside, key=lambda n: math.dist(squares[n].centre, place.square.centre))] = place
        for within in (1.5 * max((square.width for square in squares), default=0), math.inf):
            loose = [index for index in range(len(squares)) if index not in owners]
            free = [place for place in self.places if not place.pinned and place not in owners.values()]
            pairs = match_places([p.home.centre for p in free], [squares[n].centre for n in loose], within)
            owners |= {loose[new]: free[old] for new, old in pairs.items()}
        for index, (seat, square) in enumerate(zip(seats, squares, strict=True)):
            if index not in owners and not self.is_fixed and len(self.places) < MAX_PLAYERS:
                self.places.append(owners.setdefault(index, Place(seat, square, square)))
            if owner := owners.get(index):
                owner.seat = replace(seat, region=owner.seat.region) if owner.pinned else seat
                owner.square = square
        return owners

    def _guess_names(self, found: dict[Place, Seat]) -> None:
        """A seat's name may be last game's."""
        guessed = [place for place in found if place.is_guessed]
        for place in guessed:
            place.name, place.members, place.home = None, (), place.square
        for place in guessed:
            if not any(other.title == found[place].name for other in self.places):
                place.go_by(found[place].name)

    def _give_way(self) -> None:
        """An area that the camera drew keeps out of one that people set, unless its square lies there."""
        for pinned in (place.seat.region for place in self.places if place.pinned):
            for place in self.places:
                if not place.pinned and not overlap(place.square, pinned):
                    region, _ = parted(place.seat.region, place.square, pinned, pinned, share=1)
                    place.seat = replace(place.seat, region=region)

    def _sort(self) -> None:
        if not self.is_fixed:
            self.places = clockwise(self.places, lambda place: place.square.centre)
