"""One seat's progress in one round."""

import math

from referee.cards.card import Card
from referee.judging.judge import best_of, judge, judging_each
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.sources.frame import Frame
from referee.table.motion import FrameHistory, Thumbnail
from referee.table.pending_finish import PendingFinish
from referee.table.reports import Finish
from referee.table.seat_tracker import GLANCE_ERROR, Effort, Progress, SeatTracker
from referee.table.standing import StandingFigure
from referee.vision.scene import Scene
from referee.vision.steps import Steps

_PROMISING = 0.7  # of the silhouette covered


class SeatProgress:
    """With `must_break`, a figure that already stands counts only once it has been taken apart."""

    def __init__(
        self, tracker: SeatTracker, card: Card, tolerance: Tolerance, start: float, must_break: bool
    ) -> None:
        self.tracker, self._card, self._tolerance = tracker, card, tolerance
        self.not_before, self.ruled_out_at = start, -math.inf
        self.verdict: Verdict | None = None
        self.pending: PendingFinish | None = None
        self.finish: Finish | None = None
        self._standing = StandingFigure(tracker, card, tolerance) if must_break else None
        if self._standing and self._standing.is_broken(judge(tracker.scene, card, tolerance)):
            self._standing = None

    @property
    def is_promising(self) -> bool:
        """Whether another look might accept a build that this one could not."""
        verdict, tracker = self.verdict, self.tracker
        if not verdict or verdict.closeness < _PROMISING:
            return False
        if tracker.close_looks:
            # A piece that one view loses, the next may find. Nothing else earns another chance.
            is_short = verdict.reason in (Reason.MISSING, Reason.UNCOVERED) and not tracker.shows_whole_set
            return is_short and tracker.close_looks == 1 and not tracker.is_stale
        if verdict.accepted:
            return not self.pending
        return self.may_be_done or not (tracker.shows_whole_set or verdict.reason is Reason.HIDDEN)

    @property
    def may_be_done(self) -> bool:
        """Whether the last look was a glance that came within its own error of the card."""
        if not self.verdict or self.verdict.closeness < _PROMISING or self.tracker.close_looks:
            return False
        return (self.verdict.gap or 0) < self._tolerance.gap + GLANCE_ERROR

    @property
    def is_urgent(self) -> bool:
        """Whether a finish waits to be called, or a glance may have seen one."""
        return not self.finish and bool(self.pending or self.may_be_done)

    @property
    def progress(self) -> Progress:
        """A seat is close if the next move could end the round for it, or start it."""
        if self.is_promising:
            return Progress.PROMISING
        is_close = self._standing or (self.verdict and self.verdict.closeness > _PROMISING)
        return Progress.CLOSE if is_close else Progress.FAR_OFF

    def follow(self, thumbnail: Thumbnail) -> None:
        if self.pending and not self.pending.is_confirmed:
            self.pending.follow(thumbnail)
            if self.pending.has_lapsed(thumbnail.time):
                self.pending = None

    @property
    def is_sure(self) -> bool:
        """Whether the last look would have seen a finish."""
        return not self.is_promising and bool(self.tracker.close_looks or self.tracker.shows_whole_set)

    @property
    def is_covered(self) -> bool:
        """Whether only a hand keeps the last look from being a finish."""
        if not self.verdict or self.verdict.reason is not Reason.HIDDEN or self._standing:
            return False
        return all(check.margin >= 0 or check.reason is Reason.HIDDEN for check in self.verdict.checks)

    @property
    def _is_being_built(self) -> bool:
        """A glance may lose pieces. Only a hand at work accounts for that, and only at that moment."""
        tracker = self.tracker
        is_at_work = tracker.scene.hands and tracker.moved_at >= tracker.seen_at
        return bool(is_at_work and len(tracker.scene.pieces) > 2 and not self.is_promising)

    def judging(self, scene: Scene) -> Steps[Verdict | None]:
        """None, once the seat has nothing more to prove."""
        if self.finish or (self.pending and self.pending.is_confirmed):
            return None
        return best_of((yield from judging_each(scene, self._card, self._tolerance)), scene)

    def consider(self, verdict: Verdict, frame: Frame, shot: Thumbnail, history: FrameHistory) -> None:
        """Act on the verdict on the scene that the tracker has just taken of this frame."""
        if self.finish or (self.pending and self.pending.is_confirmed):
            return
        self.verdict = verdict
        if (self.is_sure or self._is_being_built) and not (verdict.accepted or self.is_covered):
            self.ruled_out_at = frame.time
        if self._standing:
            if self._standing.is_broken(verdict):
                self._standing, self.not_before = None, frame.time
        elif verdict.accepted:
            if self.pending and self.pending.vouch(frame, shot, verdict):
                return
            self.pending = None
            if self.tracker.effort > Effort.GLANCE:
                self.pending = PendingFinish(
                    frame, shot, verdict, history, self.tracker.seat.region, self.not_before
                )
                if verdict.profile:
                    self.tracker.learn(verdict.profile)
        elif (
            self.pending
            and self.tracker.shows_whole_set
            and (self.tracker.effort or not self.pending.is_standing)
        ):
            self.pending = None
