"""What one look found at a seat. A hand, blur or a pale piece can make it refuse a right figure."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from referee.arrays import Points, as_points
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import project
from referee.judging.verdict import Fault, Reason, Tolerance, Verdict
from referee.table.tracking.finished_figure import FinishedFigure
from referee.table.tracking.patch import Patch
from referee.table.tracking.steady_frame import SteadyFrame

GLANCE_ERROR = 0.15  # units by which a glance or a blurred look may misjudge a gap
PIECE_WIDTH = 0.55  # units; the smallest piece has room for a disc of 0.59
_NEAR = 0.7  # of the silhouette, covered or hidden: all but one large triangle, and the seams
_ALL_THERE = 0.95  # of the silhouette, which the smallest piece is a sixteenth of
_MARGINAL = 0.25  # of a check's limit
_WELL_LAID = 0.75  # of the silhouette covered: with less, the card may be laid on the build wrongly
_LITTLE_HIDDEN = 0.2  # of the silhouette
_DISC = as_points(0.18 * np.append(np.exp(2j * np.pi * np.arange(6) / 6), 0))  # within a small triangle


def patch_at(pixel: tuple[float, float], verdict: Verdict, frame: SteadyFrame) -> Patch:
    disc: Points = project(np.linalg.inv(verdict.plane), np.array(pixel)) + _DISC
    return Patch(frame, frame.spots(verdict.plane, disc))


@dataclass(frozen=True, eq=False)
class Finding:
    """The `verdict` on that `frame`.

    However the card is laid, `misfits` of the pieces must move: none, one, or two for more.
    """

    verdict: Verdict
    frame: SteadyFrame
    tolerance: Tolerance
    is_close: bool = False
    misfits: int = 0

    @cached_property
    def hole(self) -> Patch | None:
        """The gap in a build."""
        verdict = self.verdict
        if verdict.accepted or not (verdict.hole and self.is_well_laid):
            return None
        return patch_at(verdict.hole, verdict, self.frame)

    @cached_property
    def figure(self) -> FinishedFigure:
        return FinishedFigure(self.verdict.silhouette, self.verdict.plane, self.frame)

    @property
    def is_well_laid(self) -> bool:
        return self.verdict.closeness > _WELL_LAID

    @property
    def may_be_near(self) -> bool:
        """Whether one more move could finish it, if all that is hidden is in place."""
        return self.verdict.closeness + self.verdict.hidden > _NEAR

    @property
    def is_near(self) -> bool:
        """The same, if only half is."""
        return self.verdict.closeness + self.verdict.hidden / 2 > _NEAR

    @property
    def looks_done(self) -> bool:
        return self.verdict.accepted or self.verdict.closeness > _ALL_THERE

    @property
    def could_be_right(self) -> bool:
        """Whether all that shows of it is in place."""
        return self.may_be_near and self.verdict.faults.isdisjoint({Fault.GAP, Fault.SPILL})

    @property
    def is_exact(self) -> bool:
        """Whether seven fitted pieces measure its gap."""
        return len(self.verdict.pieces) == len(FULL_SET) and not self.could_be_right

    @property
    def is_marginal(self) -> bool:
        """Whether it fails so narrowly that another frame's noise might pass it."""
        verdict = self.verdict
        return not self.is_exact and verdict.reason is not Reason.HIDDEN and -_MARGINAL < verdict.margin < 0

    @property
    def is_covered(self) -> bool:
        """Whether a hand hides so much that the card may be laid on the build wrongly."""
        return self.verdict.hidden >= _LITTLE_HIDDEN

    @property
    def is_snug(self) -> bool:
        return (self.verdict.gap or 0) < self.tolerance.gap / 2

    @property
    def is_wide_open(self) -> bool:
        return (self.verdict.gap or 0) > self.tolerance.gap + GLANCE_ERROR

    @property
    def has_only_a_sliver(self) -> bool:
        """No piece is so narrow, and a loose one would both stick out and leave a gap.

        A notch may be a finger, and a bulge a thick piece's wall.
        """
        return self.verdict.faults in ({Fault.GAP}, {Fault.SPILL}) and (self.verdict.gap or 0) < PIECE_WIDTH

    @property
    def has_gap_in_view(self) -> bool:
        is_clear = any(each.fault is Fault.GAP and each.margin <= -_MARGINAL for each in self.verdict.checks)
        return is_clear and not (self.is_covered or self.has_only_a_sliver)

    @property
    def has_stray_in_view(self) -> bool:
        """Whether a piece shows beyond the figure: one that has left its place, or an eighth."""
        has_left = self.has_gap_in_view and Fault.SPILL in self.verdict.faults
        return self.may_be_near and (has_left or self.eighth_in_view > 1)

    @property
    def is_plainly_stacked(self) -> bool:
        """Whether that is all that is wrong."""
        failed = {each.reason for each in self.verdict.checks if each.margin < 0}
        return failed == {Reason.STACKED} and self.verdict.margin <= -_MARGINAL

    @property
    def eighth_in_view(self) -> int:
        """One for a narrow sight of an eighth piece, and two for a clear one. Hands may be elsewhere."""
        verdict = self.verdict
        checks = (
            each for each in verdict.checks if (each.fault, each.reason) == (Fault.EXTRA, Reason.STICKS_OUT)
        )
        margin = min((each.margin for each in checks), default=0)
        return 0 if verdict.accepted or margin >= 0 else 1 if margin > -_MARGINAL else 2
