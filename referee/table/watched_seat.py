"""One seat of the table's register: its model, its looks, and its place in the race."""

import math
from collections.abc import Sequence
from dataclasses import replace

from shapely.geometry.base import BaseGeometry

from referee.arrays import Image, Region
from referee.cards.card import Card
from referee.judging.judge import judge
from referee.judging.verdict import Reason, Tolerance
from referee.table.contender import Contender
from referee.table.looks import NEAR_PACE, PAUSE, Bid, Effort, Looks, Urgency
from referee.table.race import Race
from referee.table.reports import Seat, SeatReport, SeatState
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SETTLED, SteadyFrame
from referee.vision.steps import Job, Steps, survivable

_PACE_A_SEAT = 0.5  # seconds between glances while hands move


class WatchedSeat:
    def __init__(self, seat: Seat, memory: TableMemory) -> None:
        self.model, self._memory = SeatModel(seat, memory), memory
        self.looks = Looks(self.model)
        self._contender: Contender | None = None
        self._race: Race | None = None
        self._reviewed_at = -math.inf

    def enter(self, race: Race | None, tolerance: Tolerance, is_late: bool) -> None:
        self._race, self._contender = race, None
        if race:
            tolerance = self.model.seat.tolerance or tolerance
            self._contender = Contender(
                self.model,
                self._memory,
                race.card,
                tolerance,
                race.clock.started_at,
                race.must_break and not is_late,
            )
            race.contenders[self.model.seat.name] = self._contender
            self.looks.forget()

    def move_to(self, region: Region) -> None:
        self.model.place(replace(self.model.seat, region=region))
        self.looks.forget()
        if self._contender:
            self._contender.move_to(region)

    def follow(self, frame: SteadyFrame, is_calm: bool) -> None:
        with survivable():
            self.model.follow(frame, is_calm)
            if contender := self._racing:
                contender.follow(frame)

    def shows(self, card: Card, tolerance: Tolerance, ignored: Sequence[BaseGeometry]) -> bool:
        """Hands hover before a reveal, so what was last seen under them counts too."""
        scenes, tolerance = {self.model.scene, self.model.unhidden}, self.model.seat.tolerance or tolerance
        return any(judge(scene.without(ignored), card, tolerance).accepted for scene in scenes)

    @property
    def is_in_doubt(self) -> bool:
        """Whether a close look now could say more than the last look did."""
        is_enough = self.looks.effort or (self.model.shows_whole_set and not self.may_have_finished)
        return self.looks.is_stale or not is_enough

    @property
    def may_have_finished(self) -> bool:
        contender = self._racing
        if not (contender and contender.near.region) or contender.awaits_break:
            return False
        return contender.finding.looks_done or contender.near.worked_at < self._memory.latest.time

    @property
    def may_be_near(self) -> bool:
        """A glance at a set of unknown size can miss that it is."""
        contender = self._racing
        return bool(contender and (contender.near.region or not self.model.seat.known))

    def bid(self, seats: int) -> Bid | None:
        """For the look that is under way, or for a more urgent one in its place."""
        looks, effort, bid = self.looks, self._due(seats), None
        if looks.job:
            urgency = self._urgency(looks.effort, looks.taken_at, looks.is_decisive)
            bid = Bid(not self._holds_up_a_call, urgency, False, looks.taken_at, looks.effort)
        if effort is None or (effort is Effort.CLOSE and looks.is_worse_in(self._memory.latest)):
            return bid
        urgency = self._urgency(effort, self._memory.latest.time, bool(effort) and self.may_have_finished)
        is_outdated = self._holds_up_a_call and looks.has_been_overtaken(self._memory.latest)
        is_as_good = looks.effort >= effort and not looks.is_stale
        is_kept = bid and not is_outdated and (looks.is_decisive or is_as_good or bid.urgency <= urgency)
        if bid and (is_kept or looks.has_its_scene):
            return bid._replace(urgency=min(bid.urgency, urgency))
        return Bid(not self._holds_up_a_call, urgency, True, looks.taken_at, effort)

    def _urgency(self, effort: Effort, taken_at: float, is_decisive: bool) -> Urgency:
        contender, model, frame = self._racing, self.model, self._memory.latest
        if not (contender and self._race):
            return Urgency.ROUTINE
        if is_decisive:
            return Urgency.FINISH if frame.moved_at(contender.near.region) < taken_at else Urgency.SOON
        if effort:
            # A lone player's coach needs each piece, and all looks are quicker once the set's size is known.
            is_needed = len(self._race.contenders) == 1 or not model.seat.known
            return Urgency.SOON if is_needed else Urgency.ROUTINE
        # Nothing is built just after the start, and a hand that only paused is soon off again.
        begun_at = self._race.clock.started_at + SETTLED
        has_stopped = begun_at < model.moved_at <= min(taken_at, frame.time - 1.5 * PAUSE)
        return Urgency.STOPPED if has_stopped else Urgency.ROUTINE

    def _due(self, seats: int) -> Effort | None:
        contender, frame = self._racing, self._memory.latest
        if contender and self._race and (leader := self._race.leader) and self._holds_up_a_call:
            if contender.near.region:
                # Even on a still seat, another frame's noise may show what the last look missed.
                is_hopeful = self.looks.is_stale or not contender.figure
                if frame.time >= self.looks.taken_at + NEAR_PACE / (3 if is_hopeful else 1):
                    return Effort.CLOSE
            elif self.looks.taken_at < leader.span.by and self.looks.is_stale:
                return Effort.GLANCE
            elif contender.examined_at < leader.accepted_at or not (self.looks.effort or self.looks.is_stale):
                return Effort.CLOSE
        is_watched_closely = self._holds_up_a_call or (contender and contender.awaits_break)
        if seats == 1 and contender and not is_watched_closely and self.looks.has_fallen_short(frame):
            return Effort.CLOSE  # A lone player's coach needs each piece, and there is work to spare.
        figure = contender and self.may_have_finished and contender.near.region
        if contender and figure and self.looks.could_settle(figure, contender.near.worked_at, frame):
            return Effort.CLOSE
        pace = _PACE_A_SEAT * (1 if is_watched_closely else seats)
        is_far = bool(contender and not contender.finding.is_near)
        return self.looks.due(frame.time, pace, is_far)

    def review(self) -> None:
        """Once the seat holds up a call, its last close look may already have what rules it out."""
        looks = self.looks
        if looks.job or not looks.effort or self._reviewed_at >= looks.taken_at:
            return
        contender, lead = self._racing, self._race and self._race.lead
        if contender and lead and self._holds_up_a_call and not contender.figure:
            looks.job, looks.is_decisive = Job(contender.rule_out(lead)), True
            self._reviewed_at = looks.taken_at

    def begin_look(self, image: Image, effort: Effort, ignored: Sequence[BaseGeometry]) -> None:
        """At the latest frame, which `image` is."""
        self.looks.is_decisive = bool(effort) and self.may_have_finished
        self.looks.has_cut_in = bool(self.looks.job) and self._holds_up_a_call
        self.looks.job = Job(self.look(image, effort, ignored))
        self.looks.job.advance()

    def look(self, image: Image, effort: Effort, ignored: Sequence[BaseGeometry]) -> Steps[None]:
        frame, model, contender, race = self._memory.latest, self.model, self._racing, self._race
        near = contender.finding.verdict.bounds if contender and contender.finding.may_be_near else None
        scene = yield from self.looks.take(image, frame, effort, ignored, near)
        if scene is None:
            return
        found = (yield from contender.judging(scene, frame, bool(effort))) if contender else None
        verdict = found.verdict if found else None
        yield 0.15
        if verdict and verdict.accepted:
            self._memory.bare.unlearn(verdict.outline, frame)
        yield from model.take(scene, verdict, frame, may_learn=bool(effort))
        if contender and found and race:
            yield from contender.consider(found, image, race.not_before)
        yield 0.35
        self._memory.bare.learn(scene.views, frame, self._memory.began_at)

    def report(self) -> SeatReport:
        contender, model = self._contender, self.model
        finish = self._race.finish_of(model.seat.name) if self._race else None
        verdict = finish.verdict if finish else contender.verdict if contender else None
        if finish or (contender and contender.figure):
            state = SeatState.DONE if finish else SeatState.CHECKING
        elif verdict and verdict.reason is Reason.HIDDEN:
            state = SeatState.HAND
        else:
            state = SeatState.BUILDING if model.scene.sets or model.scene.blobs else SeatState.EMPTY
        return SeatReport(
            model.seat,
            state,
            model.scene,
            verdict,
            model.seen_at,
            model.moved_at,
            tuple(piece.report(self._memory.latest) for piece in model.own_pieces),
            unfinished_at=contender.unfinished_at if contender else -math.inf,
            must_rebuild=bool(contender and contender.awaits_break),
        )

    @property
    def _racing(self) -> Contender | None:
        """Its contender, while that has something to prove."""
        contender = self._contender
        if not (contender and self._race) or self._race.finish_of(self.model.seat.name):
            return None
        return None if contender.figure and contender.figure.is_final else contender

    @property
    def _holds_up_a_call(self) -> bool:
        contender, lead = self._racing, self._race.lead if self._race else None
        return contender is not None and lead is not None and contender.may_have_finished_by(lead)
