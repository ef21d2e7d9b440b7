"""Hands and forearms of any skin, built from shaded capsules."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.arrays import Array, Image, Points
from referee.geometry.pieces import rotation
from tools.training.canvas import FINE, HAND, Canvas, scaled, stroke
from tools.training.chance import Chance

_PINK = np.array([170, 180, 225])  # Nails are far paler than dark skin.


class _Capsule(NamedTuple):
    """Its ends are x, y and height, in units. What is worn has a `colour` of its own."""

    start: Array
    end: Array
    radius: float
    is_fingertip: bool = False
    colour: Array | None = None


class Person(NamedTuple):
    """Their arms come from that `bearing`, in degrees."""

    skin: Array
    size: float
    bearing: float


def random_person(chance: Chance) -> Person:
    """Dark skin is the harder to tell from a piece or a shadow, so it gets half of the pictures."""
    skin = chance.choice([chance.skin, chance.dark_skin])() if chance.odds(0.95) else chance.colour()
    return Person(skin, chance.log_uniform(0.5, 1.4), chance.uniform(0, 360))


def _forearm(chance: Chance, wrist: Array) -> list[_Capsule]:
    """It widens from the wrist, and may wear a band, a watch or a sleeve."""
    way, radius = np.array([chance.gauss(0, 0.25), 1, 0]), chance.uniform(0.45, 0.8)
    parts = [_Capsule(wrist + way * step, wrist + way * 12, radius * (1 + step / 18)) for step in range(7)]
    if chance.odds(0.3):
        middle, across = wrist + way * chance.uniform(0.3, 1.2), np.array([1, -way[0], 0]) * radius
        colour = chance.choice([chance.dark, chance.dark, chance.colour])()
        parts.append(_Capsule(middle - across, middle + across, chance.uniform(0.07, 0.25), colour=colour))
        if chance.odds(0.4):
            parts.append(_Capsule(middle, middle, chance.uniform(0.3, 0.45), colour=chance.colour()))
    if chance.odds(0.3):
        cuff = wrist + way * chance.uniform(1, 4)
        parts.append(_Capsule(cuff, wrist + way * 12, 1.4 * radius, colour=chance.colour()))
    return parts


def _skeleton(chance: Chance) -> list[_Capsule]:
    """The forefinger's tip is at the origin, and the arm runs towards +y. Later parts lie on top."""
    parts: list[_Capsule] = []
    rise, is_open, girth = chance.uniform(0.05, 0.45), chance.odds(0.6), chance.uniform(0.16, 0.27)
    # From above, fingers that pinch a piece are short and close together.
    reach, spread = chance.uniform(0.4, 1) if chance.odds(0.4) else 1, chance.choice([2, 11, 11])

    def joint(x: float, y: float) -> Array:
        y -= 2.3 * (1 - reach)
        return np.array([x, y, 0.3 + rise * min(max(y, 0), 3.5)])

    for number in (-1, 3, 2, 1, 0):
        root = np.array((0.46 * number, 2.2 + 0.1 * abs(number - 1)) if number >= 0 else (-0.15, 3.7))
        if number < 0:
            length, angle = chance.uniform(1.3, 2.3), chance.uniform(-55, -10)
        elif number == 0:
            length, angle = 2.3 * reach, 0.0
        else:
            length = reach * chance.uniform(1.3, 2.6) if is_open else chance.uniform(0.4, 1)
            angle = chance.uniform(0, spread) * number
        tip, root = joint(*(root + rotation(angle) @ (0, -length))), joint(*root)
        knuckle = (root + tip) / 2 + (chance.gauss(0, 0.06), 0, 0.1)
        parts += [_Capsule(tip, knuckle, girth * 0.92, True), _Capsule(knuckle, root, girth * 1.05)]
    parts += [_Capsule(joint(0.46 * n, 2.4), joint(0.35 + 0.2 * n, 4.3), 0.36) for n in range(4)]
    return [*parts, *_forearm(chance, joint(0.65, 4.4))]


def _as_skin(layer: Image, mask: Array, unit: float, chance: Chance) -> Image:
    """Smooth, darker towards its outline, and with a grey sheen, which shows most on dark skin."""
    inside = mask.astype(np.float32)
    if chance.odds(0.6):
        width = (round(unit * chance.uniform(0.04, 0.2)) | 1,) * 2
        layer = scaled(cv2.blur(scaled(layer, inside), width), 1 / (cv2.blur(inside, width) + 1e-3))
    depth = cv2.blur(inside, (round(unit * chance.uniform(0.3, 1)) | 1,) * 2)
    light = 1 + chance.uniform(0, 0.25) * chance.noise(FINE, chance.randint(3, 9))
    light += chance.uniform(0, 0.08) * chance.noise(FINE, chance.randint(8, 60))
    sheen = (depth * chance.noise(FINE, chance.randint(4, 16))).clip(0) * chance.uniform(0, 16)
    layer = scaled(layer, light * (1 - chance.uniform(0, 0.9) * (1 - depth)))
    return cv2.add(layer, cv2.merge([sheen.astype(np.uint8)] * 3))


def draw_hand(canvas: Canvas, tip: Points, height: float, person: Person) -> None:
    chance, (skin, size, bearing) = canvas.chance, person
    turn = rotation(bearing + chance.gauss(0, 25)) @ np.diag([chance.choice([-1, 1]), 1]) * size
    layer, (mask, shadow) = np.zeros_like(canvas.image), np.zeros((2, FINE, FINE), np.uint8)
    roundness, creases = chance.uniform(0.05, 0.55), chance.odds(0.3)
    nails = skin + (_PINK - skin) * chance.log_uniform(0.04, 0.75) if chance.odds(0.85) else chance.colour()
    nail_length = chance.uniform(0.05, 0.3) * chance.odds(0.75)
    for part in _skeleton(chance):
        flat = np.array([(tip + turn @ each[:2]).clip(-9, 9) for each in (part.start, part.end)])
        lifts = height + size * np.array([part.start[2], part.end[2]])
        bone = np.array([canvas.pixels(spot, lift) for spot, lift in zip(flat, lifts, strict=True)])
        width, colour = 2 * part.radius * size * canvas.unit, skin if part.colour is None else part.colour
        stroke(shadow, canvas.pixels((flat + np.outer(0.6 * lifts, canvas.slant)).clip(-9, 9)), (255,), width)
        stroke(mask, bone, (1,), width)
        is_round = part.radius < 0.3 or (creases and part.radius < 0.4)
        for share in (1, 0.85, 0.65, 0.4):
            lit = bone - canvas.slant.clip(-1, 1) * width * 0.15 * (1 - share)
            stroke(layer, lit, colour * (1 - roundness * share**3 * (1 if is_round else 0.15)), width * share)
        if part.is_fingertip and nail_length:
            nail = bone[0] + np.outer([-0.1, nail_length], bone[1] - bone[0])
            stroke(layer, nail, nails * chance.uniform(0.8, 1.1), width * chance.uniform(0.45, 0.8))
    canvas.darken(shadow, chance.log_uniform(0.02, 0.5))
    blur = (chance.choice([3, 3, 5, 7]),) * 2
    layer = cv2.copyTo(_as_skin(layer, mask, size * canvas.unit, chance), mask, canvas.image.copy())
    canvas.image = cv2.copyTo(cv2.blur(layer, blur), cv2.dilate(mask, np.ones(blur)), canvas.image)
    canvas.owner[mask > 0] = HAND
