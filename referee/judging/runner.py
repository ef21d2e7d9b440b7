"""One seat's progress in one round."""

from referee.cards.card import Card
from referee.judging.hold import Hold
from referee.judging.judge import judge
from referee.judging.reports import Finish
from referee.judging.seat_view import GLANCE_ERROR, SeatView
from referee.judging.standing import StandingFigure
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.sources.frame import Frame
from referee.vision.motion import Film, Thumbnail

_PROMISING = 0.7  # of the silhouette covered


class Runner:
    """With `must_break`, a figure that already stands counts only once it has been taken apart."""

    def __init__(
        self, view: SeatView, card: Card, tolerance: Tolerance, start: float, must_break: bool
    ) -> None:
        self.view, self._card, self._tolerance = view, card, tolerance
        self.not_before = start
        self.verdict: Verdict | None = None
        self.hold: Hold | None = None
        self.finish: Finish | None = None
        self._standing = StandingFigure(view, card, tolerance) if must_break else None
        if self._standing and self._standing.is_broken(judge(view.scene, card, tolerance)):
            self._standing = None

    @property
    def is_promising(self) -> bool:
        """Whether a closer look might accept what this one refused."""
        verdict = self.verdict
        if not verdict or verdict.reason in (Reason.HIDDEN, Reason.CORRECT) or verdict.closeness < _PROMISING:
            return False
        return not self.view.shows_whole_set or (verdict.gap or 0) < self._tolerance.gap + GLANCE_ERROR

    @property
    def is_close(self) -> bool:
        """Whether the next move could end the round for this seat, or start it."""
        return bool(self._standing or (self.verdict and self.verdict.closeness > _PROMISING))

    def follow(self, thumbnail: Thumbnail) -> None:
        if self.hold and not self.hold.is_confirmed:
            self.hold.follow(thumbnail)
            if self.hold.has_lapsed(thumbnail.time):
                self.hold = None

    def consider(self, frame: Frame, shot: Thumbnail, film: Film) -> None:
        """Judge the scene that the view has just taken of this frame."""
        if self.finish or (self.hold and self.hold.is_confirmed):
            return
        self.verdict = verdict = judge(self.view.scene, self._card, self._tolerance)
        if self._standing:
            if self._standing.is_broken(verdict):
                self._standing, self.not_before = None, frame.time
        elif verdict.accepted:
            if not (self.hold and self.hold.vouch(frame, shot, verdict)):
                self.hold = Hold(frame, shot, verdict, film, self.view.seat.region, self.not_before)
            if verdict.profile:
                self.view.learn(verdict.profile)
        elif self.hold and self.view.shows_whole_set and not self.hold.is_standing:
            self.hold = None
