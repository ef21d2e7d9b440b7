"""When a figure's last gap closed. A piece that slides along its own edges looks to be home too soon."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.figure import points_around
from referee.geometry.plane import project_shape
from referee.table.tracking.memory import DEEPEST_SHADOW, SteadyFrame, TableMemory, is_alike

_STEP = 0.1  # units between the spots, and from the outline
_LEAST_GAP = 0.05  # square units
_CLOSING = 0.25  # seconds; what shows for longer is a hand of the table's colour


def closed_by(
    figure: BaseGeometry, plane: Array, frame: SteadyFrame, memory: TableMemory, home_at: float
) -> float:
    """The first frame from `home_at` on in which none of the figure that `frame` shows looks like table."""
    figure = project_shape(np.linalg.inv(plane), figure)
    left, top, right, bottom = figure.bounds
    grid = np.mgrid[left:right:_STEP, top:bottom:_STEP].reshape(2, -1).T
    spots = frame.spots(plane, grid[shapely.contains_xy(figure.buffer(-_STEP), grid)])
    table, final = memory.table_colours(frame.spots(plane, points_around(figure, 1))), frame.logs(spots)[0]
    for each in memory.frames:
        if home_at <= each.time <= min(frame.time, home_at + _CLOSING):
            seen = each.logs(spots)[0]
            changed = seen[~is_alike(seen - final, DEEPEST_SHADOW, 1.5)]
            is_table = is_alike(changed[:, None] - table, DEEPEST_SHADOW / 3).any(axis=1)
            if is_table.sum() * _STEP**2 < _LEAST_GAP:
                return each.time
    return home_at
