"""Table tops, and the light that falls on them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache, partial

import cv2
import numpy as np

from referee.arrays import Array, Colour, Image
from referee.geometry.pieces import rotation
from referee.simulator.viewpoint import Viewpoint

_COLOURS = {"white": (226, 229, 230), "dark": (62, 56, 54), "cloth": (104, 86, 62), "wood": (66, 104, 152)}
# A pale cloth printed with an ink.
_INKS = {"gingham": (150, 120, 96), "stripes": (118, 150, 122), "dots": (110, 130, 176)}
SUNLIT = "sunlit"  # wood, under the shadows of a window's bars
SURFACES = (*_COLOURS, *_INKS, SUNLIT)
_TILE = 768
TEXELS_PER_UNIT = 56


def _mottle(rng: np.random.Generator, columns: int, rows: int) -> Array:
    coarse = rng.standard_normal((rows, columns), np.float32)
    return cv2.resize(coarse, (_TILE, _TILE), interpolation=cv2.INTER_CUBIC)


@lru_cache(maxsize=len(SURFACES))
def texture(surface: str) -> Array:
    """A grey tile about a mean of 128."""
    rng = np.random.default_rng(SURFACES.index(surface))
    across = np.arange(_TILE, dtype=np.float32)
    relief = 0.006 * _mottle(rng, 12, 12) + 0.006 * _mottle(rng, 300, 300)
    if surface == "cloth":
        weave = np.sin(across * 1.3) * np.sin(across * 1.3)[:, None]
        relief = 4 * relief + 0.09 * weave + 0.025 * (_mottle(rng, 16, 380) + _mottle(rng, 380, 16))
    elif surface == "wood":
        rings = np.sin(across[:, None] * 0.21 + 3.5 * _mottle(rng, 3, 14))
        relief += 0.04 * rings + 0.035 * _mottle(rng, 9, 330) + 0.045 * _mottle(rng, 2, 22)
    return cv2.convertScaleAbs(1 + relief, alpha=128)


@dataclass(frozen=True)
class Lamp:
    """A shadow falls `slant` times a thing's height away, takes `depth` of the light and has a `soft` edge.

    `side` is where in the picture, from -1 to 1, the light is brightest, and `glare` how much shines back.
    """

    slant: tuple[float, float]
    depth: float
    soft: float
    side: tuple[float, float]
    glare: float

    @classmethod
    def random(cls, rng: np.random.Generator) -> Lamp:
        bearing, reach = rng.uniform(0, 2 * math.pi), rng.uniform(0.3, 0.9)
        x, y = math.cos(bearing), math.sin(bearing)
        depth, soft, glare = rng.uniform(0.2, 0.45), rng.uniform(0.025, 0.07), rng.uniform(0, 22)
        return cls((reach * x, reach * y), depth, soft, (-0.5 * x, -0.5 * y), glare)

    def fields(self, width: int, height: int) -> tuple[Image, Image]:
        """For each pixel, the share of the light that it gets (of 255), and the glare that it gains."""
        x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 36))
        away = (x - self.side[0]) ** 2 + (y - self.side[1]) ** 2
        fields = (255 * (1 - 0.055 * away), self.glare * np.exp(-6 * away))
        share, glare = (cv2.resize(cv2.convertScaleAbs(field), (width, height)) for field in fields)
        return cv2.merge([share] * 3), cv2.merge([glare] * 3)


def _print(surface: str) -> Array:
    """How much ink each texel has, out of 255. The tile repeats without a seam."""
    y, x = np.mgrid[:_TILE, :_TILE] + 0.5
    across, down = np.cos(x * math.tau / 64), np.cos(y * math.tau / 64)
    ink = {
        "gingham": 0.5 * (across > 0) + 0.5 * (down > 0),
        "stripes": np.cos(x * math.tau / 32) > 0.3,
        "dots": across + down > 1.3,
    }
    return cv2.GaussianBlur((255.0 * ink[surface]).astype(np.uint8), (5, 5), 0)


def window_light(view: Viewpoint) -> Image:
    """The share of the light, out of 255, that gets past the bars."""
    bars = 255 - 115 * (9 * np.cos((np.arange(_TILE) + 0.5) * math.tau / 256) - 2.5).clip(0, 1)
    to_table = np.eye(3)
    to_table[:2, :2] = rotation(35) / TEXELS_PER_UNIT
    tile, size = np.tile(bars.astype(np.uint8), (_TILE, 1)), (view.width, view.height)
    return cv2.merge(
        [cv2.warpPerspective(tile, view.plane() @ to_table, size, borderMode=cv2.BORDER_REFLECT)] * 3
    )


def table_top(surface: str, view: Viewpoint, grain_angle: float) -> Image:
    """The bare table, evenly lit."""
    if surface not in SURFACES:
        raise ValueError(f"surface must be one of {SURFACES}, not {surface!r}")
    to_table = np.eye(3)
    to_table[:2, :2] = rotation(grain_angle) / TEXELS_PER_UNIT
    size = view.width, view.height
    warp = partial(cv2.warpPerspective, M=view.plane() @ to_table, dsize=size, borderMode=cv2.BORDER_REFLECT)
    ground = "white" if surface in _INKS else "wood" if surface == SUNLIT else surface
    grain = warp(texture(ground))
    top = cv2.merge([cv2.convertScaleAbs(grain, alpha=level / 128) for level in _COLOURS[ground]])
    if surface in _INKS:
        pattern = warp(_print(surface))
        taken = [cv2.convertScaleAbs(pattern, alpha=1 - ink / 230) for ink in _INKS[surface]]
        top = cv2.multiply(top, 255 - cv2.merge(taken), scale=1 / 255)
    return top


def usual_colour(surface: str) -> Colour:
    blue, green, red = (
        np.median(table_top(surface, Viewpoint(96, 96, 16), 0), axis=(0, 1)).astype(int).tolist()
    )
    return blue, green, red
