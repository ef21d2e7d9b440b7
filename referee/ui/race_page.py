"""The parts of a page on which one card is built against a clock, and of the page that follows it."""

from collections.abc import Iterable

from referee.arrays import Points
from referee.cards.card import Card
from referee.sources.frame import Frame
from referee.table.reports import Seat
from referee.ui import theme
from referee.ui.cardface import figure
from referee.ui.confetti import with_confetti
from referee.ui.kit import Bar, Child, Clock, Column, Panel, Part, Row, Space, Text, Title, Words
from referee.ui.picture import PictureView
from referee.ui.theme import Colour
from referee.ui.widgets import Widgets

_FOOT = 54
_CONFETTI_SECONDS = 4.0


def race_heading(title: Words, seconds: float, *figures: Child, colour: Colour = theme.WHITE) -> Part:
    beside = Row(*figures, place="end", gap=20, grow=1)
    return Row(Title(title, align="left", grow=1), Clock(seconds, 54, colour), beside, grow=100)


def captioned(caption: Words, value: Words) -> Part:
    return Column(Text(caption, 16, theme.MUTED, "right", lines=1), Title(value, 28, align="right"), gap=0)


def race_body(share_left: float | None, field: Part, *foot: Child, colour: Colour = theme.GOLD) -> Part:
    bar = Space(height=10) if share_left is None else Bar(share_left, colour)
    return Column(bar, field, Row(*foot, height=_FOOT), gap=7, grow=1)


def solution(card: Card, *below: Child) -> Part:
    return Panel(figure(card.pieces, theme.PAPER), *below, fill=theme.PAPER, pad=28, grow=1)


def table_photo(
    picture: PictureView,
    frame: Frame | None,
    tags: Iterable[tuple[Seat, str, int]],
    winner: Iterable[Points] = (),
) -> Part:
    """Each of the `tags` is a seat, its player's name and their number. The `winner` is outlined."""

    def mark(ui: Widgets) -> None:
        for seat, name, number in tags:
            picture.tag(ui, seat.region, name, theme.SEAT_COLOURS[number], 22)
        picture.outline(ui, winner, theme.GOLD, 6)

    return Panel(picture.part(frame.image if frame else None, mark), pad=8, grow=1)


def cheered(page: Part, is_won: object, age: float) -> Part:
    return with_confetti(page, age) if is_won and age < _CONFETTI_SECONDS else page
