"""Recognise the seven pieces among a drawing's shapes, whatever their scale."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import shapely

from referee.arrays import Points
from referee.cards.svg_shapes import DrawnShape
from referee.errors import CardError
from referee.geometry.figure import Figure, at_origin, figure_fault, is_connected
from referee.geometry.piece_names import overlap_words
from referee.geometry.pieces import FULL_SET, SET_AREA, SHAPES, Kind, Pose, fit_pose, signed_area
from referee.language import sentences, tr

# How far, in units, a corner may stray and two pieces may overlap.
_NEAT, BY_EYE = 0.08, 0.22
_WIDEST_GAP = 2.0
_SPECK = 0.08  # of the seventh largest shape: lettering and dots


def drawn_figure(shapes: Sequence[DrawnShape], slack: float = _NEAT) -> Figure:
    """Exact pieces, each where its drawing lies."""
    loops = _piece_loops([shape for shape in shapes if shape.is_filled])
    if len(loops) < len(FULL_SET):
        loops = _piece_loops(shapes)
    if len(loops) != len(FULL_SET):
        raise CardError(
            tr(
                "a card has seven pieces, and it has {count}. "
                "Draw each piece as one shape, or use 'cards import' for a silhouette.",
                count=len(loops),
            )
        )
    corners = [_corners(loop) for loop in loops]
    fits = min((_fitted(corners, *way) for way in _scales(corners)), key=_worst_error)
    if _worst_error(fits) > slack:
        number = 1 + max(range(len(fits)), key=lambda index: fits[index][1])
        raise CardError(
            tr("shape {number} has not the form or size of a tangram piece. Redraw it.", number=number)
        )
    figure = at_origin([pose for pose, _ in fits])
    _check_layout(figure, slack)
    return figure


def _piece_loops(shapes: Sequence[DrawnShape]) -> list[shapely.Polygon]:
    """Without the page, frames and lettering that may surround the pieces."""
    loops = [shapely.Polygon(loop) for shape in shapes for loop in shape.loops]
    loops = [loop for loop in loops if loop.area > 0]
    if len(loops) <= len(FULL_SET):
        return loops
    least = _SPECK * sorted(loop.area for loop in loops)[-len(FULL_SET)]
    loops = [loop for loop in loops if loop.area > least]
    held = shapely.contains(shapely.convex_hull(loops)[:, None], shapely.centroid(loops)).sum(axis=1)
    return [loop for loop, count in zip(loops, held, strict=True) if count <= len(FULL_SET)]


def _corners(loop: shapely.Polygon) -> Points:
    """The loop without the nodes that lie along its edges or close to another node."""
    plain = loop.simplify(0.01 * math.sqrt(loop.area))
    points = shapely.get_coordinates(plain)[:-1]
    while 3 < len(points) <= 40:
        before, after = np.roll(points, 1, axis=0) - points, np.roll(points, -1, axis=0) - points
        losses = np.abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) / 2
        if losses.min() > 0.06 * loop.area:
            break
        points = np.delete(points, losses.argmin(), axis=0)
    return points


def _inradius(corners: Points) -> float:
    return 2 * abs(signed_area(corners)) / shapely.Polygon(corners).length


def _scales(corners: list[Points]) -> list[tuple[float, float]]:
    """Pairs of a unit's length and how far each piece is drawn inside its true edge, to show the cuts."""
    readings = [(math.sqrt(sum(abs(signed_area(each)) for each in corners) / SET_AREA), 0.0)]
    radii = sorted(_inradius(each) for each in corners if len(each) == 3)
    if len(radii) == 5:
        small, large = np.mean(radii[:2]), np.mean(radii[3:])
        unit = float(large - small) / _inradius(SHAPES[Kind.SMALL])
        inset = float(large - 2 * small)
        if 0.01 * unit < inset < 0.08 * unit:
            readings.append((unit, inset))
    return readings


def _fitted(corners: list[Points], unit: float, inset: float) -> list[tuple[Pose, float]]:
    fits = []
    for drawn in corners:
        if inset:
            drawn = _corners(shapely.Polygon(drawn).convex_hull.buffer(inset, join_style="mitre"))
        kinds = [kind for kind in Kind if len(SHAPES[kind]) == len(drawn)]
        options = [fit_pose(kind, drawn / unit) for kind in kinds]
        fits.append(min(options, key=lambda fit: fit[1], default=(Pose(Kind.SQUARE), math.inf)))
    return fits


def _worst_error(fits: list[tuple[Pose, float]]) -> float:
    return max(error for _, error in fits)


def _check_layout(figure: Figure, slack: float) -> None:
    if fault := figure_fault(figure, overlap=math.inf):
        raise CardError(sentences(fault, tr("Draw each piece of one set once.")))
    cores = shapely.buffer([pose.polygon for pose in figure], -slack / 2)
    for first, second in combinations(range(len(figure)), 2):
        if cores[first].intersects(cores[second]):
            overlap = overlap_words(figure[first].kind, figure[second].kind)
            raise CardError(sentences(overlap, tr("Move them apart.")))
    if not is_connected(figure, _WIDEST_GAP / 2):
        raise CardError(tr("its pieces lie far apart. Move them together into one figure."))
