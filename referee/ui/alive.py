"""A solved figure comes to life. Four motions of its own seven pieces serve every card."""

import math
from collections.abc import Callable

import numpy as np

from referee.arrays import Array, as_complex, as_points
from referee.cards.card import Card, Deck
from referee.rules.solo.guide import Guide
from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.guide import colour_of
from referee.ui.kit import Drawn, Part
from referee.ui.puzzle_area import PuzzleArea, draw_tile
from referee.ui.theme import Box

# Given points about the figure's middle, as complex numbers within about 1 of it, and a phase: their shifts.
Motion = Callable[[Array, float], Array]

_SWIMMERS = "fish shark tuna piranha ray guppy perch seahorse whale seal dolphin boat ship submarine mermaid"
_PACE = 5.0  # radians a second


def hop(points: Array, phase: float) -> Array:
    return -0.22j * abs(math.sin(phase / 1.4)) + 0.1j * points * math.sin(2 * phase / 1.4)


def swim(points: Array, phase: float) -> Array:
    return 0.16 * math.sin(phase / 3) + 0.07j * np.sin(phase - 2.4 * points.real)


def flap(points: Array, phase: float) -> Array:
    return 1j * (0.2 * points.real**2 - 0.08) * math.sin(1.5 * phase)


def sway(points: Array, phase: float) -> Array:
    return 0.1 * (1 - points.imag) ** 1.5 * math.sin(0.7 * phase) + 0j


def motion_of(card: Card) -> Motion:
    if card.id.endswith(tuple(_SWIMMERS.split())) or "fish" in card.id:
        return swim
    return flap if card.deck is Deck.BLUE else hop if card.deck is Deck.GREEN else sway


def moved(corners: Array, motion: Motion, phase: float, strength: float) -> Array:
    """A piece stays rigid: it takes the turn and shift that come nearest to the motion of its corners."""
    wanted, shape = corners + strength * motion(corners, phase), corners - corners.mean()
    return np.asarray(wanted.mean() + shape * np.exp(1j * np.angle(shape.conj() @ wanted)))


def moving_figure(card: Card, built: Guide, age: float) -> Part:
    """As it was `built`, and in those pieces' colours. It starts from rest, `age` seconds ago."""
    low, high = as_complex(np.reshape(card.silhouette.bounds, (2, 2)))
    middle, reach = (low + high) / 2, abs(high - low) / 2

    def paint(canvas: Canvas, box: Box) -> None:
        canvas.panel(box, theme.PAPER)
        area = PuzzleArea.around(card, box, 0.28 * reach)
        for slot in built.slots:
            corners = (as_complex(slot.place.corners) - middle) / reach
            corners = moved(corners, motion_of(card), _PACE * age, theme.ease(age))
            draw_tile(canvas, area.to_stage(as_points(corners * reach + middle)), colour_of(slot))

    return Drawn(paint)
