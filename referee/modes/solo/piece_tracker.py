"""One player's pieces from look to look: whose they are, what a hand hides, and what lies flush."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from referee.arrays import Array, Points
from referee.geometry.figure import polygons, rings
from referee.geometry.pieces import FULL_SET, absent_kinds, fit_pose
from referee.geometry.plane import project, project_shape
from referee.rules.solo.matching import Solutions
from referee.rules.solo.patches import pieces_in
from referee.table.reports import SeatReport
from referee.vision.scene import Scene, SeenPiece, SeenSet, SetProfile

_TAKEN = 0.2  # of a piece's area, once another piece lies on it
_IN_PLACE = 0.7
_SEEN_WHOLE = 0.85
_THINNEST = 0.65  # units; a thinner patch is a watch strap or a shadow, and not two pieces


class PieceTracker:
    """`patches` are outlines, in pixels, of flush pieces that could not be told apart."""

    def __init__(self) -> None:
        self.pieces: list[SeenPiece] = []
        self.patches: list[list[Points]] = []
        self._table: tuple[SeenPiece, ...] = ()
        self._profile: SetProfile | None = None

    def follow(self, seat: SeatReport, solutions: Solutions, is_busy: bool) -> SetProfile | None:
        """Take in a look, and return the plane on which the pieces lie, if it is known."""
        scene, seen = seat.scene, self._players_set(seat)
        profile = seen.profile if seen else seat.seat.known or scene.known or self._profile
        self._profile = profile
        if profile is None:
            return None
        pieces, to_table = list(seen.pieces if seen else ()), np.linalg.inv(profile.to_image)
        pieces, patches = _with_flush_pieces(pieces, scene, profile, solutions)
        self._add_hidden(pieces, scene, to_table, is_busy)
        self.pieces = pieces
        if not (is_busy or scene.hands):
            self.patches = patches
        if len(pieces) >= len(FULL_SET):
            self.patches = []
        return profile

    def _players_set(self, seat: SeatReport) -> SeenSet | None:
        """A spare set lies still, so the player's is the one that moved, or else the one that it was."""
        verdict, before, self._table = seat.verdict, self._table, seat.scene.pieces
        if verdict and verdict.accepted and verdict.pieces and verdict.profile:
            return SeenSet(verdict.pieces, verdict.profile)

        def claim(seen: SeenSet) -> tuple[int, int, int]:
            moved = len(seen.pieces) - _count_in_place(seen.pieces, before)
            return moved, _count_in_place(seen.pieces, self.pieces), len(seen.pieces)

        sets = seat.scene.sets
        return max(sets, key=claim) if len(sets) > 1 else next(iter(sets), None)

    def _add_hidden(self, pieces: list[SeenPiece], scene: Scene, to_table: Array, is_busy: bool) -> None:
        """An unseen piece is taken to be where it was, until a still table shows it gone."""
        hands = shapely.GeometryCollection(list(scene.hands))
        for old in sorted(self.pieces, key=lambda old: -_share(old.shape, hands.convex_hull)):
            is_missing = sum(piece.kind is old.kind for piece in pieces) < FULL_SET.count(old.kind)
            may_be_hidden = is_busy or hands.dwithin(old.shape, old.shape.length / 40)
            if (
                is_missing
                and may_be_hidden
                and all(_share(piece.shape, old.shape) < _TAKEN for piece in pieces)
            ):
                pieces.append(replace(old, pose=fit_pose(old.kind, project(to_table, old.corners))[0]))


def _with_flush_pieces(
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
    return pieces, patches


def _share(shape: shapely.Polygon, other: shapely.Geometry) -> float:
    """How much of the smaller of two shapes lies on the larger."""
    return float(shape.intersection(other).area / (min(shape.area, other.area) or 1))


def _count_in_place(pieces: Sequence[SeenPiece], earlier: Sequence[SeenPiece]) -> int:
    return sum(
        any(old.kind is piece.kind and _share(piece.shape, old.shape) > _IN_PLACE for old in earlier)
        for piece in pieces
    )
