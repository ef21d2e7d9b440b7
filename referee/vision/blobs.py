"""Blobs: patches of a piece's colour, for pieces that lie flush with no seam between them."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress, islice, repeat

import cv2
import numpy as np
import shapely

from referee.arrays import Array, following, median
from referee.geometry.pieces import FULL_SET, SET_AREA
from referee.geometry.plane import project, project_shape
from referee.vision.cells import Cell
from referee.vision.masks import patches
from referee.vision.scene import Blob, Colour, SeenPiece, SeenSet, colour_of
from referee.vision.surface import Surface
from referee.vision.tones import is_shade_of
from referee.vision.view import View

_MOST_COLOURS = 8
_MOST_SEEDS = 24
_SAMPLES = 200
_DISTINCT = 3.2  # spreads of the table's own tone
_CLEAR = 10.0  # spreads beyond which noise needs no smoothing
_NARROWEST = 0.3  # of a patch's size; no arrangement of pieces is thinner than 0.4 throughout
_SEAM = np.ones((3, 3), np.uint8)
_SUM = np.ones((1, 3))


def _is_straight_edged(contour: Array, area: float, share: float) -> bool:
    """Whether that share of the way round is long straight runs, as it is not round a hand or a knot."""
    size = math.sqrt(area)
    corners = cv2.approxPolyDP(contour, 1.0 + 0.012 * size, True).reshape(-1, 2)
    runs = np.hypot(*(corners - following(corners)).T)
    return bool(runs[runs > max(8, 0.2 * size)].sum() > share * runs.sum() and runs.sum() < 17 * size)


def _could_be_pieces(shape: shapely.Polygon, smallest: float) -> bool:
    if shape.area < 4 * smallest and shape.area > 0.6 * shape.convex_hull.area:
        shape = shape.convex_hull
    if not _is_straight_edged(shapely.get_coordinates(shape.exterior).astype(np.float32), shape.area, 0.7):
        return False
    return bool(2 * shapely.maximum_inscribed_circle(shape, 1).length > _NARROWEST * math.sqrt(shape.area))


def _inside_and_around(view: View, cell: Cell) -> tuple[Array, Array]:
    x, y, width, height = cv2.boundingRect(cell.contour)
    left, top = max(0, x - 11), max(0, y - 11)
    window = view.smooth[top : y + height + 11, left : x + width + 11]
    mask = np.zeros(window.shape[:2], np.uint8)
    cv2.polylines(mask, [cell.contour - (left, top)], True, (2,), 20)
    cv2.polylines(mask, [cell.contour - (left, top)], True, (0,), 12)
    cv2.fillPoly(mask, [cell.contour - (left, top)], (1,))
    window, mask = window[::2, ::2], mask[::2, ::2]
    inside, around = window[mask == 1], window[mask == 2]
    return inside[:: 1 + len(inside) // _SAMPLES], around[:: 1 + len(around) // _SAMPLES]


def _mask_of(view: View, table: Surface, tone: Array, rival: Array) -> Array:
    """Pixels that are near a tone, and nearer to it than to its rival, with the table's variety forgiven."""
    whitening = table.whitening
    way = whitening @ (rival - tone)
    apart = float(np.linalg.norm(way))
    offsets = cv2.transform(view.tones, np.column_stack([whitening, -whitening @ tone]) / apart)
    if apart < _CLEAR:
        offsets = cv2.GaussianBlur(offsets, (7, 7), 0)
    is_near = cv2.transform(cv2.multiply(offsets, offsets), _SUM) < 0.8**2
    mask = (is_near & (cv2.transform(offsets, way[None] / apart) < 0.5)).view(np.uint8)
    return cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _SEAM), cv2.MORPH_OPEN, _SEAM)


def _rival(table: Surface, tone: Array, neighbours: Array) -> Array | None:
    """The table's tone beside a patch, or None if the patch is itself the table, seen through a gap."""
    apart = table.mahalanobis(tone)
    is_table = table.mahalanobis(neighbours) < np.minimum(0.5 * apart, table.mahalanobis(neighbours, tone))
    if is_table.sum() > 8:
        rival = median(neighbours[is_table])
        return rival if min(apart, table.mahalanobis(tone, rival)) > _DISTINCT else None
    if apart < 1.5 * _DISTINCT or is_shade_of(tone, table.tone):
        return None
    # It lies among other pieces, or on a mat.
    others = neighbours[table.mahalanobis(neighbours, tone) > _DISTINCT]
    is_on_mat = len(others) > 8 and np.mean(table.mahalanobis(others, median(others)) < _DISTINCT) > 0.7
    return median(others) if is_on_mat else table.tone


def _sharing(view: View, colours: Sequence[Colour]) -> Array:
    """For each colour, how many of them are alike."""
    palette = view.tone_of(np.array(colours))
    return (view.table.shaded.mahalanobis(palette, palette[:, None]) < _DISTINCT).sum(axis=1)


