"""The steps of a turn at which people choose: who starts, the roll, a Triple's colour, the side."""

from collections.abc import Callable
from functools import partial

import pygame

from referee.cards.card import OPENING_SQUARE, Deck
from referee.modes.fury.host import likely_colour
from referee.rules.fury import chance
from referee.rules.fury import events as ev
from referee.rules.fury.state import State
from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.cardface import fit_into
from referee.ui.fury.die import draw_die
from referee.ui.fury.players import NUMBER_KEYS
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets, key_name

Do = Callable[[ev.Event], None]

BOARD = Box(396, 84, 856, 616)
COLOUR_KEYS = {Deck.BLUE: pygame.K_b, Deck.RED: pygame.K_r, Deck.YELLOW: pygame.K_y, Deck.GREEN: pygame.K_g}
_SIDES = {
    ev.Side.FAN: ("Fan", "Cuts shown", pygame.K_f),
    ev.Side.EXPERT: ("Expert", "Silhouette only", pygame.K_e),
}


def line(top: float, height: float, width: float = BOARD.w) -> Box:
    """A box in the middle of the board."""
    return Box(BOARD.centerx - width / 2, top, width, height)


def draw_seconds_left(ui: Widgets, button: Box, seconds: int) -> None:
    """On a button that will press itself."""
    centre = button.x + 38, button.y + min(button.h / 2 - 2, 42)
    ui.circle(centre, 29, theme.GOLD)
    ui.circle(centre, 25, theme.INK)
    ui.text(str(seconds), Box(centre[0] - 22, centre[1] - 22, 44, 44), 32, theme.GOLD, bold=True)


def draw_birthday(ui: Widgets, state: State, do: Do, is_hands_free: bool) -> None:
    ui.text("Whose birthday is nearest?", line(130, 70), theme.TITLE, bold=True)
    words = "They roll first. Or wait, and luck decides." if is_hands_free else "They roll first."
    ui.text(words, line(200, 44), 30, theme.MUTED)
    usual = chance.first_roller(state) if is_hands_free else state.racers[0]
    for row, player in enumerate(state.racers):
        action, fill = partial(do, ev.FirstRoller(player)), theme.SEAT_COLOURS[player]
        box = line(284 + row * 96, 80, 520)
        ui.button(
            state.names((player,)), box, action, NUMBER_KEYS[player], player == usual, fill, size=theme.LARGE
        )


def draw_roll(ui: Widgets, state: State, roll: Action, do: Do) -> None:
    ui.text(f"{state.roller_name} to roll", line(88, 64), theme.TITLE, bold=True)
    draw_die(ui, state.rolled or Deck.BLUE, (BOARD.centerx, 322), 176)
    ui.button("Roll the die", line(484, 84, 400), roll, primary=True, size=theme.LARGE)
    ui.text("Or roll a real die and tap its colour", line(584, 36), 26, theme.MUTED)
    for deck, box in zip(Deck, theme.columns(line(630, 66), len(Deck), 12), strict=True):
        ui.button(
            deck.title(), box, partial(do, ev.Rolled(deck)), COLOUR_KEYS[deck], fill=deck.rgb, icon=deck
        )


def draw_rolling(ui: Widgets, state: State, progress: float) -> None:
    ui.text(f"{state.roller_name} rolls…", line(88, 64), theme.TITLE, bold=True)
    draw_die(ui, state.colour, (BOARD.centerx, 322), 176, progress)


def draw_side(
    ui: Widgets, state: State, facing: bool, set_facing: Callable[[bool], None], do: Do, is_hands_free: bool
) -> None:
    starts_triple = state.triple_open and is_hands_free
    usual = None if starts_triple else state.player(state.roller).side
    draw_die(ui, state.colour, (BOARD.x + 100, 176), 100)
    top = 96 if state.triple_open else 116
    ui.text(state.colour.theme, Box(BOARD.x + 216, top, 640, 70), 58, align="left", bold=True)
    words = f"A {state.colour} card. {state.roller_name}, pick a side."
    ui.text(words, Box(BOARD.x + 218, top + 74, 640, 44), 32, theme.MUTED, "left")
    for side, box in zip(ev.Side, theme.columns(line(286, 316), 2, 20), strict=True):
        _side_tile(ui, side, box, partial(do, ev.SideChosen(side, facing)), side is usual)
    left, right = theme.columns(line(624, 72), 2, 20)
    ways = [(False, "Upright"), (True, f"Faces {state.roller_name}")]
    ui.chooser("The card", left if state.triple_open else line(624, 72, 520), ways, facing, set_facing)
    if state.triple_open:
        call = partial(do, ev.TripleCalled())
        ui.button(
            "Call Triple!", right, call, pygame.K_t, starts_triple, theme.GOLD, icon="star", size=theme.LARGE
        )
        words = f"Three in a row! {'Get ready for a Triple.' if starts_triple else 'Anyone may call it.'}"
        ui.text(words, Box(BOARD.x + 218, 214, 640, 44), 32, theme.GOLD, "left")


def draw_colours(ui: Widgets, state: State, do: Do) -> None:
    ui.text(f"{state.names(state.race.first)}, pick the colour", line(574, 40), 30, bold=True)
    for deck, box in zip(Deck, theme.columns(line(624, 72), len(Deck), 12), strict=True):
        pick = partial(do, ev.ColourPicked(deck))
        ui.button(deck.title(), box, pick, COLOUR_KEYS[deck], deck is likely_colour(state), deck.rgb, deck)


def _side_tile(ui: Widgets, side: ev.Side, box: Box, action: Action, primary: bool) -> None:
    name, meaning, key = _SIDES[side]
    fill = theme.WHITE if ui.area(name, box, action, key, primary) else theme.PAPER
    ui.panel(box, fill, 22)

    def paint(sprite: Canvas) -> None:
        loops = fit_into([pose.corners for pose in OPENING_SQUARE.pieces], Box(2, 2, 166, 166))
        sprite.panel(Box(2, 2, 166, 166), theme.INK, 0)
        for loop in loops if side is ev.Side.FAN else ():
            sprite.lines(loop, theme.PAPER, 3)

    ui.place(ui.sprite(side, (170, 170), paint), (box.centerx, box.y + 112))
    ui.text(name, Box(box.x, box.y + 206, box.w, 56), theme.TITLE, theme.INK, bold=True)
    ui.text(meaning, Box(box.x, box.y + 262, box.w, 36), 24, theme.RAISED)
    ui.keycap(key_name(key), (box.right - 18, box.y + 30), fill, theme.INK)
