"""The line that calls a race."""

from referee.ui import theme
from referee.ui.kit import Icon, Part, Row, Title, Words
from referee.ui.seating import Badge


def headline(
    words: Words, seat: int | None = None, is_good: bool = True, size: float = 50, icon: str = "cup"
) -> Part:
    """Good news is bright, in the seat's colour. Bad news is dark, with a red edge and a cross."""
    fill = (theme.GOLD if seat is None else theme.SEAT_COLOURS[seat]) if is_good else theme.INK
    return Row(
        seat is not None and Row(Badge(seat, size), fill=theme.INK, pad=4, radius=15, height=size + 8),
        Title(words, size, theme.INK if is_good else theme.WHITE, grow=1),
        Icon(icon, size, theme.INK) if is_good else Icon("cross", size, theme.INK, on=theme.BAD),
        fill=fill,
        frame=None if is_good else theme.BAD,
        pad=(16, 10),
    )
