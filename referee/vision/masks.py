"""Masks as polygons, and polygons in clusters."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.figure import polygons

_TOGETHER = 0.1


def clusters(shapes: Sequence[BaseGeometry]) -> list[list[int]]:
    """The indices of shapes that lie together, for their size."""
    grown = shapely.buffer(shapes, _TOGETHER * np.sqrt(shapely.area(shapes)), quad_segs=1)
    # Growing a ragged shape can leave a speck in one of its holes, which touches nothing.
    members = (shapely.intersects(patch, shapes) for patch in polygons(shapely.union_all(grown)))
    return [np.flatnonzero(each).tolist() for each in members if each.any()]


def _ring(contour: Array) -> Array:
    return cv2.approxPolyDP(contour, 0.8, True).reshape(-1, 2)


def patches(mask: Array, smallest: float) -> list[shapely.Polygon]:
    """The mask's patches, largest first. Smaller ones, and holes half as large, are specks."""
    contours, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return []
    parents = family.reshape(-1, 4)[:, 3]
    areas = np.array([cv2.contourArea(contour) for contour in contours])
    found = []
    for index in np.flatnonzero((parents < 0) & (areas >= smallest)).tolist():
        if len(outer := _ring(contours[index])) > 2:
            holes = [
                _ring(contours[hole])
                for hole in np.flatnonzero((parents == index) & (areas > smallest / 2)).tolist()
            ]
            # A contour runs through the outermost pixels' centres, and may touch itself.
            traced = shapely.make_valid(shapely.Polygon(outer, [hole for hole in holes if len(hole) > 2]))
            found += polygons(traced.buffer(0.5, join_style="mitre", mitre_limit=2))
    return sorted(found, key=lambda patch: -patch.area)
