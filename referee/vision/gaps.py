"""Faces that are not solid pieces: gaps that have a piece's shape, and outlines that span a gap."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.arrays import Array, as_points, middle
from referee.geometry.pieces import FULL_SET
from referee.vision.faces import Face, covered
from referee.vision.grouping import Group
from referee.vision.tones import contrast, is_shade_of
from referee.vision.view import View

_ALONG = np.array([0.25, 0.5, 0.75])
_OWN_SURROUNDINGS = 4  # pieces; what lies round fewer may be mostly other pieces
_WIDEST_PEG = 0.42  # units
_WIDEST_FLAW = 0.11  # of a face's size: the default tolerance, were the face a whole seamless figure
_LINE_DEPTH = 0.07
_DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


def _beside(face: Face, distance: float) -> Array:
    """Three points outside each side."""
    runs = face.runs[:, None]
    return face.corners[:, None] + runs * _ALONG - 1j * distance * runs / np.abs(runs)


def _is_lined(view: View, face: Face, own: Array, outside: Array) -> Array:
    """Where a side is darker than what lies either way of it, as a raised edge is."""
    across = np.stack([_beside(face, distance).ravel() for distance in range(-2, 4)])
    darkest = view.tone_of(view.colours_at(as_points(across)))[..., 0].min(axis=0).reshape(-1, len(_ALONG))
    return darkest < np.minimum(own[0], outside[..., 0]) - _LINE_DEPTH


def _is_pierced(view: View, face: Face, table: Array, unit: float | None) -> bool:
    """Whether the table shows in a piece of a set of this `unit`, or anything foreign in a lone face."""
    step = (_WIDEST_PEG * unit if unit else _WIDEST_FLAW * math.sqrt(face.area)) / len(_DISC)
    (left, top), (right, bottom) = face.points.min(axis=0), face.points.max(axis=0)
    grid = np.arange(left, right, step) + 1j * np.arange(top, bottom, step)[:, None]
    tones, own = view.tone_of(view.colours_at(as_points(grid))), view.tone_of(face.colour)
    is_inside = covered(grid, [face], 0)
    is_foreign = is_inside & is_shade_of(tones, table) if unit else is_inside
    if is_foreign.sum() < _DISC.sum():
        return False
    surface = view.table.shaded.beside(tones[is_inside])
    is_foreign = is_foreign & (surface.spreads(tones, own) > 0.5 * surface.spreads(table, own))
    return bool(cv2.erode(is_foreign.view(np.uint8), _DISC, borderValue=(0,)).any())


def false_faces(view: View, group: Group, taken: Sequence[Face]) -> list[Face]:
    """A face of the table's colour counts as a piece only if one side shows it against the open table."""
    faces = [face for face, _ in group.members]
    around = np.concatenate([_beside(face, 0.45 * group.unit) for face in faces])
    is_open = ~covered(around, [*faces, *taken], 0.2 * group.unit)
    tones = view.tone_of(view.colours_at(as_points(around)))
    is_many = len(faces) >= _OWN_SURROUNDINGS and is_open.any()
    table = middle(tones[is_open]) if is_many else view.table.tone
    is_table = is_open & is_shade_of(tones, table)
    false, first = [], 0
    for face in faces:
        own, sides = view.tone_of(face.colour), slice(first, first + len(face.corners))
        first = sides.stop
        if is_shade_of(own, table) or is_shade_of(own, tones[is_open]).sum() > 0.2 * is_open.sum():
            differs = (contrast(own, tones[sides]) > 0.045) | _is_lined(view, face, own, tones[sides])
            stands_out = (is_table[sides] & differs).all(axis=1)
            if not (stands_out & (face.support > 0.8)).any():
                false.append(face)
                continue
        if len(faces) < len(FULL_SET) and _is_pierced(view, face, table, group.unit if is_many else None):
            false.append(face)
    return false
