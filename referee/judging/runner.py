"""One seat's progress in one round."""

import shapely

from referee.cards.card import Card
from referee.judging.hold import Hold
from referee.judging.judge import judge
from referee.judging.reports import Finish
from referee.judging.seat_view import SeatView
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.sources.frame import Frame
from referee.vision.motion import Film, Thumbnail

_PROMISING = 0.7  # of the silhouette covered
_GLANCE_ERROR = 0.15  # units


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
        self._must_break = must_break
        self._standing: Verdict | None = None
        if must_break:
            self._check_broken(judge(view.scene, card, tolerance), start)

    @property
    def is_promising(self) -> bool:
        """Whether a closer look might accept what this one refused."""
        verdict = self.verdict
        if not verdict or verdict.reason in (Reason.HIDDEN, Reason.CORRECT) or verdict.closeness < _PROMISING:
            return False
        return not self.view.shows_whole_set or (verdict.gap or 0) < self._tolerance.gap + _GLANCE_ERROR

    @property
    def is_close(self) -> bool:
        """Whether the next move could end the round for this seat, or start it."""
        return self._must_break or bool(self.verdict and self.verdict.closeness > _PROMISING)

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
        if self._must_break:
            self._check_broken(verdict, frame.time)
        elif verdict.accepted:
            if not (self.hold and self.hold.vouch(frame, shot, verdict)):
                self.hold = Hold(frame, shot, verdict, film, self.view.seat.region, self.not_before)
            if verdict.profile:
                self.view.learn(verdict.profile)
        elif self.hold and self.view.shows_whole_set and not self.hold.is_standing:
            self.hold = None

    def _check_broken(self, verdict: Verdict, now: float) -> None:
        if verdict.accepted:
            self._standing = verdict
        elif verdict.profile and (self._has_spread() or not self._could_be_standing(verdict)):
            self._must_break, self.not_before = False, now

    def _could_be_standing(self, verdict: Verdict) -> bool:
        """A hand or a poor look hides pieces. Only what lies outside the figure proves it broken."""
        return verdict.reason in (Reason.HIDDEN, Reason.MISSING) and not (
            verdict.closeness < 0.6 and not self.view.scene.hands
        )

    def _has_spread(self) -> bool:
        if not self._standing:
            return False
        stood = shapely.MultiPoint([point for ring in self._standing.outline for point in ring]).convex_hull
        scene = self.view.scene
        shapes = [piece.shape for piece in scene.pieces] + [blob.shape for blob in scene.blobs]
        near = stood.buffer(0.1 * stood.area**0.5)
        return any(
            near.intersects(shape) and shape.difference(near).area > stood.area / 80 for shape in shapes
        )
