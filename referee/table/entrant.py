"""One seat in one race: when it was last seen unfinished, and the right figure that it may have built."""

import math
from dataclasses import dataclass, replace

import numpy as np
import shapely

from referee.arrays import Image, Points, Region
from referee.cards.card import Card
from referee.geometry.figure import opened, rings, tiles
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import unit_at
from referee.judging.judge import best_of, judging_each
from referee.judging.verdict import Fault, Reason, Tolerance, Verdict
from referee.judging.wording import OTHER_FIGURE
from referee.table.eighth_piece import excusing_a_finger, without_a_hidden_spare
from referee.table.refusals import hole_in, is_near, is_plain, is_settled, is_spread_out
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import SteadyFrame, TableMemory
from referee.table.tracking.piece import FollowedShape, last_arrival
from referee.table.tracking.track import PieceState, PieceTrack, Span
from referee.vision.scene import Scene
from referee.vision.steps import Steps

HOLD_SECONDS = 0.29  # three frames of a 10 fps video
# Seconds after a rival's finish for which its call waits for this seat to be seen unfinished.
_PATIENCE, _PATIENCE_IF_NEAR = 1.0, 3.0
_PART = 1.5  # units


@dataclass(frozen=True, eq=False)
class RightFigure:
    """One that a close look accepted in `image`, at `seen_at`. `shapes` are followed until it has held."""

    span: Span
    image: Image
    seen_at: float
    verdict: Verdict
    shapes: tuple[FollowedShape, ...]
    has_held: bool = False


