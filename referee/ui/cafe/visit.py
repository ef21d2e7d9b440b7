"""The pages of one visit: the choice, the card, and the result."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from referee.cards.card import OPENING_SQUARE
from referee.modes.cafe.board import Claim
from referee.modes.cafe.session import CafeSession
from referee.modes.solo.card_view import PiecesOnCard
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
    what = "A second go" if session.is_second_go else "The card of the day"
    words = f"{what} starts in {math.ceil(session.starts_in)}"
    if session.is_held_up:
        words = "First mix up the shape that is on the table"
    ui.text(words, Box(28, 22, 1224, 84), 58, theme.GOLD, bold=True)
    if session.is_second_go:
        words = "New here? Wave over your square for the card of the day."
        ui.button(
            words, Box(28, 606, 1224, 70), partial(session.choose_card, False), fill=theme.PAPER, size=32
        )
    offers = (
        ("One-card challenge", "Just wait. Then build the shape as fast as you can."),
        (
            "Two-player duel",
            "Both squares are ready!" if session.is_duel else "A friend builds a second square now.",
        ),
    )
    for duel, (title, about), box in zip(
        (False, True),
        offers,
        theme.columns(Box(28, 124, 1224, 468 if session.is_second_go else 540), 2, 24),
        strict=True,
    ):
        ui.panel(box, radius=22)
        if duel == session.is_duel:
            ui.frame(box, theme.GOLD, 5, 22)
        side = box.h - 330
        for left in (-side - 15, 15) if duel else (-side / 2,):
            draw_pieces(
                ui, OPENING_SQUARE.pieces, Box(box.centerx + left, box.y + 40, side, side), theme.PANEL
            )
        ui.text(title, Box(box.x + 20, box.bottom - 272, box.w - 40, 60), 44, bold=True)
        ui.paragraph(about, Box(box.x + 50, box.bottom - 208, box.w - 100, 80), 28, theme.MUTED)
        may_start = (session.may_duel or not duel) and not session.is_held_up
        start = partial(session.start, duel) if may_start else None
        button = Box(box.x + 130, box.bottom - 104, box.w - 260, 76)
        ui.button("Duel now" if duel else "Start now", button, start, primary=duel == session.is_duel)


def draw_race(ui: Widgets, session: CafeSession, view: TableView) -> None:
    ui.text(session.card.name, Box(28, 14, 490, 52), 40, align="left", bold=True)
    ui.clock(min(session.seconds, session.options.card_seconds), layout.CLOCK, 58)
    if session.board.entries and not session.is_second_go:
        best = duration(session.board.entries[0].seconds or 0)
        layout.draw_figure_label(ui, "TODAY'S BEST", best, Box(1000, 12, 252, 54))
    layout.draw_time_bar(ui, 1 - session.seconds / session.options.card_seconds, theme.GOLD)
    if session.is_duel:
        _draw_duel(ui, session, view)
    else:
        view.draw_mirror(ui, session.card, True, session.cuts)
    words = "First to build it and lift their hands wins!" if session.is_duel else view.advice
    if (left := session.options.idle_seconds - session.idle) < min(_WARNING_SECONDS, session.idle):
        words = f"Still there? Move a piece, or we start again in {math.ceil(left)}."
    ui.text(words, Box(28, 646, 1224, 38), 27, bold=True)


def draw_result(
    ui: Widgets, session: CafeSession, view: TableView, time: float, ask_name: Callable[[str], None]
) -> None:
    outcome = session.result
    ui.text(headline(session), Box(28, 22, 1224, 84), 58, theme.GOLD, bold=True)
    left, right = Box(28, 124, 720, 496), Box(768, 124, 484, 496)
    for seat, claim in reversed(outcome.claims.items()):
        left.h -= 140
        _draw_claim(ui, claim, Box(left.x, left.bottom + 12, left.w, 128), partial(ask_name, seat))
    if outcome.finish and session.is_duel:
        ui.panel(left, radius=22)
        view.picture.draw(ui, outcome.finish.frame.image, left.inflate(-28, -28))
        _tag_seats(ui, session, view, outcome.seats)
        view.picture.outline(ui, outcome.finish.verdict.outline, theme.GOLD, 6)
    else:
        ui.panel(left, theme.PAPER, 22)
        draw_pieces(ui, session.card.pieces, left.inflate(-80, -50), theme.PAPER)
    ui.panel(right, radius=22)
    ui.text("Today's best", Box(right.x, right.y + 16, right.w, 52), 32, bold=True)
    mine = next((claim.entry_id for claim in outcome.claims.values()), None)
    draw_ranking(
        ui, session.board.entries, Box(right.x + 14, right.y + 84, right.w - 28, right.h - 98), 5, mine
    )
    ui.text("Build the square for a second go, on another card.", Box(28, 630, 1224, 44), 28, bold=True)
    # Not over a duel's photo finish, where it could pass for pieces.
    if outcome.finish and not session.is_duel and session.seconds < layout.CONFETTI_SECONDS:
        draw_confetti(ui, time)


def headline(session: CafeSession) -> str:
    names = [claim.name for claim in session.result.claims.values()]
    if not names:
        return "Time is up. Here is how it goes."
    who = "A dead heat" if len(names) > 1 else f"{names[0]} wins" if session.is_duel else "You did it"
    return f"{who} in {duration(session.result.seconds)}!"


def _draw_claim(ui: Widgets, claim: Claim, box: Box, ask_name: Callable[[], None]) -> None:
    ui.panel(box, radius=22)
    ui.text(claim.name, Box(box.x + 22, box.y + 10, 440, 52), 40, align="left", bold=True)
    place = f"Number {claim.rank} today" if claim.rank else "Not ranked today"
    ui.text(place, Box(box.x + 22, box.y + 68, 220, 46), 24, theme.MUTED, "left")
    if claim.entry_id:
        ui.button("Type your name", Box(box.x + 250, box.y + 66, 214, 52), ask_name, primary=True, size=22)
    if claim.code:
        ticket = Box(box.right - 236, box.y + 12, 224, box.h - 24)
        ui.panel(ticket, theme.PAPER, 14)
        ui.text("Your claim code", Box(ticket.x, ticket.y + 4, ticket.w, 30), 21, theme.INK)
        ui.text(claim.code, Box(ticket.x + 8, ticket.y + 32, ticket.w - 16, 68), 60, theme.INK, bold=True)


def _draw_duel(ui: Widgets, session: CafeSession, view: TableView) -> None:
    """Only how many pieces each has in place is shown: where they are would help the other player."""
    paper = Box(layout.FIELD.topleft, (680, layout.FIELD.h))
    side = Box(paper.right + 16, paper.y, layout.FIELD.w - paper.w - 16, paper.h)
    ui.panel(paper, theme.PAPER, 20)
    PuzzleArea.around(session.card, paper, 0.4).draw_silhouette(ui, session.cuts)
    ui.panel(side, radius=20)
    table = session.table
    if view.draw_camera(ui, Box(side.x + 14, side.y + 14, side.w - 28, 300)):
        _tag_seats(ui, session, view, [each.seat for each in table.report.seats])
    rows = theme.rows(Box(side.x + 24, side.y + 330, side.w - 48, 200), max(2, len(table.report.seats)), 8)
    for seat, colour, row in zip(table.report.seats, theme.SEAT_COLOURS, rows, strict=False):
        ui.text(session.name_at(seat.seat.name), Box(row.x, row.y, 210, row.h), 30, colour, "left", bold=True)
        draw_pips(
            ui,
            sum(table.on_cards.get(seat.seat.name, PiecesOnCard()).lit),
            Box(row.x + 220, row.y, row.w - 220, row.h),
            colour,
        )


def _tag_seats(ui: Widgets, session: CafeSession, view: TableView, seats: Sequence[Seat]) -> None:
    for seat, colour in zip(seats, theme.SEAT_COLOURS, strict=False):
        view.picture.tag(ui, seat.region, session.name_at(seat.name), colour)
