"""How each player stands in a race, in every mode."""

import math
from typing import NamedTuple

from referee.judging.verdict import Verdict
from referee.language import later
from referee.table.reports import SeatReport, SeatState
from referee.ui import theme
from referee.ui.kit import Child, Icon, Panel, Part, Row, Text, Title, Words
from referee.ui.seating import Badge
from referee.ui.theme import Colour

_WAITING_FOR_A_CALL = 2.0
_NEARLY = 0.8


class Status(NamedTuple):
    icon: str
    words: Words
    colour: Colour = theme.MUTED


NO_PIECES = Status("eye", later("No pieces seen"))
BUILDING = Status("pieces", later("Building", context="a player's state"))
CHECKING = Status("eye", later("Checking", context="a player's state"), theme.GOLD)
DONE = Status("tick", later("Done", context="a player's state"), theme.GOOD)
_LIFT_HANDS = Status("hand", later("Lift your hands"), theme.GOLD)


def near_miss(seat: SeatReport, now: float) -> Verdict | None:
    """What is wrong with a figure whose builder has stopped and seems to be waiting for the call."""
    has_stopped = seat.state is SeatState.BUILDING and seat.moved_at < now - _WAITING_FOR_A_CALL
    return seat.verdict if has_stopped and _is_nearly_there(seat) and not _is_right(seat) else None


def status_of(seat: SeatReport, now: float) -> Status:
    """A hand is in the way only once the figure is all but finished and no piece is on the move."""
    if seat.state is SeatState.HAND and _is_nearly_there(seat) and seat.worked_at < now - _WAITING_FOR_A_CALL:
        return _LIFT_HANDS
    states = {SeatState.EMPTY: NO_PIECES, SeatState.CHECKING: CHECKING, SeatState.DONE: DONE}
    return states.get(seat.state, BUILDING)


def racer(
    seat: int,
    name: str,
    status: Status | None,
    *middle: Child,
    beside: Child = None,
    is_marked: bool = False,
    is_out: bool = False,
    face: Child = None,
) -> Part:
    """A player's panel: their name with a part `beside` it or a `face`, the `middle`, and their status."""
    ink = theme.MUTED if is_out else theme.WHITE
    return Panel(
        Row(Badge(seat), None if beside else face, Title(name, 32, ink, "left", grow=1), beside, gap=10),
        *middle,
        None if status is None else _status_line(status),
        frame=theme.SEAT_COLOURS[seat] if is_marked else None,
        pad=(14, 8),
        gap=6,
    )


def countdown(seconds: float, size: float = 220) -> Part:
    return Title(str(max(1, math.ceil(seconds))), size, theme.GOLD, grow=1)


def _status_line(status: Status) -> Part:
    words = Text(status.words, theme.BODY, status.colour, "left", grow=1)
    return Row(Icon(status.icon, 28, status.colour), words, gap=10)


def _is_nearly_there(seat: SeatReport) -> bool:
    return seat.verdict is not None and seat.verdict.closeness > _NEARLY


def _is_right(seat: SeatReport) -> bool:
    return seat.verdict is not None and seat.verdict.accepted
