"""Pieces and hands as sprites on the table's own plane, so that one scene can be shown at two moments."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from referee.arrays import Array, Points
from referee.geometry.pieces import Pose, rotation
from referee.vision.change import PIXELS_A_UNIT
from tools.training.canvas import FINE, HAND, SIZE, Canvas, fill, scaled
from tools.training.chance import Chance
from tools.training.hands import draw_hand, random_person
from tools.training.sets import Make, draw_pieces
from tools.training.textures import Materials

UNIT = 2 * PIXELS_A_UNIT
_CELL = 4 * UNIT  # holds any piece, with its walls and shadow
_CELLS = [(column, row) for row in (-1, 0, 1) for column in (-1, 0, 1)]


class PlaneCanvas(Canvas):
    """The camera's picture, rectified to the plane at some `height`. Walls and fingers lean."""

    def __init__(self, chance: Chance, height: float = 0.0) -> None:
        super().__init__(chance, UNIT * SIZE / FINE)
        self.rectify(height)

    def rectify(self, height: float) -> None:
        to_canvas = np.array([[UNIT, 0, FINE / 2], [0, UNIT, FINE / 2], [0, 0, 1]])
        self._framing = to_canvas @ np.linalg.inv(self._view.plane(height))


class Sprite(NamedTuple):
    """What it shows over black, and how much of what is behind it `clear`s it and its shadow, out of 255."""

    colour: Array
    clear: Array

    def placed(self, size: int, at: Points, turn: float = 0, smear: Points | None = None) -> "Sprite":
        """With its middle at that pixel of a square picture. `smear` is its motion during the exposure."""
        spin = rotation(turn)
        move = np.column_stack([spin, at - spin @ np.full(2, len(self.colour) / 2)])
        layers = [cv2.warpAffine(each, move, (size, size), borderMode=cv2.BORDER_REPLICATE) for each in self]
        if smear is not None:
            box = tuple(int(abs(each)) | 1 for each in smear)
            layers = [cv2.blur(each, box) for each in layers]
        return Sprite(*layers)

    def over(self, picture: Array) -> Array:
        return cv2.add(cv2.multiply(picture, self.clear, scale=1 / 255), self.colour)


def _matted(canvas: Canvas, draw: Callable[[], object]) -> Sprite:
    """Drawn alike over black and over white."""
    chance, pictures = canvas.chance, []
    states = chance.getstate(), chance.arrays.bit_generator.state
    for ground in (0, 255):
        chance.setstate(states[0])
        chance.arrays.bit_generator.state = states[1]
        canvas.image, canvas.owner = np.full_like(canvas.image, ground), np.zeros_like(canvas.owner)
        draw()
        pictures.append(canvas.image)
    return Sprite(pictures[0], cv2.subtract(pictures[1], pictures[0]))


def piece_sprites(
    canvas: Canvas, materials: Materials, poses: list[Pose], make: Make
) -> list[tuple[Sprite, Sprite]]:
    """Each piece whole, and its top alone, on which no neighbour's wall or shadow falls."""
    places = np.multiply(_CELLS[: len(poses)], _CELL)
    spread = [replace(pose, x=x, y=y) for pose, (x, y) in zip(poses, places / UNIT, strict=True)]
    whole = _matted(canvas, lambda: draw_pieces(canvas, materials, spread, make))
    tops = np.zeros_like(canvas.image)
    for pose in spread:
        fill(tops, canvas.pixels(pose.corners, make.thickness), (255,) * 3)
    sheet = whole, Sprite(whole.colour & tops, whole.clear | ~tops)
    sprites = []
    for left, top in places + (FINE - _CELL) // 2:
        cut = [
            Sprite(*(layer[top : top + _CELL, left : left + _CELL].copy() for layer in each))
            for each in sheet
        ]
        for colour, clear in cut:
            for layer, ground in ((colour, 0), (clear, 255)):
                layer[[0, -1]] = layer[:, [0, -1]] = ground
        sprites.append((cut[0], cut[1]))
    return sprites


class Hand(NamedTuple):
    """Its forefinger's tip is in the middle of the `sprite`, and `arm` points away from that."""

    sprite: Sprite
    arm: Points
    skin: Array

    def coloured(self, skin: Array) -> "Hand":
        colour = cv2.transform(self.sprite.colour, np.diag((skin + 1) / (self.skin + 1)))
        return Hand(Sprite(colour, self.sprite.clear), self.arm, skin)


def random_hand(chance: Chance) -> Hand:
    """Some have painted nails, rings and spots, which must not pass for a gap."""
    canvas = PlaneCanvas(chance)
    while canvas.tilt > 50 and chance.odds(0.6):
        canvas = PlaneCanvas(chance)
    canvas.rectify(0.4)
    colour, clear = _matted(canvas, lambda: draw_hand(canvas, np.zeros(2), 0.15, random_person(chance)))
    is_hand = canvas.owner == HAND
    pixels = np.argwhere(is_hand)[:, ::-1]
    skin, arm = np.median(colour[is_hand], axis=0), pixels.mean(axis=0) - FINE / 2
    near = pixels[np.hypot(*(pixels - FINE / 2).T).argsort()[: 3 * UNIT**2]]
    if chance.odds(0.6):  # Real skin is mottled, and dark at its outline and between the fingers.
        rim = cv2.blur(is_hand.astype(np.float32), (chance.choice([3, 5]),) * 2)
        mottle = chance.uniform(0.02, 0.14) * chance.noise(FINE, chance.randint(25, 90))
        colour = scaled(colour, (1 + mottle) * rim ** chance.uniform(0, 2.5))
    ink = chance.choice([chance.dark(), chance.colour(), skin * 1.3, skin * 0.5]).tolist()
    for x, y in chance.choices(near.tolist(), k=chance.choice([0, 0, 3, 8])):
        axes = (chance.randint(1, 5), chance.randint(1, 3))
        for layer, value in ((colour, ink), (clear, (0, 0, 0))):
            cv2.ellipse(layer, (x, y), axes, chance.uniform(0, 180), 0, 360, value, -1)
    return Hand(Sprite(colour, clear), arm / np.hypot(*arm), skin)
