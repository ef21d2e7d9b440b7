"""Between cards, notice someone who has built the square, and find them a seat."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import shapely

from referee.arrays import Points, Region
from referee.modes.fury.areas import parted, widened
from referee.modes.fury.lineup import square_in
from referee.modes.fury.view import GameView
from referee.sources.frame import Frame
from referee.table.reports import Seat, SeatReport
from referee.table.seating import clockwise
from referee.table.setup.session import SetupReport, TableSetup
from referee.table.table import Table

_ELBOW_ROOM = 1.5  # of the square's side
_ANOTHER_SET = 0.6  # of the square's area, lying apart from it


@dataclass(frozen=True)
class Offer:
    """The newcomer's `seat`, next clockwise from `neighbour`, and the others' `seats` by player."""

    square: Region
    seat: Seat
    neighbour: int
    seats: Mapping[int, Seat]
    since: float


def _other_pieces(seat: SeatReport, square: Region) -> shapely.Geometry:
    """Whatever a player has on the table, apart from that square."""
    parts = [piece.shape for piece in seat.scene.pieces] + [blob.shape for blob in seat.scene.blobs]
    return shapely.union_all([part for part in parts if not square.holds(part.centroid.coords[0])])


def _is_own(seat: SeatReport, corners: Points) -> bool:
    """A square in a player's area is theirs, unless their pieces lie elsewhere in it."""
    square = Region.around(corners)
    if not seat.seat.region.holds(square.centre):
        return False
    others = _other_pieces(seat, square)
    if others.area < _ANOTHER_SET * shapely.Polygon(corners).area:
        return True
    # Where both have built the square, the player's is the one nearer the middle of their area.
    is_square = others.area > 0.85 * shapely.minimum_rotated_rectangle(others).area
    middle = seat.seat.region.centre
    return is_square and math.dist(square.centre, middle) < math.dist(others.centroid.coords[0], middle)


def _neighbour(square: Region, places: Mapping[int, Region]) -> int:
    """The player whom a newcomer follows, going clockwise."""
    newcomer = -1
    boxes = {**places, newcomer: square}
    order = clockwise(list(boxes), lambda player: boxes[player].centre)
    return order[order.index(newcomer) - 1]


class Lookout:
    """It has the table seek squares for as long as someone could join."""

    def __init__(self, table: Table) -> None:
        self.offer: Offer | None = None
        self._table, self._setup = table, TableSetup()
        self._latest: Offer | None = None
        self._declined: list[Region] = []

    def step(self, frame: Frame, view: GameView) -> None:
        state = view.state
        # Until a newcomer's seat has been seen, their square would be offered another.
        is_open = state.is_lull and view.seats.keys() == set(state.seats) and state.free_seat is not None
        if not is_open:
            self.offer = None
        elif self._table.setup:
            self._consider(self._setup.report, frame, view)
        if is_open != bool(self._table.setup):
            self._setup.report = SetupReport()
            self._table.seek_squares(self._setup if is_open else None)

    def _consider(self, report: SetupReport, frame: Frame, view: GameView) -> None:
        if not (report.settled and report.verdicts):
            return
        standing = [seat.region for seat in report.seats]
        self._declined = [box for box in self._declined if any(each.holds(box.centre) for each in standing)]
        before, self.offer, self._latest = self._latest, None, None
        for seat in report.seats:
            if (corners := square_in(seat, report)) is None:
                continue
            square = Region.around(corners)
            is_declined = any(box.holds(square.centre) for box in self._declined)
            if not is_declined and not any(_is_own(each, corners) for each in view.seats.values()):
                # A square that nobody claims delays the game once, and not at every card.
                since = before.since if before and before.square.holds(square.centre) else frame.time
                self.offer = self._latest = _offer(seat, square, view.seats, frame.image.shape[1::-1], since)
                return

    def decline(self) -> None:
        """That square is not offered a seat again while it stands."""
        if self.offer:
            self._declined.append(self.offer.square)
        self.offer = None


def _offer(
    seat: Seat, square: Region, seats: Mapping[int, SeatReport], size: tuple[int, int], since: float
) -> Offer:
    room, moved, places = widened(square, _ELBOW_ROOM, size), {}, {}
    for player, report in seats.items():
        region, pieces = report.seat.region, _other_pieces(report, square)
        places[player] = Region.around(region.centre if pieces.is_empty else pieces.bounds)
        region, room = parted(region, places[player], room, square)
        moved[player] = replace(report.seat, region=region)
    return Offer(square, replace(seat, region=room), _neighbour(square, places), moved, since)
