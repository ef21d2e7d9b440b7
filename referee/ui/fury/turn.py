"""The steps of a turn at which people choose: who starts, the roll, a Triple's colour, the side."""

from collections.abc import Callable, Iterable
from functools import partial

import pygame

from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.names import deck_title
from referee.language import later, tr
from referee.modes.fury.commentary import SIDE_NAMES
from referee.rules.fury import chance
from referee.rules.fury import events as ev
from referee.rules.fury.state import State
from referee.ui import theme
from referee.ui.cardface import shape_of
from referee.ui.fury.die import die
from referee.ui.fury.players import NUMBER_KEYS
from referee.ui.kit import Button, Chooser, Column, Keycap, Part, Pressable, Row, Text, Title, buttons
from referee.ui.widgets import Action

Do = Callable[[ev.Event], None]

_SIDES = {
    ev.Side.FAN: (later("Cuts shown"), pygame.K_f),
    ev.Side.EXPERT: (later("Silhouette only"), pygame.K_e),
}
_COLOUR_KEYS = {Deck.BLUE: pygame.K_b, Deck.RED: pygame.K_r, Deck.YELLOW: pygame.K_y, Deck.GREEN: pygame.K_g}


def player_buttons(
    state: State, players: Iterable[int], choose: Callable[[int], object], usual: int | None = None
) -> Part:
    def button(player: int) -> Part:
        name, fill = state.names((player,)), theme.SEAT_COLOURS[player]
        return Button(name, partial(choose, player), NUMBER_KEYS[player], player == usual, fill, size=38)

    return Column(*map(button, players), width=540)


def colour_buttons(choose: Callable[[Deck], object], usual: Deck | None = None) -> Part:
    return buttons(
        *(
            Button(deck_title(deck), partial(choose, deck), key, deck is usual, deck.rgb, deck, height=68)
            for deck, key in _COLOUR_KEYS.items()
        )
    )


def birthday(state: State, do: Do, is_hands_free: bool) -> Part:
    words = tr("They roll first. Or wait, and luck decides.") if is_hands_free else tr("They roll first.")
    usual = chance.first_roller(state) if is_hands_free else state.racers[0]
    return Column(
        Title(tr("Whose birthday is nearest?"), theme.TITLE),
        Text(words, 30, theme.MUTED),
        player_buttons(state, state.racers, lambda player: do(ev.FirstRoller(player)), usual),
        gap=28,
    )


def roll(state: State, throw: Action, do: Do) -> Part:
    return Column(
        Title(tr("{name} to roll", name=state.roller_name), theme.TITLE),
        die(state.rolled or Deck.BLUE, height=330),
        Button(tr("Roll the die"), throw, primary=True, size=40, width=520),
        Text(tr("Or roll a real die and tap its colour"), colour=theme.MUTED, grow=1),
        colour_buttons(lambda deck: do(ev.Rolled(deck))),
    )


def rolling(state: State, progress: float) -> Part:
    title = Title(tr("{name} rolls…", name=state.roller_name), theme.TITLE)
    return Column(title, die(state.colour, progress, height=330), place="start")


def side(state: State, facing: bool, set_facing: Callable[[bool], None], do: Do, is_hands_free: bool) -> Part:
    starts_triple, name = state.triple_open and is_hands_free, state.roller_name
    usual = None if starts_triple else state.player(state.roller).side
    triple = (
        tr("Three in a row! Get ready for a Triple.")
        if starts_triple
        else tr("Three in a row! Anyone may call it.")
    )
    maker = state.names((state.made.player,)) if state.made else ""
    mix = maker and tr("{name}: mix up your pieces, so that nobody can copy.", name=maker)
    words = Column(
        Title(tr("Our own figure") if mix else state.colour.theme_title, 58, align="left"),
        Text(tr("{name}, pick a side.", name=name), 32, theme.MUTED, "left", lines=1),
        state.triple_open and Text(triple, 30, theme.GOLD, "left", lines=1),
        Text(mix, 30, theme.GOLD, "left", lines=1) if mix else None,
        gap=4,
        grow=1,
    )
    tiles = (_side_tile(each, partial(do, ev.SideChosen(each, facing)), each is usual) for each in ev.Side)
    ways = [(False, tr("Upright")), (True, tr("Faces {name}", name=name))]
    call = Button(
        tr("Call Triple!"), partial(do, ev.TripleCalled()), pygame.K_t, starts_triple, theme.GOLD, "star"
    )
    return Column(
        Row(die(state.colour, width=200), words, height=190),
        buttons(*tiles, gap=20, grow=1),
        buttons(
            Chooser(tr("The card"), ways, facing, set_facing), state.triple_open and call, gap=20, height=70
        ),
        gap=18,
    )


def _side_tile(side: ev.Side, action: Action, primary: bool) -> Part:
    picture = Column(shape_of(OPENING_SQUARE, side is ev.Side.FAN), pad=16, grow=1)
    name, (meaning, key) = SIDE_NAMES[side], _SIDES[side]
    heading = Row(Title(name, theme.TITLE, theme.INK), Keycap(key, theme.PAPER))
    about = Text(meaning, 24, theme.RAISED)
    return Pressable(name, action, picture, heading, about, key=key, primary=primary, fill=theme.PAPER, gap=4)
