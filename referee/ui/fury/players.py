"""The column of players: names, cards won, each seat's state, and the buttons to call and to award."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from referee.cards.card import Deck
from referee.judging.verdict import Reason, Verdict
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.options import MAX_PLAYERS, Caller, Goal
from referee.rules.fury.rules import allows
from referee.rules.fury.state import Phase, State, WonCard
from referee.table.reports import SeatReport, SeatState
from referee.ui import theme
from referee.ui.icons import draw_deck_chip, draw_icon
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Action, Widgets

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


def told_fault(view: GameView, player: int) -> Verdict | None:
    """A near miss in a running race, unless the players must judge for themselves that they have finished."""
    seat, state = view.seats.get(player), view.state
    if view.origin is None or seat is None or state.match.rules.caller is Caller.PLAYERS:
        return None
    is_racing = seat.moved_at > view.origin and player not in state.race.leaders
    may_finish = view.clock(view.time) >= state.barred_until(player)
    return near_miss(seat, view.time) if is_racing and may_finish else None


def fault_name(fault: Verdict) -> str:
    return _NEAR_MISSES.get(fault.reason, "Not yet")


def draw_badge(ui: Widgets, player: int, centre: tuple[float, float], radius: float = 19) -> None:
    ui.circle(centre, radius, theme.SEAT_COLOURS[player])
    box = Box(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
    ui.text(str(player + 1), box, radius * 1.35, theme.INK, bold=True)


def draw_hand(ui: Widgets, state: State, player: int, box: Box) -> None:
    """A place for each card to win or, in Rainbow, for each colour. A heart marks one won with help."""
    hand, goal = state.hand(player), state.match.rules.goal
    places: list[tuple[Deck | None, WonCard | None]]
    if goal is Goal.RAINBOW:
        places = [(deck, next((card for card in hand if card.colour is deck), None)) for deck in Deck]
    else:
        places = [*((card.colour, card) for card in hand), *[(None, None)] * state.still_needs(player)]
    for (deck, card), place in zip(places, theme.columns(box, max(goal.needed, 5), box.h / 9), strict=False):
        if deck is None:
            ui.panel(place, theme.DUSK, 7)
        elif card is None:
            draw_deck_chip(ui, deck, place, theme.DUSK, theme.RAISED)
        else:
            draw_deck_chip(ui, deck, place, deck.rgb, theme.ink_on(deck.rgb))
            if card.helped:
                ui.circle((place.right - 5, place.y + 4), box.h / 5, theme.PAPER)
                draw_icon(ui, "heart", (place.right - 5, place.y + 4), round(box.h / 3.4), theme.INK)


def draw_offer(ui: Widgets, seat: int, admit: Action, decline: Action) -> None:
    box = theme.rows(COLUMN, MAX_PLAYERS, 10)[seat]
    ui.panel(box, theme.SEAT_COLOURS[seat])
    ui.text("A new square!", Box(box.x, box.y + 12, box.w, 52), 38, theme.INK, bold=True)
    yes, no = theme.columns(Box(box.x + 12, box.y + 74, box.w - 24, 60), 2, 8)
    ui.button("Join", yes, admit, pygame.K_j, fill=theme.PAPER)
    ui.button("Not now", no, decline, pygame.K_x, fill=theme.PANEL, size=22)


def draw_players(
    ui: Widgets, view: GameView, clock: float, do: Callable[[ev.Event], None], claim: Callable[[int], None]
) -> None:
    state = view.state
    for player in state.seats:
        box = theme.rows(COLUMN, MAX_PLAYERS, 10)[player]
        ui.panel(box)
        if player in _in_the_spotlight(state):
            ui.frame(box, theme.SEAT_COLOURS[player], 4, 16)
        draw_badge(ui, player, (box.x + 33, box.y + 29))
        may_give = allows(state, ev.Awarded(player))
        name = Box(box.x + 62, box.y + 8, box.w - (184 if may_give else 74), 42)
        ink = theme.WHITE if player in state.racers else theme.MUTED
        ui.text(state.names((player,)), name, 32, ink, "left", bold=True)
        draw_hand(ui, state, player, Box(box.x + 14, box.y + 55, 206, 46))
        icon, words, colour = seat_status(view, player, clock)
        draw_icon(ui, icon, (box.x + 30, box.y + 123), 28, colour)
        extra = state.extra_seconds(player)
        ui.text(words, Box(box.x + 54, box.y + 105, box.w - (136 if extra else 68), 36), 28, colour, "left")
        if extra:
            ui.text(
                f"+{extra:.0f} s", Box(box.right - 80, box.y + 105, 68, 36), 24, theme.GOOD, "right", True
            )
        give, done = theme.rows(Box(box.right - 120, box.y + 10, 110, 92), 2, 4)
        if may_give:
            ui.button("Give", give, partial(do, ev.Awarded(player)), NUMBER_KEYS[player], size=18)
        if view.origin is not None and player in state.racers:
            is_needed = state.match.rules.caller is Caller.PLAYERS or not view.has_camera
            action = partial(claim, player) if clock >= state.barred_until(player) else None
            fill = theme.SEAT_COLOURS[player] if is_needed else None
            ui.button("Done!", done, action, CLAIM_KEYS[player], fill=fill, size=18)


def _in_the_spotlight(state: State) -> tuple[int, ...]:
    if state.phase in (Phase.RESULT, Phase.COLOUR):
        return state.race.first
    if state.is_racing:
        return state.race.leaders
    return (state.roller,) if state.phase in (Phase.ROLL, Phase.SIDE, Phase.DEAL) else ()


def seat_status(view: GameView, player: int, clock: float) -> tuple[str, str, Colour]:
    state, seat = view.state, view.seats.get(player)
    if player not in state.racers:
        return "pause", "Sitting out", theme.MUTED
    if view.origin is None:
        needed = state.still_needs(player)
        return (
            "star",
            f"{needed} more to win" if needed else "Winner",
            theme.GOLD if needed < 2 else theme.MUTED,
        )
    if player in state.race.leaders:
        return SEAT_SIGNS[SeatState.DONE]
    if (wait := state.barred_until(player) - clock) > 0:
        return "cross", "Sitting out" if math.isinf(wait) else f"Wait {math.ceil(wait)} s", theme.BAD
    if player in view.claims:
        return SEAT_SIGNS[SeatState.CHECKING]
    if seat is None:
        return SEAT_SIGNS[SeatState.EMPTY if view.has_camera else SeatState.BUILDING]
    if seat.state is SeatState.BUILDING and seat.verdict and seat.verdict.accepted and seat.must_rebuild:
        return "turn", "Break and rebuild", theme.GOLD
    if state.match.rules.caller is Caller.PLAYERS:
        # Here players must judge for themselves that they have finished.
        is_secret = seat.state in (SeatState.CHECKING, SeatState.DONE)
        return SEAT_SIGNS[SeatState.BUILDING if is_secret else seat.state]
    if fault := told_fault(view, player):
        return "cross", fault_name(fault), theme.BAD
    return SEAT_SIGNS[seat.state]
