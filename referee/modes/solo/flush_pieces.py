"""A seat's pieces, with those that lie flush and show no seam: what a blob has gained is the newest."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Colour, Points, median
from referee.geometry.figure import opened, polygons, rings
from referee.geometry.pieces import FULL_SET, Pose, absent_kinds
from referee.geometry.plane import project, project_shape
from referee.rules.solo.matching import Placement, Solutions
from referee.rules.solo.patches import piece_like, piece_under, pieces_in
from referee.vision.limits import limits
from referee.vision.scene import Scene, SeenPiece, SetProfile, colour_of
from referee.vision.segmentation import UNLIKE_TABLE

# Of a piece's area: once another lies on it, if another is itself, and while its place is not bare.
_TAKEN, _SAME, _COVERED = 0.12, 0.75, 0.8
_BLUNT = 0.07  # of a piece's size, by which a blob may fall short of its tips
_CORNER = 0.22  # and by which two readings of one corner may differ
_TIP = 0.18  # of the way from a corner to the middle
_SLIVER = 0.25  # units
_SLIPPED = 0.1  # units, by which a piece may have gone on after it was last seen alone
_THINNEST = 0.65  # units; a thinner patch is a watch strap or a shadow, and not two pieces


def still_there(pieces: Sequence[SeenPiece], scene: Scene, if_unseen: bool = False) -> list[SeenPiece]:
    """Those whose places are not bare. A close look leaves out far pieces, which stay `if_unseen`."""
    cover = shapely.union_all([*(blob.shape for blob in scene.blobs), *scene.hands])

    def is_there(piece: SeenPiece) -> bool:
        share, middle = piece.shape.intersection(cover).area / piece.shape.area, piece.corners.mean(axis=0)
        if not share:
            return if_unseen
        tips = piece.corners + _TIP * (middle - piece.corners)
        is_covered = shapely.dwithin(cover, shapely.points(tips), _BLUNT * piece.shape.area**0.5)
        if share > _COVERED and is_covered.all():
            return True
        # The network can doubt part of a large flush patch, whose colour is plainly not the table's.
        return bool(scene.views) and scene.evidence(tips)[:, UNLIKE_TABLE].min() > limits.sure

    return list(filter(is_there, pieces))


def is_among(piece: SeenPiece, others: Sequence[SeenPiece]) -> bool:
    return any(other.kind is piece.kind and _share(piece.shape, other.shape) > _SAME for other in others)


def is_one_of(piece: SeenPiece, others: Sequence[SeenPiece]) -> bool:
    """Corner for corner, because a misfit can cover most of a piece."""
    reach = _CORNER * piece.shape.area**0.5
    return any(one.kind is piece.kind and one.shape.hausdorff_distance(piece.shape) < reach for one in others)


def one_set(candidates: Sequence[SeenPiece], right: Sequence[SeenPiece] = ()) -> list[SeenPiece]:
    """The first keep out any that lie on them or are one too many. The `right` may overlap."""
    pieces: list[SeenPiece] = []
    for piece in candidates:
        is_out = is_one_of(piece, pieces) if piece in right else lying_on(piece.shape, pieces)
        if absent_kinds(each.kind for each in pieces)[piece.kind] and not is_out:
            pieces.append(piece)
    return pieces


def with_flush_pieces(
    pieces: list[SeenPiece],
    right: Sequence[SeenPiece],
    scene: Scene,
    profile: SetProfile,
    solutions: Solutions,
    held: Placement | None,
) -> tuple[list[SeenPiece], list[list[Points]]]:
    """Read what the pieces leave of each blob. Also returns the patches that are left unread.

    If that is no piece, the blob is read again from only those that were `right`, and then from only those
    that this look saw, so that no misreading outlasts the evidence against it.
    """
    to_table = np.linalg.inv(profile.to_image)
    parts = [(shape, blob.colour) for blob in scene.blobs for shape in polygons(blob.shape)]
    hands = project_shape(to_table, shapely.union_all(scene.hands)) if scene.hands else None

    def read(shape: BaseGeometry, colour: Colour, known: list[SeenPiece]) -> tuple[list[SeenPiece], bool]:
        """With the pieces that are added, and whether nothing is then left over."""
        taken, is_read = shapely.union_all([each.pose.polygon for each in known]), True
        for rest in opened(project_shape(to_table, shape).difference(taken), _SLIVER):
            if not rest.dwithin(hands, _SLIVER):
                spare = list(absent_kinds(piece.kind for piece in known).elements())
                poses = piece_like(rest, spare) or pieces_in(rest, solutions, spare)
                poses = poses or piece_like(
                    rest.difference(taken.buffer(_SLIPPED, join_style="mitre")), spare
                )
                if held and not poses:
                    poses = piece_under(rest, taken, map(held.inverse.of, solutions.places), spare)
                known = known + [_seen(pose, scene, profile, colour) for pose in poses]
                is_read &= bool(poses)
        return known, is_read

    for shape, colour in sorted(parts, key=lambda part: not lying_on(part[0], right)):
        before, (pieces, is_read) = pieces, read(shape, colour, pieces)
        for sure, fewest in ((right, 0), (scene.pieces, len(pieces))):
            kept = [piece for piece in before if not lying_on(shape, [piece]) or is_among(piece, sure)]
            if not is_read and kept != before:
                afresh, is_read = read(shape, colour, kept)
                pieces = afresh if is_read and len(afresh) >= fewest else pieces
    taken = shapely.union_all([each.pose.polygon for each in pieces])
    rests = [
        project_shape(to_table, shape).difference(taken) for shape, _ in parts if len(pieces) < len(FULL_SET)
    ]
    return pieces, [
        rings(project_shape(profile.to_image, part)) for rest in rests for part in opened(rest, _THINNEST)
    ]


def _seen(pose: Pose, scene: Scene, profile: SetProfile, colour: Colour) -> SeenPiece:
    """A blob's `colour` may be that of several pieces together."""
    corners = project(profile.to_image, pose.corners)
    if scene.views:
        view = scene.view_of(corners)
        colour = colour_of(median(view.image[view.index_of((corners + corners.mean(axis=0)) / 2)]))
    return SeenPiece(pose, corners, colour)


def lying_on(shape: BaseGeometry, pieces: Sequence[SeenPiece]) -> list[SeenPiece]:
    return [piece for piece in pieces if _share(piece.shape, shape) >= _TAKEN]


def _share(shape: BaseGeometry, other: BaseGeometry) -> float:
    """How much of the smaller of two shapes lies on the larger."""
    return float(shape.intersection(other).area / (min(shape.area, other.area) or 1))
