"""Complete a set from its blobs, where a peg, a thick side or a faint seam hid a piece."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import shapely

from referee.geometry.alignment import Outline, align
from referee.geometry.figure import polygons
from referee.geometry.pieces import AREAS, Kind, Pose, absent_kinds
from referee.geometry.plane import project, project_shape
from referee.vision.scene import Blob, Scene, SeenPiece, SeenSet

_MOST_ABSENT = 2
_SLIVER = 0.09  # units: half the widest strip of a blob that may show round a piece
_LEAST_FILL = 0.6  # of a patch's hull; a peg can bite that much out of a small triangle
_WORST_GAP = 0.22  # units
_NEAR = 2.5  # units; what lies further off may be clutter


@cache
def _outline(kind: Kind, flipped: bool) -> Outline:
    return Outline(Pose(kind, flipped=flipped).polygon)


def _unexplained(seen: SeenSet, blobs: Sequence[Blob]) -> Iterator[tuple[Blob, shapely.Polygon]]:
    """The hulls, on the table, of what the blobs cover and the pieces do not."""
    to_table = np.linalg.inv(seen.profile.to_image)
    pieces = shapely.union_all([piece.pose.polygon for piece in seen.pieces])
    for blob in blobs:
        flat = project_shape(to_table, blob.shape).buffer(0)
        rest = shapely.union_all([shapely.Polygon(part.exterior) for part in polygons(flat)]).difference(
            pieces
        )
        for patch in polygons(rest.buffer(-_SLIVER, join_style="mitre").buffer(_SLIVER, join_style="mitre")):
            if patch.intersection(flat).area > _LEAST_FILL * patch.convex_hull.area:
                yield blob, patch.convex_hull.buffer(max(0.0, seen.profile.rim), join_style="mitre")


def _pose_filling(patch: shapely.Polygon, kind: Kind) -> Pose | None:
    if not 0.72 < patch.area / AREAS[kind] < 1.4:
        return None
    for flipped in (False, True) if kind is Kind.PARALLELOGRAM else (False,):
        fit = align(_outline(kind, flipped), Outline(patch))
        if fit.gap < _WORST_GAP:
            return Pose(kind, *fit.shift, fit.turn, flipped)
    return None


def _completed(seen: SeenSet, blobs: Sequence[Blob]) -> SeenSet:
    absent = list(absent_kinds(piece.kind for piece in seen.pieces).elements())
    if len(absent) > _MOST_ABSENT:
        return seen
    pieces, figure = list(seen.pieces), shapely.MultiPolygon([piece.pose.polygon for piece in seen.pieces])
    for blob, patch in sorted(_unexplained(seen, blobs), key=lambda found: figure.distance(found[1])):
        if figure.distance(patch) > _NEAR or any(
            each.pose.polygon.contains(patch.centroid) for each in pieces
        ):
            continue
        if pose := next(filter(None, (_pose_filling(patch, kind) for kind in absent)), None):
            absent.remove(pose.kind)
            pieces.append(SeenPiece(pose, project(seen.profile.to_image, pose.corners), blob.colour))
    if absent:
        return seen
    return SeenSet(tuple(pieces), replace(seen.profile, colours=tuple(piece.colour for piece in pieces)))


def with_whole_set(scene: Scene, whole: SeenSet) -> Scene:
    """The scene with this set in place of the blobs and pieces that it accounts for."""
    covered = shapely.union_all([piece.shape for piece in whole.pieces])
    rest = scene.keeping(lambda part: part.shape.intersection(covered).area < part.shape.area / 2)
    return replace(rest, sets=tuple(sorted((*rest.sets, whole), key=lambda seen: -len(seen.pieces))))


def with_sets_completed(scene: Scene) -> Scene:
    for seen in scene.sets:
        if not seen.is_complete and (whole := _completed(seen, scene.blobs)).is_complete:
            scene = with_whole_set(scene, whole)
    return scene
