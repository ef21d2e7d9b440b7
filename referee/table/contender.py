"""One seat in one race: the verdict on each look, and the right figure that it may have built."""

import math
from dataclasses import replace

from referee.arrays import Image
from referee.cards.card import Card
from referee.judging.judge import best_of, judging_each
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.judging.wording import OTHER_FIGURE, UNDER_A_HAND
from referee.table.dating import Dating
from referee.table.eighth_piece import Hindsight, SpareSightings
from referee.table.hidden_ground import HiddenGround, hides_a_tracked_spare
from referee.table.near_build import NearBuild
from referee.table.refusals import (
    has_stray_in_view,
    is_dwarfed,
    is_far_fetched,
    is_well_laid,
    looks_done,
    misfits,
)
from referee.table.right_figure import HOLD_SECONDS, RightFigure, shapes_of
from referee.table.seat_model import SeatModel
from referee.table.tracking.arrival import last_arrival
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SETTLED, SteadyFrame
from referee.table.tracking.track import Span
from referee.table.unfinished import Unfinished
from referee.vision.scene import Scene
from referee.vision.steps import Steps

# Seconds after a rival's finish for which its call waits for this seat to be seen unfinished.
_PATIENCE_IF_LOOSE, _PATIENCE, _PATIENCE_IF_NEAR = 0.6, 1.0, 3.0
_LIFTING, _SLIDING = 2.0, 0.6  # seconds for a hand to show what it covers, and to push a loose piece home
_COLD_START = 1.0  # seconds after the first frame, in which nothing was built, so nothing is waited for


