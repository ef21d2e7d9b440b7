"""Hands: whatever reaches in from the border and is neither table nor piece. Skin colour plays no part."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.figure import rings
from referee.geometry.plane import project, project_shape
from referee.vision.masks import patches
from referee.vision.tones import contrast, is_shade_of
from referee.vision.view import View

_STRIDE = 3
_TOO_WIDE = 0.15  # of the view: a paler patch that large is the lit part of a table that is mostly in shade
_SLIVER = np.ones((3, 3), np.uint8)


def find_hands(view: View, things: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """`things` are the pieces and blobs, in pixels of the picture."""
    tones = view.sparse_tones(_STRIDE)
    is_foreign = ~is_shade_of(tones, view.table.tone) & (contrast(tones, view.table.tone) > 0.12)
    if is_foreign.mean() > _TOO_WIDE:
        is_lit_table = is_foreign & is_shade_of(view.table.tone, tones, deepest=1.0)
        is_foreign &= ~is_lit_table | (is_lit_table.mean() < _TOO_WIDE)
    mask: Array = is_foreign.view(np.uint8)
    to_picture = view.to_picture @ np.diag([_STRIDE, _STRIDE, 1.0])
    for ring in rings(shapely.GeometryCollection(list(things))):
        cv2.fillPoly(mask, [project(np.linalg.inv(to_picture), ring).round().astype(np.int32)], (0,))
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _SLIVER)
    return [
        project_shape(to_picture, shape) for shape in patches(mask, mask.size / 300, reaching_border=True)
    ]
