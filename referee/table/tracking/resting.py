"""What the motion round a figure adds to its edges about when its pieces came to rest."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from referee.arrays import Points, Region, following
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Span

_LIFTING = 0.25  # seconds in which a hand leaves a piece
_LEAST_REST = 0.15  # seconds; a hand that only turns about stops for less
_EASING = 0.05  # seconds


def last_in_place(pieces: Sequence[tuple[Points, Span]], frame: SteadyFrame, memory: TableMemory) -> float:
    """When all were in place, given each one's corners in that frame and its arrival by its edges."""
    spots = [frame.spots(np.eye(3), _spots_in(corners)) for corners, _ in pieces]
    bounds = Region.around(np.concatenate([corners for corners, _ in pieces]))

    def covers_others(own: Points, rest: SteadyFrame) -> bool:
        """As a hand does, and a gap does not."""
        return bool(sum(rest.differs_from(frame, each).sum() for each in spots if each is not own) > 2)

    return max(
        _under_a_resting_hand(span, bounds, memory, partial(covers_others, own))
        for own, (_, span) in zip(spots, pieces, strict=True)
    )


def easing(by: float, bounds: Region, memory: TableMemory) -> float:
    """Seconds to add, if the figure changed at that time and before: a slide ends too gently to see."""
    frames = [each for each in memory.frames if abs(each.time - by) < _LIFTING]
    changes = np.array([each.moved_at(bounds) for each in frames]) - by
    is_lately = np.abs(changes) < 1.5 * max(_EASING, memory.usual_step)
    is_sliding = ((changes > -_LIFTING) & (changes < 0)).any() and is_lately.any()
    return _EASING * bool(is_sliding)


def _under_a_resting_hand(
    arrival: Span, bounds: Region, memory: TableMemory, shows_a_hand: Callable[[SteadyFrame], bool]
) -> float:
    """When a piece was in place. If a hand lifted straight off it, that is when the hand came to rest.

    Unlike a cut in a film, a hand takes several frames to go.
    """
    after, by = arrival
    changes = {each: each.moved_at(bounds) for each in memory.frames if abs(each.time - by) < _LIFTING}
    rest = next((each for each in reversed(changes) if changes[each] + _LEAST_REST < each.time < by), None)
    is_lifted = rest and len({at for at in changes.values() if at > rest.time}) > 1
    return changes[rest] if rest and is_lifted and after < changes[rest] and shows_a_hand(rest) else by


def _spots_in(corners: Points) -> Points:
    rim = np.concatenate([corners, (corners + following(corners)) / 2])
    return np.asarray((2 * rim + corners.mean(axis=0)) / 3)
