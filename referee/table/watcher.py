"""Watch a table, frame by frame, and call the finishes in their true order."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from shapely.geometry.base import BaseGeometry

from referee.cards.card import OPENING_SQUARE, Card
from referee.judging.judge import judge
from referee.judging.verdict import DEFAULT, Reason, Tolerance
from referee.sources.frame import Frame
from referee.table.motion import FrameHistory, Thumbnail
from referee.table.reports import MAX_SEATS, Seat, SeatReport, SeatState, TableReport
from referee.table.round import Round
from referee.table.seat_finder import SeatFinder
from referee.table.seat_progress import SeatProgress
from referee.table.seat_tracker import Effort, Progress, SeatTracker
from referee.vision.observe import checked_region
from referee.vision.steps import Job, Steps

_WORK_A_SECOND = 87  # of video, in the steps' own costs, so that a slow source gets more looking a frame
_FRAME_SECONDS = (1 / 30, 0.7)  # the least and the most that a frame is given work for
_HURRY = 2.0  # times the usual work, while a finish may be waiting to be called
_FOUND_WITHIN = 2.0  # seconds; a figure that the seat finder finds later was not standing at the start
_CLOSE_PACE, _PACE_A_SEAT = 0.5, 0.35  # seconds between glances: near a finish, and otherwise


class Watcher:
    """Given no seats, it finds them. One thread must drive it."""

    def __init__(self, seats: Sequence[Seat] = (), tolerance: Tolerance = DEFAULT) -> None:
        self.tolerance = tolerance
        self._trackers = [SeatTracker(seat) for seat in seats]
        self._finder = None if seats else SeatFinder()
        self._history = FrameHistory()
        self._frame: Frame | None = None
        self._round: Round | None = None
        self._looking, self._searching = Job(), Job()
        self._is_searchs_turn = False
        self._ignored: tuple[BaseGeometry, ...] = ()

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Each with what has been learned of its set so far."""
        return tuple(tracker.seat for tracker in self._trackers)

    def start_round(self, card: Card, at: float, must_break: bool = False) -> None:
        """`at` is on the frames' clock. With `must_break`, a figure that already stands does not count."""
        self._looking.finish()
        if must_break:
            self._refresh()
        self._round = Round(card, self.tolerance, at, must_break)
        for tracker in self._trackers:
            self._enter(tracker)
        if self._finder:
            self._finder.forget_search()

    def end_round(self) -> None:
        self._round = None

    def ignore(self, shapes: Sequence[BaseGeometry]) -> None:
        """From now on, what lies in these parts of the picture, and no others, is nobody's build."""
        self._looking.finish()
        self._ignored = tuple(shapes)
        for tracker in self._trackers:
            tracker.is_stale = True

    def is_standing(self, card: Card) -> bool:
        self._refresh()
        return any(
            judge(tracker.scene, card, tracker.seat.tolerance or self.tolerance).accepted
            for tracker in self._trackers
        )

    def step(self, frame: Frame) -> TableReport:
        return self._step(frame, frame.time)

    def _step(self, frame: Frame, now: float) -> TableReport:
        self._fit_to(frame)
        self._frame = frame
        for thumbnail in self._history.add(frame):
            for tracker in self._trackers:
                tracker.follow(thumbnail)
            for entrant in self._entrants.values():
                entrant.follow(thumbnail)
        self._keep_looking(frame)
        if self._round and not self._is_search_owed:
            self._round.call_finishes(now)
        finishes = tuple(self._round.finishes) if self._round else ()
        return TableReport(frame.time, tuple(map(self._report, self._trackers)), finishes)

    def last_call(self) -> TableReport:
        """The source has ended: look once more at every seat, and wait for no build that has yet to hold."""
        if self._frame is None:
            return TableReport(0.0)
        self._searching.finish()
        self._begin_search(self._frame)
        self._searching.finish()
        self._refresh()
        for entrant in self._entrants.values():
            if entrant.pending and not entrant.pending.is_confirmed:
                entrant.pending = None
        return self._step(self._frame, math.inf)

    @property
    def _entrants(self) -> dict[SeatTracker, SeatProgress]:
        return self._round.entrants if self._round else {}

    @property
    def _leading_time(self) -> float | None:
        return self._round.leading_time if self._round else None

    def _enter(self, tracker: SeatTracker) -> None:
        if race := self._round:
            is_late = self._finder and self._finder.searched_at > race.start + _FOUND_WITHIN
            race.enter(tracker, not is_late)

    def _seat(self, seats: Sequence[Seat]) -> None:
        self._trackers, self._looking = [SeatTracker(seat) for seat in seats], Job()
        self._entrants.clear()
        for tracker in self._trackers:
            self._enter(tracker)

    def _fit_to(self, frame: Frame) -> None:
        """A camera can come back from a reconnection at another size."""
        if self._frame is None:
            for seat in self.seats:
                checked_region(frame.image, seat.region)
        elif self._frame.image.shape != frame.image.shape:
            down, across = np.divide(frame.image.shape[:2], self._frame.image.shape[:2])
            self._history = FrameHistory()
            self._finder, self._searching = self._finder and SeatFinder(), Job()
            self._seat([] if self._finder else [seat.scaled(across, down) for seat in self.seats])

    @property
    def _is_search_owed(self) -> bool:
        """The first to finish may be someone who has no seat yet."""
        leader, finder = self._leading_time, self._finder
        if finder is None or leader is None or len(self._trackers) == MAX_SEATS:
            return False
        is_behind = finder.searched_at < leader and not finder.has_seen(self._history.thumbnails[-1])
        return is_behind or bool(self._searching)

    def _search(self, finder: SeatFinder, frame: Frame) -> Steps[None]:
        card, shot = self._round.card if self._round else OPENING_SQUARE, self._history.thumbnails[-1]
        if seats := (yield from finder.search(frame, shot, self.seats, card, self.tolerance, self._ignored)):
            self._reseat(seats, self._history.thumbnails[-1])

    def _begin_search(self, frame: Frame) -> None:
        if (finder := self._finder) and not self._searching:
            blobs = [blob for tracker in self._trackers for blob in tracker.scene.blobs]
            if self._is_search_owed or finder.is_due(self._history.thumbnails[-1], self.seats, blobs):
                self._searching = Job(self._search(finder, frame))

    def _reseat(self, seats: Sequence[Seat], thumbnail: Thumbnail) -> None:
        """Players who had a seat keep their place in the round."""
        self._looking.finish()
        for tracker, seat in zip(self._trackers, seats, strict=False):
            tracker.seat, tracker.is_stale = replace(tracker.seat, region=seat.region), True
            if (
                (entrant := self._entrants.get(tracker))
                and entrant.pending
                and not entrant.pending.lies_in(seat.region)
            ):
                entrant.pending = None  # It was the newcomer's build.
        for seat in seats[len(self._trackers) :]:
            self._trackers.append(tracker := SeatTracker(seat))
            tracker.follow(thumbnail)
            self._enter(tracker)

    def _most_due(self, now: float) -> tuple[SeatTracker, Effort] | None:
        due, usual_pace = [], max(_CLOSE_PACE, _PACE_A_SEAT * len(self._trackers))
        for tracker in self._trackers:
            entrant = self._entrants.get(tracker)
            owed = self._round.owed_look(tracker) if self._round else None
            progress = entrant.progress if entrant and not entrant.finish else None
            pace = _CLOSE_PACE if progress in (Progress.CLOSE, Progress.PROMISING) else usual_pace
            # Outside a race, a seat at rest is worth a close look for the sake of learning its set.
            wanted = tracker.wanted(now, pace, Progress.CLOSE if progress is None else progress)
            if (effort := wanted if owed is None else owed) is not None:
                may_have_ended = bool(progress) and tracker.moved_at < now
                due.append((owed is None, not may_have_ended, tracker.seen_at, tracker, effort))
        return min(due, key=lambda each: each[:3])[3:] if due else None

    def _next_job(self, frame: Frame) -> Job:
        if not self._looking and (due := self._most_due(frame.time)):
            self._looking = Job(self._look(*due, frame))
        is_searchs_turn = self._is_searchs_turn and (self._is_search_owed or not self._is_hurried)
        return (self._searching or self._looking) if is_searchs_turn else (self._looking or self._searching)

    def _keep_looking(self, frame: Frame) -> None:
        """Spend this frame's share of work. Looks and the search take turns, so that neither starves."""
        share, spent = _WORK_A_SECOND * float(np.clip(self._history.usual_step, *_FRAME_SECONDS)), 0.0
        self._begin_search(frame)
        while job := self._next_job(frame):
            if spent and spent + job.next_cost > share * (_HURRY if self._is_hurried else 1):
                return
            spent += job.next_cost
            self._is_searchs_turn = job is self._looking
            job.advance()

    @property
    def _is_hurried(self) -> bool:
        return any(entrant.is_urgent for entrant in self._entrants.values())

    def _look(self, tracker: SeatTracker, effort: Effort, frame: Frame) -> Steps[None]:
        shot, scene, verdict = self._history.thumbnails[-1], None, None
        try:
            scene = yield from tracker.look(frame, effort, self._ignored)
            if scene and (entrant := self._entrants.get(tracker)):
                verdict = yield from entrant.judging(scene)
        finally:  # A look that fails is not tried again on the same picture.
            tracker.keep(scene, effort, shot)
        if verdict and (entrant := self._entrants.get(tracker)):
            entrant.consider(verdict, frame, shot, self._history)

    def _refresh(self) -> None:
        self._looking.finish()
        for tracker in self._trackers:
            if (
                self._frame
                and self._history.thumbnails
                and (tracker.is_stale or not (tracker.effort or tracker.shows_whole_set))
            ):
                Job(self._look(tracker, Effort.FULL, self._frame)).finish()

    def _report(self, tracker: SeatTracker) -> SeatReport:
        entrant, scene = self._entrants.get(tracker), tracker.scene
        verdict = (entrant.finish.verdict if entrant.finish else entrant.verdict) if entrant else None
        if entrant and (entrant.finish or entrant.pending):
            state = SeatState.DONE if entrant.finish else SeatState.CHECKING
        elif verdict and verdict.reason is Reason.HIDDEN:
            state = SeatState.HAND
        else:
            state = SeatState.BUILDING if scene.sets or scene.blobs else SeatState.EMPTY
        return SeatReport(tracker.seat, state, scene, verdict, tracker.seen_at, tracker.moved_at)
