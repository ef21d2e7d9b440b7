"""Find seats on a table that has not been set up, as sets appear on it."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Points, Region
from referee.cards.card import Card
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import unit_at
from referee.judging.judge import judging_each
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.sources.frame import Frame
from referee.table.reports import MAX_SEATS, Seat
from referee.table.seating import bounds_of, match_places, seats_around
from referee.table.tracking.steady_frame import SteadyFrame
from referee.vision.close_ups import choose_close_ups
from referee.vision.observe import full_look, glance
from referee.vision.scene import Blob, Scene
from referee.vision.steps import Steps

_QUICKEST, _USUAL, _SLOWEST = 1.0, 3.0, 6.0  # seconds between searches
_ONE_SET = 5  # pieces; one player's set cannot make two such groups
_SAME_BUILD = 2.0  # units between the middles of two verdicts on one build
_WANDER = 9.0  # units that a player's pieces may wander between searches
_STRAYS = 3.0  # square units
_MARGIN = 0.3  # units


def _centre(build: Verdict) -> Points:
    return bounds_of(build).mean(axis=0)


def _units_apart(first: Verdict, second: Verdict) -> float:
    return float(np.linalg.norm(_centre(first) - _centre(second))) / _unit(first)


def _unit(verdict: Verdict) -> float:
    return unit_at(verdict.profile.to_image, bounds_of(verdict)[0]) if verdict.profile else 1.0


def _builds_among(verdicts: Sequence[Verdict]) -> list[Verdict]:
    builds: list[Verdict] = []
    for verdict in sorted(verdicts, key=lambda each: -_unit(each)):
        is_set = len(verdict.pieces) >= _ONE_SET or verdict.reason in (Reason.CORRECT, Reason.MIRRORED)
        if is_set and all(_units_apart(build, verdict) > _SAME_BUILD for build in builds):
            builds.append(verdict)
    return builds


def _holds(seat: Seat, build: Verdict) -> bool:
    return seat.region.holds(bounds_of(build) + _MARGIN * _unit(build) * np.array([[-1], [1]]))


def _areas(blobs: Sequence[Blob], seats: Sequence[Seat]) -> defaultdict[Seat | None, float]:
    """The square units of blobs in each seat, and in none."""
    areas: defaultdict[Seat | None, float] = defaultdict(float)
    for blob in blobs if seats else ():
        centre = shapely.get_coordinates(blob.shape.centroid)[0]
        nearest = min(seats, key=lambda seat: shapely.box(*seat.region.bounds).distance(blob.shape.centroid))
        unit = unit_at(nearest.known.to_image, centre) if nearest.known else math.inf
        is_inside = shapely.box(*nearest.region.bounds).intersection(blob.shape).area > 0.8 * blob.shape.area
        areas[nearest if is_inside else None] += blob.shape.area / unit**2
    return areas


def _is_seated(blobs: Sequence[Blob], seats: Sequence[Seat]) -> bool:
    """Whether no seat has more than one set, and none lies outside them, so that no closer look is needed."""
    areas = _areas(blobs, seats)
    outside = areas.pop(None, 0)
    return bool(seats) and outside < _STRAYS and max(areas.values(), default=0) < SET_AREA + _STRAYS


def _scenery(survey: Scene, since: float, now: SteadyFrame) -> list[BaseGeometry]:
    """What lies just as the last search saw it. Another look would say the same."""
    close_ups = choose_close_ups(survey, survey.region)
    return [each.subject.convex_hull for each in close_ups if now.moved_at(each.region) <= since]


def _builds_in(
    frame: Frame, survey: Scene, card: Card, tolerance: Tolerance, ignored: Sequence[BaseGeometry]
) -> Steps[list[Verdict]]:
    scene = yield from full_look(frame.image, survey.region, None, survey.without(ignored))
    verdicts = yield from judging_each(scene.without(ignored), card, tolerance)
    yield 0.4 * len(verdicts)
    return _builds_among(verdicts)


class SeatFinder:
    def __init__(self) -> None:
        self.searched_at = self._asked_at = -math.inf
        self._builds: list[Verdict] = []  # One for each seat, in their order.
        self._is_unexplained, self._pace = False, _QUICKEST

    def may_miss_a_set(self, steady: SteadyFrame, seats: Sequence[Seat], blobs: Sequence[Blob]) -> bool:
        """`blobs` are what the seats' own looks show, so only the rest of the picture needs a survey."""
        explained = [seat.region for seat in seats] if _is_seated(blobs, seats) else []
        return steady.moved_at(outside=explained) > self.searched_at

    def is_due(self, now: float) -> bool:
        """Each time that it is, the wait starts again."""
        if is_due := now >= self._asked_at + self._pace:
            self._asked_at = now
        return is_due

    def forget_search(self) -> None:
        """A seamless set shows only as the figure that is asked for, so a new card needs a new search."""
        if self._is_unexplained:
            self.searched_at = -math.inf

    def search(
        self,
        frame: Frame,
        steady: SteadyFrame,
        seats: Sequence[Seat],
        card: Card,
        tolerance: Tolerance,
        ignored: Sequence[BaseGeometry],
    ) -> Steps[list[Seat] | None]:
        """The seats anew, if a set has appeared or has outgrown its seat. Each keeps its name."""
        before = self.searched_at
        self.searched_at = self._asked_at = frame.time
        self._is_unexplained = True  # until the survey says otherwise
        whole = Region(0, 0, frame.image.shape[1], frame.image.shape[0])
        survey = (yield from glance(frame.image, whole, None)).without(ignored)
        self._is_unexplained = not _is_seated(survey.blobs, seats)
        # A bare table is quick to search, and a set may be put on it at any moment.
        self._pace = min(_SLOWEST, max(_USUAL, 2 * self._pace)) if survey.blobs else _QUICKEST
        if not self._is_unexplained:
            return None
        # What is left over is mostly arms and clutter, so it is looked at by itself first.
        areas = _areas(survey.blobs, seats)
        taken = [shapely.box(*seat.region.bounds) for seat in seats if areas[seat] < SET_AREA + _STRAYS]
        yield 0.06 * len(survey.blobs)
        spared = [*taken, *_scenery(survey, before, steady)]
        if not (found := (yield from _builds_in(frame, survey, card, tolerance, [*ignored, *spared]))):
            return None
        if spared:
            found = yield from _builds_in(frame, survey, card, tolerance, ignored)
        newcomers = sorted(self._follow(found), key=lambda build: _centre(build)[0])
        self._builds += newcomers[: MAX_SEATS - len(self._builds)]
        if len(seats) == len(self._builds) and all(map(_holds, seats, self._builds)):
            return None
        self._pace = _USUAL  # Players come in company.
        shared = seats_around(self._builds, whole.width, whole.height)
        self._is_unexplained = not _is_seated(survey.blobs, shared)
        return shared

    def _follow(self, found: Sequence[Verdict]) -> list[Verdict]:
        """Give each seat the nearest build, and return those that are left."""
        within = _WANDER * max(map(_unit, self._builds), default=0.0)
        matches = match_places([*map(_centre, self._builds)], [*map(_centre, found)], within)
        for new, old in matches.items():
            self._builds[old] = found[new]
        return [build for index, build in enumerate(found) if index not in matches]
