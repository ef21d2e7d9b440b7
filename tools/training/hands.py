"""Hands and forearms of any skin, built from shaded capsules."""

import cv2
import numpy as np

from referee.arrays import Array, Points
from referee.geometry.pieces import rotation
from tools.training.canvas import FINE, HAND, Canvas, scaled, stroke
from tools.training.chance import Chance

Capsule = tuple[Array, Array, float]  # each end's x, y and height, and the radius, in units
_PINK = np.array([170, 180, 225])  # Nails are far paler than dark skin.


def _skeleton(chance: Chance) -> list[Capsule]:
    """The forefinger's tip is at the origin, and the arm runs towards +y. Later parts lie on top."""
    parts: list[Capsule] = []
    rise, is_open, girth = chance.uniform(0.05, 0.45), chance.odds(0.55), chance.uniform(0.16, 0.27)

    def joint(x: float, y: float) -> Array:
        return np.array([x, y, 0.3 + rise * min(max(y, 0), 3.5)])

    wrist = joint(0.65, 4.4)
    for number in (-1, 3, 2, 1, 0):
        root = joint(0.46 * number, 2.2 + 0.1 * abs(number - 1)) if number >= 0 else joint(-0.25, 3.7)
        length = (
            2.3
            if number == 0
            else chance.uniform(1.3, 2.3 + 0.3 * (0 < number < 3))
            if is_open or number < 0
            else chance.uniform(0.4, 1)
        )
        angle = (
            0 if number == 0 else chance.uniform(-55, -10) if number < 0 else chance.uniform(0, 11) * number
        )
        tip = joint(*(root[:2] + rotation(angle) @ (0, -length)))
        knuckle = (root + tip) / 2 + (chance.gauss(0, 0.06), 0, 0.1)
        parts += [(tip, knuckle, girth * 0.92), (knuckle, root, girth * 1.05)]
    parts += [(joint(0.46 * n, 2.4), wrist + np.array([0.25 * n - 0.37, 0, 0]), 0.36) for n in range(4)]
    return [*parts, (wrist, joint(0.65 + chance.gauss(0, 1.3), 9), chance.uniform(0.65, 0.9))]


def draw_hand(canvas: Canvas, tip: Points, height: float) -> None:
    chance = canvas.chance
    size = chance.log_uniform(0.6, 1.45)
    turn = rotation(chance.uniform(0, 360)) @ np.diag([chance.choice([-1, 1]), 1]) * size
    skin = chance.skin() * chance.choice([1, 1, 0.6]) if chance.odds(0.93) else chance.colour()
    layer, mask, shadow = (
        np.zeros_like(canvas.image),
        np.zeros_like(canvas.owner),
        np.zeros_like(canvas.owner),
    )
    roundness, creases = chance.uniform(0.1, 0.55), chance.odds(0.5)
    nails = skin + (_PINK - skin) * chance.uniform(0.05, 0.75) if chance.odds(0.85) else chance.colour()
    parts, nail_length = _skeleton(chance), chance.uniform(0.05, 0.3) * chance.odds(0.85)
    if chance.odds(0.35):
        cuff = parts[-1][0] + (parts[-1][1] - parts[-1][0]) * chance.uniform(0.15, 0.5)
        parts.append((cuff, parts[-1][1], 1.0))
    for number, (start, end, radius) in enumerate(parts):
        flat = [(tip + turn @ each[:2]).clip(-9, 9) for each in (start, end)]
        lifts = [height + each[2] * size for each in (start, end)]
        bone = np.array([canvas.pixels(spot, lift) for spot, lift in zip(flat, lifts, strict=True)])
        cast = canvas.pixels(
            np.array([s + canvas.slant * z * 0.6 for s, z in zip(flat, lifts, strict=True)]).clip(-9, 9)
        )
        width, colour = 2 * radius * size * canvas.unit, chance.colour() if number == 15 else skin
        stroke(shadow, cast, (255,), width)
        stroke(mask, bone, (1,), width)
        is_smooth = not creases and 10 <= number < 15
        for share in (1, 0.85, 0.65, 0.4):
            tone = 1 - roundness * share**3 * (0.3 if is_smooth else 1)
            stroke(
                layer,
                bone - canvas.slant.clip(-1, 1) * width * 0.15 * (1 - share),
                colour * tone,
                width * share,
            )
        if number < 10 and number % 2 == 0 and nail_length:
            nail = bone[0] + np.outer([-0.1, nail_length], bone[1] - bone[0])
            stroke(layer, nail, nails * chance.uniform(0.8, 1.1), width * chance.uniform(0.45, 0.8))
    canvas.darken(shadow, chance.log_uniform(0.02, 0.3))
    blur = chance.choice([3, 3, 5, 7])
    weights = cv2.blur(mask, (blur, blur), borderType=cv2.BORDER_REPLICATE)
    layer = cv2.blur(cv2.copyTo(layer, mask, canvas.image.copy()), (blur, blur))
    layer = scaled(layer, 1 + chance.uniform(0, 0.08) * chance.noise(FINE, chance.randint(8, 40)))
    canvas.image = cv2.copyTo(layer, cv2.bitwise_or(mask, weights), canvas.image)
    canvas.owner[mask > 0] = HAND
