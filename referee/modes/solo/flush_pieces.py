"""A seat's pieces, with those that lie flush and show no seam: what a blob has gained is the newest."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Colour, Points
from referee.geometry.figure import opened, polygons, rings
from referee.geometry.pieces import FULL_SET, absent_kinds
from referee.geometry.plane import project, project_shape
from referee.rules.solo.matching import Solutions
from referee.rules.solo.patches import piece_like, pieces_in
from referee.vision.scene import Scene, SeenPiece, SetProfile

# Of a piece's area: once another lies on it, if another is itself, and while its place is not bare.
_TAKEN, _SAME, _COVERED = 0.12, 0.75, 0.8
_BLUNT = 0.07  # of a piece's size, by which a blob may fall short of its tips
_SLIVER = 0.25  # units
_THINNEST = 0.65  # units; a thinner patch is a watch strap or a shadow, and not two pieces


def still_there(pieces: Sequence[SeenPiece], scene: Scene, if_unseen: bool = False) -> list[SeenPiece]:
    """Those whose places are not bare. A close look leaves out far pieces, which stay `if_unseen`."""
    cover = shapely.union_all([*(blob.shape for blob in scene.blobs), *scene.hands])

    def is_there(piece: SeenPiece) -> bool:
        share, reach = piece.shape.intersection(cover).area / piece.shape.area, _BLUNT * piece.shape.area**0.5
        tips = shapely.points(0.85 * piece.corners + 0.15 * piece.corners.mean(axis=0))
        return bool(share > _COVERED and shapely.dwithin(cover, tips, reach).all()) or (
            if_unseen and not share
        )

    return list(filter(is_there, pieces))


def agrees(piece: SeenPiece, others: Sequence[SeenPiece]) -> bool:
    """Whether it is one of them, or lies on none."""
    shares = ((_share(piece.shape, other.shape), other.kind) for other in others)
    return all(share < _TAKEN or (share > _SAME and kind is piece.kind) for share, kind in shares)


def one_set(candidates: Sequence[SeenPiece]) -> list[SeenPiece]:
    """The likeliest come first, and keep out any that lie on them or are one too many."""
    pieces: list[SeenPiece] = []
    for piece in candidates:
        is_spare = absent_kinds(each.kind for each in pieces)[piece.kind]
        if is_spare and all(_share(piece.shape, other.shape) < _TAKEN for other in pieces):
            pieces.append(piece)
    return pieces


def with_flush_pieces(
    pieces: list[SeenPiece],
    right: Sequence[SeenPiece],
    scene: Scene,
    profile: SetProfile,
    solutions: Solutions,
) -> tuple[list[SeenPiece], list[list[Points]]]:
    """Read what the pieces leave of each blob. Also returns the blobs of which nothing is known.

    A blob with no piece that was `right` may be cut afresh, as part of a solution.
    """
    patches, to_table = [], np.linalg.inv(profile.to_image)
    parts = [(shape, blob.colour) for blob in scene.blobs for shape in polygons(blob.shape)]
    hands = project_shape(to_table, shapely.union_all(scene.hands)) if scene.hands else None

    def on(shape: BaseGeometry, some: Sequence[SeenPiece]) -> list[SeenPiece]:
        return [piece for piece in some if _share(piece.shape, shape) >= _TAKEN]

    def cut(patch: shapely.Polygon, colour: Colour, beside: Sequence[SeenPiece]) -> list[SeenPiece]:
        spare = list(absent_kinds(piece.kind for piece in beside).elements())
        poses = piece_like(patch, spare) or pieces_in(patch, solutions, spare)
        return [SeenPiece(pose, project(profile.to_image, pose.corners), colour) for pose in poses]

    for shape, colour in sorted(parts, key=lambda part: not on(part[0], right)):
        if len(pieces) == len(FULL_SET):
            break
        whole, known = project_shape(to_table, shape), on(shape, pieces)
        rests = opened(whole.difference(shapely.union_all([each.pose.polygon for each in known])), _SLIVER)
        is_read = True
        for rest in (rest for rest in rests if not rest.dwithin(hands, _SLIVER)):
            pieces = [*pieces, *(found := cut(rest, colour, pieces))]
            is_read &= bool(found)
        apart = [piece for piece in pieces if piece not in on(shape, pieces)]
        if known and not is_read and not on(shape, right) and (found := cut(whole, colour, apart)):
            pieces = [*apart, *found]
        elif len(apart) == len(pieces) and not whole.buffer(-_THINNEST / 2).is_empty:
            patches.append(rings(shape))
    return pieces, [] if len(pieces) == len(FULL_SET) else patches


def _share(shape: BaseGeometry, other: BaseGeometry) -> float:
    """How much of the smaller of two shapes lies on the larger."""
    return float(shape.intersection(other).area / (min(shape.area, other.area) or 1))
