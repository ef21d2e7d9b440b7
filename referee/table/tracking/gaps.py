"""When a figure's last gap closed, by its colours. By edges alone, a passing piece can seem to be home."""

from typing import NamedTuple

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.plane import project_shape
from referee.table.tracking.colours import DEEPEST_SHADOW, is_alike_in_any_light, palette
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Span
from referee.vision.steps import Steps

_STEP, _AROUND = 0.1, 1.0  # units between the spots, and round the figure
_NOISE = 4  # spots
_TABLE_COLOURS, _SET_COLOURS = 12, 24  # The smallest piece is a sixteenth of a set.
_CLOSING, _PAUSE = 0.25, 0.5  # seconds in which a gap narrows, and does under a hand that stays
_FRAME_COST = 0.1


class _Faults(NamedTuple):
    """Spots that differ from the finished figure: `stray` ones show table in it or a piece outside it, and
    `covered` ones a hand. `gap` and `spill` count the stray ones that lie in patches.
    """

    time: float
    stray: int
    gap: int
    spill: int
    covered: int

    def leads_to(self, later: "_Faults") -> bool:
        """Whether a piece came nearer home. A hand of the table's colour that lifts leaves no hand behind."""
        has_stayed = self.gap + self.spill >= _NOISE and later.covered >= 0.8 * self.covered > self.stray
        within = _PAUSE if has_stayed else _CLOSING
        has_lifted = self.covered - later.covered > max(self.covered / 2, 2 * self.stray)
        has_narrowed = later.stray < 2 / 3 * (self.stray - _NOISE)
        return 0 < later.time - self.time < within and has_narrowed and not has_lifted


class FinishedFigure:
    """The colours in and round a right figure, in the `frame` that `plane` and the shapes belong to."""

    def __init__(self, figure: BaseGeometry, hands: BaseGeometry, plane: Array, frame: SteadyFrame) -> None:
        figure, hands = project_shape(np.linalg.inv(plane), np.array([figure, hands]))
        left, top, right, bottom = figure.buffer(_AROUND).bounds
        grid = np.mgrid[left:right:_STEP, top:bottom:_STEP]
        self._frame, self._spots = frame, frame.spots(plane, grid.reshape(2, -1).T)
        self._final = frame.logs(self._spots).reshape(*grid.shape[1:], 3)
        deep, self._inside, edge, near = (
            shapely.contains_xy(figure.buffer(steps * _STEP), *grid) for steps in (-1.5, -0.5, 0.5, 3)
        )
        shows = ~shapely.contains_xy(hands, *grid)
        self._table = palette(self._final[~near & shows], _TABLE_COLOURS)
        self._set = palette(self._final[deep & shows], _SET_COLOURS)
        self._border = np.pad(np.zeros_like(edge[2:-2, 2:-2]), 2, constant_values=True)
        self._outside = ~edge & ~_is_among(self._final, self._set)

    def closing(self, span: Span, memory: TableMemory, not_before: float) -> Steps[Span]:
        """The `span` that the pieces' edges gave, less any time for which the colours show it unfinished."""
        (after, by), faults = span, list[_Faults]()
        for frame in reversed(memory.frames_after(max(after, not_before))):
            if frame.time <= self._frame.time:
                yield _FRAME_COST
                seen = self._faults_in(frame)
                # A hand may have the table's colour or the set's, but not much of both.
                if 10 * min(seen.gap, seen.spill) > max(seen.gap, seen.spill) and faults:
                    after, by = frame.time, max(by, faults[-1].time)
                    break
                faults.append(seen)
        home = next((each for each in reversed(faults) if each.time >= by), None)
        for later in reversed(faults):
            if home and home.leads_to(later):
                home = later
        return Span(after, home.time if home else by)

    def _faults_in(self, frame: SteadyFrame) -> _Faults:
        seen = frame.logs(self._spots).reshape(self._final.shape)
        has_changed = ~is_alike_in_any_light(seen - self._final, DEEPEST_SHADOW, 1.5)
        is_table, is_set = np.zeros((2, *has_changed.shape), bool)
        is_table[has_changed] = _is_among(seen[has_changed], self._table)
        arm = palette(seen[self._border & _in_patches(has_changed)], _TABLE_COLOURS)  # It reaches in.
        is_set[has_changed] = _is_among(seen[has_changed], self._set) & ~_is_among(seen[has_changed], arm)
        gap, spill = is_table & self._inside, is_set & ~is_table & self._outside
        stray, changed = int(np.count_nonzero(gap | spill)), int(np.count_nonzero(has_changed))
        gaps, spills = (int(np.count_nonzero(_in_patches(each))) for each in (gap, spill))
        return _Faults(frame.time, stray, gaps, spills, changed - stray)


def _in_patches(mask: Array) -> Array:
    return np.asarray(cv2.erode(mask.view(np.uint8), np.ones((2, 2)), borderValue=0) > 0)


def _is_among(logs: Array, colours: Array) -> Array:
    return np.asarray(is_alike_in_any_light(logs[..., None, :] - colours, DEEPEST_SHADOW / 3).any(axis=-1))
