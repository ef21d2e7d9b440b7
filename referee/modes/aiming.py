"""What the referee sees, told to the phone that films it, so that one person can aim it."""

import math
from collections.abc import Sequence
from typing import Protocol, runtime_checkable

import numpy as np

from referee.geometry.plane import unit_at
from referee.language import shown_name, tr
from referee.sources.frame import Frame
from referee.sources.phone.source import PhoneSource
from referee.sources.source import Source
from referee.table.reports import Seat, SeatReport, SeatState, TableReport
from referee.table.setup.advice import (
    SMALLEST_UNIT,
    Advice,
    light_advice,
    most_pressing_first,
    room_advice,
    view_advice,
)

_EVERY = 0.5
_AMPLE_UNIT = 1.5 * SMALLEST_UNIT * 1080 / 720  # pixels: half as large again as is needed, even at 720p


@runtime_checkable
class _Game(Protocol):
    def named_seats(self) -> list[SeatReport]: ...


def _needs_detail(seats: Sequence[Seat]) -> bool:
    units = (seat.known and unit_at(seat.known.to_image, np.array(seat.region.centre)) for seat in seats)
    return len(seats) not in (1, 2) or any((unit or 0) < _AMPLE_UNIT for unit in units)


def _advice_in_play(frame: Frame, seats: Sequence[SeatReport]) -> tuple[Advice, ...]:
    """Set-up measures the squares. In play there are none, so this measures the pieces."""
    planes = [
        (
            each.seat.known.to_image,
            np.concatenate([piece.corners for piece in each.scene.pieces]).mean(axis=0),
        )
        for each in seats
        if each.seat.known and each.scene.pieces
    ]
    room = room_advice([each.seat for each in seats])
    return most_pressing_first([*light_advice(frame.image), *view_advice(planes), *room])


def _missing_player(seats: Sequence[SeatReport]) -> str:
    for each in seats:
        if each.state is SeatState.EMPTY and each.seen_at > -math.inf and not each.scene.hands:
            name = shown_name(each.seat.name)
            return tr(
                "{name}: no pieces are in view. Aim the phone so that they lie in their area.", name=name
            )
    return ""


class AimingHelp:
    """It does nothing for any other source. A screen that has its own names for the seats sets `seats`."""

    def __init__(self, source: Source) -> None:
        self._source, self._told_at = source, -math.inf
        self.seats: Sequence[Seat] | None = None

    def tell(self, frame: Frame, report: object) -> None:
        source = self._source
        if not (isinstance(source, PhoneSource) and frame.time >= self._told_at + _EVERY):
            return
        self._told_at, players = frame.time, report.named_seats() if isinstance(report, _Game) else []
        table = report if isinstance(report, TableReport) else TableReport(frame.time, tuple(players))
        if table.setup:
            found, advice = list(table.setup.seats), table.setup.advice
        else:
            found, advice = [each.seat for each in table.seats], _advice_in_play(frame, table.seats)
        seats = found if self.seats is None else self.seats
        source.show(
            advice[0].text if advice else _missing_player(players),
            {shown_name(seat.name): seat.region for seat in seats},
            (frame.image.shape[1], frame.image.shape[0]),
            needs_detail=bool(table.setup) or _needs_detail(seats),
        )
