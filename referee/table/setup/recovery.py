"""Carrying a saved profile over to today's table, after a nudge to the camera or a change of light."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from referee.geometry.plane import unit_at
from referee.table.reports import Seat
from referee.table.seating import match_places, seat_name
from referee.table.setup.squares import Square

_SAME_SIZE = 0.15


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
    matches = match_places([seat.region.centre for seat in saved], [square.centre for square in squares])
    earlier = [saved[matches[index]] if index in matches else None for index in range(len(squares))]
    fits = all(map(_still_fits, earlier, squares))
    taken = {seat.name for seat in earlier if seat}
    spare = (name for name in map(seat_name, count()) if name not in taken)
    carried = []
    for seat, old in zip(seats, earlier, strict=True):
        region = old.region if old and fits and len(seats) == len(saved) else seat.region
        carried.append(replace(seat, name=old.name if old else next(spare), region=region))
    return carried, fits
