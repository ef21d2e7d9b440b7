"""The pages of one visit: the choice, the card, and the result."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from referee.cards.card import OPENING_SQUARE
from referee.modes.cafe.board import Claim
from referee.modes.cafe.session import CafeSession
from referee.modes.cafe.sign import prize_lines
from referee.modes.solo.card_view import PiecesOnCard
from referee.records.export import duration
from referee.table.outcome import DEAD_HEAT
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
_SMALLEST_PICTURE = 150


def draw_lobby(ui: Widgets, session: CafeSession) -> None:
    words = f"Your surprise card comes in {math.ceil(session.starts_in)}"
    if session.is_held_up:
        words = "First mix up the shape that is on the table"
    ui.text(words, Box(28, 22, 1224, 84), 58, theme.GOLD, bold=True)
    if offers_name := bool(session.last_name) and not session.is_duel:
        name, keeps = session.last_name, session.keeps_name
        words = (
            f"You play as {name} again. Press to undo."
            if keeps
            else f"Are you {name}? Press to keep that name."
        )
        fill = theme.GOOD if keeps else None
        ui.button(
            words,
            Box(28, 606, 1224, 70),
            partial(setattr, session, "keeps_name", not keeps),
            fill=fill,
            size=30,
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
        theme.columns(Box(28, 124, 1224, 468 if offers_name else 540), 2, 24),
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
    if session.board.entries:
        best = duration(session.board.entries[0].seconds or 0)
        layout.draw_figure_label(ui, "TODAY'S BEST", best, Box(1000, 12, 252, 54))
    layout.draw_time_bar(ui, 1 - session.seconds / session.options.card_seconds, theme.GOLD)
    if session.is_duel:
        _draw_duel(ui, session, view)
    else:
        view.draw_mirror(ui, session.card, True, session.cuts)
    words = "First to build it and lift their hands wins!" if session.is_duel else view.advice
    if session.result.claims:
        words = f"{headline(session)} Keep building, and you get a time too."
    if (left := session.options.idle_seconds - session.idle) < min(_WARNING_SECONDS, session.idle):
        words = f"Still there? Move a piece, or the solution is shown in {math.ceil(left)}."
    ui.text(words, Box(28, 646, 1000, 38), 27, bold=True)
    # In a duel one player could otherwise end the other's go.
    if not session.is_duel or session.result.claims:
        ui.button("I give up", Box(1052, 648, 204, 56), session.give_up, size=24)


def draw_result(
    ui: Widgets, session: CafeSession, view: TableView, time: float, ask_name: Callable[[str], None]
) -> None:
    outcome = session.result
    ui.text(headline(session), Box(28, 22, 1224, 84), 58, theme.GOLD, bold=True)
    left, right = Box(28, 124, 720, 496), Box(768, 124, 484, 496)
    height = min(128, (left.h + 12) // max(1, len(outcome.claims)) - 12)
    for seat, claim in reversed(outcome.claims.items()):
        left.h -= height + 12
        _draw_claim(ui, claim, Box(left.x, left.bottom + 12, left.w, height), partial(ask_name, seat))
    if left.h > _SMALLEST_PICTURE:
        _draw_finish_or_solution(ui, session, view, left)
    ui.panel(right, radius=22)
    ui.text("Today's best", Box(right.x, right.y + 16, right.w, 52), 32, bold=True)
    mine = next((claim.best.id for claim in outcome.claims.values() if claim.best), None)
    draw_ranking(
        ui, session.board.entries, Box(right.x + 14, right.y + 84, right.w - 28, right.h - 98), 5, mine
    )
    prize = prize_lines(session.options) if outcome.claims else []
    lines = prize or ["Build the square for another go, on a new card."]
    for line, row in zip(lines, theme.rows(Box(28, 624, 1224, 60), len(lines), 0), strict=True):
        ui.text(line, row, 24 if prize else 28, theme.GOLD if prize else theme.WHITE, bold=True)
    # Not over a duel's photo finish, where it could pass for pieces.
    if outcome.finish and not session.is_duel and session.seconds < layout.CONFETTI_SECONDS:
        draw_confetti(ui, time)


def headline(session: CafeSession) -> str:
    if not (claims := list(session.result.claims.values())):
        return "Here is how it goes." if session.result.gave_up else "Time is up. Here is how it goes."
    first, is_dead_heat = claims[0], any(each.seconds - claims[0].seconds <= DEAD_HEAT for each in claims[1:])
    who = "A dead heat" if is_dead_heat else f"{first.name} wins" if session.is_duel else "You did it"
    return f"{who} in {duration(first.seconds)}!"


def standing(claim: Claim) -> str:
    if not claim.entry or not claim.best:
        return "It could not be saved."
    if claim.best.id == claim.entry.id:
        return f"You are number {claim.rank} today."
    return f"Your {duration(claim.best.seconds or 0)} is number {claim.rank}."


def _draw_finish_or_solution(ui: Widgets, session: CafeSession, view: TableView, box: Box) -> None:
    if (finish := session.result.finish) and session.is_duel and session.has_everyone_finished:
        ui.panel(box, radius=22)
        view.picture.draw(ui, finish.frame.image, box.inflate(-28, -28))
        _tag_seats(ui, session, view, session.result.seats)
        view.picture.outline(ui, finish.verdict.outline, theme.GOLD, 6)
    else:
        ui.panel(box, theme.PAPER, 22)
        draw_pieces(ui, session.card.pieces, box.inflate(-80, -50), theme.PAPER)


def _draw_claim(ui: Widgets, claim: Claim, box: Box, ask_name: Callable[[], None]) -> None:
    ui.panel(box, radius=22)
    ui.text(claim.name, Box(box.x + 22, box.y + 6, 310, 50), 38, align="left", bold=True)
    ui.text(duration(claim.seconds), Box(box.x + 336, box.y + 6, 134, 50), 32, theme.GOLD, "right", bold=True)
    lines = [standing(claim)]
    if claim.entry and claim.entry.alias:
        lines.append("Staff will check your name.")
    for line, row in zip(
        lines, theme.rows(Box(box.x + 22, box.y + 58, 300, box.h - 68), len(lines), 0), strict=True
    ):
        ui.text(line, row, 22, theme.MUTED, "left")
    if claim.entry:
        button = Box(box.x + 328, box.bottom - 60, 148, 52)
        ui.button("Type your name", button, ask_name, primary=True, size=20)
        ticket = Box(box.right - 236, box.centery - 52, 224, 104)
        ui.panel(ticket, theme.PAPER, 14)
        ui.text("Your claim code", Box(ticket.x, ticket.y + 4, ticket.w, 30), 21, theme.INK)
        code = Box(ticket.x + 8, ticket.y + 32, ticket.w - 16, 68)
        ui.text(claim.entry.claim or "", code, 60, theme.INK, bold=True)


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
        if claim := session.result.claims.get(seat.seat.name):  # A winner may not stay for the result.
            code = f", code {claim.entry.claim}" if claim.entry else ""
            ui.text(
                duration(claim.seconds) + code, Box(row.x + 220, row.y, row.w - 220, row.h), 28, bold=True
            )
            continue
        draw_pips(
            ui,
            sum(table.on_cards.get(seat.seat.name, PiecesOnCard()).lit),
            Box(row.x + 220, row.y, row.w - 220, row.h),
            colour,
        )


def _tag_seats(ui: Widgets, session: CafeSession, view: TableView, seats: Sequence[Seat]) -> None:
    for seat, colour in zip(seats, theme.SEAT_COLOURS, strict=False):
        view.picture.tag(ui, seat.region, session.name_at(seat.name), colour)
