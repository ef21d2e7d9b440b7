"""Tile an outline that was traced from a picture, and so is only nearly the shape of seven pieces."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.geometry.alignment import Outline, widest_patch
from referee.geometry.figure import Figure, silhouette
from referee.geometry.pieces import SET_AREA
from referee.geometry.solver.contacts import kept_apart
from referee.geometry.solver.corners import Slack
from referee.geometry.solver.search import OutOfTime, Search
from referee.geometry.solver.straighten import edge_runs, grids_of, straightened

WIDEST_MISFIT = 0.24
_CLOSE_ENOUGH = 0.05
_MOST_TILINGS = 6
_LONGEST_OUTLINE = 60.0  # Seven loose pieces have 33 units of edge.


@dataclass(frozen=True)
class _Attempt:
    """Slits up to twice `seam` wide are closed, and edges within `spread` degrees share a direction."""

    seam: float
    wobble: float
    spread: float
    depth: float


_ATTEMPTS = (
    _Attempt(seam=0.02, wobble=0.03, spread=2.5, depth=0.04),
    _Attempt(seam=0.05, wobble=0.045, spread=4, depth=0.08),
    _Attempt(seam=0.08, wobble=0.07, spread=7, depth=0.12),
    _Attempt(seam=0.035, wobble=0.035, spread=3, depth=0.11),
    _Attempt(seam=0.11, wobble=0.1, spread=9, depth=0.15),
    _Attempt(seam=0.05, wobble=0.045, spread=4, depth=0.19),
)


def tile_traced(shape: BaseGeometry, seconds: float = 10, is_thorough: bool = True) -> Figure | None:
    """The pieces that best fill a noisy outline of area about 8, in the outline's own frame.

    None if no tiling comes within `WIDEST_MISFIT` of it, or if none was found in time.
    A search that is not thorough finds only close fits, and gives up much sooner.
    """
    deadline = time.monotonic() + seconds
    shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    if not 0.8 < shape.area / SET_AREA < 1.25 or shape.simplify(0.05).length > _LONGEST_OUTLINE:
        return None
    best, least = None, WIDEST_MISFIT
    with suppress(OutOfTime):
        for attempt in _ATTEMPTS if is_thorough else _ATTEMPTS[:2]:
            for figure, error in _fitted_tilings(shape, attempt, deadline):
                if error < least:
                    best, least = figure, error
                if least < _CLOSE_ENOUGH:
                    return best
            if least < 1.5 * attempt.depth:
                break
    return best


def misfit(figure: Figure, shape: BaseGeometry, seam: float = 0.06) -> float:
    """The width of the widest disc that fits where the figure and the outline differ, seams aside."""
    return widest_patch(silhouette(figure, seam).symmetric_difference(without_seams(shape, seam))).width


def without_seams(shape: BaseGeometry, seam: float) -> BaseGeometry:
    """With slits up to twice `seam` wide filled, and corners left sharp."""
    grown = shape.simplify(0.01).buffer(seam, join_style="mitre", mitre_limit=3)
    closed = (
        shapely.set_precision(grown, 1e-6).simplify(1e-3).buffer(-seam, join_style="mitre", mitre_limit=3)
    )
    return closed if closed.area > 0.98 * shape.area else closed.union(shape)


def _fitted_tilings(
    shape: BaseGeometry, attempt: _Attempt, deadline: float
) -> Iterator[tuple[Figure, float]]:
    if time.monotonic() > deadline:
        raise OutOfTime
    straight = straightened(without_seams(shape, attempt.seam), attempt.wobble)
    grids = grids_of(edge_runs(straight), math.radians(attempt.spread))
    if not grids:
        return
    area = abs(straight.area - SET_AREA) + 0.1 + 5 * attempt.depth
    slack = Slack(attempt.depth, angle=0.1, area=area, shortest_edge=0.17, sure_edge=0.45)
    outline = Outline(straight)
    for tiling in islice(Search(replace(slack, grids=grids), deadline).tilings(straight), _MOST_TILINGS):
        figure = _slid_onto(_slid_onto(tiling, outline), outline)
        yield figure, misfit(figure, shape, max(attempt.seam, 0.06))


def _slid_onto(figure: Figure, outline: Outline) -> Figure:
    """Least squares: each point of the outline pulls the nearest piece's edge that runs its way."""
    points, tangents = outline.samples(0.1)
    loops = [pose.corners @ (1, 1j) for pose in figure]
    starts, runs = np.concatenate(loops), np.concatenate([np.roll(loop, -1) - loop for loop in loops])
    owners = np.repeat(np.arange(len(figure)), [len(loop) for loop in loops])
    directions = runs / np.abs(runs)
    feet = starts + runs * np.clip(((points[:, None] - starts) / runs).real, 0, 1)
    costs = np.abs(feet - points[:, None]) + 1 - (tangents[:, None] / directions).real
    edge = costs.argmin(axis=1)
    weights = 1 / (1 + (costs.min(axis=1) / 0.15) ** 2) ** 2
    normals = directions[edge] * 1j
    slopes = np.zeros((len(points), len(figure)), complex)
    slopes[np.arange(len(points)), owners[edge]] = normals
    rows = slopes.view(float)
    give = np.linalg.inv(rows.T * weights @ rows + np.eye(rows.shape[1]))
    wanted = give @ (rows.T * weights) @ ((points - starts[edge]) / normals).real
    return kept_apart(figure, wanted, give)
