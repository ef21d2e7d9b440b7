"""When a right figure was finished: its edges give a span, and each other kind of evidence amends it."""

import math
from collections import deque

from referee.arrays import Region
from referee.judging.verdict import Fault
from referee.table.finding import Finding
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.patch import Patch
from referee.table.tracking.resting import easing, under_a_resting_hand
from referee.table.tracking.steady_frame import SETTLED, SteadyFrame
from referee.table.tracking.track import Span
from referee.vision.steps import Steps

_GAPS = 6  # that are kept, since the last may be a piece that was overlooked


class Dating:
    """What one seat's looks have seen on the way to a figure."""

    def __init__(self, model: SeatModel, memory: TableMemory) -> None:
        self._model, self._memory = model, memory
        self._gaps: deque[tuple[Patch, bool]] = deque(maxlen=_GAPS)
        self._snug: Span | None = None
        self._loose_at = -math.inf

    def take(self, found: Finding, is_refused: bool) -> None:
        if is_refused:
            self._snug = None
        gap = (found.is_close or is_refused) and Fault.GAP in found.verdict.faults and found.hole
        if gap and not self._model.may_be_a_hand(gap):
            self._gaps.append((gap, gap.looks_bare(self._model.scene)))

    def has_opened(self, accepted_in: SteadyFrame) -> bool:
        """Whether a look has since seen bare table in a figure, where that frame had something else."""
        later = (gap for gap, is_bare in self._gaps if is_bare and gap.frame.time > accepted_in.time)
        return any(gap.has_changed_in(accepted_in) for gap in later)

    def amended(self, span: Span, right: Finding, refused_at: float, not_before: float) -> Steps[Span]:
        """The `span` that the edges gave for a figure. If a refusal disagrees, it takes in both."""
        span = self._by_snug_looks(self._by_gaps(span, right.verdict.bounds, right.frame), right.is_snug)
        after, by = yield from self._model.colours_of(right).closing(span, self._memory, not_before)
        after = max(after, refused_at) if refused_at < by else after
        return Span(after, max(by, min(right.frame.time, refused_at + self._memory.usual_step), not_before))

    def easing(self, by: float, right: Finding) -> float:
        """Seconds for which the last piece still slid, after it was first seen in place."""
        step, eased = self._memory.usual_step, easing(by, right.verdict.bounds, self._memory)
        if not right.is_snug:
            self._loose_at = right.frame.time
        elif self._loose_at < by + 1.5 * step:  # A look just then found it looser than it is now.
            return max(eased, self._loose_at + step - by)
        return eased

    def _by_gaps(self, span: Span, bounds: Region, frame: SteadyFrame) -> Span:
        """One that was not plainly bare may have been a finger, so it only widens a far earlier span."""
        for gap, is_bare in self._gaps:
            if filling := gap.change(frame, self._memory, self._model.hand_colours):
                by = under_a_resting_hand(filling, bounds, self._memory, gap.has_changed_in)
                is_later = filling.after >= span.by + SETTLED * (not is_bare)
                after = max(span.after, filling.after) if is_bare else span.after
                span = Span(after, by if is_later else span.by)
        return span

    def _by_snug_looks(self, span: Span, is_snug: bool) -> Span:
        """Once seen snug, it has been unfinished since only if its colours or a refusal say so."""
        if self._snug and span.after >= self._snug.by:
            return Span(self._snug.after, span.by)
        self._snug = span if is_snug else self._snug
        return span
