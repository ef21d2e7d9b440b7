"""When a figure's last gap closed, by its colours. By edges alone, a passing piece can seem to be home."""

from typing import NamedTuple

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.plane import project_shape
from referee.table.tracking.memory import (
    DEEPEST_SHADOW,
    SteadyFrame,
    TableMemory,
    is_alike_in_any_light,
    palette,
)
from referee.table.tracking.track import Span
from referee.vision.steps import Steps

_STEP, _AROUND = 0.1, 1.0  # units between the spots, and round the figure
_NOISE, _PATCH = 2, 4  # spots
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
        has_stayed = self.gap + self.spill >= _PATCH and later.covered >= 0.8 * self.covered > self.stray
        within = _PAUSE if has_stayed else _CLOSING
        return 0 < later.time - self.time < within and later.stray <= 2 / 3 * (self.stray - _NOISE)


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
        self._table, self._set = palette(self._final[~near & shows]), palette(self._final[deep & shows])
        self._outside = ~edge & ~_is_among(self._final, self._set)

    def closing(self, span: Span, memory: TableMemory, not_before: float) -> Steps[Span]:
        """The `span` that the pieces' edges gave, less any time for which the colours show it unfinished."""
        (after, by), faults = span, list[_Faults]()
        for frame in reversed(memory.frames_after(max(after, not_before))):
            if frame.time <= self._frame.time:
                yield _FRAME_COST
                seen = self._faults_in(frame)
                # A hand may have the table's colour or the set's, but not both.
                if seen.gap and seen.spill and faults:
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
        is_set[has_changed] = _is_among(seen[has_changed], self._set)
        gap, spill = is_table & self._inside, is_set & ~is_table & self._outside
        stray, changed = int(np.count_nonzero(gap | spill)), int(np.count_nonzero(has_changed))
        return _Faults(frame.time, stray, _in_patches(gap), _in_patches(spill), changed - stray)


def _in_patches(mask: Array) -> int:
    return cv2.countNonZero(cv2.erode(mask.view(np.uint8), np.ones((2, 2))))


def _is_among(logs: Array, colours: Array) -> Array:
    return np.asarray(is_alike_in_any_light(logs[..., None, :] - colours, DEEPEST_SHADOW / 3).any(axis=-1))
