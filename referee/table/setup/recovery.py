"""Carrying a saved profile over to today's table, after a nudge to the camera or a change of light."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from referee.arrays import Points, Region
from referee.geometry.plane import unit_at
from referee.table.reports import Seat
from referee.table.setup.survey import Square

_SAME_SIZE = 0.15


def _middle(region: Region) -> Points:
    return np.add(region[:2], np.divide(region[2:], 2))


def _pairs(saved: Sequence[Seat], squares: Sequence[Square]) -> list[Seat | None]:
    """For each square, the saved seat that it most likely is."""
    choices = [*saved, *[None] * (len(squares) - len(saved))]

    def distance(order: Sequence[Seat | None]) -> float:
        pairs = zip(order, squares, strict=True)
        return sum(
            float(np.linalg.norm(_middle(seat.region) - square.centre)) for seat, square in pairs if seat
        )

    return list(min(permutations(choices, len(squares)), key=distance))


def _still_fits(seat: Seat | None, square: Square) -> bool:
    if seat is None or not seat.region.holds(square.corners):
        return False
    return (
        seat.known is None or abs(square.unit / unit_at(seat.known.to_image, square.centre) - 1) < _SAME_SIZE
    )


def carry_over(
    saved: Sequence[Seat], seats: Sequence[Seat], squares: Sequence[Square]
) -> tuple[list[Seat], bool]:
    """Today's seats under their saved names, and whether the table is as it was saved.

    If it is, and everyone is there, the saved areas are kept too, since they may have been drawn by hand.
    Each set's size, plane and colours are always today's.
    """
    earlier = _pairs(saved, squares)
    fits = all(map(_still_fits, earlier, squares))
    taken = {seat.name for seat in earlier if seat}
    spare = (name for number in range(1, 2 * len(seats) + 1) if (name := f"Seat {number}") not in taken)
    carried = []
    for seat, old in zip(seats, earlier, strict=True):
        region = old.region if old and fits and len(seats) == len(saved) else seat.region
        carried.append(replace(seat, name=old.name if old else next(spare), region=region))
    return carried, fits
