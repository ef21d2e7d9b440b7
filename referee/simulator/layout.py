"""Who sits where in the picture, and where a card is laid."""

from dataclasses import dataclass

import numpy as np

from referee.arrays import Points, Region
from referee.simulator.arranging import Room
from referee.simulator.player import Station
from referee.simulator.viewpoint import Viewpoint
from referee.table.reports import MAX_SEATS

_UNITS_EACH = 8.6
_WIDEST_ROOM = 5.2
_DEEPEST = (5.5, 10.0)  # units from the middle to the far edge: of one row of seats, and of two
_MARGIN = 0.4
_CARD_STRIP = 0.16  # Of the picture's width: down the middle, or at the left of a lone player.


@dataclass(frozen=True)
class Layout:
    """Seats run in reading order: two side by side, three or four in two rows."""

    seats: int
    width: int
    height: int

    def __post_init__(self) -> None:
        if not 1 <= self.seats <= MAX_SEATS:
            raise ValueError(f"a table has 1 to {MAX_SEATS} seats")

    def region(self, seat: int) -> Region:
        width, height = self.width // min(self.seats, 2), self.height // (1 if self.seats < 3 else 2)
        return Region(seat % 2 * width, seat // 2 * height, width, height)

    def _box(self, seat: int) -> tuple[float, float, float, float]:
        """The seat's left, top, right and bottom, less the strip for cards."""
        x, y, width, height = self.region(seat)
        strip = _CARD_STRIP * self.width
        if self.seats == 1:
            return (1.4 * strip if width > 1.5 * height else 0), y, width, height
        return (
            (x + strip / 2, y, x + width, y + height) if seat % 2 else (x, y, width - strip / 2, y + height)
        )

    @property
    def unit(self) -> float:
        left, top, right, bottom = self._box(0)
        return min(right - left, bottom - top) / _UNITS_EACH

    def card_place(self, view: Viewpoint) -> tuple[Points, float]:
        """The middle of a card on the table, and its width."""
        x = (0.7 * _CARD_STRIP if self.seats == 1 else 0.5) * self.width
        return view.to_table(np.array([x, self.height / 2])), 0.8 * _CARD_STRIP * self.width / view.unit

    def station(self, seat: int, view: Viewpoint) -> Station:
        left, top, right, bottom = self._box(seat)
        # From the side, the top of the picture is far beyond the players.
        top = max(top, view.to_image(np.array([0, -_DEEPEST[self.seats > 2]]))[1]) if view.tilt > 35 else top
        corners = view.to_table(np.array([(left, top), (right, top), (right, bottom), (left, bottom)]))
        low = np.array([corners[[0, 3], 0].max(), corners[:2, 1].max()])
        high = np.array([corners[1:3, 0].min(), corners[2:, 1].min()])
        room = Room((low + high) / 2, np.minimum((high - low) / 2 - _MARGIN, _WIDEST_ROOM))
        faces_down = self.seats > 2 and seat < 2
        edge = view.to_table(np.array([view.to_image(room.centre)[0], 0 if faces_down else self.height]))
        return Station(room, edge + np.array([0, -2.6 if faces_down else 2.6]), faces_down)
