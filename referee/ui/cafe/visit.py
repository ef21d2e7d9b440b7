"""The pages of one visit: the choice, the card, and the result."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from referee.cards.card import OPENING_SQUARE
from referee.language import sentences, tr
from referee.modes.building import advice_for
from referee.modes.cafe.board import Claim
from referee.modes.cafe.script import call_of, standing_of
from referee.modes.cafe.session import CafeSession
from referee.modes.cafe.sign import prize_lines
from referee.records.export import duration
from referee.table.reports import Seat
from referee.ui import theme
from referee.ui.cardface import figure
from referee.ui.headline import headline
from referee.ui.kit import Button, Column, Grid, Panel, Part, Row, Text, Title
from referee.ui.mirror import mirror, pips
from referee.ui.picture import PictureView
from referee.ui.puzzle_area import silhouette
from referee.ui.race_page import captioned, cheered, race_body, race_heading, solution, table_photo
from referee.ui.race_panel import racer
from referee.ui.ranking import ranking
from referee.ui.widgets import Action

_WARNING_SECONDS = 15


def lobby(session: CafeSession) -> Part:
    words = tr("Your surprise card comes in {seconds}", seconds=math.ceil(session.starts_in))
    friend = tr("Both squares are ready!") if session.is_duel else tr("A friend builds a second square now.")
    offers = Row(
        _offer(
            session,
            False,
            tr("One-card challenge"),
            tr("Just wait. Then build the shape as fast as you can."),
        ),
        _offer(session, True, tr("Two-player duel"), friend),
        grow=1,
    )
    name, keeps = session.last_name, session.keeps_name
    again = Button(
        tr("You play as {name} again. Press to undo.", name=name)
        if keeps
        else tr("Are you {name}? Press to keep that name.", name=name),
        partial(setattr, session, "keeps_name", not keeps),
        fill=theme.GOOD if keeps else None,
    )
    title = Title(
        tr("First mix up the shape that is on the table") if session.is_held_up else words, 58, theme.GOLD
    )
    return Column(title, offers, name and not session.is_duel and again, grow=1)


def _offer(session: CafeSession, duel: bool, title: str, about: str) -> Part:
    may_start, is_due = (session.may_duel or not duel) and not session.is_held_up, duel == session.is_duel
    start = partial(session.start, duel) if may_start else None
    return Panel(
        Row(*[figure(OPENING_SQUARE.pieces)] * (1 + duel), pad=16, gap=24, grow=1),
        Title(title, 44),
        Text(about, 28, theme.MUTED, lines=2),
        Button(tr("Duel now") if duel else tr("Start now"), start, primary=is_due, size=theme.LARGE),
        frame=theme.GOLD if is_due else None,
        pad=28,
        grow=1,
    )


def race(session: CafeSession, picture: PictureView) -> Part:
    table, limit, claims = session.table, session.options.card_seconds, session.result.claims
    words = tr("First to build it and lift their hands wins!") if session.is_duel else advice_for(table)
    if claims:
        words = sentences(call_of(session), tr("Keep building, and you get a time too."))
    if (left := session.options.idle_seconds - session.idle) < min(_WARNING_SECONDS, session.idle):
        words = tr(
            "Still there? Move a piece, or the solution is shown in {seconds}.", seconds=math.ceil(left)
        )
    caption = tr("Today's best", context="one time")
    best = (captioned(caption, duration(each.seconds or 0)) for each in session.board.entries[:1])
    side = _duellists(session, picture) if session.is_duel else mirror(table, picture, session.card)
    may_give_up = bool(claims) or not session.is_duel  # Or one player could end the other's go.
    foot = (
        Text(words, 27, bold=True, grow=1),
        may_give_up and Button(tr("I give up"), session.give_up, size=22),
    )
    body = race_body(
        1 - session.seconds / limit, Row(silhouette(session.card, session.cuts), side, grow=1), *foot
    )
    return Column(
        Row(race_heading(session.card.title, min(session.seconds, limit), *best)), body, gap=4, grow=1
    )


def _duellists(session: CafeSession, picture: PictureView) -> Part:
    """Only how many pieces each has in place is shown: where they are would help the other player."""
    table, racers = session.table, []
    for index, seat in enumerate(seats := [each.seat for each in table.report.seats]):
        on_card = table.on_cards.get(seat.name)
        standing = pips(sum(on_card.lit) if on_card else 0, theme.SEAT_COLOURS[index])
        if claim := session.result.claims.get(seat.name):  # A winner may not stay for the result.
            standing = Row(Title(duration(claim.seconds), 28), _ticket(claim, 28))
        racers.append(racer(index, session.name_at(seat.name), None, beside=standing))
    return Column(table_photo(picture, table.feed.frame, _tags(session, seats)), *racers, grow=1)


def result(session: CafeSession, picture: PictureView, ask_name: Callable[[str], None]) -> Part:
    finish, claims = session.result.finish, session.result.claims
    shown = solution(session.card)
    if finish and session.is_duel and session.has_everyone_finished:
        shown = table_photo(
            picture, finish.frame, _tags(session, session.result.seats), finish.verdict.outline
        )
    slips = Grid((_slip(claim, partial(ask_name, seat)) for seat, claim in claims.items()), 1, gap=8)
    mine = next((claim.best.id for claim in claims.values() if claim.best), None)
    board = Panel(Title(tr("Today's best"), 32), ranking(session.board.entries, 5, mine), grow=2)
    prize = prize_lines(session.options) if claims else []
    lines = prize or [tr("Build the square for another go, on a new card.")]
    page = Column(
        headline(call_of(session), is_good=bool(claims)),
        Row(Column(len(claims) < 3 and shown, slips if claims else None, grow=3), board, grow=1),
        Panel(*(Title(line, 24, theme.GOLD) for line in lines), gap=0, pad=4),
        grow=1,
    )
    return cheered(page, finish, session.seconds)


def _slip(claim: Claim, ask_name: Action) -> Part:
    who = Row(Title(claim.name, 38, align="left", grow=1), Title(duration(claim.seconds), 32, theme.GOLD))
    rename = Button(tr("Type your name"), ask_name, primary=True, size=20) if claim.entry else None
    about = Row(Text(standing_of(claim), 22, theme.MUTED, "left", lines=2, grow=1), rename)
    return Row(Column(who, about, gap=4, grow=1), _ticket(claim, 56), fill=theme.PANEL, pad=(16, 8))


def _ticket(claim: Claim, size: float) -> Part | None:
    if not claim.entry:
        return None
    words = Text(tr("Your claim code"), max(16, size / 3), theme.INK, lines=1)
    return Panel(words, Title(claim.entry.claim or "", size, theme.INK), fill=theme.PAPER, pad=(12, 2), gap=0)


def _tags(session: CafeSession, seats: Sequence[Seat]) -> list[tuple[Seat, str, int]]:
    return [(seat, session.name_at(seat.name), index) for index, seat in enumerate(seats)]
