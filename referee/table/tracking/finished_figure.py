"""A second opinion on when a figure was finished. By edges alone, a passing piece can seem to be home."""

import math
from collections.abc import Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Region
from referee.geometry.plane import project_shape
from referee.table.tracking.hand_colours import HandColours
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Span
from referee.vision.change import PIXELS_A_COST, PIXELS_A_UNIT, STRIDE, odds_of_change
from referee.vision.steps import Steps

_AROUND = 1.0  # units round the figure, in which a piece on its way shows
# Log odds. Hands can make a finished figure score 3.2 in one frame, and an unfinished one -3.6.
_PLAINLY_HOME, _LIKELY, _SURE = -4.0, 0.7, 3.0
_FOLLOWED = 0.35  # seconds; edges give a shorter span for a piece that they followed home
LIFTING = 0.25  # seconds in which a hand leaves a piece
_MOMENT = 0.09  # seconds between readings of a figure in place, and without motion for one at rest


class _Reading(NamedTuple):
    """The network's `odds` that some piece was out of place at that time, and when the figure `moved_at`."""

    time: float
    odds: float
    moved_at: float = math.inf

    @property
    def is_at_rest(self) -> bool:
        return self.moved_at < self.time - _MOMENT

    @property
    def is_sure(self) -> bool:
        """Of a fault. A resting hand misleads it alike in every frame, so the next one confirms nothing."""
        return self.odds > (-_PLAINLY_HOME if self.is_at_rest else _SURE)


def _last_unfinished(span: Span, readings: Sequence[_Reading]) -> float:
    """A fault must last two frames. A likely one may be a nail, and counts only at the end of a slide.

    If the hand then comes to rest, it must have cleared. Otherwise it must be a sure one that fades.
    """
    after, is_fading = span.after, False
    by_edges = _Reading(after, math.inf if after > -math.inf else -math.inf)
    under_a_hand = [each for each in readings if each.is_at_rest and each.odds > _PLAINLY_HOME]
    for last, each in pairwise([by_edges, *readings]):
        has_lasted = min(last.odds, each.odds) > _LIKELY
        is_fading = has_lasted and (each.is_sure or ((is_fading or last.is_sure) and not each.is_at_rest))
        rests = [rest for rest in under_a_hand if rest.moved_at - _FOLLOWED < each.time <= rest.time]
        is_sliding = rests[0].odds < _LIKELY if rests else is_fading
        if has_lasted and (each.is_sure or (is_sliding and each.time < span.by)):
            after = each.time
    return after


def _first_finished(span: Span, after: float, readings: Sequence[_Reading]) -> float:
    """A likely fault after the span widens it, unless a piece that edges followed home was seen to stay."""
    by = min([span.by, *(each.time for each in readings if each.time > after and each.odds < _PLAINLY_HOME)])
    is_followed = span.by - span.after < _FOLLOWED
    # A resting hand slides nothing, but may have stopped short. Overruled edges excuse nothing.
    excused = -math.inf if after >= span.by else math.inf if is_followed else _LIKELY
    odds = [-math.inf if each.is_at_rest and each.odds < excused else each.odds for each in readings]
    since, is_doubted = max(after, by), False
    for each, (earlier, now) in zip(readings, pairwise([-math.inf, *odds]), strict=True):
        if each.time >= since:
            by = each.time if is_doubted else by
            is_doubted = now >= 0 if is_doubted else now > (_LIKELY if earlier > _LIKELY else _SURE)
            if now <= -_SURE and each.time >= span.by and is_followed:
                break
    return by


def _under_a_resting_hand(span: Span, readings: Sequence[_Reading]) -> float:
    """When it was finished. If a hand lifted straight off the last piece, that is when the hand came to rest.

    Unlike a cut in a film, a hand takes several frames to go.
    """
    lately = [each for each in readings if abs(each.time - span.by) < LIFTING]
    rest = next((each for each in reversed(lately) if each.is_at_rest and each.time < span.by), None)
    if not rest or rest.moved_at + _MOMENT <= span.after:
        return span.by
    # A slide ends too gently for the motion map, so its last fault may come as the rest begins.
    since = rest.moved_at
    if since <= span.after:
        since = min(each.time for each in readings if each.time > span.after)
    is_lifted = len({each.moved_at for each in lately if each.time > rest.time}) > 1
    has_stayed = all(each.odds < _LIKELY for each in readings if since <= each.time <= span.by)
    return min(since, span.by) if is_lifted and has_stayed else span.by


def _amended(span: Span, readings: Sequence[_Reading]) -> Span:
    """By readings that run from the last fault to the figure's own frame."""
    before = [each for each in readings if each.time <= span.after]
    after = _last_unfinished(span, readings[len(before) :])
    by = _under_a_resting_hand(Span(after, _first_finished(span, after, readings)), readings)
    # Edges can follow a hand. Either may be right if all was plainly home before, with no fault since, or if
    # all looked in place as they saw a piece away, in a glimpse or under a resting hand.
    is_slight = before and (span.by - span.after >= _FOLLOWED or before[-1].is_at_rest)
    is_disputed = (is_slight and before[-1].odds < 0) or any(each.odds < _PLAINLY_HOME for each in before)
    if after == span.after and is_disputed:
        after = before[0].time if before[0].odds > _LIKELY else -math.inf
    return Span(after, by)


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
        """The `span` that the pieces' edges gave, as the network amends it."""
        readings = [_Reading(self._frame.time, -math.inf, self._frame.moved_at(self._bounds))]
        for frame in reversed(memory.frames_after(not_before)):
            later = readings[-1]
            is_clear = later.time - frame.time < _MOMENT and later.odds < 0
            if frame.time >= later.time or (is_clear and not span.after <= frame.time <= span.by):
                continue
            yield self._mask.size / PIXELS_A_COST
            readings.append(_Reading(frame.time, self._odds_in(frame), frame.moved_at(self._bounds)))
            if readings[-1].odds > _LIKELY and (later.is_sure or frame.time <= span.after):
                break
        return _amended(span, readings[::-1])

    def clear_of(self, hands: HandColours) -> "FinishedFigure":
        """Without what has their colours. A look may have taken fingers for a part of the figure."""
        clear = copy(self)
        clear._cells = self._cells & ~hands.include(self._final[1::2, 1::2])
        return clear

    def has_opened_in(self, later: SteadyFrame) -> bool:
        return self._odds_in(later) > _LIKELY

    def _seen_in(self, frame: SteadyFrame) -> Array:
        return frame.logs(self._spots).reshape(*self._mask.shape, -1)

    def _odds_in(self, frame: SteadyFrame) -> float:
        """That some piece was out of place. One cell alone is not believed."""
        odds = odds_of_change(self._final, self._seen_in(frame), self._mask)
        return float(np.sort(np.where(self._cells, odds, -np.inf), axis=None)[-2])
