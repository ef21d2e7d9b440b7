"""Whether two readings are of one piece, and whether a look bears out a piece that it did not see."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Colour, Points, following, median
from referee.geometry.pieces import absent_kinds
from referee.geometry.plane import project
from referee.vision.limits import limits
from referee.vision.scene import Scene, SeenPiece
from referee.vision.segmentation import UNLIKE_TABLE
from referee.vision.view import View

# Of a piece's area: once another lies on it, if another is itself, and while its place is not bare.
_TAKEN, _SAME, _COVERED = 0.12, 0.75, 0.8
_BLUNT = 0.07  # of a piece's size, by which a blob may fall short of its tips
_CORNER = 0.22  # and by which two readings of one corner may differ
_TIP = 0.18  # of the way from a corner to the middle
_PLAIN_CONTRAST = 60  # grey levels between a piece and the table
_ALIKE = 0.25  # of that, by which its own colour may vary
_SPECK = 20  # pixels of a view


def still_there(pieces: Sequence[SeenPiece], scene: Scene, if_unseen: bool = False) -> list[SeenPiece]:
    """Those whose places are not bare. A close look leaves out far pieces, which stay `if_unseen`."""
    cover = shapely.union_all([*(blob.shape for blob in scene.blobs), *scene.hands])

    def is_there(piece: SeenPiece) -> bool:
        share = piece.shape.intersection(cover).area / piece.shape.area
        if not share:
            return if_unseen or _shows_its_colour(piece, scene)
        tips = _tips(piece)
        is_covered = shapely.dwithin(cover, shapely.points(tips), _BLUNT * piece.shape.area**0.5)
        if (share > _COVERED and is_covered.all()) or _shows_its_colour(piece, scene):
            return True
        # Something that is plainly not the table may be a hand that was not recognised.
        return bool(scene.views) and scene.evidence(tips)[:, UNLIKE_TABLE].min() > limits.sure

    return list(filter(is_there, pieces))


def _shows_its_colour(piece: SeenPiece, scene: Scene) -> bool:
    """All over, and unlike the table. The network can doubt a square, or part of a large flush patch."""
    tips = _tips(piece)
    spots = np.concatenate([tips, (tips + following(tips)) / 2, [tips.mean(axis=0)]])
    if not scene.views or not all(map((view := scene.view_of(spots)).region.holds, tips)):
        return False
    apart = np.linalg.norm(view.image[view.index_of(spots)] - np.array(piece.colour), axis=1)
    return bool(apart.max() < _leeway(piece.colour, view))


def ground_coloured(colour: Colour, near: BaseGeometry, scene: Scene) -> BaseGeometry:
    """All that has this colour in the view of `near`, in pixels."""
    ground: BaseGeometry = shapely.Polygon()
    if scene.views and (leeway := _leeway(colour, view := scene.view_of(shapely.get_coordinates(near)))):
        mask = cv2.inRange(view.image, np.subtract(colour, leeway), np.add(colour, leeway))
        for edge in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(edge) > _SPECK:
                ground ^= shapely.Polygon(project(view.to_picture, edge[:, 0])).buffer(0)
    return ground


def _leeway(colour: Colour, view: View) -> float:
    """By how many grey levels a piece's colour may vary; by none, if it is too like the table's to tell."""
    contrast = math.dist(median(view.image[::8, ::8].reshape(-1, 3)), colour)
    return _ALIKE * contrast if contrast > _PLAIN_CONTRAST else 0.0


def _tips(piece: SeenPiece) -> Points:
    return np.asarray(piece.corners + _TIP * (piece.corners.mean(axis=0) - piece.corners))


def is_among(piece: SeenPiece, others: Sequence[SeenPiece]) -> bool:
    return any(other.kind is piece.kind and _share(piece.shape, other.shape) > _SAME for other in others)


def is_one_of(piece: SeenPiece, others: Sequence[SeenPiece]) -> bool:
    """Corner for corner, because a misfit can cover most of a piece."""
    reach = _CORNER * piece.shape.area**0.5
    return any(
        np.linalg.norm(piece.corners[:, None] - other.corners, axis=2).min(axis=1).max() < reach
        for other in others
        if other.kind is piece.kind
    )


def one_set(candidates: Sequence[SeenPiece], right: Sequence[SeenPiece] = ()) -> list[SeenPiece]:
    """The first keep out any that lie on them or are one too many. The `right` may overlap."""
    pieces: list[SeenPiece] = []
    for piece in candidates:
        is_out = is_one_of(piece, pieces) if piece in right else lying_on(piece.shape, pieces)
        if absent_kinds(each.kind for each in pieces)[piece.kind] and not is_out:
            pieces.append(piece)
    return pieces


def lying_on(shape: BaseGeometry, pieces: Sequence[SeenPiece]) -> list[SeenPiece]:
    return [piece for piece in pieces if _share(piece.shape, shape) >= _TAKEN]


def _share(shape: BaseGeometry, other: BaseGeometry) -> float:
    """How much of the smaller of two shapes lies on the larger."""
    return float(shape.intersection(other).area / (min(shape.area, other.area) or 1))
