"""Draw what was seen, and the verdicts on it, over the picture."""

import io
from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from referee.arrays import Colour, Image, Points
from referee.cards import fonts
from referee.geometry.figure import rings
from referee.judging import wording
from referee.judging.explain import summary
from referee.judging.verdict import Verdict
from referee.vision.scene import Scene

_RIGHT, _WRONG, _PIECE, _SHADE = (90, 210, 60), (70, 70, 250), (255, 255, 255), (30, 30, 30)
_HAND, _ALTERNATIVE = (220, 120, 220), (60, 190, 250)
_SUBPIXEL_BITS = 3


def _trace(canvas: Image, loops: Sequence[Points], colour: Colour, weight: int) -> None:
    fixed = [np.round(loop * 2**_SUBPIXEL_BITS).astype(np.int32) for loop in loops]
    for ink, width in ((_SHADE, weight + 2), (colour, weight)):
        cv2.polylines(canvas, fixed, True, ink, width, cv2.LINE_AA, _SUBPIXEL_BITS)


def _lettered(text: str, size: float, colour: Colour) -> Image:
    """By Pillow, since OpenCV 4 has only ASCII."""
    file = next(filter(None, map(fonts.noto_for, text)), fonts.PLAIN)
    font, edge = ImageFont.truetype(io.BytesIO(fonts.unpacked(file)), size), round(size / 3)
    label = Pillow.new("RGB", (round(font.getlength(text)) + 2 * edge, round(size) + 2 * edge), _SHADE)
    ImageDraw.Draw(label).text((edge, label.height / 2), text, colour, font, "lm")
    return np.asarray(label)


def _caption(canvas: Image, text: str, above: Points, colour: Colour, weight: int) -> None:
    label = _lettered(text, 18 * weight, colour)
    scale = min(1, 0.94 * canvas.shape[1] / label.shape[1], canvas.shape[0] / label.shape[0])
    height, width = (max(1, int(side * scale)) for side in label.shape[:2])
    left = int(np.clip(above[0] - width / 2, 0, canvas.shape[1] - width))
    top = int(np.clip(above[1] - 1.4 * height, 0, canvas.shape[0] - height))
    canvas[top : top + height, left : left + width] = cv2.resize(
        label, (width, height), interpolation=cv2.INTER_AREA
    )


def _explain(canvas: Image, scene: Scene, verdicts: Sequence[Verdict], weight: int) -> None:
    """The hands, and every proposal with its margin."""
    _trace(canvas, [ring for hand in scene.hands for ring in rings(hand)], _HAND, weight)
    for verdict in (verdict for verdict in verdicts if verdict.checks):
        _trace(
            canvas, [ring for other in verdict.alternatives for ring in other.outline], _ALTERNATIVE, weight
        )
        corners = np.concatenate(verdict.outline)
        for row, each in enumerate((verdict, *verdict.alternatives), 2):
            below = np.array([corners[:, 0].mean(), corners[:, 1].max() + 32 * weight * row])
            _caption(canvas, summary(each), below, _PIECE if each is verdict else _ALTERNATIVE, weight)


def draw_overlay(image: Image, scene: Scene, verdicts: Sequence[Verdict], explain: bool = False) -> Image:
    """A copy of the picture with the pieces in white, the card's outline, and a ring round each fault."""
    canvas = image.copy()
    weight = max(1, round(max(image.shape) / 1000))
    if explain:
        _explain(canvas, scene, verdicts, weight)
    fitted = [piece.shape for seen in scene.sets if seen.is_complete for piece in seen.pieces]
    uncut = [blob.shape for blob in scene.blobs if not shapely.intersects(fitted, blob.shape).any()]
    _trace(canvas, [ring for shape in uncut for ring in rings(shape)], _PIECE, weight)
    _trace(canvas, [piece.corners for piece in scene.pieces], _PIECE, weight)
    for verdict in verdicts:
        colour = _RIGHT if verdict.accepted else _WRONG
        _trace(canvas, verdict.outline, colour, weight + 1)
        if verdict.where:
            x, y = map(round, verdict.where)
            cv2.circle(canvas, (x, y), 14 * weight, _WRONG, 2 * weight, cv2.LINE_AA)
        corners = np.concatenate(verdict.outline) if verdict.outline else np.array([scene.region[:2]])
        top = np.array([corners[:, 0].mean(), corners[:, 1].min()])
        _caption(canvas, wording.call(verdict), top, colour, weight)
    return canvas
