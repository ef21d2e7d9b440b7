"""One seat in one race: the verdict on each look, and the right figure that it may have built."""

import math
from dataclasses import replace

from referee.arrays import Image, Region
from referee.cards.card import Card
from referee.judging.verdict import Fault, Reason, Tolerance, Verdict
from referee.judging.wording import NO_PIECES, UNDER_A_HAND
from referee.table.dating import Dating
from referee.table.eighth_piece import EighthPiece
from referee.table.empty_place import EmptyPlaces
from referee.table.finding import Finding
from referee.table.hidden_ground import HiddenGround, hands_beside, hides_a_tracked_spare
from referee.table.near_build import NearBuild
from referee.table.right_figure import HOLD_SECONDS, RightFigure, shapes_of
from referee.table.seat_judge import judging_seat
from referee.table.seat_model import SeatModel
from referee.table.standing_faults import StandingFaults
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
_UNSEEN = Verdict(Reason.NO_PIECES, NO_PIECES)


class Contender:
    """With `must_break`, a figure counts only if it was built after a look had found it in pieces.

    The `finding` is its last look's, and its last close look was at the frame of `examined_at`.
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
        self._start, self._broken_at = start, math.inf if must_break else -math.inf
        self.finding, self.examined_at = Finding(_UNSEEN, memory.latest, tolerance), -math.inf
        self.figure: RightFigure | None = None
        self._opening = memory.latest
        self.near = NearBuild(model, memory)
        self.unfinished = Unfinished(model, memory, self.near)
        self._standing, self._dating = StandingFaults(), Dating(memory)
        self._eighth = EighthPiece(model, memory, self._standing)
        self._empty_places = EmptyPlaces(memory.latest, tolerance)

    @property
    def verdict(self) -> Verdict | None:
        return None if self.finding.verdict is _UNSEEN else self.finding.verdict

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
        if lead <= self.unfinished.loose_at < model.moved_at:  # One that lies still gets another look.
            return _PATIENCE_IF_LOOSE
        is_covered = self.unfinished.covered_at >= min(lead, model.moved_at)
        is_unseen = is_covered or self.examined_at < leader.accepted_at
        return _PATIENCE_IF_NEAR if is_unseen or self.near.region or model.overlooked else _PATIENCE

    def move_to(self, region: Region) -> None:
        """The old seat may have lacked the build, so its refusals prove nothing, or held a newcomer's."""
        if self.near.region and not region.holds(self.near.region.centre):
            self.near = NearBuild(self._model, self._memory)
        self.unfinished = Unfinished(self._model, self._memory, self.near)
        if self.figure and not region.holds(self.figure.found.verdict.bounds.centre):
            self.figure = None

    def follow(self, frame: SteadyFrame) -> None:
        self.near.follow(frame)
        self.unfinished.moves.follow(frame, self.finding)
        if self.figure and not self.figure.stands_in(frame, self._memory):
            self.unfinished.moves.note(self.figure.span.after)
            self.figure = None

    def judging(self, scene: Scene, frame: SteadyFrame, is_close: bool) -> Steps[Finding]:
        has_had_its_look = self.examined_at >= self._start and not self.figure
        found = yield from judging_seat(
            scene,
            frame,
            is_close,
            self._model,
            self._card,
            self._tolerance,
            self._start,
            self._opening,
            has_had_its_look,
        )
        verdict = self._eighth.amended(found.verdict, scene, frame)
        return replace(found, verdict=self._empty_places.amended(verdict, scene, frame))

    def consider(self, found: Finding, image: Image, not_before: float) -> Steps[None]:
        """Act on the look whose scene the model has just taken."""
        frame, unfinished = found.frame, self.unfinished
        self.examined_at = frame.time if found.is_close else self.examined_at
        wait = self._wait(found) if found.verdict.accepted else 0.0
        if hides_a_spare := wait == math.inf:
            found = replace(found, verdict=replace(found.verdict, reason=Reason.HIDDEN, words=UNDER_A_HAND))
        is_sure = hides_a_spare and not self._model.hands.is_empty  # A notch alone may be blur.
        if self._standing.overrule(found, frame.moved_at(self._model.seat.region), is_sure):
            return
        # Beside a figure that fills the card, or in the place of hidden pieces, strays were the misfits.
        has_spare = self._model.may_count_a_stray or (found.is_covered and len(self._model.scene.sets) > 1)
        most = 0 if found.looks_done else 1 if has_spare else found.misfits
        self.finding = found = replace(found, misfits=min(found.misfits, most))
        is_refused = unfinished.take(found)
        self.near.take(found, is_refused)
        self._dating.take(found)
        unfinished.moves.settle(found)
        self._broken_at = min(self._broken_at, frame.time if unfinished.apart_at == frame.time else math.inf)
        if is_refused or self._is_undone_by(found):
            self.figure = None
        elif found.verdict.accepted and found.is_close and not self.awaits_break:
            if (figure := self.figure) and figure.has_held and figure.found.is_snug:
                figure.wait = wait  # It only waited for this look.
                figure.hold(frame.time, frame, self._memory)
            else:
                yield from self._date(found, image, not_before, wait)

    def rule_out(self, lead: float) -> Steps[None]:
        """A figure that the last look all but accepted holds up no call, if its last piece came later."""
        found, model, moves = self.finding, self._model, self.unfinished.moves
        verdict, frame = found.verdict, found.frame
        if not (found.is_well_laid and lead < frame.time == model.seen_at):
            return
        is_touched = verdict.reason is Reason.HIDDEN and not verdict.pieces
        figure = found.figure.clear_of(model.hand_colours) if is_touched else found.figure
        moves.note((yield from figure.closing(Span(-math.inf, lead), self._memory, lead)).after)
        if self.may_have_finished_by(lead) and found.looks_done and verdict.pieces and not verdict.hidden:
            shapes = [model.shape_at(each.corners, verdict.plane, frame) for each in verdict.pieces]
            moves.note((yield from last_arrival(shapes, frame, self._memory, lead)).after)

    def _is_undone_by(self, found: Finding) -> bool:
        """Whether that look shows that its last piece was only passing through, or a hand hid an eighth."""
        if not (self.figure and found.is_close) or found.verdict.accepted:
            return False
        has_gap = Fault.GAP in found.verdict.faults
        return found.has_stray_in_view or (has_gap and self.figure.found.figure.has_opened_in(found.frame))

    def _wait(self, right: Finding) -> float:
        """How long a right figure's call may wait for a better look: without end, if an eighth was there."""
        verdict, frame, model, memory = right.verdict, right.frame, self._model, self._memory
        ground, moved_at = None, frame.moved_at(verdict.bounds)
        if hands := hands_beside(right, model):
            ground = HiddenGround(right, hands, model, memory, self._start)
            if ground.had_an_island or hides_a_tracked_spare(right, hands, model):
                return math.inf
        if moved_at <= max(self._start, memory.began_at + _COLD_START):
            return 0.0
        # Two looks at the build with a gap in it would find a spare, unless they were at the last figure.
        is_counted = self.near.earlier_gap_at > max(self._start, memory.began_at) + SETTLED
        may_hide_one = ground and (ground.had_a_faint_island or (ground.is_unseen and not is_counted))
        may_be_in_hand = verdict.hidden and not right.is_snug  # Fingers hide how far a piece has yet to go.
        if verdict.foreign or may_hide_one or may_be_in_hand:
            return _LIFTING
        return _SLIDING * bool(ground and not right.is_snug and moved_at > frame.time - HOLD_SECONDS)

    def _date(self, right: Finding, image: Image, not_before: float, wait: float) -> Steps[None]:
        frame, memory, shapes = right.frame, self._memory, shapes_of(right, self._model)
        span = yield from last_arrival(shapes, frame, memory, not_before)
        if span.by < self._broken_at:  # It stood all along, and the look that refused it was wrong.
            self._broken_at = math.inf
            return
        after, by = yield from self._dating.amended(span, right, self.unfinished.refused_at, not_before)
        eased = self._dating.easing(by, right)
        accepted_at = self.figure.accepted_at if self.figure else frame.time
        self.figure = RightFigure(Span(after, by + eased), image, right, shapes, accepted_at, wait, eased)
        self.figure.hold(frame.time, frame, memory)
        for each in memory.frames_after(frame.time):
            self.follow(each)
