"""Who sits where: a seat's badge, and the page on which people take their seats."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.table.reports import MAX_SEATS
from referee.ui import theme
from referee.ui.kit import Child, Column, Grid, Icon, Panel, Part, Pressable, Row, Text, Words, buttons
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets

_PIPS = (
    ((0, 0),),
    ((-1, 1), (1, -1)),
    ((-1.15, 1.15), (0, 0), (1.15, -1.15)),
    ((-1, -1), (-1, 1), (1, -1), (1, 1)),
)


@dataclass(eq=False)
class Badge(Part):
    """A seat's colour, and its number as a die's pips: a digit would read as a place in the standings."""

    seat: int
    size: float = 38

    def __post_init__(self) -> None:
        self.width = self.height = self.size

    def draw(self, ui: Widgets, box: Box) -> None:
        ui.panel(box, theme.SEAT_COLOURS[self.seat], self.size / 4.5)
        for x, y in _PIPS[self.seat]:
            ui.circle((box.centerx + x * box.w / 5, box.centery + y * box.h / 5), self.size / 9.5, theme.INK)


def seat_row(seat: int, name: str, who: Part, is_ready: bool, press: Action | None = None) -> Part:
    """`who` shows the player's name. With `press` the whole row is a control, known by that `name`."""
    who.grow = 1
    sign = Icon("tick", 30, theme.GOOD) if is_ready else Icon("pieces", 30, theme.RAISED)
    return Pressable(name, press, Row(Badge(seat), who, sign, gap=8, grow=1), pad=(10, 5))


def seating(
    picture: Part,
    advice: Words,
    seats: Iterable[Child],
    *below: Child,
    tools: Iterable[Child],
    is_trouble: bool,
) -> Part:
    """The table with advice and `tools` under it, beside the `seats` with whatever stands `below` them."""
    words = Text(advice, colour=theme.INK if is_trouble else theme.WHITE, lines=2)
    rows = Grid(seats, 1, MAX_SEATS, gap=8, grow=1)
    return Row(
        Column(
            picture, Panel(words, fill=theme.GOLD if is_trouble else theme.PANEL), buttons(*tools), grow=11
        ),
        Column(rows if rows.children else None, *below, grow=6),
        gap=18,
        grow=1,
    )
