"""Blobs: patches of a piece's colour, for pieces that lie flush with no seam between them."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from referee.arrays import Array, Points
from referee.geometry.plane import project, project_shape
from referee.vision.cells import Cell
from referee.vision.masks import patches
from referee.vision.scene import Blob, SeenPiece, colour_of
from referee.vision.tones import WEIGHTS, contrast, is_shade_of
from referee.vision.view import View

_MOST_COLOURS = 8
_MOST_SEEDS = 24
_LEAST_CONTRAST = 0.04
_SEAM = np.ones((3, 3), np.uint8)


def _is_straight_edged(contour: Array, area: float) -> bool:
    """Whether most of the way round lies on long straight runs, as it does not round a hand or a knot."""
    size = math.sqrt(area)
    corners = cv2.approxPolyDP(contour, 1.0 + 0.008 * size, True).reshape(-1, 2)
    runs = np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)
    return bool(runs[runs > max(8, 0.2 * size)].sum() > 0.62 * runs.sum() and runs.sum() < 17 * size)


def _inside_and_around(view: View, cell: Cell) -> tuple[Array, Array]:
    x, y, width, height = cv2.boundingRect(cell.contour)
    left, top = max(0, x - 9), max(0, y - 9)
    window = view.smooth[top : y + height + 9, left : x + width + 9]
    mask = np.zeros(window.shape[:2], np.uint8)
    cv2.polylines(mask, [cell.contour - (left, top)], True, (2,), 16)
    cv2.polylines(mask, [cell.contour - (left, top)], True, (0,), 9)
    cv2.fillPoly(mask, [cell.contour - (left, top)], (1,))
    window, mask = window[::2, ::2], mask[::2, ::2]
    return np.median(window[mask == 1], axis=0), window[mask == 2]


def _mask_of(view: View, tone: Array, rivals: list[Array]) -> Array:
    """Pixels that are near a tone, and nearer to it than to any rival. Shade is partly forgiven."""
    offsets = cv2.transform(view.tones, np.column_stack([np.diag(WEIGHTS), -tone * WEIGHTS]))
    ways = np.array([(rival - tone) * WEIGHTS for rival in rivals])
    reach = 0.8 * float(np.linalg.norm(ways, axis=1).min())
    mask = cv2.transform(cv2.multiply(offsets, offsets), np.ones((1, 3))) < reach**2
    for way in ways:
        mask &= cv2.transform(offsets, way[None] / (way @ way)) < 0.5
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _SEAM)


def _seeds(view: View, cells: Sequence[Cell], pieces: Sequence[SeenPiece], smallest: float) -> Iterator[Cell]:
    """Straight-edged cells that no piece accounts for, largest first."""
    outlines: list[Points] = [
        project(view.from_picture, piece.corners).astype(np.float32) for piece in pieces
    ]
    for cell in sorted(cells, key=lambda cell: -cell.area)[: _MOST_SEEDS + 2 * len(pieces)]:
        if cell.area < smallest:
            return
        hull = cv2.convexHull(cell.contour).astype(np.float32)
        is_piece = (
            cv2.intersectConvexConvex(hull, outline)[0] > 0.85 * cv2.contourArea(hull) for outline in outlines
        )
        if not any(is_piece) and _is_straight_edged(cell.contour, cell.area):
            yield cell


def find_blobs(
    view: View, cells: Sequence[Cell], pieces: Sequence[SeenPiece], unit: float | None
) -> list[Blob]:
    """`unit`, where it is known, is in pixels of the view."""
    smallest = 0.2 * unit**2 if unit else 150
    blobs: list[Blob] = []
    tried = np.zeros((view.height, view.width), np.uint8)
    colours = 0
    for cell in _seeds(view, cells, pieces, smallest):
        if colours == _MOST_COLOURS or tried[cell.contour[:, 1], cell.contour[:, 0]].mean() > 0.6:
            continue
        colour, around = _inside_and_around(view, cell)
        tone, neighbours = view.tone_of(colour), view.tone_of(around)
        if contrast(tone, view.table_tone) < _LEAST_CONTRAST:
            continue
        rivals = [view.table_tone]
        is_table = contrast(neighbours, view.table_tone) < contrast(neighbours, tone)
        if is_table.sum() > 8:
            rivals = [np.median(neighbours[is_table], axis=0)]
        elif is_shade_of(tone, view.table_tone):
            continue
        if contrast(tone, rivals[0]) < _LEAST_CONTRAST:
            continue
        colours += 1
        mask = _mask_of(view, tone, rivals)
        tried |= mask
        for shape in patches(mask, smallest, reaching_border=False):
            if _is_straight_edged(np.array(shape.exterior.coords, np.float32), shape.area):
                blobs.append(Blob(project_shape(view.to_picture, shape), colour_of(colour)))
    return blobs
