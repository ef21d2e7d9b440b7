"""The table that every mode shares: its register of seats, its memory of the pieces, and the race."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from shapely.geometry.base import BaseGeometry

from referee.arrays import Region
from referee.cards.card import OPENING_SQUARE, Card
from referee.judging.verdict import DEFAULT, Tolerance
from referee.sources.frame import Frame
from referee.table.clock import Outages, RaceClock
from referee.table.looks import Effort, Urgency
from referee.table.race import Race
from referee.table.reports import MAX_SEATS, WHOLE_PICTURE, Seat, TableReport
from referee.table.seat_finder import SeatFinder
from referee.table.setup.session import TableSetup
from referee.table.tracking.memory import TableMemory
from referee.table.watched_seat import WatchedSeat
from referee.vision.observe import checked_region
from referee.vision.steps import Job, Steps

_WORK_A_SECOND = 27  # of video, in the steps' own costs, so that a slow source gets more looking a frame
_FRAME_SECONDS = (1 / 30, 0.7)  # the least and the most that a frame is given work for
_HURRY = 9.0  # times the usual work, for an urgent look, or a table with no seats
_CALM_STEP = 0.11  # seconds, within which one frame is followed while nobody is about to finish
_FOUND_WITHIN = 2.0  # seconds; a figure that the seat finder finds later was not standing at the start


class Table:
    """One thread must drive it. Any may read `outages` and the latest `report`, which `trace` is given."""

    def __init__(
        self,
        seats: Sequence[Seat] | None = None,
        tolerance: Tolerance = DEFAULT,
        lost_after: float = math.inf,
    ) -> None:
        self.tolerance, self.outages = tolerance, Outages(lost_after)
        self.report = TableReport(0.0)
        self.trace: Callable[[TableReport], None] = lambda report: None
        self.race: Race | None = None
        self.setup: TableSetup | None = None
        self._watched: list[WatchedSeat] = []
        self._memory = TableMemory(1, 1)
        self._frame: Frame | None = None
        self._searching, self._is_searchs_turn = Job(), False
        self._ignored: tuple[BaseGeometry, ...] = ()
        self.seat(seats)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Where they are in the latest frame, each with what has been learned of its set."""
        return tuple(each.model.seat for each in self._watched) if self._frame else self._awaited

    def seat(self, seats: Sequence[Seat] | None) -> None:
        """Watch these from now on. Given None, it finds seats round the sets as they appear."""
        self._finder, self._awaited = SeatFinder() if seats is None else None, tuple(seats or ())
        self._watched, self._searching = [], Job()
        if self.race:
            self.race.contenders.clear()
        for seat in self._awaited if self._frame else ():
            self._add(seat)

    def seek_squares(self, setup: TableSetup | None) -> None:
        """Run that set-up beside whatever else is watched, or none."""
        self.setup, self._searching = setup, Job()

    def start_race(self, card: Card, start: float | RaceClock = math.inf, must_break: bool = False) -> None:
        """`start` is on the frames' clock, or else the next frame.

        With `must_break`, a figure that already stands does not count.
        """
        self.race = Race(
            card, start if isinstance(start, RaceClock) else RaceClock(start, self.outages), must_break
        )
        for watched in self._watched:
            self._enter(watched)
        if self._finder:
            self._finder.forget_search()

    def end_race(self) -> None:
        self.race = None
        for watched in self._watched:
            self._enter(watched)

    def ignore(self, shapes: Sequence[BaseGeometry]) -> None:
        """From now on, what lies in these parts of the picture, and no others, is nobody's build."""
        self._ignored = tuple(shapes)
        for watched in self._watched:
            watched.looks.forget()

    def is_standing(self, card: Card) -> bool:
        self._refresh()
        return any(watched.shows(card, self.tolerance, self._ignored) for watched in self._watched)

    def step(self, frame: Frame) -> TableReport:
        self.outages.follow(frame)
        if self.race and self.race.clock.started_at == math.inf:
            self.race.clock.started_at = frame.time
        is_first, seconds = self._fit_to(frame), frame.time - self.report.time
        is_spared = self._is_calm and frame.time + seconds < self._memory.latest.time + _CALM_STEP
        was_spared = self._memory.latest.time < self.report.time
        if not is_spared:
            self._follow(frame)
        is_busy = was_spared and self._memory.latest.moved_at() == frame.time
        self._keep_looking(min(seconds, self._memory.usual_step), is_first, is_busy)
        if self.race and not self._is_search_owed:
            self.race.call_finishes(frame.time)
        return self._report(frame.time)

    def last_call(self) -> TableReport:
        """The source has ended: look once more at every seat, and wait for nothing that has yet to show."""
        if self._frame is None:
            return self.report
        self._searching.finish()
        if self._finder and self._may_miss_a_set(self._finder):
            Job(self._search(self._finder, self._frame)).finish()
        self._refresh()
        if self.race:
            self.race.call_finishes(self.report.time, is_last_call=True)
        return self._report(self.report.time)

    @property
    def _is_calm(self) -> bool:
        """Whether nobody is about to finish. A lone player's coach needs every frame."""
        is_called_for = self.race and self.race.lead is not None
        return len(self._watched) > 1 and not (
            is_called_for or any(each.may_be_near for each in self._watched)
        )

    def _follow(self, frame: Frame) -> None:
        self._frame, is_calm = frame, self._is_calm
        for each in (*frame.missed, frame):
            if each.time > self._memory.latest.time:
                steady = self._memory.add(each)
                for watched in self._watched:
                    watched.follow(steady, is_calm)

    def _add(self, seat: Seat) -> None:
        region = Region(0, 0, *self._memory.size) if seat.region == WHOLE_PICTURE else seat.region
        self._watched.append(WatchedSeat(replace(seat, region=region), self._memory))
        self._enter(self._watched[-1])

    def _enter(self, watched: WatchedSeat) -> None:
        race, finder = self.race, self._finder
        is_late = bool(race and finder and finder.searched_at > race.clock.started_at + _FOUND_WITHIN)
        watched.enter(race, self.tolerance, is_late)

    def _fit_to(self, frame: Frame) -> bool:
        """Begin to remember afresh, if the camera has come back at another size or been aimed elsewhere."""
        seats, size = self.seats, frame.image.shape[1::-1]
        if self._frame is None:
            for seat in seats:
                checked_region(frame.image, None if seat.region == WHOLE_PICTURE else seat.region)
        elif size != self._memory.size:
            seats = tuple(seat.scaled(*np.divide(size, self._memory.size)) for seat in seats)
        elif not self._memory.has_strayed:
            return False
        self._frame, self._memory = frame, TableMemory(*size)
        self._memory.add(frame)
        self.seat(None if self._finder else seats)
        return True

    def _may_miss_a_set(self, finder: SeatFinder) -> bool:
        """A full table has no room for a newcomer, but a player may build outside their seat."""
        if len(self._watched) == MAX_SEATS and not any(each.model.has_lost_its_set for each in self._watched):
            return False
        blobs = [blob for watched in self._watched for blob in watched.model.scene.blobs]
        return finder.may_miss_a_set(self._memory.latest, self.seats, blobs)

    @property
    def _is_search_owed(self) -> bool:
        """The first to finish may be someone who has no seat yet."""
        lead, finder = self.race.lead if self.race else None, self._finder
        if finder is None or lead is None:
            return False
        return bool(self._searching) or (finder.searched_at < lead and self._may_miss_a_set(finder))

    def _begin_search(self, frame: Frame) -> None:
        if self.setup:
            self._searching = Job(self.setup.follow(frame, self._memory.latest.moved_at()))
        elif (finder := self._finder) and (
            self._is_search_owed or (finder.is_due(frame.time) and self._may_miss_a_set(finder))
        ):
            self._searching = Job(self._search(finder, frame))

    def _search(self, finder: SeatFinder, frame: Frame) -> Steps[None]:
        """Players who had a seat keep their place in the race."""
        card, steady = self.race.card if self.race else OPENING_SQUARE, self._memory.latest
        if seats := (
            yield from finder.search(frame, steady, self.seats, card, self.tolerance, self._ignored)
        ):
            for watched, seat in zip(self._watched, seats, strict=False):
                watched.move_to(seat.region)
            for seat in seats[len(self._watched) :]:
                self._add(seat)

    def _keep_looking(self, seconds: float, is_first: bool, is_busy: bool) -> None:
        """Spend this frame's share of work. Looks and the search take turns, so that neither starves.

        One that `is_busy` following a move leaves what can wait to the frames that are spared.
        """
        frame = self._frame
        assert frame
        share, spent = _WORK_A_SECOND * float(np.clip(seconds, *_FRAME_SECONDS)), 0.0
        if not self._searching:
            self._begin_search(frame)
        look, is_urgent = self._next_look(frame)
        while look or self._searching:
            is_hurried = is_urgent or not self._watched or bool(self.race and self.race.lead is not None)
            is_searchs_turn = self._is_searchs_turn and (self._is_search_owed or not is_hurried)
            job = (self._searching or look) if is_searchs_turn else (look or self._searching)
            is_full = spent and not is_first and spent + job.next_cost > share * (_HURRY if is_hurried else 1)
            if is_full or (is_busy and not is_hurried):
                return
            spent, self._is_searchs_turn = spent + job.next_cost, job is look
            job.advance()
            if not job:
                look, is_urgent = self._next_look(frame)

    def _next_look(self, frame: Frame) -> tuple[Job, bool]:
        """That of the seat with the best bid, and whether it is urgent. The other seats' looks wait."""
        for watched in self._watched:
            watched.review()
        bids = {each: bid for each in self._watched if (bid := each.bid(len(self._watched)))}
        if not bids:
            return Job(), False
        bid = bids[watched := min(bids, key=bids.__getitem__)]
        if bid.is_new:
            watched.begin_look(frame.image, bid.effort, self._ignored)
        return watched.looks.job, bid.urgency < Urgency.ROUTINE

    def _refresh(self) -> None:
        for watched in self._watched:
            watched.looks.job.finish()
            if self._frame and watched.is_in_doubt:
                watched.begin_look(self._frame.image, Effort.CLOSE, self._ignored)
                watched.looks.job.finish()

    def _report(self, time: float) -> TableReport:
        self.report = TableReport(
            time,
            tuple(watched.report() for watched in self._watched),
            tuple(self.race.finishes) if self.race else (),
            self._memory.latest.moved_at(),
            self.race.clock if self.race else None,
            self.setup.report if self.setup else None,
        )
        self.trace(self.report)
        return self.report


def setting_up(setup: TableSetup) -> Table:
    """A table with nobody at it yet."""
    table = Table(())
    table.seek_squares(setup)
    return table
