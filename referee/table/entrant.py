"""One seat in one race: when it was last seen unfinished, and the right figure that it may have built."""

import math
from dataclasses import dataclass, replace

import shapely

from referee.arrays import Image
from referee.cards.card import Card
from referee.geometry.figure import opened, rings, tiles
from referee.geometry.pieces import FULL_SET
from referee.judging.judge import best_of, judging_each
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.judging.wording import OTHER_FIGURE, UNDER_A_HAND
from referee.table.eighth_piece import HiddenGround, excusing_a_likeness, hides_a_tracked_spare
from referee.table.near_build import NearBuild
from referee.table.refusals import (
    could_be_right,
    has_gap_in_view,
    has_stray_in_view,
    is_covered,
    is_far_fetched,
    is_near,
    is_plain,
    is_settled,
    looks_done,
    misfits,
)
from referee.table.seat_model import SeatModel, TrackedPiece
from referee.table.tracking.arrival import eased, last_arrival
from referee.table.tracking.gaps import FinishedFigure
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.piece import FollowedShape
from referee.table.tracking.steady_frame import SETTLED, SteadyFrame
from referee.table.tracking.track import Span
from referee.vision.scene import Scene
from referee.vision.steps import Steps

HOLD_SECONDS = 0.29  # three frames of a 10 fps video
# Seconds after a rival's finish for which its call waits for this seat to be seen unfinished.
_PATIENCE_IF_LOOSE, _PATIENCE, _PATIENCE_IF_NEAR = 0.6, 1.0, 3.0
_LIFTING, _SLIDING = 2.0, 0.6  # seconds for a hand to show what it covers, and to push a loose piece home
_TILE = 1.5  # units
_IN_VIEW = 0.25  # of a piece that fingers are pushing


@dataclass(frozen=True, eq=False)
class RightFigure:
    """One that a close look accepted in `image`, at `seen_at`. `shapes` are followed until it is final.

    That is once it has held, and has had the `wait` that a hand beside it calls for, since `found_at`.
    """

    span: Span
    image: Image
    seen_at: float
    verdict: Verdict
    shapes: tuple[FollowedShape, ...]
    found_at: float
    wait: float
    has_held: bool = False
    is_final: bool = False


