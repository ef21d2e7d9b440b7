"""Faces: triangles and parallelograms, at any slant, whose sides are fitted to the network's edges."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
import shapely

from referee.arrays import Array, Colour, as_complex, as_points, colour_of, following, median
from referee.geometry.pieces import signed_area
from referee.geometry.plane import project
from referee.vision.corners import piece_corners
from referee.vision.limits import limits
from referee.vision.scene import Blob
from referee.vision.segmentation import EDGE, HAND, TOP
from referee.vision.view import View, sample

_STATIONS = np.linspace(0.12, 0.88, 12)
_OFFSETS = np.arange(-3, 3.1, 0.5)
_SMALLEST_CELL = 14  # pixels of the view
_MOST_CELLS = 40  # a level; a tiled table could offer thousands


@dataclass(frozen=True, eq=False)
class Face:
    """`corners` run clockwise, in complex pixels of the picture. `quality` is at most 1.

    `lineage` names the cells that it lies in, coarsest first, and `blob` is the one that it is part of.
    """

    corners: Array
    quality: float
    colour: Colour
    lineage: tuple[object, ...]
    blob: Blob

    @cached_property
    def area(self) -> float:
        return signed_area(as_points(self.corners))

    def overlaps(self, other: "Face") -> bool:
        """Whether both are readings of the same pixels. One piece on another is two cells."""
        return all(own == others for own, others in zip(self.lineage, other.lineage, strict=False))


class _Cell(NamedTuple):
    contour: Array
    area: float
    is_top: float
    lineage: tuple[object, ...]


def _cells(view: View, is_close: bool) -> Iterator[_Cell]:
    """The tops, cut by ever fainter edges. A glance has only the plainest."""
    left, above, across, down = cv2.boundingRect((view.maps[..., TOP] > limits.sure / 2).view(np.uint8))
    if not across:
        return
    part, levels = view.maps[above : above + down, left : left + across], []
    top, edge = part[..., TOP].copy(), part[..., EDGE].copy()
    for level in limits.edge_levels[: None if is_close else 1]:
        mask = ((top > limits.sure / 2) & (edge < level)).view(np.uint8)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=4, ltype=cv2.CV_16U)
        levels.append(labels)
        for label in 1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:_MOST_CELLS]:
            x, y, width, height, area = stats[label].tolist()
            if area >= _SMALLEST_CELL:
                box = np.s_[y : y + height, x : x + width]
                own = (labels[box] == label).view(np.uint8)
                contour = cv2.findContours(own, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0][:, 0]
                column, row = contour[0]
                lineage = (view, *(int(each[box][row, column]) for each in levels))
                corner = np.array([left + x, above + y], np.int32)
                yield _Cell(contour + corner, area, cv2.mean(top[box], own)[0], lineage)


def _fit_sides(view: View, starts: Array, ends: Array) -> tuple[Array, Array, Array]:
    """Move each side onto the nearest ridge, by IRLS: its new start and end, and how much of it shows."""
    outward = (ends - starts) / np.abs(ends - starts) * -1j
    stations = starts[:, None] + (ends - starts)[:, None] * _STATIONS
    spots = stations[..., None] + outward[:, None, None] * _OFFSETS
    maps = sample(view.maps, as_points(spots.reshape(len(spots), -1))).reshape(*spots.shape, -1)
    edge = maps[..., EDGE]
    peak = (edge * np.exp(-((_OFFSETS + 0.5) ** 2) / 10)).argmax(axis=2)[..., None]
    height = np.take_along_axis(edge, peak, axis=2)
    crest = (edge - 0.5 * height).clip(0) * (np.abs(np.arange(len(_OFFSETS)) - peak) <= 2) + 1e-6
    offsets, strength = crest @ _OFFSETS / crest.sum(axis=2), (height[..., 0] / limits.sure).clip(0, 1)

    along = _STATIONS - 0.5
    residuals = offsets - median(offsets.T)[:, None]
    for outlier_scale in (1.5, 0.8):
        weights = strength / (1 + (residuals / outlier_scale) ** 2) ** 2 + 1e-4
        weights /= weights.sum(axis=1, keepdims=True)
        arms = along - (weights @ along)[:, None]
        slope = (weights * arms * offsets).sum(axis=1) / ((weights * arms**2).sum(axis=1) + 1e-3)
        shift = (weights * offsets).sum(axis=1) - slope * (weights @ along)
        residuals = offsets - shift[:, None] - slope[:, None] * along
    shows = np.maximum(strength * (np.abs(residuals) < 1), maps[..., HAND].max(axis=2) / 2)
    return starts + outward * (shift - slope / 2), ends + outward * (shift + slope / 2), shows.mean(axis=1)


def _fitted(view: View, outlines: Sequence[Array]) -> Iterator[tuple[Array, Array]]:
    """The corners at which the fitted sides of rough outlines meet, and each side's support."""
    counts = np.array([len(outline) for outline in outlines])
    firsts = np.cumsum(counts) - counts
    after = np.arange(counts.sum()) + 1
    after[firsts + counts - 1] = firsts
    previous = after.argsort()
    rough = np.concatenate(outlines)
    starts, ends, support = _fit_sides(view, rough, rough[after])
    runs = ends - starts
    turn = (runs[previous].conj() * runs).imag
    corners = starts + runs * (runs[previous].conj() * (starts[previous] - starts)).imag / np.maximum(turn, 1)
    return zip(np.split(corners, firsts[1:]), np.split(support, firsts[1:]), strict=True)


