"""What every picture of a figure shares, and a small one in text."""

import math

import numpy as np
import shapely

from referee.arrays import Points
from referee.cards.card import Card

INK = (24, 24, 28)
_TEXT_STEP = 0.15  # units to a column


def placed(card: Card, centre: tuple[float, float], room: tuple[float, float]) -> tuple[Points, float]:
    """The shift and scale that fill `room` with a card's figure."""
    low, high = np.reshape(card.silhouette.bounds, (2, 2))
    scale = float(min(room / (high - low)))
    return centre - (low + high) / 2 * scale, scale


def as_text(card: Card, fan: bool = False, blocks: bool = True) -> str:
    """The silhouette in half-height `blocks`, or else in plain letters. A Fan side letters each piece."""
    left, top, right, bottom = card.silhouette.bounds
    rows = 2 * math.ceil((bottom - top) / _TEXT_STEP / 2)
    x, y = np.meshgrid(
        np.arange(left + 0.47 * _TEXT_STEP, right, _TEXT_STEP), top + (np.arange(rows) + 0.51) * _TEXT_STEP
    )
    if fan:
        letters = np.full(x[::2].shape, " ")
        for letter, pose in zip("#o=+%:@", card.pieces, strict=False):
            letters[shapely.contains_xy(pose.polygon, x[::2], y[::2] + _TEXT_STEP / 2)] = letter
    else:
        inside = shapely.contains_xy(card.silhouette, x, y)
        letters = np.array(list(" ▀▄█" if blocks else " '.#"))[inside[::2] + 2 * inside[1::2]]
    return "\n".join("".join(row).rstrip() for row in letters)