class Entrant:
    """With `must_break`, a figure counts only if it was built after a look had found it in pieces."""

    def __init__(
        self,
        model: SeatModel,
        memory: TableMemory,
        card: Card,
        tolerance: Tolerance,
        start: float,
        must_break: bool,
    ) -> None:
        self._model, self._memory, self._card, self._tolerance = model, memory, card, tolerance
        self._start, self._opening, self.near = start, memory.latest, NearBuild(model, memory)
        self.verdict: Verdict | None = None
        self.figure: RightFigure | None = None
        self._broken_at = math.inf if must_break else -math.inf
        self._refused_at = self._shifted_at = self._loose_at = self._excused_at = self._covered_at = -math.inf
        self._moves: dict[TrackedPiece, float] = {}  # When each was last seen on its way.
        self._misfits, self._snug_after = 0, math.inf

    @property
    def awaits_break(self) -> bool:
        return self._broken_at == math.inf

    @property
    def unfinished_at(self) -> float:
        """A refusal stands for as long as nothing moves."""
        if self.figure:
            return self.figure.span.after
        if self._refused_at >= self._model.moved_at:
            return self._memory.latest.time
        return max(self._refused_at, self._shifted_at, *self._moves.values())

    def may_have_finished_by(self, time: float) -> bool:
        return not self.awaits_break and self.unfinished_at < time

    def patience(self, lead: float) -> float:
        model = self._model
        if self._loose_at >= lead:
            return _PATIENCE_IF_LOOSE
        is_unseen = model.seen_at < min(lead, model.moved_at) or is_covered(self.verdict)
        return _PATIENCE_IF_NEAR if is_unseen or self.near.region or model.overlooked else _PATIENCE

    def follow(self, frame: SteadyFrame) -> None:
        self.near.follow(frame)
        if could_be_right(self.verdict):  # A track that leaps under a resting hand has lost its piece.
            self._excused_at = frame.time
        for piece in self._model.own_pieces:
            if piece.track.arrival.by > self._excused_at and self.near.takes_in(piece, frame):
                self._moves[piece] = piece.track.arrival.after
        if (figure := self.figure) is None or figure.is_final:
            return
        for shape in figure.shapes:
            shape.follow(frame)
        if any(shape.has_shifted or shape.track.has_left(frame.time) for shape in figure.shapes):
            self.figure = None  # It was seen before it had come to rest, and must be dated afresh.
        elif frame.moved_at(figure.verdict.bounds) <= figure.seen_at:
            self._hold(figure, frame.time, frame)
        else:
            self._hold(figure, min(shape.track.seen_at for shape in figure.shapes), frame)

    def judging(self, scene: Scene, frame: SteadyFrame, is_close: bool) -> Steps[Verdict]:
        """Most glances show pieces all over the seat, and are spared the judge."""
        self._misfits = misfits(scene, self._card, self._tolerance)
        if not is_close and self._misfits > 1:
            return Verdict(Reason.DIFFERENT, OTHER_FIGURE)
        verdicts = yield from judging_each(scene, self._card, self._tolerance, None if is_close else 1)
        verdicts = [
            replace(each, closeness=0.0) if is_far_fetched(each, scene) else each for each in verdicts
        ]
        # Of several builds, a spare set's may be nearer the card than the one that is being worked on.
        most = max(map(self._model.own_pieces_in, verdicts), default=0)
        own = [each for each in verdicts if each.accepted or self._model.own_pieces_in(each) == most]
        if self._model.counts.total() > len(FULL_SET):  # It has had a spare piece.
            return best_of(own, scene)
        return excusing_a_likeness(best_of(own, scene), scene, frame, self._memory, self._opening)

    def consider(
        self, verdict: Verdict, image: Image, frame: SteadyFrame, is_close: bool, not_before: float
    ) -> Steps[None]:
        """Act on the verdict on the scene that the model has just taken of this frame."""
        model, wait = self._model, 0.0
        if verdict.accepted and shapely.dwithin(model.scene.hands, verdict.silhouette, verdict.unit).any():
            verdict, wait = self._beside_a_hand(verdict, frame)
        self.verdict = verdict
        # A hand that an earlier look saw is still there if nothing has moved, even if this one missed it.
        is_spoiled = self._covered_at >= frame.moved_at(model.seat.region)
        is_refused = not is_spoiled and self._proves_unfinished(verdict, frame, is_close)
        if is_covered(verdict) or (verdict.hidden and could_be_right(verdict)):
            self._covered_at = frame.time
        self._forget_moves_of_fingers(frame)
        self.near.take(verdict, frame, is_refused, self._misfits)
        if is_refused or (self._misfits and has_gap_in_view(verdict) and not is_spoiled):
            self._broken_at = min(self._broken_at, frame.time)
            if is_refused or is_near(verdict):  # Or else a stray may have drawn the card away from the build.
                self._loose_at = frame.time
        if is_refused:
            self._refused_at, self._snug_after, self.figure = frame.time, math.inf, None
        elif verdict.accepted and is_close and not self.awaits_break:
            if (figure := self.figure) and figure.has_held and self._is_snug(figure.verdict):
                self._hold(replace(figure, wait=wait), frame.time, frame)  # It only waited for this look.
            else:
                yield from self._date(verdict, image, frame, not_before, wait)
        elif is_close and has_stray_in_view(verdict):
            self.figure = None  # Its last piece was only passing through, or a hand hid an eighth.

    def rule_out(self, frame: SteadyFrame, lead: float) -> Steps[None]:
        """A figure that a close look almost accepted holds up no call, if its last piece came later."""
        if (verdict := self.verdict) and verdict.profile and looks_done(verdict) and not verdict.hidden:
            plane, scene = verdict.profile.to_image, self._model.scene
            shapes = [
                FollowedShape(each.corners, plane, frame, scene, self._memory) for each in verdict.pieces
            ]
            if shapes:
                span = yield from last_arrival(shapes, frame, self._memory, lead)
                self._shifted_at = max(self._shifted_at, span.after)

    def _beside_a_hand(self, verdict: Verdict, frame: SteadyFrame) -> tuple[Verdict, float]:
        """The verdict on a right figure, given its past, and how long its call may wait for a better look."""
        model, gap = self._model, self.near.last_gap
        ground = HiddenGround(verdict, model.scene, frame, self._memory, self._start)
        if hides_a_tracked_spare(verdict, model, frame) or ground.had_an_island:
            return replace(verdict, reason=Reason.HIDDEN, words=UNDER_A_HAND), 0.0
        moved_at, began_at = frame.moved_at(verdict.bounds), max(self._start, self._memory.began_at)
        # A look at the build with a gap in it would have found a spare piece, unless it was the last figure.
        is_uncounted = moved_at > began_at and not (gap and gap.frame.time > began_at + SETTLED)
        if is_uncounted and ground.is_unseen:
            return verdict, _LIFTING
        is_sliding = not self._is_snug(verdict) and moved_at > frame.time - HOLD_SECONDS
        return verdict, _SLIDING * is_sliding

    def _is_snug(self, verdict: Verdict) -> bool:
        return (verdict.gap or 0) < self._tolerance.gap / 2

    def _forget_moves_of_fingers(self, frame: SteadyFrame) -> None:
        """A track can follow a hand that has its piece's colour. A look settles the moves of all others."""
        hands = shapely.union_all(self._model.scene.hands)
        for piece, after in self._moves.items():
            place = piece.place_in(frame)
            if place.difference(hands).area > _IN_VIEW * place.area:
                self._shifted_at = max(self._shifted_at, after)
        self._moves, self._excused_at = {}, max(self._excused_at, frame.time)

    def _proves_unfinished(self, verdict: Verdict, frame: SteadyFrame, is_close: bool) -> bool:
        model = self._model
        return not verdict.accepted and (
            self._misfits > 1
            or is_plain(verdict, model, self._tolerance, frame, self._memory, is_close)
            or not (model.scene.blobs or model.scene.hands or model.pieces or self.near.region)
            or (is_close and is_settled(verdict, model, frame, bool(self.near.region)))
        )

    def _date(
        self, verdict: Verdict, image: Image, frame: SteadyFrame, not_before: float, wait: float
    ) -> Steps[None]:
        shapes, memory = self._shapes(verdict, frame), self._memory
        gap = self.near.last_gap if self._broken_at == -math.inf else None  # Only edges show a rebuilding.
        span = yield from last_arrival(shapes, frame, memory, not_before, gap)
        if span.by < self._broken_at:  # It stood all along, and the look that refused it was wrong.
            self._broken_at = math.inf
            return
        assert verdict.profile
        hands = shapely.union_all(self._model.scene.hands)
        finished = FinishedFigure(verdict.silhouette, hands, verdict.profile.to_image, frame)
        # Once seen snug, it has been unfinished since only if its colours or a refusal say so.
        span = Span(min(span.after, self._snug_after), span.by)
        if self._is_snug(verdict):
            self._snug_after = span.after
        after, by = yield from finished.closing(span, memory, not_before)
        # Where the past and a refusal disagree, the span takes in both.
        after = max(after, self._refused_at) if self._refused_at < by else after
        by = max(by, not_before, min(frame.time, self._refused_at + memory.usual_step))
        by = eased(Span(after, by), verdict.bounds, memory)
        found_at = self.figure.found_at if self.figure else frame.time
        self.figure = RightFigure(Span(after, by), image, frame.time, verdict, shapes, found_at, wait)
        self._hold(self.figure, frame.time, frame)
        for each in self._memory.frames_after(frame.time):
            self.follow(each)

    def _hold(self, figure: RightFigure, seen_at: float, frame: SteadyFrame) -> None:
        has_held = figure.has_held or self._memory.filmed(figure.span.by, seen_at) >= HOLD_SECONDS
        is_final = has_held and frame.time >= figure.found_at + figure.wait
        self.figure = replace(figure, has_held=has_held, is_final=is_final)

    def _shapes(self, verdict: Verdict, frame: SteadyFrame) -> tuple[FollowedShape, ...]:
        """The pieces, and whatever of the outline no fitted piece accounts for."""
        shapes = [piece.shape for piece in self._model.pieces[: len(verdict.pieces)]]
        if len(shapes) < len(FULL_SET) and verdict.profile:
            plane, scene, unit = verdict.profile.to_image, self._model.scene, verdict.unit
            rest = verdict.silhouette.difference(shapely.union_all([piece.shape for piece in verdict.pieces]))
            # In parts of a piece's size, or the six that lay still would outvote the last.
            for part in tiles(shapely.union_all(opened(rest, self._tolerance.gap * unit)), _TILE * unit):
                shapes.append(FollowedShape(rings(part.simplify(1))[0], plane, frame, scene, self._memory))
        return tuple(shapes)
