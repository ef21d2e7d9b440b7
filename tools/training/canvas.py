"""A random camera, and the picture and labels that are painted through it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.arrays import Array, Image, Points
from referee.geometry.pieces import rotation
from referee.geometry.plane import project
from referee.simulator.viewpoint import Viewpoint
from tools.training.chance import Chance
from tools.training.textures import TILE

SIZE = 160
FINE = 2 * SIZE  # Painting is supersampled.
TABLE, HAND = 0, 255  # In `Canvas.owner`. The pieces' top faces are numbered from 1.
_SUBPIXEL_BITS = 3


def fixed(pixels: Points) -> Array:
    return np.round(pixels.clip(-2000, 2000) * 2**_SUBPIXEL_BITS).astype(np.int32)


def fill(target: Array, pixels: Points, value: Array | Sequence[float]) -> None:
    cv2.fillPoly(target, [fixed(pixels)], np.asarray(value, float).tolist(), shift=_SUBPIXEL_BITS)


def stroke(
    target: Array, pixels: Points, value: Array | Sequence[float], width: float, closed: bool = False
) -> None:
    ink = np.asarray(value, float).tolist()
    cv2.polylines(target, [fixed(pixels)], closed, ink, max(1, round(width)), shift=_SUBPIXEL_BITS)


def scaled(image: Image, gains: Array) -> Image:
    """Each pixel multiplied by its gain, of which there may be one for each channel."""
    return cv2.multiply(image, gains if gains.ndim == 3 else cv2.merge([gains] * 3), dtype=cv2.CV_8U)


class Canvas:
    """The picture gets that many pixels to a `unit`."""

    def __init__(self, chance: Chance, unit: float) -> None:
        self.chance, self.unit = chance, unit * FINE / SIZE
        self.image: Image = np.zeros((FINE, FINE, 3), np.uint8)
        self.owner = np.zeros((FINE, FINE), np.uint8)
        low, high = chance.choices([(0, 30), (30, 60), (60, 75)], [4.4, 2.6, 3])[0]
        self.tilt = chance.uniform(low, high)
        squash = math.cos(math.radians(self.tilt))
        # A look at a known seat undoes some of the foreshortening first.
        stretch = squash ** -chance.choice([0, chance.random(), 1])
        across = self.unit / math.sqrt(squash * stretch)
        view = Viewpoint(1000, 1000, 1100 / chance.log_uniform(11, 45), self.tilt)
        roll = chance.uniform(0, 360) if chance.odds(0.15 if self.tilt > 45 else 0.6) else chance.gauss(0, 8)
        linear = rotation(roll) @ np.diag([1, stretch]) @ rotation(chance.gauss(0, 4)) * across / view.unit
        shift = FINE / 2 - linear @ (499.5, 499.5) + chance.arrays.normal(0, FINE / 14, 2)
        self._view, self._framing = view, np.vstack([np.column_stack([linear, shift]), (0, 0, 1)])
        self.slant = chance.bearing() * chance.log_uniform(0.2, 2.2)  # of shadows, for each unit of height
        self._depth, self._tint = (
            chance.uniform(0.08, 0.72),
            1 + chance.gauss(0.03, 0.07) * np.array([-1, 0, 1]),
        )
        self._softness = chance.log_uniform(0.012, 0.14)

    def plane(self, height: float = 0.0) -> Array:
        return self._framing @ self._view.plane(height)

    def pixels(self, points: Points, height: float = 0.0) -> Points:
        return project(self.plane(height), points)

    def spot(self) -> Points:
        """Somewhere on the table, probably in view."""
        return self.chance.arrays.uniform(-0.55, 0.55, 2) * min(FINE / self.unit, 14)

    def paint(self, pixels: Points | None, tile: Image, texels: float, opacity: float = 1.0) -> None:
        """Cover a polygon, or everything, with a tile laid on the table at `texels` to the unit."""
        left, top, right, bottom = 0, 0, FINE, FINE
        if pixels is not None:
            left, top = np.floor(pixels.min(axis=0)).clip(0, FINE).astype(int)
            right, bottom = np.ceil(pixels.max(axis=0) + 1).clip(0, FINE).astype(int)
        if right <= left or bottom <= top:
            return
        turn = rotation(self.chance.uniform(0, 360)) / texels
        to_table = np.vstack(
            [np.column_stack([turn, -turn @ self.chance.arrays.uniform(0.3, 0.7, 2) * TILE]), (0, 0, 1)]
        )
        warp = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ self.plane() @ to_table
        patch = cv2.warpPerspective(tile, warp, (right - left, bottom - top), borderMode=cv2.BORDER_REFLECT)
        window = self.image[top:bottom, left:right]
        mask = np.full(patch.shape[:2], pixels is None, np.uint8)
        if pixels is not None:
            fill(mask, pixels - (left, top), (1,))
        window[:] = cv2.copyTo(cv2.addWeighted(patch, opacity, window, 1 - opacity, 0), mask, window.copy())

    def darken(self, mask: Array, softness: float | None = None, depth: float | None = None) -> None:
        """Cast a shadow where the mask is 255."""
        width = 2 * round((softness or self._softness) * self.unit) + 1
        soft = cv2.blur(cv2.blur(mask, (width, width)), (width, width))
        gains = 255 - np.outer(np.arange(256), (depth or self._depth) * self._tint)
        shade = cv2.applyColorMap(soft, gains.clip(0, 255).astype(np.uint8).reshape(256, 1, 3))
        self.image = cv2.multiply(self.image, shade, scale=1 / 255)

    def sheen(self, strength: float) -> Image:
        """The room's light, as a glossy surface reflects it: most in one part of the picture."""
        chance = self.chance
        ramp = np.linspace(1, -1, FINE, dtype=np.float32)[:, None] * (self.tilt / 50)
        patch = (ramp + chance.noise(FINE, chance.randint(2, 4)) * 0.6).clip(0, 1.5) * strength
        if chance.odds(0.4):
            patch *= 1 + chance.uniform(0.05, 0.35) * chance.noise(FINE, chance.randint(60, 200))
        tint = 1 + chance.gauss(0.05, 0.1) * np.array([1, 0, -1])
        return cv2.merge([cv2.convertScaleAbs(patch, alpha=each) for each in tint])

    def cast_shadows(self, outlines: Sequence[Points], base: float, height: float) -> None:
        """The lamp's, and perhaps a second lamp's or the soft one where things meet the table."""
        chance = self.chance
        lights: list[tuple[Array, float | None, float | None]] = [(self.slant, None, None)]
        if chance.odds(0.4):
            slant = chance.bearing() * chance.log_uniform(0.05, 1.5)
            lights.append((slant, chance.log_uniform(0.02, 0.15), chance.uniform(0.1, 0.45)))
        for slant, softness, depth in lights:
            mask = np.zeros_like(self.owner)
            for outline in outlines:
                swept = self.pixels(np.vstack([outline, outline + slant * height]), base)
                fill(mask, cv2.convexHull(swept.astype(np.float32))[:, 0], (255,))
            self.darken(mask, softness, depth)

    def draw_sides(self, outline: Points, base: float, top: float, colour: Array, contrast: float) -> None:
        """The walls of a convex prism, lit by the way in which they face."""
        low, high = self.pixels(outline, base), self.pixels(outline, top)
        runs = np.roll(outline, -1, axis=0) - outline
        facing = runs @ (-self.slant[1], self.slant[0]) / (np.hypot(*runs.T) * np.hypot(*self.slant) + 1e-9)
        onward, upward = np.roll(low, -1, axis=0) - low, high - low
        shows = onward[:, 0] * upward[:, 1] - onward[:, 1] * upward[:, 0] > 0
        for at in np.flatnonzero(shows):
            after = (at + 1) % len(outline)
            wall = np.array([low[at], low[after], high[after], high[at]])
            fill(self.image, wall, colour * (1 - contrast * facing[at]))
            fill(self.owner, wall, (TABLE,))
