"""The column of players: names, cards won, each seat's state, and the buttons to call and to award."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from referee.cards.card import Deck
from referee.judging.verdict import Reason, Verdict
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.options import CARDS_TO_WIN, MAX_PLAYERS, Caller, Goal
from referee.rules.fury.rules import allows
from referee.rules.fury.state import Phase, State
from referee.table.reports import SeatReport, SeatState
from referee.ui import theme
from referee.ui.icons import draw_deck_chip, draw_icon
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Widgets

CLAIM_KEYS = (pygame.K_z, pygame.K_v, pygame.K_n, pygame.K_l)
NUMBER_KEYS = (pygame.K_1, pygame.K_2, pygame.K_3, pygame.K_4)
COLUMN = Box(theme.MARGIN, 84, 348, 616)
SEAT_SIGNS = {
    SeatState.EMPTY: ("cross", "No pieces seen", theme.MUTED),
    SeatState.BUILDING: ("pieces", "Building", theme.MUTED),
    SeatState.HAND: ("hand", "Hand in the way", theme.MUTED),
    SeatState.CHECKING: ("eye", "Checking", theme.GOLD),
    SeatState.DONE: ("tick", "Done", theme.GOOD),
}
_NEAR_MISSES = {
    Reason.MIRRORED: "Mirror image",
    Reason.STACKED: "Pieces overlap",
    Reason.MISSING: "Piece missing",
    Reason.UNCOVERED: "Not quite",
    Reason.STICKS_OUT: "Not quite",
}
_WAITING_FOR_A_CALL = 2.0


def near_miss(seat: SeatReport, now: float) -> Verdict | None:
    """What is wrong with a figure whose builder has stopped and seems to be waiting for the call."""
    has_stopped = seat.state is SeatState.BUILDING and seat.moved_at < now - _WAITING_FOR_A_CALL
    verdict = seat.verdict
    return verdict if has_stopped and verdict and not verdict.accepted and verdict.closeness > 0.8 else None


def draw_badge(ui: Widgets, player: int, centre: tuple[float, float], radius: float = 19) -> None:
    ui.circle(centre, radius, theme.SEAT_COLOURS[player])
    box = Box(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
    ui.text(str(player + 1), box, radius * 1.35, theme.INK, bold=True)


def draw_hand(ui: Widgets, state: State, player: int, box: Box) -> None:
    """Five places to fill or, in Rainbow, one for each colour."""
    held = [card.colour for card in state.hand(player)]
    is_rainbow = state.match.rules.goal is Goal.RAINBOW
    places: list[Deck | None] = [*Deck] if is_rainbow else [*held, *[None] * (CARDS_TO_WIN - len(held))]
    for deck, place in zip(places, theme.columns(box, CARDS_TO_WIN, box.h / 9), strict=False):
        if deck is None:
            ui.panel(place, theme.DUSK, 7)
        elif deck not in held:
            draw_deck_chip(ui, deck, place, theme.DUSK, theme.RAISED)
        else:
            draw_deck_chip(ui, deck, place, deck.rgb, theme.ink_on(deck.rgb))


def draw_players(
    ui: Widgets, view: GameView, clock: float, do: Callable[[ev.Event], None], claim: Callable[[int], None]
) -> None:
    state = view.state
    for player, box in zip(state.seats, theme.rows(COLUMN, MAX_PLAYERS, 10), strict=False):
        ui.panel(box)
        if player in _in_the_spotlight(state):
            ui.frame(box, theme.SEAT_COLOURS[player], 4, 16)
        draw_badge(ui, player, (box.x + 33, box.y + 29))
        may_give = allows(state, ev.Awarded(player))
        name = Box(box.x + 62, box.y + 8, box.w - (184 if may_give else 74), 42)
        ui.text(state.names((player,)), name, 32, align="left", bold=True)
        draw_hand(ui, state, player, Box(box.x + 14, box.y + 55, 206, 46))
        icon, words, colour = _status(view, player, clock)
        draw_icon(ui, icon, (box.x + 30, box.y + 123), 28, colour)
        ui.text(words, Box(box.x + 54, box.y + 105, box.w - 68, 36), 28, colour, "left")
        give, done = theme.rows(Box(box.right - 120, box.y + 10, 110, 92), 2, 4)
        if may_give:
            ui.button("Give", give, partial(do, ev.Awarded(player)), NUMBER_KEYS[player], size=18)
        if view.origin is not None:
            is_needed = state.match.rules.caller is Caller.PLAYERS
            action = partial(claim, player) if clock >= state.barred_until(player) else None
            fill = theme.SEAT_COLOURS[player] if is_needed else None
            ui.button("Done!", done, action, CLAIM_KEYS[player], fill=fill, size=18)


def _in_the_spotlight(state: State) -> tuple[int, ...]:
    if state.phase in (Phase.RESULT, Phase.COLOUR):
        return state.race.first
    return (state.roller,) if state.phase in (Phase.ROLL, Phase.SIDE, Phase.DEAL) else ()


def _status(view: GameView, player: int, clock: float) -> tuple[str, str, Colour]:
    state = view.state
    if view.origin is None or not view.report.seats:
        needed = state.still_needs(player)
        return (
            "star",
            f"{needed} more to win" if needed else "Winner",
            theme.GOLD if needed < 2 else theme.MUTED,
        )
    if (wait := state.barred_until(player) - clock) > 0:
        return "cross", "Sitting out" if math.isinf(wait) else f"Wait {math.ceil(wait)} s", theme.BAD
    if player in view.claims:
        return SEAT_SIGNS[SeatState.CHECKING]
    seat = view.report.seats[player]
    if state.match.rules.caller is Caller.PLAYERS:
        # Here players must judge for themselves that they have finished.
        is_secret = seat.state in (SeatState.CHECKING, SeatState.DONE)
        return SEAT_SIGNS[SeatState.BUILDING if is_secret else seat.state]
    if seat.moved_at > view.origin and (fault := near_miss(seat, view.report.time)):
        return "cross", _NEAR_MISSES.get(fault.reason, "Not yet"), theme.BAD
    return SEAT_SIGNS[seat.state]
