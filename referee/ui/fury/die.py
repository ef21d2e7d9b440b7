"""The eight-sided die, tumbling to rest on a colour."""

import math
from itertools import product
from typing import Unpack

import numpy as np

from referee.arrays import Array
from referee.cards.card import Deck
from referee.ui import theme
from referee.ui.canvas import Canvas, Spot
from referee.ui.icons import icon_loops
from referee.ui.kit import Drawn, Part
from referee.ui.kit.stacks import Sizing

ROLL_SECONDS = 1.1

# Each face is one sign for each axis. Opposite faces share a colour, so each colour comes twice.
_FACES = np.array(list(product((1, -1), repeat=3)))
# Turns the first face towards the viewer, with a corner at the top.
_AT_REST = np.array([(0, 1, -1), (-2, 1, 1), (1, 1, 1)]) / np.sqrt([[2], [6], [3]])
_LIGHT = np.array([-0.3, -0.45, 0.84])


def _turn(axis: int, angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.roll(np.array([(1, 0, 0), (0, cos, -sin), (0, sin, cos)]), axis, axis=(0, 1))


def die(colour: Deck, progress: float = 1.0, **sizing: Unpack[Sizing]) -> Part:
    """`progress` runs from 0, just thrown, to 1, at rest showing `colour`."""
    return Drawn(lambda ui, box: _draw(ui, colour, box.center, min(box.size) * 0.53, progress), **sizing)


def _draw(canvas: Canvas, colour: Deck, centre: Spot, radius: float, progress: float) -> None:
    left = 1 - theme.ease(progress)
    pose = _turn(2, 4 * left) @ _turn(1, 11 * left + 0.1) @ _turn(0, 7 * left - 0.08) @ _AT_REST
    middle = np.array(centre) - (left * radius * 0.8, abs(math.sin(9 * progress)) * left * radius * 0.5)
    decks = list(Deck)
    for index, signs in enumerate(_FACES):
        normal = pose @ signs / math.sqrt(3)
        if normal[2] <= 0.02:
            continue
        deck = decks[(decks.index(colour) + min(index, 7 - index)) % len(decks)]
        corners = (pose * signs).T[:, :2] * radius + middle
        fill = theme.mix(deck.rgb, theme.INK, min(max(0.55 * (0.8 - normal @ _LIGHT), 0.0), 0.6))
        canvas.shape([corners], fill)
        hub = corners.mean(axis=0)
        axes = np.array([(corners[1] - corners[2]) * 0.36, (hub - corners[0]) * 0.62])
        canvas.shape([loop @ axes + hub for loop in icon_loops(deck)], theme.mix(fill, theme.WHITE, 0.9))
        canvas.lines(corners, theme.PAPER, radius / 45)
