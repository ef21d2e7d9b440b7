"""When a right figure was finished: its edges give a span, and each other kind of evidence amends it."""

import math

import shapely

from referee.arrays import Region
from referee.judging.verdict import Fault
from referee.table.finding import Finding
from referee.table.tracking.finished_figure import LIFTING
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.patch import Patch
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
        self._memory, self._opening = memory, memory.latest
        self._after = self._loose_at = -math.inf
        self._gap: Patch | None = None

    def take(self, found: Finding) -> None:
        """A gap that looks as it did when the race began is no hand."""
        if found.hole and Fault.GAP in found.verdict.faults and not found.hole.has_changed_in(self._opening):
            self._gap = found.hole

    def amended(self, span: Span, right: Finding, refused_at: float, not_before: float) -> Steps[Span]:
        """The `span` that the edges gave for a figure. If a look disagrees, it takes in both."""
        after, by = yield from right.figure.closing(span, self._memory, not_before)
        self._after = after = max([after, *(each for each in (self._after, refused_at) if each < by)])
        if (open_at := self._last_open_at(right)) >= by:  # Both have missed the last piece.
            _, by = yield from right.figure.closing(Span(open_at, right.frame.time), self._memory, not_before)
        return Span(after, max(by, min(right.frame.time, refused_at + self._memory.usual_step), not_before))

    def easing(self, by: float, right: Finding) -> float:
        """Seconds for which the last piece still slid, after it was first seen in place."""
        step, eased = self._memory.usual_step, easing(by, right.verdict.bounds, self._memory)
        if not right.is_snug:
            self._loose_at = right.frame.time
        elif self._loose_at < by + 1.5 * step:  # A look just then found it looser than it is now.
            return max(eased, self._loose_at + step - by)
        return eased

    def _last_open_at(self, right: Finding) -> float:
        """When a look saw a gap in that figure which has since been filled."""
        if not (self._gap and self._gap.has_changed_in(right.frame)):
            return -math.inf
        middle = shapely.Point(self._gap.seen_in(right.frame).pixels.mean(axis=0))
        return self._gap.frame.time if right.verdict.silhouette.contains(middle) else -math.inf
