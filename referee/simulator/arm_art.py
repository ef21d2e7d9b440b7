"""A hand and forearm, seen from above."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from referee.arrays import Array, Colour, Points
from referee.geometry.pieces import rotation
from referee.simulator.sprites import Sprite, blurred, fill
from referee.simulator.surfaces import Lamp

_SKINS = ((178, 198, 238), (146, 174, 224), (112, 150, 202), (82, 116, 168), (54, 78, 122), (36, 48, 76))
_SLEEVES = ((128, 70, 44), (58, 56, 150), (70, 70, 72), (206, 208, 210), (72, 110, 70))
_ROUND = np.array([rotation(degrees)[:, 0] for degrees in range(0, 360, 24)])
# Chains of (x, y, radius) in units. The fingertips hold the origin, and the arm runs down the y axis.
_FINGERS = (
    ((-0.42, 2.6, 0.4), (-1.02, 1.75, 0.25), (-0.98, 1.0, 0.19)),
    ((-0.5, 1.5, 0.24), (-0.46, 0.6, 0.2), (-0.3, -0.05, 0.17)),
    ((-0.02, 1.4, 0.24), (0.06, 0.42, 0.2), (0.14, -0.22, 0.17)),
    ((0.42, 1.5, 0.23), (0.56, 0.62, 0.19), (0.6, 0.05, 0.16)),
    ((0.76, 1.75, 0.21), (1.0, 1.12, 0.17), (1.08, 0.62, 0.14)),
)
_PALM = ((-0.3, 1.7, 0.45), (0.5, 1.85, 0.46), (0.28, 2.9, 0.5), (-0.15, 2.85, 0.5))
_WRIST, _ELBOW = (0.06, 3.4, 0.58), (0.1, 7.5, 0.88)
PALM_MIDDLE = (0.1, 2.1)
_HEIGHT = 0.7
_DRAWN_UNIT = 36  # Skin has no sharp detail, so it is drawn small and enlarged.


@dataclass(frozen=True)
class Arm:
    """`cuff` is how far from the fingertips the sleeve begins, in units."""

    skin: Colour
    sleeve: Colour
    cuff: float
    size: float
    is_left: bool

    @classmethod
    def random(cls, rng: np.random.Generator) -> Arm:
        skin, sleeve = _SKINS[rng.integers(len(_SKINS))], _SLEEVES[rng.integers(len(_SLEEVES))]
        return cls(skin, sleeve, rng.uniform(4.2, 9), rng.uniform(0.8, 1.05), bool(rng.random() < 0.2))

    def placing(self, turn: float) -> Array:
        """From the hand's own coordinates to the picture's, in units."""
        return rotation(turn) * (-1 if self.is_left else 1, 1) * self.size


def _limb(*joints: tuple[float, float, float]) -> Points:
    rims = np.concatenate([radius * _ROUND + (x, y) for x, y, radius in joints])
    return cv2.convexHull(rims.astype(np.float32)).reshape(-1, 2)


def _shading(cover: Array, lamp: Lamp) -> Array:
    """Rounded towards the edges, brighter on the lamp's side, a little blotchy."""
    depth = np.sqrt(np.minimum(cv2.distanceTransform(cover, cv2.DIST_L2, 3) / (0.6 * _DRAWN_UNIT), 1))
    depth = cv2.GaussianBlur(depth, (0, 0), 1.2)
    down, across = np.gradient(depth)
    blotches = np.random.default_rng(0).standard_normal((24, 24), np.float32)
    facing = across * lamp.slant[0] + down * lamp.slant[1]
    return 0.66 + 0.34 * depth + 1.1 * facing + 0.018 * cv2.resize(blotches, cover.shape[::-1])


def draw_arm(arm: Arm, turn: float, length: float, unit: float, lamp: Lamp) -> Sprite:
    """With its fingertips at pixel 0, 0. At a `turn` of 0 it comes up from below."""
    skin = [_limb(*finger[joint : joint + 2]) for finger in _FINGERS for joint in (0, 1)]
    skin += [_limb(*_PALM), _limb(_PALM[2], _PALM[3], _WRIST), _limb(_WRIST, _ELBOW)]
    far = max(length / arm.size, arm.cuff + 1)
    cuff = min(arm.cuff, _ELBOW[1])
    sleeve = np.array([(-0.82, cuff), (1.0, cuff), (1.25, far), (-1.05, far)])
    nails = [_limb((x, y + 0.02, 0.1), (x, y + 0.1, 0.1)) for *_, (x, y, _) in _FINGERS]
    placing = arm.placing(turn) * _DRAWN_UNIT
    parts = [(part, arm.skin) for part in skin] + [(sleeve, arm.sleeve)]
    parts += [(nail, (arm.skin[0] + 26, arm.skin[1] + 18, arm.skin[2] + 14)) for nail in nails]
    reach = np.concatenate([part for part, _ in parts]) @ placing.T
    origin = np.floor(reach.min(axis=0)) - _DRAWN_UNIT
    width, height = (np.ceil(reach.max(axis=0)) + _DRAWN_UNIT - origin).astype(int)

    canvas = np.zeros((height, width, 4), np.uint8)
    for part, colour in parts:
        fill(canvas, part @ placing.T - origin, (*colour, 255))
    cover = np.ascontiguousarray(canvas[..., 3])
    colour_image = cv2.convertScaleAbs(canvas[..., :3] * _shading(cover, lamp)[..., None])
    cast = np.roll(cover, tuple(np.rint(np.array(lamp.slant) * _HEIGHT * _DRAWN_UNIT).astype(int)), (1, 0))
    shadow = blurred(cv2.convertScaleAbs(cast, alpha=0.7 * lamp.depth), 0.17 * _DRAWN_UNIT)
    scale = unit / _DRAWN_UNIT
    layers = (cv2.GaussianBlur(layer, (3, 3), 0.7) for layer in (colour_image, cover, shadow))
    colour_image, cover, shadow = (cv2.resize(layer, None, fx=scale, fy=scale) for layer in layers)
    return Sprite.of(colour_image, cover, shadow, *np.rint(origin * scale).astype(int))
