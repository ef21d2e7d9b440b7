"""How each player stands in a race, in every mode."""

import math
from typing import NamedTuple

from referee.language import later
from referee.modes.building import hides_a_finish
from referee.table.reports import SeatReport, SeatState
from referee.ui import theme
from referee.ui.kit import Child, Icon, Panel, Part, Row, Text, Title, Words
from referee.ui.seating import Badge
from referee.ui.theme import Colour


class Status(NamedTuple):
    icon: str
    words: Words
    colour: Colour = theme.MUTED


NO_PIECES = Status("eye", later("No pieces seen"))
BUILDING = Status("pieces", later("Building", context="a player's state"))
CHECKING = Status("eye", later("Checking", context="a player's state"), theme.GOLD)
DONE = Status("tick", later("Done", context="a player's state"), theme.GOOD)
_LIFT_HANDS = Status("hand", later("Lift your hands"), theme.GOLD)


def status_of(seat: SeatReport, now: float) -> Status:
    if hides_a_finish(seat, now):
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
    """A player's panel: a `face`, their name and a part `beside` it, the `middle`, and their status."""
    ink = theme.MUTED if is_out else theme.WHITE
    return Panel(
        Row(Badge(seat), face, Title(name, 32, ink, "left", grow=1), beside, gap=10),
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
