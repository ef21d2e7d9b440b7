"""Depth-first tiling.

A convex corner of the area still to fill can only be filled by corners of pieces, and one of those pieces
lies along the corner's first edge. So trying every piece at any one corner misses no tiling, wherever the
pieces are slid and however the figure's parts are turned.
"""

import cmath
import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.figure import Figure, polygons, rings
from referee.geometry.pieces import AREAS, FULL_SET, Kind, Pose, absent_kinds
from referee.geometry.solver.corners import EIGHTH, Corner, Slack, corners_of

EXACT = Slack(depth=0.004, angle=0.004, area=0.03, shortest_edge=0.02, sure_edge=0.06)


class OutOfTime(TimeoutError):
    """The search stopped before it had found a tiling or ruled one out."""


def _wedged_poses() -> Iterator[tuple[Pose, int]]:
    """Each way to put a piece's corner at the origin with an edge along the x axis, and its eighths."""
    for kind in sorted(Kind, key=lambda kind: -AREAS[kind]):
        for flipped in (False, True) if kind is Kind.PARALLELOGRAM else (False,):
            pose = Pose(kind, flipped=flipped)
            points = pose.corners @ (1, 1j)
            for index in range({Kind.SQUARE: 1, Kind.PARALLELOGRAM: 2}.get(kind, 3)):
                apex = points[index]
                out, back = points[(index + 1) % len(points)] - apex, points[index - 1] - apex
                wedged = pose.moved(-apex.real, -apex.imag).moved(turn=-math.degrees(cmath.phase(out)))
                yield wedged, round(cmath.phase(back / out) / EIGHTH)


_POSES = [pose for pose, _ in _wedged_poses()]
_EIGHTHS = np.array([eighths for _, eighths in _wedged_poses()])


class _Rest(NamedTuple):
    """The area still to fill, and its `heart`: what is left when a margin is pared off every edge.

    The heart has no slivers, and falls into separate parts where the area narrows to a point.
    """

    area: BaseGeometry
    heart: BaseGeometry


class Search:
    """`steps` counts the part-filled figures that have been looked at."""

    def __init__(self, slack: Slack, deadline: float = math.inf) -> None:
        self.slack, self.deadline, self.steps = slack, deadline, 0
        self._cores = np.array([self._core(pose).exterior.coords[:4] for pose in _POSES]) @ (1, 1j)

    def tilings(self, shape: BaseGeometry, placed: Sequence[Pose] = ()) -> Iterator[Figure]:
        """Every tiling that includes the placed pieces, each once."""
        if shape.is_empty or Counter(pose.kind for pose in placed) - Counter(FULL_SET):
            return
        # Eroding a shape directly sometimes loses all of it in GEOS. Taking away its edges does not.
        edges = [np.stack([ring, np.roll(ring, -1, axis=0)], axis=1) for ring in rings(shape)]
        border = shapely.multilinestrings(np.concatenate(edges)).buffer(self.slack.margin, quad_segs=1)
        rest = _Rest(shape, shape.difference(border))
        for pose in placed:
            if not rest.area.contains(self._core(pose)):
                return
            rest = self._without(rest, pose)
        yield from self._fill(rest, tuple(placed))

    def _core(self, pose: Pose) -> shapely.Polygon:
        return pose.polygon.buffer(-self.slack.depth)

    def _without(self, rest: _Rest, pose: Pose) -> _Rest:
        padded = shapely.buffer(pose.polygon, self.slack.margin, quad_segs=1)
        return _Rest(rest.area.difference(pose.polygon), rest.heart.difference(padded))

    def _fill(self, rest: _Rest, placed: Figure) -> Iterator[Figure]:
        if time.monotonic() > self.deadline:
            raise OutOfTime
        self.steps += 1
        left = absent_kinds(pose.kind for pose in placed)
        parts = [part for part in polygons(rest.heart) if part.area > 0.02]
        if not self._has_room(parts, left):
            return
        if not left:
            yield placed
            return
        for pose in self._moves(rest.area, parts, left):
            yield from self._fill(self._without(rest, pose), (*placed, pose))

    def _has_room(self, parts: list[shapely.Polygon], left: Counter[Kind]) -> bool:
        """Whether some of the pieces left add up to each separate part, and all of them to the whole."""
        sums = {0.0}
        for kind in left.elements():
            sums |= {total + AREAS[kind] for total in sums}
        margin = self.slack.margin
        areas = [part.area + margin * part.length + 5 * margin**2 for part in parts]
        return abs(sum(areas) - max(sums)) <= self.slack.area and all(
            min(abs(area - total) for total in sums) <= self.slack.area for area in areas
        )

    def _moves(self, rest: BaseGeometry, parts: list[shapely.Polygon], left: Counter[Kind]) -> list[Pose]:
        """The pieces that fit at the corner where fewest do."""
        corners = [corner for part in parts for corner in corners_of(part, self.slack)]
        if not corners:
            return []
        fits = self._fits(rest, corners, left)
        counts = fits.sum(axis=1)
        sure = np.array([corner.is_sure for corner in corners])
        if (sure & (counts == 0)).any():
            return []
        best = int(np.argmin(np.where(counts > 0, counts + len(_POSES) * ~sure, np.inf)))
        apex, turn = corners[best].apex, math.degrees(cmath.phase(corners[best].direction))
        return [_POSES[index].moved(apex.real, apex.imag, turn) for index in np.flatnonzero(fits[best])]

    def _fits(self, rest: BaseGeometry, corners: list[Corner], left: Counter[Kind]) -> Array:
        """A table of corners by wedged poses."""
        apexes, directions, eighths, _ = map(np.array, zip(*corners, strict=True))
        fits = (eighths[:, None] >= _EIGHTHS) & [pose.kind in left for pose in _POSES]
        corner, pose = np.nonzero(fits)
        cores = self._cores[pose] * directions[corner, None] + apexes[corner, None]
        shapely.prepare(rest)
        inside = shapely.contains_xy(rest, cores.real, cores.imag).all(axis=1)
        if inside.any():
            outlines = np.stack([cores[inside].real, cores[inside].imag], axis=-1)
            inside[inside] = shapely.contains(rest, shapely.polygons(outlines))
        fits[corner, pose] = inside
        return fits
