"""When a right figure was finished: its edges give a span, and each other kind of evidence amends it."""

import math

from referee.arrays import Region
from referee.table.finding import Finding
from referee.table.tracking.finished_figure import LIFTING
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.track import Span
from referee.vision.steps import Steps

_EASING = 0.05  # seconds; a slide ends too gently to see


def easing(by: float, bounds: Region, memory: TableMemory) -> float:
    """Seconds to add, if the figure changed at that time and just before, as it does not at a cut."""
    changes = [each.moved_at(bounds) - by for each in memory.frames if abs(each.time - by) < LIFTING]
    is_lately = any(abs(each) < 1.5 * max(_EASING, memory.usual_step) for each in changes)
    return _EASING * (is_lately and any(-LIFTING < each < 0 for each in changes))


class Dating:
    """What one seat's looks have seen on the way to a figure."""

    def __init__(self, memory: TableMemory) -> None:
        self._memory = memory
        self._after = self._loose_at = -math.inf

    def amended(self, span: Span, right: Finding, refused_at: float, not_before: float) -> Steps[Span]:
        """The `span` that the edges gave for a figure. If a refusal disagrees, it takes in both."""
        after, by = yield from right.figure.closing(span, self._memory, not_before)
        self._after = after = max([after, *(each for each in (self._after, refused_at) if each < by)])
        return Span(after, max(by, min(right.frame.time, refused_at + self._memory.usual_step), not_before))

    def easing(self, by: float, right: Finding) -> float:
        """Seconds for which the last piece still slid, after it was first seen in place."""
        step, eased = self._memory.usual_step, easing(by, right.verdict.bounds, self._memory)
        if not right.is_snug:
            self._loose_at = right.frame.time
        elif self._loose_at < by + 1.5 * step:  # A look just then found it looser than it is now.
            return max(eased, self._loose_at + step - by)
        return eased
