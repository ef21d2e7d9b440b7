"""Draw what was seen, and the verdicts on it, over the picture."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely

from referee.arrays import Colour, Image, Points
from referee.geometry.figure import rings
from referee.judging.explain import summary
from referee.judging.verdict import Verdict
from referee.vision.scene import Scene

_RIGHT, _WRONG, _PIECE, _SHADE = (90, 210, 60), (70, 70, 250), (255, 255, 255), (30, 30, 30)
_HAND, _ALTERNATIVE = (220, 120, 220), (60, 190, 250)
_FONT = cv2.FONT_HERSHEY_SIMPLEX
_SUBPIXEL_BITS = 3


def _trace(canvas: Image, loops: Sequence[Points], colour: Colour, weight: int) -> None:
    fixed = [np.round(loop * 2**_SUBPIXEL_BITS).astype(np.int32) for loop in loops]
    for ink, width in ((_SHADE, weight + 2), (colour, weight)):
        cv2.polylines(canvas, fixed, True, ink, width, cv2.LINE_AA, _SUBPIXEL_BITS)


def _caption(canvas: Image, text: str, above: Points, colour: Colour, weight: int) -> None:
    size = min(0.55 * weight, 0.94 * canvas.shape[1] / cv2.getTextSize(text, _FONT, 1, weight)[0][0])
    (width, height), drop = cv2.getTextSize(text, _FONT, size, weight)
    left = int(np.clip(above[0] - width / 2, drop, max(drop, canvas.shape[1] - width - drop)))
    base = int(np.clip(above[1] - 3 * drop, height + drop, canvas.shape[0] - drop))
    cv2.rectangle(canvas, (left - drop, base - height - drop), (left + width + drop, base + drop), _SHADE, -1)
    cv2.putText(canvas, text, (left, base), _FONT, size, colour, weight, cv2.LINE_AA)


def _explain(canvas: Image, scene: Scene, verdicts: Sequence[Verdict], weight: int) -> None:
    """The hands, and every proposal with its margin."""
    _trace(canvas, [ring for hand in scene.hands for ring in rings(hand)], _HAND, weight)
    for verdict in (verdict for verdict in verdicts if verdict.checks):
        _trace(
            canvas, [ring for other in verdict.alternatives for ring in other.outline], _ALTERNATIVE, weight
        )
        corners = np.concatenate(verdict.outline)
        for row, each in enumerate((verdict, *verdict.alternatives), 2):
            below = np.array([corners[:, 0].mean(), corners[:, 1].max() + 26 * weight * row])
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
        _caption(
            canvas, f"{'Right' if verdict.accepted else 'Wrong'}: {verdict.message}", top, colour, weight
        )
    return canvas