def _stands_alone(view: View, corners: Array, support: Array) -> bool:
    """Whether its edges show against bare table. A gap has its neighbours' edges, but none of its own."""
    runs = following(corners) - corners
    beside = corners[:, None] + runs[:, None] * _STATIONS - 4j * (runs / np.abs(runs))[:, None]
    is_bare = sample(view.maps, as_points(beside))[..., TOP] < limits.doubtful_face / 2
    open_share = np.average(is_bare.mean(axis=1), weights=np.abs(runs))
    return bool(support.min() > limits.lone_edge_support and open_share > limits.lone_open_share)


def find_faces(view: View, blobs: Sequence[Blob], is_close: bool) -> list[Face]:
    outlines, cells = [], []
    read: dict[tuple[object, ...], float] = {}
    for cell in _cells(view, is_close):
        if cell.area > 0.62 * read.get(cell.lineage[:-1], math.inf):  # Its parent again, only thinner.
            read[cell.lineage] = cell.area
        elif (outline := piece_corners(cell.contour)) is not None:
            read[cell.lineage] = cell.area
            outlines.append(outline)
            cells.append(cell)
    faces, to_picture, shapes = [], view.to_picture, np.array([blob.shape for blob in blobs])
    for (corners, support), (_, _, is_top, lineage) in zip(
        _fitted(view, outlines) if outlines else (), cells, strict=True
    ):
        centre = corners.mean()
        rim = np.concatenate([corners, (corners + following(corners)) / 2]) - centre
        inside = as_points(centre + np.outer((0.3, 0.6), rim))
        is_clockwise = (corners.conj() * following(corners)).imag.sum() > _SMALLEST_CELL
        if not (is_clockwise and support.mean() > limits.min_edge_support):
            continue
        colour = colour_of(median(sample(view.image, inside).reshape(-1, 3)))
        in_picture = project(to_picture, as_points(corners))
        under = shapely.contains_xy(shapes[:, None], *project(to_picture, inside[0]).T).sum(axis=1)
        if is_top > limits.sure_cell and under.any():
            blob = blobs[under.argmax()]
        elif is_top > limits.doubtful_face and _stands_alone(view, corners, support):
            blob = Blob(shapely.convex_hull(shapely.multipoints(in_picture)), colour)
        else:
            continue
        faces.append(Face(as_complex(in_picture), float(support.mean()) * is_top, colour, lineage, blob))
    return faces
