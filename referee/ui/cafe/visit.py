"""The pages of one visit: the choice, the card, and the result."""

import math
from collections.abc import Sequence
from functools import partial

from referee.cards.card import OPENING_SQUARE
from referee.modes.cafe.session import CafeSession
from referee.records.export import duration
from referee.table.reports import Seat
from referee.ui import theme
from referee.ui.cardface import draw_pieces
from referee.ui.confetti import draw_confetti
from referee.ui.hall import draw_ranking
from referee.ui.solo import view as layout
from referee.ui.solo.puzzle_area import PuzzleArea
from referee.ui.solo.table_view import TableView, draw_pips
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_WARNING_SECONDS = 15


def draw_lobby(ui: Widgets, session: CafeSession) -> None:
    words = f"{'The duel' if session.is_duel else 'Your card'} starts in {math.ceil(session.starts_in)}"
    ui.text(words, Box(28, 22, 1224, 84), 58, theme.GOLD, bold=True)
    offers = (
        ("One-card challenge", "Just wait. Then build the shape as fast as you can."),
        (
            "Two-player duel",
            "Both squares are ready!" if session.is_duel else "A friend builds a second square now.",
        ),
    )
    for duel, (title, about), box in zip(
        (False, True), offers, theme.columns(Box(28, 124, 1224, 540), 2, 24), strict=True
    ):
        ui.panel(box, radius=22)
        if duel == session.is_duel:
            ui.frame(box, theme.GOLD, 5, 22)
        for left in (-215, 15) if duel else (-100,):
            draw_pieces(ui, OPENING_SQUARE.pieces, Box(box.centerx + left, box.y + 44, 200, 200), theme.PANEL)
        ui.text(title, Box(box.x + 20, box.y + 268, box.w - 40, 60), 44, bold=True)
        ui.paragraph(about, Box(box.x + 50, box.y + 332, box.w - 100, 80), 28, theme.MUTED)
        start = partial(session.start, duel) if session.may_duel or not duel else None
        button = Box(box.x + 130, box.bottom - 104, box.w - 260, 76)
        ui.button("Duel now" if duel else "Start now", button, start, primary=duel == session.is_duel)


def draw_race(ui: Widgets, session: CafeSession, view: TableView) -> None:
    ui.text(session.card.name, Box(28, 14, 490, 52), 40, align="left", bold=True)
    ui.clock(min(session.seconds, session.options.card_seconds), layout.CLOCK, 58)
    if session.today:
        layout.draw_figure_label(
            ui, "TODAY'S BEST", duration(session.today[0].seconds or 0), Box(1000, 12, 252, 54)
        )
    layout.draw_time_bar(ui, 1 - session.seconds / session.options.card_seconds, theme.GOLD)
    if session.is_duel:
        _draw_duel(ui, session, view)
    else:
        view.draw_mirror(ui, session.card, True, session.cuts)
    words = "First to build it and lift their hands wins!" if session.is_duel else view.advice
    if (left := session.options.idle_seconds - session.idle) < min(_WARNING_SECONDS, session.idle):
        words = f"Still there? Move a piece, or we start again in {math.ceil(left)}."
    ui.text(words, Box(28, 646, 1224, 38), 27, bold=True)


def draw_result(ui: Widgets, session: CafeSession, view: TableView, time: float) -> None:
    outcome = session.result
    if outcome.finish is None:
        words = "Time is up. Here is how it goes."
    else:
        who = f"{outcome.finish.seat} wins" if session.is_duel else "You did it"
        words = f"{who} in {duration(outcome.seconds)}!"
    ui.text(words, Box(28, 22, 1224, 84), 58, theme.GOLD, bold=True)
    left, right = Box(28, 124, 700, 496), Box(748, 124, 504, 496)
    if outcome.finish and session.is_duel:
        ui.panel(left, radius=22)
        view.picture.draw(ui, outcome.finish.frame.image, left.inflate(-28, -28))
        _tag_seats(ui, view, outcome.seats)
        view.picture.outline(ui, outcome.finish.verdict.outline, theme.GOLD, 6)
    else:
        ui.panel(left, theme.PAPER, 22)
        draw_pieces(ui, session.card.pieces, left.inflate(-80, -70), theme.PAPER)
    ui.panel(right, radius=22)
    ui.text("Today's best", Box(right.x, right.y + 16, right.w, 52), 32, bold=True)
    mine = next((entry.id for entry in session.today if entry.name == outcome.name), None)
    draw_ranking(ui, session.today, Box(right.x + 14, right.y + 84, right.w - 28, right.h - 98), 5, mine)
    place = f"{outcome.name}, you are number {outcome.rank} today. " if outcome.rank else ""
    ui.text(f"{place}Build the square to play again.", Box(28, 630, 1224, 44), 28, bold=True)
    # Not over a duel's photo finish, where it could pass for pieces.
    if outcome.finish and not session.is_duel and session.seconds < layout.CONFETTI_SECONDS:
        draw_confetti(ui, time)


def _draw_duel(ui: Widgets, session: CafeSession, view: TableView) -> None:
    """Only how many pieces each has in place is shown: where they are would help the other player."""
    paper = Box(layout.FIELD.topleft, (680, layout.FIELD.h))
    side = Box(paper.right + 16, paper.y, layout.FIELD.w - paper.w - 16, paper.h)
    ui.panel(paper, theme.PAPER, 20)
    PuzzleArea.around(session.card, paper, 0.4).draw_silhouette(ui, session.cuts)
    ui.panel(side, radius=20)
    look = session.table.look
    if view.draw_camera(ui, Box(side.x + 14, side.y + 14, side.w - 28, 300)):
        _tag_seats(ui, view, [each.seat for each in look.report.seats])
    rows = theme.rows(Box(side.x + 24, side.y + 330, side.w - 48, 200), max(2, len(look.report.seats)), 8)
    for seat, colour, row in zip(look.report.seats, theme.SEAT_COLOURS, rows, strict=False):
        ui.text(seat.seat.name, Box(row.x, row.y, 160, row.h), 32, colour, "left", bold=True)
        draw_pips(
            ui, sum(look.on_cards[seat.seat.name].lit), Box(row.x + 170, row.y, row.w - 170, row.h), colour
        )


def _tag_seats(ui: Widgets, view: TableView, seats: Sequence[Seat]) -> None:
    for seat, colour in zip(seats, theme.SEAT_COLOURS, strict=False):
        view.picture.tag(ui, seat.region, seat.name, colour)