def largest_blob(view: View, known: Sequence[Colour]) -> float:
    """The most, in square units, that one colour of a known set can cover, with a stray piece beside it."""
    alike = _sharing(view, known).max() if len(known) == len(FULL_SET) else len(FULL_SET)
    return float(min(SET_AREA + 1, 2 * alike) + 2)


def _with_own_colour(view: View, pieces: Sequence[SeenPiece], known: Sequence[Colour]) -> list[SeenPiece]:
    """The pieces whose colour no other has, so that none can lie flush with them unseen."""
    colours = known or [piece.colour for piece in pieces]
    if len(colours) < 3:
        return []
    is_own = _sharing(view, colours) == 1
    return list(compress(pieces, repeat(is_own.all()) if known else is_own))


def _seeds(
    view: View,
    cells: Sequence[Cell],
    pieces: Sequence[SeenPiece],
    smallest: float,
    tried: Sequence[tuple[Array, Array]],
) -> Iterator[Cell]:
    """Straight-edged cells that no piece and no `tried` tone and mask accounts for, largest first."""
    outlines = [project(view.from_picture, piece.corners).astype(np.float32) for piece in pieces]
    cells = sorted((cell for cell in cells if cell.area >= smallest / 4), key=lambda cell: -cell.area)
    if not cells:
        return
    spots = np.array([cell.contour[np.arange(5) * len(cell.contour) // 5] for cell in cells])
    tones = view.tone_of(view.smooth[spots[..., 1], spots[..., 0]])
    is_distinct = median(view.table.mahalanobis(tones).T) > 0.8 * _DISTINCT
    for cell, tone in islice(
        compress(zip(cells, median(tones.swapaxes(0, 1)), strict=True), is_distinct),
        _MOST_SEEDS + 4 * len(pieces),
    ):
        if any(
            mask[cell.contour[:, 1], cell.contour[:, 0]].mean() > 0.6
            and view.table.shaded.mahalanobis(tone, own) < _CLEAR
            for own, mask in tried
        ):
            continue
        hull = cv2.convexHull(cell.contour).astype(np.float32)
        is_piece = (
            cv2.intersectConvexConvex(hull, outline)[0] > 0.85 * cv2.contourArea(hull) for outline in outlines
        )
        # A peg can cut a small piece into scraps of any shape.
        if not any(is_piece) and (
            cell.area < 2 * smallest or _is_straight_edged(cell.contour, cell.area, 0.62)
        ):
            yield cell


def _is_just(blob: Blob, piece: SeenPiece) -> bool:
    return blob.shape.area < 1.22 * piece.shape.area and piece.shape.contains(blob.shape.centroid)


def find_blobs(
    view: View,
    cells: Sequence[Cell],
    sets: Sequence[SeenSet],
    unit: float | None,
    known: Sequence[Colour] = (),
) -> list[Blob]:
    """`unit`, where it is known, is in pixels of the view."""
    smallest = 0.2 * unit**2 if unit else 150
    blobs: list[Blob] = []
    tried: list[tuple[Array, Array]] = []
    settled = [piece for seen in sets if seen.is_complete for piece in seen.pieces]
    others = [piece for seen in sets if not seen.is_complete for piece in seen.pieces]
    largest = max((piece.shape.area * view.scale**2 for piece in others), default=0.0)
    for cell in _seeds(view, cells, settled + _with_own_colour(view, others, known), smallest, tried):
        if len(tried) == _MOST_COLOURS:
            break
        inside, around = _inside_and_around(view, cell)
        if not len(inside):
            continue
        colour = median(inside)
        tone, neighbours = view.tone_of(colour), view.tone_of(around)
        plain = view.table.beside(view.tone_of(inside))
        table, rival = plain.shaded, _rival(plain.shaded, tone, neighbours)
        # What differs by lightness alone may be a shadow in a gap, unless it is the main thing in view.
        if rival is None and (not is_shade_of(tone, plain.tone) or cell.area > 0.5 * largest):
            table, rival = plain, _rival(plain, tone, neighbours)
        if rival is None:
            continue
        mask = _mask_of(view, table, tone, rival)
        tried.append((tone, mask))
        shapes = [
            each
            for each in patches(mask, smallest, reaching_border=False)
            if _could_be_pieces(each, smallest)
        ]
        blobs += [Blob(project_shape(view.to_picture, shape), colour_of(colour)) for shape in shapes]
        largest = max([largest, *(blob.shape.area * view.scale**2 for blob in blobs)])
    whole_sets = shapely.union_all([piece.shape for piece in settled])
    return [
        blob
        for blob in blobs
        if blob.shape.intersection(whole_sets).area < blob.shape.area / 2
        and not any(_is_just(blob, piece) for piece in others)
    ]
