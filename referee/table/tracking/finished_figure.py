"""When a figure's last gap closed, by its colours. By edges alone, a passing piece can seem to be home."""

import math
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.plane import project_shape
from referee.table.tracking.hand_colours import HandColours
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Span
from referee.vision.colours import DEEPEST_SHADOW, is_alike_in_any_light, is_among, palette
from referee.vision.steps import Steps

_STEP, _AROUND = 0.1, 1.0  # units between the spots, and round the figure
_NOISE = 4  # spots; a painted nail has about as many
_SHADE = DEEPEST_SHADOW / 3
_CLOSING, _PASSING = 0.25, 1.0  # seconds in which a gap narrows, and an arm passes
_FRAME_COST = 0.1


class _Faults(NamedTuple):
    """`stray` spots show table in the figure or a piece outside it. `gap` and `spill` lie in patches."""

    time: float
    stray: int
    gap: int
    spill: int

    @property
    def is_plain(self) -> bool:
        return self.gap + self.spill >= _NOISE

    def leads_to(self, later: "_Faults", noise: float) -> bool:
        """Whether a piece was still on its way home."""
        has_narrowed = later.time < self.time + _CLOSING and later.stray < 2 / 3 * (self.stray - noise)
        return later.time > self.time and (self.is_plain or has_narrowed)


class FinishedFigure:
    """The colours in and round a right figure, in the `frame` that `plane` and the shapes belong to."""

    def __init__(
        self,
        figure: BaseGeometry,
        hands: BaseGeometry,
        plane: Array,
        frame: SteadyFrame,
        hand_colours: HandColours,
    ) -> None:
        figure, hands = project_shape(np.linalg.inv(plane), np.array([figure, hands]))
        left, top, right, bottom = figure.buffer(_AROUND).bounds
        grid = np.mgrid[left:right:_STEP, top:bottom:_STEP]
        self._frame, self._spots = frame, frame.spots(plane, grid.reshape(2, -1).T)
        self._final, self._hand_colours = frame.logs(self._spots).reshape(*grid.shape[1:], 3), hand_colours
        deep, inside, edge, near = (
            shapely.contains_xy(figure.buffer(steps * _STEP), *grid) for steps in (-1.5, -0.5, 0.5, 3)
        )
        shows, self._outside = ~shapely.contains_xy(hands, *grid), ~edge
        self._table, self._set = palette(self._final[~near & shows]), palette(self._final[deep & shows])
        self._inside = inside & shows
        # Where a hand lies in the end, a change is only the table that it has yet to cover.
        self._border = np.pad(np.zeros_like(edge[2:-2, 2:-2]), 2, constant_values=True) & shows

    def closing(self, span: Span, memory: TableMemory, not_before: float) -> Steps[Span]:
        """The `span` that the pieces' edges gave, less any time for which the colours show it unfinished."""
        (after, by), faults = span, list[_Faults]()
        for frame in reversed(memory.frames_after(max(after, not_before))):
            if frame.time <= self._frame.time:
                yield _FRAME_COST
                seen = self._faults_in(frame, memory)
                # To overrule edges it takes both: a stray may pass by, or an unknown hand look like table.
                has_both = 10 * min(seen.gap, seen.spill) > max(seen.gap, seen.spill)
                if faults and (has_both or (frame.time < by and seen.is_plain)):
                    after, by = frame.time, max(by, faults[-1].time)
                    break
                faults.append(seen)
        # Even alone, spill leaves the finish in doubt until it has gone.
        by = max([by, *(later.time for later, seen in pairwise(faults) if seen.spill > 2 * _NOISE)])
        home = next((each for each in reversed(faults) if each.time >= by), None)
        noise: float = _NOISE
        for later in reversed(faults):
            if home and home.leads_to(later, noise):
                # What is left of a plain fault is less likely noise.
                home, noise = later, _NOISE / 2 if home.is_plain else _NOISE
        return Span(after, home.time if home else by)

    def last_gap(self, memory: TableMemory, since: float) -> Steps[float]:
        """When table last showed where a piece does now. That needs no edges, so a hand may hide the rest."""
        for frame in reversed(memory.frames_after(since)):
            if frame.time < self._frame.time:
                yield _FRAME_COST
                if self._faults_in(frame, memory).gap >= _NOISE:
                    return frame.time
        return -math.inf

    def _faults_in(self, frame: SteadyFrame, memory: TableMemory) -> _Faults:
        seen = frame.logs(self._spots).reshape(self._final.shape)
        is_stray = ~is_alike_in_any_light(seen - self._final, DEEPEST_SHADOW, 1.5)
        arm = palette(seen[self._border & _in_patches(is_stray)])  # It reaches in.
        is_table = is_among(changed := seen[is_stray], self._table, _SHADE)
        is_spilled = self._outside[is_stray] & ~is_table & is_among(changed, self._set, _SHADE)
        is_gap = self._inside[is_stray] & is_table
        for each in (is_gap, is_spilled):
            colours = changed[each]
            each[each] = ~(self._hand_colours.include_most(colours) | is_among(colours, arm, _SHADE))
        is_stray[is_stray] = is_gap | is_spilled
        gap, spill = (_in_patches(is_stray & each) for each in (self._inside, self._outside))
        if gap.any() and not spill.any() and self._was_filled(gap, frame.time, memory):
            return _Faults(frame.time, 0, 0, 0)
        return _Faults(frame.time, *(int(np.count_nonzero(each)) for each in (is_stray, gap, spill)))

    def _was_filled(self, gap: Array, time: float, memory: TableMemory) -> bool:
        """Just before, as it is in the end. Then it is likelier a sleeve of the table's colour."""
        spots, final = self._spots[:, gap.ravel()], self._final[gap]
        earlier = (each for each in memory.frames_after(time - _PASSING) if each.time < time)
        return any(
            is_alike_in_any_light(each.logs(spots) - final, _SHADE, 1.5).mean() > 0.5 for each in earlier
        )


def _in_patches(mask: Array) -> Array:
    return np.asarray(cv2.erode(mask.view(np.uint8), np.ones((2, 2)), borderValue=0) > 0)
