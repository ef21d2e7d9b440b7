"""A second opinion on when a figure was finished. By edges alone, a passing piece can seem to be home."""

import math

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Region
from referee.geometry.plane import project_shape
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Span
from referee.vision.change import PIXELS_A_COST, PIXELS_A_UNIT, STRIDE, odds_of_change
from referee.vision.steps import Steps

_AROUND = 1.0  # units round the figure, in which a piece on its way shows
# Log odds. In 283 finishes, hands made a finished figure score up to 2.3, and an unfinished one down to -3.6.
_PLAINLY_HOME, _LIKELY, _SURE = -4.0, 0.7, 3.0
_FOLLOWED = 0.35  # seconds; edges give a shorter span for a piece that they followed home
_MOMENT = 0.09  # seconds, for which a piece must seem out of place


class FinishedFigure:
    """A figure that is right or nearly so, as the `frame` that it and its `plane` belong to shows it."""

    def __init__(self, figure: BaseGeometry, plane: Array, frame: SteadyFrame) -> None:
        self._bounds, figure = Region.around(figure.bounds), project_shape(np.linalg.inv(plane), figure)
        ends = np.reshape(figure.bounds, (2, 2))
        sides = STRIDE * np.ceil((ends[1] - ends[0] + 2 * _AROUND) * PIXELS_A_UNIT / STRIDE)
        across, down = (np.arange(-side / 2, side / 2) / PIXELS_A_UNIT for side in sides)
        grid = np.stack(np.meshgrid(across, down), axis=-1) + ends.mean(axis=0)
        self._frame, self._spots = frame, frame.spots(plane, grid.reshape(-1, 2))
        self._mask = shapely.contains_xy(figure, grid[..., 0], grid[..., 1]).astype(np.float32)
        self._cells = cv2.erode(self._mask, np.ones((4, 4)))[1::2, 1::2] > 0  # clear of the outline's error
        self._final = self._seen_in(frame)

    def closing(self, span: Span, memory: TableMemory, not_before: float) -> Steps[Span]:
        """The `span` that the pieces' edges gave, as the network amends it.

        It must be sure to overrule them, since a nail can pass for a gap. A likely fault after their span
        only widens it, and not even that if they followed a piece home and all then looked in place.
        """
        (after, by), is_followed = span, span.by - span.after < _FOLLOWED
        later, later_odds, cleared_at = self._frame, -math.inf, self._frame.time
        in_doubt_until = -math.inf
        for frame in reversed(memory.frames_after(max(after, not_before))):
            is_close = later.time - frame.time < _MOMENT
            if frame.time >= later.time or (is_close and later_odds < 0 and frame.time >= span.by):
                continue
            yield self._mask.size / PIXELS_A_COST
            if (odds := self._odds_in(frame)) < _PLAINLY_HOME:
                by = min(by, frame.time)
            if odds < 0 and is_followed and frame.time >= span.by:
                in_doubt_until = -math.inf
            if odds <= _SURE and frame.moved_at(self._bounds) < frame.time - _MOMENT:
                odds = -math.inf  # A resting hand misleads it alike in every frame, and slides nothing.
            time, held = (later.time, min(odds, later_odds)) if is_close else (frame.time, odds)
            if held > _LIKELY and time >= span.by:
                in_doubt_until = max(in_doubt_until, cleared_at)
            if held > (_LIKELY if time < span.by else _SURE):
                after = time
                break
            later, later_odds, cleared_at = frame, odds, frame.time if odds < 0 else cleared_at
        return Span(after, max(by, in_doubt_until))

    def has_opened_in(self, later: SteadyFrame) -> bool:
        return self._odds_in(later) > _LIKELY

    def _seen_in(self, frame: SteadyFrame) -> Array:
        return frame.logs(self._spots).reshape(*self._mask.shape, -1)

    def _odds_in(self, frame: SteadyFrame) -> float:
        """That some piece was out of place. One cell alone is not believed."""
        return float(np.sort(odds_of_change(self._final, self._seen_in(frame), self._mask)[self._cells])[-2])
