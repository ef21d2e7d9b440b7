"""What the referee sees, told to the phone that films it, so that one person can aim it."""

import math
from collections.abc import Sequence

import numpy as np

from referee.geometry.plane import unit_at
from referee.language import shown_name
from referee.sources.frame import Frame
from referee.sources.phone.source import PhoneSource
from referee.sources.source import Source
from referee.table.reports import Seat, TableReport
from referee.table.setup.advice import SMALLEST_UNIT, Advice, light_troubles

_EVERY = 0.5
_AMPLE_UNIT = 1.5 * SMALLEST_UNIT * 1080 / 720  # pixels: half as large again as is needed, even at 720p


def _needs_detail(seats: Sequence[Seat]) -> bool:
    units = (seat.known and unit_at(seat.known.to_image, np.array(seat.region.centre)) for seat in seats)
    return len(seats) not in (1, 2) or any((unit or 0) < _AMPLE_UNIT for unit in units)


class AimingHelp:
    """It does nothing for any other source. A screen that has its own names for the seats sets `seats`."""

    def __init__(self, source: Source) -> None:
        self._source, self._told_at = source, -math.inf
        self.seats: Sequence[Seat] | None = None

    def tell(self, frame: Frame, report: object) -> None:
        source = self._source
        if not (isinstance(source, PhoneSource) and frame.time >= self._told_at + _EVERY):
            return
        self._told_at = frame.time
        table = report if isinstance(report, TableReport) else TableReport(frame.time)
        if table.setup:
            found, advice = table.setup.seats, table.setup.advice
        else:
            found = tuple(each.seat for each in table.seats)
            advice = tuple(map(Advice, light_troubles(frame.image)))
        seats = found if self.seats is None else self.seats
        source.show(
            advice[0].text if advice else "",
            {shown_name(seat.name): seat.region for seat in seats},
            (frame.image.shape[1], frame.image.shape[0]),
            needs_detail=bool(table.setup) or _needs_detail(seats),
        )