class Entrant:
    """With `must_break`, a figure counts only if it was built after a look had surely refused the seat.

    `near_figure` is where the build lies, if one more move could finish it. At `worked_at` the tracks last
    hinted that it was not worth a look.
    """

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
        self._start = start
        self.verdict: Verdict | None = None
        self.figure: RightFigure | None = None
        self.near_figure: Region | None = None
        self._broken_at, self._refused_at = math.inf if must_break else -math.inf, -math.inf
        self._hole: Points | None = None
        self._bare_at, self._was_covered = -math.inf, False
        self._loose: list[PieceTrack] = []
        self.worked_at = -math.inf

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
        return max(self._refused_at, self._model.moving_at)

    def may_have_finished_by(self, time: float) -> bool:
        return not self.awaits_break and self.unfinished_at < time

    def patience(self, lead: float) -> float:
        model = self._model
        is_unseen = model.seen_at < min(lead, model.moved_at)
        return _PATIENCE_IF_NEAR if is_unseen or self.near_figure or model.overlooked else _PATIENCE

    def follow(self, frame: SteadyFrame) -> None:
        states = [piece.track.state for piece in self._model.own_pieces]
        if states and PieceState.VISIBLE not in states:  # The build that had the gap has gone.
            self._hole = None
        if self._has_bare_hole(frame):
            self._bare_at = frame.time
        if self._is_at_work(frame):
            self.worked_at = frame.time
        if (figure := self.figure) is None or figure.has_held:
            return
        for shape in figure.shapes:
            shape.follow(frame)
        if any(shape.has_shifted or shape.track.has_left(frame.time) for shape in figure.shapes):
            self.figure = None  # It was seen before it had come to rest, and must be dated afresh.
        elif frame.moved_at(_box_round(figure.verdict)) <= figure.seen_at:
            self._hold(figure, frame.time)
        else:
            self._hold(figure, min(shape.track.seen_at for shape in figure.shapes))

    def judging(self, scene: Scene, frame: SteadyFrame, is_close: bool) -> Steps[Verdict]:
        """Most glances show pieces all over the seat, and are spared the judge."""
        if not is_close and is_spread_out(scene, self._card, self._tolerance):
            return Verdict(Reason.DIFFERENT, OTHER_FIGURE)
        verdicts = yield from judging_each(scene, self._card, self._tolerance, None if is_close else 1)
        # Of several builds, a spare set's may be nearer the card than the one that is being worked on.
        most = max(map(self._model.own_pieces_in, verdicts), default=0)
        own = [each for each in verdicts if each.accepted or self._model.own_pieces_in(each) == most]
        verdict, has_had_a_spare = best_of(own, scene), self._model.counts.total() > len(FULL_SET)
        return verdict if has_had_a_spare else excusing_a_finger(verdict, scene, frame, self._memory)

    def consider(
        self, verdict: Verdict, image: Image, frame: SteadyFrame, is_close: bool, not_before: float
    ) -> Steps[None]:
        """Act on the verdict on the scene that the model has just taken of this frame."""
        verdict = without_a_hidden_spare(verdict, self._model, frame, self._memory, self._start)
        self.verdict, self._hole = verdict, hole_in(verdict, frame)
        is_refused = not verdict.accepted and (
            is_spread_out(self._model.scene, self._card, self._tolerance)
            or is_plain(verdict, self._model, self._tolerance, self._has_bare_hole(frame))
            or (is_close and is_settled(verdict, self._model, frame, self._was_covered))
        )
        self._loose = []
        if is_near(verdict):
            if any(check.fault is Fault.GAP and check.margin < 0 for check in verdict.checks):
                build, own = verdict.silhouette, self._model.own_pieces
                self._loose = [each.track for each in own if not build.intersects(each.place_in(frame))]
            # A look may overlook a resting hand, so only the whole set shows that it has gone.
            may_be_covered = self._was_covered and not self._model.shows_whole_set
            self.near_figure = _box_round(verdict)
            self._was_covered = verdict.reason is Reason.HIDDEN or may_be_covered
        elif is_refused:
            self.near_figure, self._was_covered = None, False
        if is_refused:
            self._broken_at = min(self._broken_at, frame.time)
            self._refused_at, self.figure = frame.time, None
        elif verdict.accepted and is_close and not self.awaits_break:
            shapes = self._shapes(verdict, frame)
            after, by = yield from last_arrival(shapes, frame, self._memory, not_before)
            if by < self._broken_at:  # It stood all along, and the look that refused it was wrong.
                self._broken_at = math.inf
                return
            others = self._refused_at, self._bare_at, self._model.moving_at
            after = max([after, *(at for at in others if at < by)])
            # Where the edges and the other evidence disagree, the span takes in both.
            by = max(
                by, min(frame.time, max(self._refused_at, self._model.moving_at) + self._memory.usual_step)
            )
            self._hold(
                RightFigure(Span(after, max(by, not_before)), image, frame.time, verdict, shapes), frame.time
            )
            for each in self._memory.frames_after(frame.time):
                self.follow(each)

    def _hold(self, figure: RightFigure, seen_at: float) -> None:
        self.figure = replace(figure, has_held=self._memory.filmed(figure.span.by, seen_at) >= HOLD_SECONDS)

    def _is_at_work(self, frame: SteadyFrame) -> bool:
        """Whether a piece is on the move, under a hand or still to be fetched, or the gap is plainly there."""
        return self.near_figure is not None and (
            self._bare_at == frame.time
            or any(track.state is PieceState.VISIBLE and not track.departure for track in self._loose)
            or self._model.is_moving
            or self._model.hides_a_piece_in(self.near_figure)
        )

    def _has_bare_hole(self, frame: SteadyFrame) -> bool:
        return self._hole is not None and bool(self._memory.shows_bare_table(frame, self._hole).all())

    def _shapes(self, verdict: Verdict, frame: SteadyFrame) -> tuple[FollowedShape, ...]:
        """The pieces, and whatever of the outline no fitted piece accounts for."""
        shapes = [piece.shape for piece in self._model.pieces[: len(verdict.pieces)]]
        if len(shapes) < len(FULL_SET) and verdict.profile:
            plane = verdict.profile.to_image
            rest = verdict.silhouette.difference(shapely.union_all([piece.shape for piece in verdict.pieces]))
            unit = unit_at(plane, verdict.outline[0][0])
            # In parts of a piece's size, or the six that lay still would outvote the last.
            for part in tiles(shapely.union_all(opened(rest, self._tolerance.gap * unit)), _PART * unit):
                corners = rings(part.simplify(1))[0]
                shapes.append(FollowedShape(corners, plane, frame, self._model.scene, self._memory))
        return tuple(shapes)


def _box_round(verdict: Verdict) -> Region:
    corners = np.concatenate(verdict.outline)
    return Region.around([corners.min(axis=0), corners.max(axis=0)])
