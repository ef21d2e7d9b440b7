"""The column of players: names, cards won, and each seat's state."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from referee.cards.card import Deck
from referee.judging.verdict import Reason, Verdict
from referee.language import later, seconds, tr, tr_n
from referee.modes.fury.commentary import players_call, told_fault
from referee.modes.fury.view import GameView
from referee.rules.fury.options import Goal
from referee.rules.fury.state import LIVES, Phase, State, WonCard
from referee.table.reports import SeatState
from referee.ui import race_panel, theme
from referee.ui.app import App
from referee.ui.icons import draw_deck_chip, draw_icon
from referee.ui.kit import Button, Drawn, Grid, Icon, Panel, Part, Row, Title, buttons
from referee.ui.people import avatar
from referee.ui.race_panel import Status, racer, status_of
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets

CLAIM_KEYS = (pygame.K_z, pygame.K_v, pygame.K_n, pygame.K_l)
NUMBER_KEYS = (pygame.K_1, pygame.K_2, pygame.K_3, pygame.K_4)
_NEAR_MISSES = {
    Reason.MIRRORED: later("Mirror image"),
    Reason.STACKED: later("Pieces overlap"),
    Reason.MISSING: later("Piece missing"),
}


def fault_name(fault: Verdict) -> str:
    return str(_NEAR_MISSES.get(fault.reason) or tr("Not quite"))


def hand(state: State, player: int) -> Part:
    """A place for each card to win or, in Rainbow, for each colour. A heart marks one won with help."""
    won, goal = state.hand(player), state.match.rules.goal
    places: list[tuple[Deck | None, WonCard | None]]
    if goal is Goal.RAINBOW:
        places = [(deck, next((card for card in won if card.colour is deck), None)) for deck in Deck]
    else:
        places = [*((card.colour, card) for card in won), *[(None, None)] * state.still_needs(player)]
    across = max(goal.needed, len(places))
    chips = (Drawn(partial(_draw_chip, *place)) for place in places)
    return Grid(chips, across, gap=4, height=38, width=min(0.92 * across, 6) * 38)


def lives(state: State) -> Part | None:
    """Together, a heart for each card that the clock has yet to take."""
    hearts = (
        Icon("heart", 44, theme.BAD if n < LIVES - len(state.lost) else theme.PANEL) for n in range(LIVES)
    )
    return Row(*hearts, pad=(12, 0)) if state.match.together else None


def player_panel(app: App, view: GameView, player: int, clock: float, claim: Callable[[int], None]) -> Part:
    state, extra = view.state, view.state.extra_seconds(player)
    may_call = view.running and players_call(view) and player in state.racers
    call = partial(claim, player) if clock >= state.barred_until(player) else None
    bonus = Title("+" + seconds(extra, 0), 24, theme.GOOD) if extra else None
    buzzer = Button(tr("Done!"), call, CLAIM_KEYS[player], fill=theme.SEAT_COLOURS[player], size=17)
    return racer(
        player,
        state.names((player,)),
        seat_status(view, player, clock),
        Row(hand(state, player), bonus, place="start"),
        beside=buzzer if may_call else None,
        is_marked=player in _in_the_spotlight(state),
        is_out=player not in state.racers,
        face=not may_call and avatar(app, state.player(player).name, 38),
    )


def offer_panel(seat: int, admit: Action, decline: Action) -> Part:
    answers = buttons(
        Button(tr("Join"), admit, pygame.K_j, fill=theme.PAPER, size=22),
        Button(tr("Not now"), decline, pygame.K_x, fill=theme.PANEL, size=22),
        gap=8,
    )
    return Panel(Title(tr("A new square!"), colour=theme.INK), answers, fill=theme.SEAT_COLOURS[seat], pad=10)


def seat_status(view: GameView, player: int, clock: float) -> Status:
    state, seat = view.state, view.seats.get(player)
    wait, needed = state.barred_until(player) - clock, state.still_needs(player)
    if player not in state.racers or (view.running and math.isinf(wait)):
        return Status("pause", tr("Sitting out"))
    if view.running is None:
        words = tr_n("{n} more to win", "{n} more to win", needed) if needed > 0 else tr("Winner")
        return Status("star", words, theme.GOLD if needed < 2 else theme.MUTED)
    if player in state.race.leaders:
        return race_panel.DONE
    if wait > 0:
        return Status("cross", tr("Wait {time}", time=seconds(math.ceil(wait), 0)), theme.BAD)
    if player in view.claims:
        return race_panel.CHECKING
    if seat is None:
        return race_panel.NO_PIECES if view.has_camera else race_panel.BUILDING
    if seat.state is SeatState.BUILDING and seat.verdict and seat.verdict.accepted and seat.must_rebuild:
        return Status("turn", tr("Break and rebuild"), theme.GOLD)
    if players_call(view) and seat.state is not SeatState.EMPTY:
        return race_panel.BUILDING
    if fault := told_fault(view, player):
        return Status("cross", fault_name(fault), theme.BAD)
    return status_of(seat, view.time)


def _in_the_spotlight(state: State) -> tuple[int, ...]:
    if state.phase in (Phase.RESULT, Phase.COLOUR):
        return state.race.first
    if state.is_racing:
        return state.race.leaders
    return (state.roller,) if state.phase in (Phase.ROLL, Phase.SIDE, Phase.DEAL) else ()


def _draw_chip(deck: Deck | None, card: WonCard | None, ui: Widgets, box: Box) -> None:
    if deck is None:
        ui.panel(box, theme.DUSK, 7)
    elif card is None:
        draw_deck_chip(ui, deck, box, theme.DUSK, theme.RAISED)
    else:
        draw_deck_chip(ui, deck, box, deck.rgb, theme.ink_on(deck.rgb))
        if card.helped:
            ui.circle((box.right - 5, box.y + 4), box.h / 5, theme.PAPER)
            draw_icon(ui, "heart", (box.right - 5, box.y + 4), round(box.h / 3.4), theme.INK)
