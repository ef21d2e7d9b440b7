"""The rendered table that the benchmarks watch."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from referee.cards.card import Card
from referee.cards.shipped import shipped_cards
from referee.errors import PictureError
from referee.simulator.live import LiveTable
from referee.simulator.set_up import learned_seats
from referee.sources.frame import Frame
from referee.table.reports import Seat

FULL_HD = (1920, 1080)
FPS = 30
SETS = ("seven-colours", "one-colour", "pale-rims", "pegs")
SURFACE, TILT = "wood", 15
HARD_SURFACE, HARD_TILT = "gingham", 60


def bench_table(
    seats: int = len(SETS),
    size: tuple[int, int] = FULL_HD,
    fps: float = FPS,
    surface: str = SURFACE,
    tilt: float = TILT,
) -> LiveTable:
    return LiveTable(seats, size, fps, SETS[:seats], surface, tilt)


def seats_of(table: LiveTable) -> tuple[Seat, ...]:
    """As set-up learns them from the opening squares."""
    if not (seats := learned_seats(table)):
        raise PictureError("Set-up did not find the rendered table's squares. Run `tangram-referee doctor`.")
    return tuple(seats)


def some_cards(count: int) -> list[Card]:
    """Spread evenly over the four decks."""
    cards = shipped_cards()
    return [cards[index] for index in np.linspace(0, len(cards), count, endpoint=False, dtype=int)]


def frames_until(table: LiveTable, end: float) -> Iterator[Frame]:
    return takewhile(lambda frame: frame.time <= end, table)
