"""Turn pieces that were measured or drawn by hand into the exact figure that was meant."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.geometry.figure import Figure, at_origin
from referee.geometry.pieces import Pose
from referee.geometry.solver.contacts import kept_apart, made_flush
from referee.geometry.solver.corners import off_grid, on_grid
from referee.geometry.solver.straighten import grids_of


def tidied(poses: Sequence[Pose], reach: float = 0.05, degrees: float = 3) -> Figure:
    """With no overlap, gaps up to `reach` closed, and angles within `degrees` of each other made equal.

    A figure that is nearly on the 45-degree grid is turned onto it.
    """
    spread = math.radians(degrees)
    runs = np.concatenate([(np.roll(pose.corners, -1, axis=0) - pose.corners) @ (1, 1j) for pose in poses])
    grids = grids_of(runs, spread)
    lean = min((off_grid(grid, 0) for grid in grids), key=abs)
    turn = -math.degrees(lean) if abs(lean) < spread else 0.0
    squared = [replace(pose, angle=math.degrees(on_grid(math.radians(pose.angle), grids))) for pose in poses]
    upright = [pose.moved(turn=turn) for pose in squared]
    unknowns = 2 * len(poses)
    return at_origin(made_flush(kept_apart(upright, np.zeros(unknowns), np.eye(unknowns)), reach))
