"""Pieces that lie flush, and were never seen apart."""

import numpy as np
import shapely

from referee.arrays import Points
from referee.geometry.figure import polygons, rings
from referee.geometry.pieces import FULL_SET, absent_kinds
from referee.geometry.plane import project, project_shape
from referee.rules.solo.matching import Solutions
from referee.rules.solo.patches import pieces_in
from referee.vision.scene import Scene, SeenPiece, SetProfile

_TAKEN = 0.2  # of a piece's area, once another piece lies on it
_SEEN_WHOLE = 0.85
_THINNEST = 0.65  # units; a thinner patch is a watch strap or a shadow, and not two pieces


def with_flush_pieces(
    pieces: list[SeenPiece], scene: Scene, profile: SetProfile, solutions: Solutions
) -> tuple[list[SeenPiece], list[list[Points]]]:
    """Cut each blob into pieces where part of a solution fills it. Also returns the blobs left whole."""
    patches, to_table = [], np.linalg.inv(profile.to_image)
    for blob in scene.blobs if len(pieces) < len(FULL_SET) else ():
        for shape in polygons(blob.shape):
            apart = [piece for piece in pieces if _share(piece.shape, shape) < _TAKEN]
            if sum(piece.shape.area for piece in pieces if piece not in apart) > _SEEN_WHOLE * shape.area:
                continue
            spare = list(absent_kinds(piece.kind for piece in apart).elements())
            on_table = project_shape(to_table, shape)
            if poses := pieces_in(on_table, solutions, spare):
                cut = (
                    SeenPiece(pose, project(profile.to_image, pose.corners), blob.colour) for pose in poses
                )
                pieces = [*apart, *cut]
            elif len(apart) == len(pieces) and not on_table.buffer(-_THINNEST / 2).is_empty:
                patches.append(rings(shape))
    return pieces, [] if len(pieces) >= len(FULL_SET) else patches


def _share(shape: shapely.Polygon, other: shapely.Geometry) -> float:
    """How much of the smaller of two shapes lies on the larger."""
    return float(shape.intersection(other).area / (min(shape.area, other.area) or 1))
