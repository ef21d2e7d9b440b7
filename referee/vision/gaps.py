"""Faces that are not solid pieces: gaps that have a piece's shape, and outlines that span a gap."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.arrays import Array, as_points, median
from referee.geometry.pieces import FULL_SET
from referee.vision.faces import Face, covered
from referee.vision.grouping import Group
from referee.vision.surface import Surface, fit_surface
from referee.vision.tones import contrast, is_shade_of
from referee.vision.view import View

_ALONG = np.array([0.25, 0.5, 0.75])
_OWN_SURROUNDINGS = 4  # pieces; what lies round fewer may be mostly other pieces
_WIDEST_PEG = 0.42  # units
_WIDEST_FLAW = 0.11  # of a face's size: the default tolerance, were the face a whole seamless figure
_ACROSS = np.r_[-7:6, 9:22:2]  # pixels outwards from a side
_PALER_PATCH = 0.4  # how much lighter than the rest a patch of rough wood can be
_WITHIN_VARIETY = 4.0  # spreads
_LINE_DEPTH = 0.06
_DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


def _beside(face: Face, distance: float) -> Array:
    """Three points outside each side."""
    runs = face.runs[:, None]
    return face.corners[:, None] + runs * _ALONG - 1j * distance * runs / np.abs(runs)


def _is_lined(view: View, face: Face) -> Array:
    """Where a side is darker than anything either way of it, as a raised edge is and grain is not."""
    across = np.stack([_beside(face, distance).ravel() for distance in _ACROSS])
    lightness = view.tone_of(view.colours_at(as_points(across)))[..., 0].reshape(
        len(_ACROSS), -1, len(_ALONG)
    )
    around = np.percentile(lightness[np.abs(_ACROSS - 0.5) > 4], 10, axis=(0, 2))
    return lightness[np.abs(_ACROSS - 0.5) < 3].min(axis=0) < around[:, None] - _LINE_DEPTH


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
    is_foreign = is_foreign & (surface.mahalanobis(tones, own) > 0.5 * surface.mahalanobis(table, own))
    return bool(cv2.erode(is_foreign.view(np.uint8), _DISC, borderValue=(0,)).any())


def _is_tablelike(tones: Array, table: Surface) -> Array:
    """In shade, or paler, or within the variety of a rough table."""
    is_paler = is_shade_of(table.tone, tones) & (tones[..., 0] < table.tone[0] + _PALER_PATCH)
    return is_shade_of(tones, table.tone) | is_paler | (table.mahalanobis(tones) < _WITHIN_VARIETY)


def false_faces(view: View, group: Group, taken: Sequence[Face], may_lie_flush: bool) -> list[Face]:
    """A face of the table's colour is a piece only if it, or one of its tone, stands out at one side."""
    faces = [face for face, _ in group.members]
    around = np.concatenate([_beside(face, 0.45 * group.unit) for face in faces])
    is_open = ~covered(around, [*faces, *taken], 0.2 * group.unit)
    tones = view.tone_of(view.colours_at(as_points(around)))
    is_many = len(faces) >= _OWN_SURROUNDINGS and is_open.any()
    surface = fit_surface(tones[is_open]) if is_many else view.table
    table = surface.tone
    is_table = is_open & _is_tablelike(tones, surface)
    least_step = 0.03 + (2 * median(contrast(tones[is_table], table)) if is_table.any() else 0.0)
    owns, is_sure, first = view.tone_of(np.array([face.colour for face in faces])), [], 0
    for face, own in zip(faces, owns, strict=True):
        sides = slice(first, first := first + len(face.corners))
        if _is_tablelike(own, surface) or is_shade_of(own, tones[is_open]).sum() > 0.2 * is_open.sum():
            differs = (contrast(own, tones[sides]) > least_step) | _is_lined(view, face)
            is_sure.append(bool(((is_table[sides] & differs).all(axis=1) & (face.support > 0.8)).any()))
        else:
            is_sure.append(True)
    to_table = contrast(owns[:, None], np.vstack([table, tones[is_table]])).min(axis=1)
    has_twin = contrast(owns[:, None], owns[is_sure]).min(axis=1, initial=np.inf) < 0.25 * to_table
    unit, may_be_several = group.unit if is_many else None, may_lie_flush and len(faces) < len(FULL_SET)
    return [
        face
        for face, is_piece in zip(faces, has_twin | is_sure, strict=True)
        if not is_piece or (may_be_several and _is_pierced(view, face, table, unit))
    ]
