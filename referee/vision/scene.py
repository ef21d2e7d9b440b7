"""What was seen in one picture."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Points, Region
from referee.geometry.pieces import AREAS, FULL_SET, SET_AREA, SHAPES, Kind, Pose

Colour = tuple[int, int, int]  # blue, green, red
_CLEAR_RIM = 0.03  # units


def colour_of(channels: Array) -> Colour:
    return int(channels[0]), int(channels[1]), int(channels[2])


@dataclass(frozen=True, eq=False)
class SetProfile:
    """How one set looks where it lies. `to_image` is a homography from table units to picture pixels."""

    to_image: Array
    rim: float = 0.0
    colours: tuple[Colour, ...] = ()

    def __post_init__(self) -> None:
        if np.shape(self.to_image) != (3, 3):
            raise ValueError("to_image must be 3 x 3")

    @property
    def has_rims(self) -> bool:
        """Whether every seam shows, so that no two pieces pass for one."""
        return self.rim > _CLEAR_RIM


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


@dataclass(frozen=True, eq=False)
class SeenSet:
    """Pieces that share a size and a plane, no more of each kind than one set holds."""

    pieces: tuple[SeenPiece, ...]
    profile: SetProfile

    @property
    def is_complete(self) -> bool:
        return len(self.pieces) == len(FULL_SET)

    @property
    def whole_area(self) -> float:
        """What all seven pieces would cover, in pixels."""
        pixels = sum(piece.shape.area for piece in self.pieces)
        return SET_AREA * pixels / sum(AREAS[piece.kind] for piece in self.pieces)


@dataclass(frozen=True, eq=False)
class Blob:
    """A straight-edged patch, in pixels, that may be several pieces with no seam to see between them."""

    shape: BaseGeometry
    colour: Colour = (0, 0, 0)


Part = Blob | SeenPiece


def area_of(parts: Sequence[Part]) -> float:
    """Blobs lie over the pieces of their own colour, which must not count twice."""
    blobs = [part.shape for part in parts if isinstance(part, Blob)]
    apart = [
        part.shape
        for part in parts
        if isinstance(part, SeenPiece) and not shapely.contains_xy(blobs, *part.corners.mean(axis=0)).any()
    ]
    return float(shapely.area(blobs + apart).sum())


@dataclass(frozen=True, eq=False)
class Scene:
    """`hands` are outlines, in pixels, of whatever reaches in and is neither table nor piece."""

    region: Region
    sets: tuple[SeenSet, ...] = ()
    blobs: tuple[Blob, ...] = ()
    hands: tuple[BaseGeometry, ...] = ()
    known: SetProfile | None = None

    @property
    def pieces(self) -> tuple[SeenPiece, ...]:
        return tuple(piece for seen in self.sets for piece in seen.pieces)

    def keeping(self, stays: Callable[[Part], bool]) -> Scene:
        sets = [replace(seen, pieces=tuple(filter(stays, seen.pieces))) for seen in self.sets]
        return replace(
            self, sets=tuple(seen for seen in sets if seen.pieces), blobs=tuple(filter(stays, self.blobs))
        )
