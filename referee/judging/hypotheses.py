"""Tell the builds in a scene apart. Where that is in doubt, each hypothesis is offered."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.alignment import Outline
from referee.geometry.figure import SEAM, closed, polygons
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import centring, project_area, project_shape
from referee.geometry.plane_fit import PlanePrior
from referee.vision.limits import limits
from referee.vision.scene import Blob, Scene, SeenPiece, SeenSet, SetProfile

_MOST_GROUPS = 3
# How well each source fixes the plane.
WHOLE_SET, KNOWN, SOME_PIECES, FREE = (
    PlanePrior(0.022, 0.015, 0.006),
    PlanePrior(0.05, 0.03, 0.012),
    PlanePrior(0.08, 0.04, 0.015),
    PlanePrior(0.3, 0.1, 0.04),
)


def _rim(profile: SetProfile | None) -> float:
    """By which a blob stops short of its piece's edge."""
    return max(0.0, profile.rim) if profile else 0.0


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """Blobs and pieces that may be one player's figure, and the plane that they are taken to lie in."""

    source: str
    blobs: tuple[Blob, ...]
    pieces: tuple[SeenPiece, ...]
    profile: SetProfile | None
    prior: PlanePrior
    is_whole_set: bool = False

    @property
    def rim(self) -> float:
        return _rim(self.profile)

    @property
    def area(self) -> float:
        """Of its blobs, in pixels."""
        return sum(blob.shape.area for blob in self.blobs)

    @cached_property
    def shapes(self) -> list[BaseGeometry]:
        """In pixels. Seven fitted pieces are truer than their blobs, but a shadow can cut one or two."""
        blobs = () if self.is_whole_set else self.blobs
        pieces = self.pieces if len(self.pieces) > 2 or not blobs else ()
        return [blob.shape for blob in blobs] + [piece.shape for piece in pieces]

    @cached_property
    def to_table(self) -> Array:
        if self.profile:
            return np.linalg.inv(self.profile.to_image)
        whole = shapely.MultiPolygon([blob.shape for blob in self.blobs])
        return centring(complex(*whole.centroid.coords[0]), math.sqrt(whole.area / SET_AREA))

    @cached_property
    def outline(self) -> Outline:
        """On the table, with its seams closed."""
        rim = 0.0 if self.is_whole_set else self.rim
        flat = project_area(self.to_table, np.array(self.shapes))
        return Outline(shapely.MultiPolygon(polygons(closed(flat, SEAM + rim).simplify(0.025))))


def _growing(blobs: Sequence[Blob], profile: SetProfile | None) -> Iterator[tuple[list[Blob], float, float]]:
    """Single linkage from the first blob: each group on the way, its area, and the gap round it."""
    to_table = np.linalg.inv(profile.to_image) if profile else np.eye(3)
    flat = project_shape(to_table, np.array([blob.shape for blob in blobs]))
    areas = shapely.area(flat) + shapely.length(flat) * _rim(profile)
    gaps, order = np.full(len(blobs), np.inf), [0]
    while True:
        gaps = np.minimum(gaps, shapely.distance(flat, flat[order[-1]]))
        gaps[order] = np.inf
        area = float(areas[order].sum())
        gap = gaps.min() / (1 if profile else math.sqrt(area / SET_AREA))
        yield [blobs[index] for index in order], area, gap
        if not gap <= limits.one_player:
            return
        order.append(int(gaps.argmin()))


def _groups(blobs: Sequence[Blob], profile: SetProfile | None) -> list[list[Blob]]:
    """The likeliest round the first blob: with a set's area if the size is known, or else set apart."""
    groups = list(_growing(blobs, profile))
    if profile:
        groups.sort(key=lambda group: abs(group[1] - SET_AREA) - 0.3 * min(group[2], 1))
        return [groups[0][0], *(group for group, area, _ in groups[1:2] if abs(area - SET_AREA) < 1.3)]
    apart = [group for group, _, gap in groups if gap > 0.2]
    return apart[:_MOST_GROUPS]


def _swaps(seen: SeenSet, scene: Scene) -> Iterator[tuple[SeenPiece, ...]]:
    """A stray may have been counted into the set in place of one of its own."""
    whole = shapely.MultiPolygon([piece.shape for piece in seen.pieces])
    near = 0.3 * math.sqrt(whole.area / SET_AREA)
    for other in (piece for each in scene.sets if not each.is_complete for piece in each.pieces):
        for own in seen.pieces if whole.dwithin(other.shape, near) else ():
            if own.kind is other.kind:
                yield tuple(other if piece is own else piece for piece in seen.pieces)


def hypotheses_for_set(seen: SeenSet, scene: Scene) -> list[Hypothesis]:
    own = scene.blobs_under(seen.pieces)
    fitted = [
        Hypothesis("seven pieces", own, pieces, seen.profile, WHOLE_SET, is_whole_set=True)
        for pieces in (seen.pieces, *_swaps(seen, scene))
    ]
    # Grain, a print or a shadow can pass for a seam, and a stray can stand in for a piece that was missed.
    if own and scene.known:
        blobs = [own[0], *(blob for blob in scene.blobs if blob is not own[0])]
        groups = _groups(blobs, seen.profile)
        fitted += [
            Hypothesis("outline in the known plane", tuple(each), (), scene.known, KNOWN) for each in groups
        ]
    elif own:
        fitted.append(Hypothesis("outline in the plane of 7 pieces", own, (), seen.profile, WHOLE_SET))
        fitted.append(Hypothesis("outline alone", own, (), None, FREE))
    return fitted


def hypotheses_for_blobs(blobs: Sequence[Blob], scene: Scene) -> Iterator[Hypothesis]:
    """Of the build round the first blob."""
    seen = scene.set_on(blobs[:1]) or (next(iter(scene.sets), None) if scene.known else None)
    seen = None if seen and seen.is_complete else seen
    planes: list[tuple[str, SetProfile | None, PlanePrior]] = []
    if scene.known:
        planes.append(("outline in the known plane", scene.known, KNOWN))
    elif seen:
        planes.append((f"outline in the plane of {len(seen.pieces)} pieces", seen.profile, SOME_PIECES))
    if not scene.known:
        planes.append(("outline alone", None, FREE))
    for source, profile, prior in planes:
        for group in _groups(blobs, profile):
            fitted = scene.pieces_on(group, seen) if seen and profile else ()
            # A shadow's edge can cut a face out of flush pieces, and a piece fitted to that may span a notch.
            pieces = tuple(
                each for each in fitted if scene.occupancy(each.inner_sides).min() > limits.nothing_there
            )
            yield Hypothesis(source, tuple(group), pieces, profile, prior)