class Contender:
    """With `must_break`, a figure counts only if it was built after a look had found it in pieces.

    Its last close look was at the frame of `examined_at`.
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
        self._start, self.near, self._hindsight = start, NearBuild(model, memory), Hindsight(model, memory)
        self.verdict: Verdict | None = None
        self._looked_at, self.examined_at = memory.latest, -math.inf
        self.figure: RightFigure | None = None
        self._broken_at = math.inf if must_break else -math.inf
        self.unfinished = Unfinished(model, memory, self.near, tolerance)
        self._misfits, self._spares = 0, SpareSightings()
        self._dating = Dating(model, memory)

    @property
    def awaits_break(self) -> bool:
        return self._broken_at == math.inf

    @property
    def unfinished_at(self) -> float:
        return self.figure.span.after if self.figure else self.unfinished.last_at

    def may_have_finished_by(self, time: float) -> bool:
        return not self.awaits_break and self.unfinished_at < time

    def patience(self, leader: RightFigure) -> float:
        """Blur that kept the leader's figure from being found may have hidden this one's as long."""
        model, lead = self._model, leader.level_until
        if self.unfinished.loose_at >= lead:
            return _PATIENCE_IF_LOOSE
        is_covered = self.unfinished.covered_at >= min(lead, model.moved_at)
        is_unseen = is_covered or self.examined_at < leader.found_at
        return _PATIENCE_IF_NEAR if is_unseen or self.near.region or model.overlooked else _PATIENCE

    def follow(self, frame: SteadyFrame) -> None:
        self.near.follow(frame)
        self.unfinished.moves.follow(frame, self.verdict)
        if self.figure and not self.figure.stands_in(frame, self._memory):
            self.unfinished.moves.note(self.figure.span.after)
            self.figure = None

    def judging(self, scene: Scene, frame: SteadyFrame, is_close: bool) -> Steps[Verdict]:
        """Most glances show pieces all over the seat, and are spared the judge."""
        self._misfits = misfits(scene, self._card, self._tolerance)
        if not is_close and self._misfits > 1:
            return Verdict(Reason.DIFFERENT, OTHER_FIGURE)
        verdicts = yield from judging_each(scene, self._card, self._tolerance, None if is_close else 1)
        verdicts = [
            replace(each, closeness=0.0) if is_far_fetched(each, scene) else each
            for each in verdicts
            if not is_dwarfed(each, self._model, frame)
        ]
        # Of several builds, a spare set's may be nearer the card than the one that is being worked on.
        most = max(map(self._model.own_pieces_in, verdicts), default=0)
        own = [each for each in verdicts if each.accepted or self._model.own_pieces_in(each) == most]
        return self._hindsight.amended(best_of(own, scene), scene, frame)

    def consider(
        self, verdict: Verdict, image: Image, frame: SteadyFrame, is_close: bool, not_before: float
    ) -> Steps[None]:
        """Act on the verdict on the scene that the model has just taken of this frame."""
        self.examined_at = frame.time if is_close else self.examined_at
        unfinished, wait = self.unfinished, self._wait(verdict, frame) if verdict.accepted else 0.0
        if hides_a_spare := wait == math.inf:
            verdict = replace(verdict, reason=Reason.HIDDEN, words=UNDER_A_HAND)
        if self._spares.overrule(verdict, frame.moved_at(self._model.seat.region), is_close, hides_a_spare):
            return
        self.verdict, self._looked_at = verdict, frame
        if looks_done(verdict):  # Then it was clutter that did not fit.
            self._misfits = 0
        is_refused = unfinished.take(verdict, frame, is_close, self._misfits)
        self.near.take(verdict, frame, is_refused, self._misfits)
        self._dating.take(verdict, frame, is_close, is_refused)
        unfinished.moves.settle(frame)
        if unfinished.apart_at == frame.time:
            self._broken_at = min(self._broken_at, frame.time)
        if is_refused:
            self.figure = None
        elif verdict.accepted and is_close and not self.awaits_break:
            if (figure := self.figure) and figure.has_held and self._is_snug(figure.verdict):
                figure.wait = wait  # It only waited for this look.
                figure.hold(frame.time, frame, self._memory)
            else:
                yield from self._date(verdict, image, frame, not_before, wait)
        elif is_close and self.figure and self._undoes(self.figure, verdict):
            self.figure = None

    def _undoes(self, figure: RightFigure, verdict: Verdict) -> bool:
        """Whether that look shows that its last piece was only passing through, or a hand hid an eighth."""
        return has_stray_in_view(verdict) or self._dating.has_opened(figure.frame)

    def rule_out(self, lead: float) -> Steps[None]:
        """A figure that the last look all but accepted holds up no call, if its last piece came later."""
        verdict, frame = self.verdict, self._looked_at
        if not (verdict and is_well_laid(verdict) and lead < frame.time == self._model.seen_at):
            return
        colours = self._model.colours_of(verdict, frame)
        self.unfinished.moves.note((yield from colours.last_gap(self._memory, lead)))
        if self.may_have_finished_by(lead) and looks_done(verdict) and verdict.pieces and not verdict.hidden:
            shapes = [self._model.shape_at(each.corners, verdict.plane, frame) for each in verdict.pieces]
            self.unfinished.moves.note((yield from last_arrival(shapes, frame, self._memory, lead)).after)

    def _wait(self, verdict: Verdict, frame: SteadyFrame) -> float:
        """How long a right figure's call may wait for a better look: without end, if an eighth was there."""
        model, memory, moved_at = self._model, self._memory, frame.moved_at(verdict.bounds)
        ground = None
        if model.hands.dwithin(verdict.silhouette, verdict.unit):
            ground = HiddenGround(verdict, model, frame, memory, self._start)
            if ground.had_an_island or hides_a_tracked_spare(verdict, model, frame):
                return math.inf
        if moved_at <= max(self._start, memory.began_at + _COLD_START):
            return 0.0
        # Two looks at the build with a gap in it would find a spare, unless they were at the last figure.
        is_counted = self.near.earlier_gap_at > max(self._start, memory.began_at) + SETTLED
        if verdict.foreign or (
            ground and (ground.had_a_faint_island or (ground.is_unseen and not is_counted))
        ):
            return _LIFTING
        return _SLIDING * bool(ground and not self._is_snug(verdict) and moved_at > frame.time - HOLD_SECONDS)

    def _is_snug(self, verdict: Verdict) -> bool:
        return (verdict.gap or 0) < self._tolerance.gap / 2

    def _date(
        self, verdict: Verdict, image: Image, frame: SteadyFrame, not_before: float, wait: float
    ) -> Steps[None]:
        memory = self._memory
        shapes = shapes_of(verdict, self._tolerance, self._model, frame)
        span = yield from last_arrival(shapes, frame, memory, not_before)
        if span.by < self._broken_at:  # It stood all along, and the look that refused it was wrong.
            self._broken_at = math.inf
            return
        after, by = yield from self._dating.amended(span, verdict, frame, self._is_snug(verdict), not_before)
        eased = self._dating.easing(by, verdict.bounds, frame, self._is_snug(verdict))
        found_at = self.figure.found_at if self.figure else frame.time
        self.figure = RightFigure(
            Span(after, by + eased), image, frame, verdict, shapes, found_at, wait, eased
        )
        self.figure.hold(frame.time, frame, memory)
        for each in self._memory.frames_after(frame.time):
            self.follow(each)
