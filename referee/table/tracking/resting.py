"""What the motion round a figure adds to its edges about when its pieces came to rest."""

import math
from collections.abc import Sequence

import numpy as np

from referee.arrays import Points, Region, following
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Span

_LIFTING = 0.25  # seconds in which a hand leaves a piece
_LEAST_REST = 0.15  # seconds; a hand that only turns about stops for less
_EASING = 0.05  # seconds


def last_in_place(pieces: Sequence[tuple[Points, Span]], frame: SteadyFrame, memory: TableMemory) -> float:
    """When all were in place, given each one's corners in that frame and its arrival by its edges.

    One that a hand lifted straight off was there when that hand came to rest. Unlike a gap, a hand also
    covers some of the other pieces, and takes more than a frame to go.
    """
    spots = [frame.spots(np.eye(3), _spots_in(corners)) for corners, _ in pieces]
    bounds, by = Region.around(np.concatenate([corners for corners, _ in pieces])), -math.inf
    for own, (_, span) in zip(spots, pieces, strict=True):
        rest = rest_just_before(span.by, bounds, memory)
        is_a_hands = (
            rest and sum(rest.differs_from(frame, each).sum() for each in spots if each is not own) > 2
        )
        since = rest.moved_at(bounds) if rest and is_a_hands else math.inf
        by = max(by, since if span.after < since < span.by else span.by)
    return by


def easing(by: float, bounds: Region, memory: TableMemory) -> float:
    """Seconds to add, if the figure changed at that time and before: a slide ends too gently to see."""
    frames = [each for each in memory.frames if abs(each.time - by) < _LIFTING]
    changes = np.array([each.moved_at(bounds) for each in frames]) - by
    is_lately = np.abs(changes) < 1.5 * max(_EASING, memory.usual_step)
    is_sliding = ((changes > -_LIFTING) & (changes < 0)).any() and is_lately.any()
    return _EASING * bool(is_sliding)


def rest_just_before(time: float, bounds: Region, memory: TableMemory) -> SteadyFrame | None:
    """The last frame in which all lay still, if a movement of several frames then began."""
    changes = {each: each.moved_at(bounds) for each in memory.frames if abs(each.time - time) < _LIFTING}
    resting = [each for each, at in changes.items() if at + _LEAST_REST < each.time < time]
    if resting and len({at for at in changes.values() if at > resting[-1].time}) > 1:
        return resting[-1]
    return None


def _spots_in(corners: Points) -> Points:
    rim = np.concatenate([corners, (corners + following(corners)) / 2])
    return np.asarray((2 * rim + corners.mean(axis=0)) / 3)
