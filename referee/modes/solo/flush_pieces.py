"""A seat's pieces, with those that lie flush and show no seam: what a blob has gained is the newest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Colour, Points, colour_of, median
from referee.geometry.figure import opened, polygons, rings
from referee.geometry.pieces import AREAS, FULL_SET, Kind, Pose, absent_kinds
from referee.geometry.plane import project, project_area, project_shape
from referee.modes.solo.sightings import ground_coloured, is_among, is_one_of, lying_on, one_set
from referee.rules.solo.matching import Placement, Solutions
from referee.rules.solo.patches import piece_like, piece_under, pieces_in
from referee.vision.scene import Scene, SeenPiece, SetProfile

_SLIVER = 0.25  # units
_SLIPPED = 0.1  # units, by which a piece may have gone on after it was last seen alone
_THINNEST = 0.65  # units; a thinner patch that lies alone is a watch strap or a shadow, and not two pieces
_SMALLEST = 0.7 * AREAS[Kind.SMALL]  # A smaller patch is a scrap of a hand or of its shadow.
_BETTER = 0.12  # square units of a blob, which one reading must explain beyond another to replace it
_SAME_GROUND = 0.15  # of their area, by which two ways to cut one shape differ


@dataclass(frozen=True)
class _Reading:
    """All the seat's `pieces`. `misfit` is the area by which one blob and those that lie on it differ."""

    pieces: list[SeenPiece]
    misfit: float
    leaves_a_rest: bool
    is_doubtful: bool


