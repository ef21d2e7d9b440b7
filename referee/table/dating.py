"""When a right figure was finished: its edges give a span, and each other kind of evidence amends it."""

import math
from collections import deque

from referee.arrays import Region
from referee.judging.verdict import Fault, Verdict
from referee.table.refusals import hole_in, looks_bare
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.patch import Patch
from referee.table.tracking.resting import easing, rest_just_before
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
        self._refused_at = self._loose_at = -math.inf

    def take(self, verdict: Verdict, frame: SteadyFrame, is_close: bool, is_refused: bool) -> None:
        if is_refused:
            self._snug, self._refused_at = None, frame.time
        hole = hole_in(verdict, frame) if (is_close or is_refused) and Fault.GAP in verdict.faults else None
        if hole is not None and not self._model.may_be_a_hand(frame, hole):
            self._gaps.append((Patch(frame, hole), looks_bare(hole, self._model.scene, frame)))

    def has_opened(self, accepted_in: SteadyFrame) -> bool:
        """Whether a look has since seen bare table in a figure, where that frame had something else."""
        later = (gap for gap, is_bare in self._gaps if is_bare and gap.frame.time > accepted_in.time)
        return any(gap.has_changed_in(accepted_in) for gap in later)

    def amended(
        self, span: Span, verdict: Verdict, frame: SteadyFrame, is_snug: bool, not_before: float
    ) -> Steps[Span]:
        """The `span` that the edges gave for the figure which was accepted in that frame."""
        span = self._by_snug_looks(self._by_gaps(span, verdict.bounds, frame), is_snug)
        span = yield from self._model.colours_of(verdict, frame).closing(span, self._memory, not_before)
        after, by = self._by_refusal(span, frame)
        return Span(after, max(by, not_before))

    def easing(self, by: float, bounds: Region, frame: SteadyFrame, is_snug: bool) -> float:
        """Seconds for which the last piece still slid, after it was first seen in place."""
        step, eased = self._memory.usual_step, easing(by, bounds, self._memory)
        if not is_snug:
            self._loose_at = frame.time
        elif self._loose_at < by + 1.5 * step:  # A look just then found it looser than it is now.
            return max(eased, self._loose_at + step - by)
        return eased

    def _by_gaps(self, span: Span, bounds: Region, frame: SteadyFrame) -> Span:
        """One that was not plainly bare may have been a finger, so it only widens a far earlier span."""
        for gap, is_bare in self._gaps:
            if filling := gap.change(frame, self._memory, self._model.hand_colours):
                rest = rest_just_before(filling.by, bounds, self._memory)
                if rest and gap.has_changed_in(rest) and filling.after < rest.moved_at(bounds):
                    filling = filling._replace(by=rest.moved_at(bounds))  # A hand rested on it, and lifted.
                is_later = filling.after >= span.by + SETTLED * (not is_bare)
                after = max(span.after, filling.after) if is_bare else span.after
                span = Span(after, filling.by if is_later else span.by)
        return span

    def _by_snug_looks(self, span: Span, is_snug: bool) -> Span:
        """Once seen snug, it has been unfinished since only if its colours or a refusal say so."""
        if self._snug and span.after >= self._snug.by:
            return Span(self._snug.after, span.by)
        self._snug = span if is_snug else self._snug
        return span

    def _by_refusal(self, span: Span, frame: SteadyFrame) -> Span:
        """Where the past and a refusal disagree, the span takes in both."""
        after = max(span.after, self._refused_at) if self._refused_at < span.by else span.after
        return Span(after, max(span.by, min(frame.time, self._refused_at + self._memory.usual_step)))
