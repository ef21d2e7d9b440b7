"""Paint an SVG's shapes, so that a drawing of a silhouette can be read like any picture of one."""

from collections.abc import Sequence

import cv2
import numpy as np
from svgelements import Color

from referee.arrays import Image
from referee.cards.svg_shapes import DrawnShape

_SIDE, _MARGIN = 2000, 60
_UNKNOWN_FILL = (90, 90, 90)  # gradients and patterns


def painted(shapes: Sequence[DrawnShape]) -> Image:
    """Strokes are left out. If nothing is filled, every closed outline is."""
    filled = [shape for shape in shapes if shape.is_filled]
    colours = [_bgr(shape.fill) for shape in filled]
    if all(min(colour) > 230 for colour in colours):
        filled = _without_page(shapes)
        colours = [(0, 0, 0)] * len(filled)
    picture = np.full((_SIDE, _SIDE, 3), 255, np.uint8)
    points = np.concatenate([loop for shape in filled for loop in shape.loops] or [np.zeros((1, 2))])
    scale = (_SIDE - 2 * _MARGIN) / max(np.ptp(points, axis=0).max(), 1e-12)
    for shape, colour in zip(filled, colours, strict=True):
        loops = [np.rint((loop - points.min(axis=0)) * scale + _MARGIN) for loop in shape.loops]
        cv2.fillPoly(picture, [loop.astype(np.int32) for loop in loops], colour)
    return picture


def _without_page(shapes: Sequence[DrawnShape]) -> list[DrawnShape]:
    """Less a first shape that has all the others well inside it."""
    if len(shapes) < 2:
        return list(shapes)
    page, rest = shapes[0].loops[0], np.concatenate([loop for shape in shapes[1:] for loop in shape.loops])
    surrounds = (page.min(axis=0) < rest.min(axis=0)).all() and (page.max(axis=0) > rest.max(axis=0)).all()
    return list(shapes[1:] if surrounds else shapes)


def _bgr(fill: str) -> tuple[int, int, int]:
    try:
        colour = Color(fill)
        return int(colour.blue), int(colour.green), int(colour.red)
    except (ValueError, TypeError, ArithmeticError):
        return _UNKNOWN_FILL