class FlushPieces:
    """Reads the blobs of one look. `held` is where the figure lies, if it is begun."""

    def __init__(
        self, scene: Scene, profile: SetProfile, solutions: Solutions, held: Placement | None
    ) -> None:
        self._scene, self._profile, self._solutions, self._held = scene, profile, solutions, held
        self._to_table = np.linalg.inv(profile.to_image)
        places = map(held.inverse.of, solutions.figures[0]) if held else ()
        ground = shapely.union_all([place.polygon.buffer(_SLIPPED, quad_segs=1) for place in places])
        figure = project_shape(profile.to_image, ground)
        self._parts = [
            (self._mended(shape, blob.colour, figure), blob.colour)
            for blob in scene.blobs
            for shape in polygons(blob.shape)
        ]
        self._hands = project_area(self._to_table, shapely.union_all(scene.hands))

    def added_to(
        self, pieces: list[SeenPiece], right: Sequence[SeenPiece], *others: Sequence[SeenPiece]
    ) -> list[SeenPiece]:
        """Read what the pieces leave of each blob.

        If they then fit it badly, it is read again from only those that were `right`, from each of the
        `others` in turn, and from none. The best fit wins, so no misreading outlasts the evidence.
        """
        for shape, colour in sorted(self._parts, key=lambda part: not lying_on(part[0], right)):
            best, lying = self._read(shape, colour, pieces), lying_on(shape, pieces)
            elsewhere, tried = [piece for piece in pieces if piece not in lying], [lying]
            kept = [piece for piece in lying if is_among(piece, right)]
            as_built = lying_on(shape, best.pieces) if kept else []
            starts = filter(None, (kept, *(lying_on(shape, some) for some in others)))
            for sure in (*starts, []):  # From none comes last, because it can only guess at the cut.
                if best.is_doubtful and sure not in tried:
                    tried.append(sure)
                    afresh = self._read(shape, colour, one_set([*elsewhere, *sure], [*elsewhere, *right]))
                    if not afresh.leaves_a_rest and afresh.misfit < best.misfit - _BETTER:
                        best = afresh
            pieces = _cut_as_before(_cut_as_before(best.pieces, lying_on(shape, right)), as_built)
        return pieces

    def patches(self, pieces: Sequence[SeenPiece]) -> list[list[Points]]:
        """The rings, in pixels, of what is left unread."""
        if len(pieces) == len(FULL_SET):
            return []
        taken, patches = _ground(pieces), []
        for shape, _ in self._parts:
            blob = project_area(self._to_table, shape)
            is_on_a_build = lying_on(shape, pieces) and not blob.dwithin(self._hands, _SLIVER)
            patches += opened(blob.difference(taken), _SLIVER if is_on_a_build else _THINNEST)
        return [
            rings(project_shape(self._profile.to_image, each)) for each in patches if each.area > _SMALLEST
        ]

    def _mended(self, shape: BaseGeometry, colour: Colour, figure: BaseGeometry) -> BaseGeometry:
        """The network can doubt a stretch of a flush `figure`, which then shows only by its colour."""
        if not shape.intersects(figure):
            return shape
        shown = ground_coloured(colour, shape, self._scene).intersection(figure)
        for part in polygons(shown.difference(shapely.union_all(self._scene.hands))):
            if part.intersects(shape) and opened(project_area(self._to_table, part - shape), _SLIVER):
                shape = shape.union(part)
        return shape

    def _read(self, shape: BaseGeometry, colour: Colour, known: list[SeenPiece]) -> _Reading:
        blob, taken, leaves_a_rest = project_area(self._to_table, shape), _ground(known), False
        for rest in opened(blob.difference(taken), _SLIVER):
            if not rest.dwithin(self._hands, _SLIVER):
                poses = self._poses_in(
                    rest, taken, list(absent_kinds(each.kind for each in known).elements())
                )
                known = known + [self._seen(pose, colour) for pose in poses]
                leaves_a_rest |= not poses
        misfit = blob.symmetric_difference(_ground(lying_on(shape, known))).difference(self._hands)
        is_amiss = not (blob.dwithin(self._hands, _SLIVER) or misfit.buffer(-_SLIPPED / 2).is_empty)
        return _Reading(known, misfit.area, leaves_a_rest, leaves_a_rest or is_amiss)

    def _poses_in(self, rest: shapely.Polygon, taken: BaseGeometry, spare: Sequence[Kind]) -> Sequence[Pose]:
        poses = piece_like(rest, spare) or pieces_in(rest, self._solutions, spare)
        poses = poses or piece_like(rest.difference(taken.buffer(_SLIPPED, join_style="mitre")), spare)
        if self._held and not poses:
            return piece_under(rest, taken, map(self._held.inverse.of, self._solutions.places), spare)
        return poses

    def _seen(self, pose: Pose, colour: Colour) -> SeenPiece:
        """A blob's `colour` may be that of several pieces together."""
        corners = project(self._profile.to_image, pose.corners)
        if self._scene.views:
            view = self._scene.view_of(corners)
            colour = colour_of(median(view.image[view.index_of((corners + corners.mean(axis=0)) / 2)]))
        return SeenPiece(pose, corners, colour)


def _cut_as_before(pieces: list[SeenPiece], made: Sequence[SeenPiece]) -> list[SeenPiece]:
    """An outline cannot tell two cuts of one shape apart, so the cut that was seen being `made` stands."""
    dropped = [piece for piece in made if not is_one_of(piece, pieces)]
    whole = _ground(dropped).buffer(_SLIPPED, join_style="mitre")
    for part in (*polygons(whole), whole):  # Two parts may have exchanged pieces.
        before, now = (
            [piece for piece in some if part.contains(piece.pose.polygon.centroid)]
            for some in (dropped, pieces)
        )
        is_recut = len(before) > 1 and absent_kinds(each.kind for each in before) == absent_kinds(
            each.kind for each in now
        )
        if is_recut and _ground(before).symmetric_difference(_ground(now)).area < _SAME_GROUND * part.area:
            pieces = [piece for piece in pieces if piece not in now] + before
    return pieces


def _ground(pieces: Sequence[SeenPiece]) -> BaseGeometry:
    return shapely.union_all([piece.pose.polygon for piece in pieces])
