"""What was seen in one picture."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Colour, Points, Region, following
from referee.geometry.pieces import FULL_SET, SET_AREA, SHAPES, Kind, Pose
from referee.geometry.plane import project_shape
from referee.vision.limits import limits
from referee.vision.segmentation import EDGE, HAND, UNLIKE_TABLE
from referee.vision.view import View

_ACROSS_A_RIM = np.array([1, 0.9, 0.8])[:, None, None]  # of the way from a piece's centre to a side


@dataclass(frozen=True, eq=False)
class SetProfile:
    """How one set looks where it lies. `to_image` is a homography from table units to picture pixels."""

    to_image: Array
    rim: float = 0.0
    colours: tuple[Colour, ...] = ()

    def __post_init__(self) -> None:
        if np.shape(self.to_image) != (3, 3):
            raise ValueError("to_image must be 3 x 3")


@dataclass(frozen=True, eq=False)
class SeenPiece:
    """`pose` is on the table, in units; `corners` are pixels of the whole picture."""

    pose: Pose
    corners: Points
    colour: Colour = (0, 0, 0)

    def __post_init__(self) -> None:
        if np.shape(self.corners) != SHAPES[self.kind].shape:
            raise ValueError(f"a {self.kind.label} has {len(SHAPES[self.kind])} corners")

    @property
    def kind(self) -> Kind:
        return self.pose.kind

    @cached_property
    def shape(self) -> Polygon:
        return Polygon(self.corners)

    @cached_property
    def spots(self) -> BaseGeometry:
        """A few points well inside it."""
        return shapely.multipoints((self.corners + self.corners.mean(axis=0)) / 2)

    @property
    def inner_sides(self) -> Points:
        """A point just inside the middle of each."""
        return np.asarray((self.corners + following(self.corners) + self.corners.mean(axis=0)) / 3)


@dataclass(frozen=True, eq=False)
class SeenSet:
    """Pieces that share a size and a plane, no more of each kind than one set holds."""

    pieces: tuple[SeenPiece, ...]
    profile: SetProfile

    @property
    def is_complete(self) -> bool:
        return len(self.pieces) == len(FULL_SET)


@dataclass(frozen=True, eq=False)
class Blob:
    """A patch of pieces' tops, in pixels, whether or not seams show between them."""

    shape: BaseGeometry
    colour: Colour = (0, 0, 0)


@dataclass(frozen=True, eq=False)
class Scene:
    """`hands` are outlines in pixels. `views` hold the evidence for all of it."""

    region: Region
    sets: tuple[SeenSet, ...] = ()
    blobs: tuple[Blob, ...] = ()
    hands: tuple[BaseGeometry, ...] = ()
    known: SetProfile | None = None
    views: tuple[View, ...] = ()
    focal_length: float = 1500.0

    @property
    def pieces(self) -> tuple[SeenPiece, ...]:
        return tuple(piece for seen in self.sets for piece in seen.pieces)

    def view_of(self, pixels: Points) -> View:
        """The best for pixels of one build."""
        centre = pixels.reshape(-1, 2).mean(axis=0)
        views = [view for view in self.views if view.region.holds(centre)] or self.views
        return min(views, key=lambda view: math.dist(view.region.centre, centre))

    def evidence(self, pixels: Points) -> Array:
        """The network's maps at pixels of one build."""
        view = self.view_of(pixels)
        return view.maps[view.index_of(pixels)]

    def occupancy(self, pixels: Points) -> Array:
        """The chance of a piece, an edge or a hand at each. A scene made from poses rules out none."""
        return np.asarray(
            self.evidence(pixels)[:, :UNLIKE_TABLE].max(axis=1) if self.views else np.ones(len(pixels))
        )

    def hints_at_a_hand(self, pixel: tuple[float, float], reach: float) -> bool:
        """Within that many pixels. The network may miss one of the table's colour, but not every finger."""
        corners = np.add(pixel, [[-reach], [reach]])
        view = self.view_of(corners)
        (top, bottom), (left, right) = view.index_of(corners)
        return bool(view.maps[top : bottom + 1, left : right + 1, HAND].max() > limits.nothing_there)

    def area_in(self, profile: SetProfile) -> float:
        """Of all its blobs, in that set's square units."""
        shapes = np.array([each.shape for each in self.blobs])
        return float(shapely.area(project_shape(np.linalg.inv(profile.to_image), shapes)).sum())

    def shows_little_of(self, known: SetProfile | None) -> bool:
        return bool(known and self.area_in(known) < limits.little_shown * SET_AREA)

    def shows_edges_of(self, piece: SeenPiece) -> bool:
        """One that was fitted to a pattern, between two real ones, has few of its own."""
        middles, centre = (piece.corners + following(piece.corners)) / 2, piece.corners.mean(axis=0)
        edges = self.evidence(centre + (middles - centre) * _ACROSS_A_RIM)[..., EDGE].max(axis=0)
        return bool(np.median(edges) > limits.sure / 2)

    @cached_property
    def _lying(self) -> list[tuple[SeenPiece, Blob]]:
        pieces, tree = self.pieces, shapely.STRtree([blob.shape for blob in self.blobs])
        pairs = tree.query(np.array([piece.spots for piece in pieces], object), "intersects")
        return [(pieces[piece], self.blobs[blob]) for piece, blob in pairs.T.tolist()]

    def blobs_under(self, pieces: Sequence[SeenPiece]) -> tuple[Blob, ...]:
        """Largest first."""
        under = dict.fromkeys(blob for piece, blob in self._lying if piece in pieces)
        return tuple(sorted(under, key=lambda blob: -blob.shape.area))

    def pieces_on(self, blobs: Sequence[Blob], seen: SeenSet | None = None) -> tuple[SeenPiece, ...]:
        """Of one set, or of all."""
        pieces = (seen or self).pieces
        return tuple(dict.fromkeys(piece for piece, blob in self._lying if blob in blobs and piece in pieces))

    def fixes_size(self, seen: SeenSet, fewest: int = 5) -> bool:
        """Whether there are enough pieces, and they are all of their blobs. A few could be flush pairs."""
        if len(seen.pieces) < fewest:
            return False
        under = shapely.union_all([blob.shape for blob in self.blobs_under(seen.pieces)])
        shapes = [piece.shape for piece in seen.pieces]
        most = 1 + limits.misfit_share + 4 * min(seen.profile.rim, 0.07)
        unfitted = under.difference(shapely.union_all(shapes)).area
        return bool(
            unfitted < limits.misfit_share * under.area and shapely.area(shapes).sum() < most * under.area
        )

    def set_on(self, blobs: Sequence[Blob], fewest: int = 5) -> SeenSet | None:
        """The set whose plane these blobs can be trusted to lie in."""
        for seen in self.sets:
            count = len(self.pieces_on(blobs, seen))
            if count > 2 or (count and (self.known or self.fixes_size(seen, fewest))):
                return seen
        return None

    def without(self, areas: Sequence[BaseGeometry]) -> Scene:
        """The scene less whatever lies in these parts of the picture."""

        def stays(part: Blob | SeenPiece) -> bool:
            return not any(area.contains(part.shape.convex_hull.centroid) for area in areas)

        if not areas:
            return self
        sets = [replace(seen, pieces=tuple(filter(stays, seen.pieces))) for seen in self.sets]
        return replace(
            self, sets=tuple(seen for seen in sets if seen.pieces), blobs=tuple(filter(stays, self.blobs))
        )
