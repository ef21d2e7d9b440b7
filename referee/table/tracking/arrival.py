"""When the last piece of a figure came to rest, from a walk back through the remembered frames."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from referee.arrays import Array, Points, Region, following
from referee.geometry.pieces import FULL_SET
from referee.table.tracking.colours import DEEPEST_SHADOW, is_alike_in_any_light
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.piece import FollowedShape
from referee.table.tracking.steady_frame import SETTLED, SteadyFrame
from referee.table.tracking.track import Sighting, Span
from referee.vision.steps import Steps

_STEP_COST = 0.02  # of looking for one piece in one frame
_TOGETHER = 0.25  # seconds in which a lifting hand uncovers a piece's neighbours too
_LEAST_REST = 0.15  # seconds; a hand that only turns about stops for less
_EASING = 0.05  # seconds
_LONGEST_COVER = 2.0  # seconds before the last move; what lay in a piece's place sooner may be another figure

_Sightings = dict[FollowedShape, Sighting]


class Gap(NamedTuple):
    """A `disc` of points on the table, within a build, in which a look saw neither piece nor hand."""

    frame: SteadyFrame
    disc: Points

    def has_changed_in(self, later: SteadyFrame) -> bool:
        return bool(_has_changed(self.frame, later, self.disc).mean() > 0.5)


def _has_changed(frame: SteadyFrame, later: SteadyFrame, spots: Points) -> Array:
    return ~is_alike_in_any_light(later.logs(spots) - frame.logs(spots), DEEPEST_SHADOW, 2)


def _slip(sightings: _Sightings) -> Points:
    """The offset that most of a figure shares. It is the steadying's error, which a far seat magnifies."""
    offsets = [walk.offset(seen.centre) for walk, seen in sightings.items() if seen.centre is not None]
    return np.median(offsets, axis=0) if len(offsets) > len(FULL_SET) / 2 else np.zeros(2)


def _veiled(sightings: _Sightings, before: set[FollowedShape], time: float) -> set[FollowedShape]:
    """Those that only seem gone: pieces that come into view together lay under an arm like the table."""
    unseen = (walk for walk, seen in sightings.items() if seen.centre is None)
    together = {walk for walk in unseen if -walk.track.seen_at < time + _TOGETHER}
    covered = before | together if len(together) > 1 else before
    return {walk for walk, seen in sightings.items() if seen.is_gone and walk in covered}


def _hidden_since(
    shown_at: float, others: Points, bounds: Region, frame: SteadyFrame, memory: TableMemory
) -> float:
    """If a hand lifted straight off a piece, when that hand came to rest: the piece was in place by then.

    Unlike a gap, a hand also covers some of the spots on the `others`, and takes more than a frame to go.
    """
    lifting = [each for each in memory.frames if shown_at - _TOGETHER < each.time < shown_at]
    resting = [each for each in lifting if each.time - each.moved_at(bounds) > _LEAST_REST]
    if not (resting and len(others)) or lifting[-1].moved_at(bounds) <= resting[-1].time:
        return math.inf
    is_covered = _has_changed(resting[-1], frame, frame.spots(np.eye(3), others))
    return resting[-1].moved_at(bounds) if is_covered.sum() > 2 else math.inf


def _last_in_place(spans: dict[FollowedShape, Span], frame: SteadyFrame, memory: TableMemory) -> float:
    corners = {walk: walk.corners_in(frame) for walk in spans}
    every = np.concatenate(list(corners.values()))
    bounds, by = Region.around([every.min(axis=0), every.max(axis=0)]), -math.inf
    for walk, span in spans.items():
        others = [spot for other, own in corners.items() if other is not walk for spot in _spots_in(own)]
        since = _hidden_since(span.by, np.array(others), bounds, frame, memory)
        by = max(by, since if span.after < since < span.by else span.by)
    return by


def _spots_in(corners: Points) -> Points:
    rim = np.concatenate([corners, (corners + following(corners)) / 2])
    return np.asarray((2 * rim + corners.mean(axis=0)) / 3)


def eased(span: Span, bounds: Region, memory: TableMemory) -> float:
    """Its end, or just after if the figure changed before and then: a slide's end is too slight to see."""
    frames = [each for each in memory.frames if abs(each.time - span.by) < _TOGETHER]
    changes = np.array([each.moved_at(bounds) for each in frames]) - span.by
    is_sliding = ((changes > -_TOGETHER) & (changes < 0)).any() and (np.abs(changes) < 1.5 * _EASING).any()
    return span.by + _EASING * bool(is_sliding and span.after > -math.inf)


def _is_unsettled(walk: FollowedShape, known_by: float, time: float, after: float) -> bool:
    """Whether a frame of that time could change the span, which so far begins at `after`."""
    track = walk.track
    if track.has_left(-time):
        return False
    if time > after - _TOGETHER / 2 > -math.inf:  # What hid one piece may hide its neighbour a frame sooner.
        return True
    return -track.seen_at > after and bool(
        track.departure or (time > after - _LONGEST_COVER and known_by > after)
    )


def last_arrival(
    shapes: Sequence[FollowedShape],
    frame: SteadyFrame,
    memory: TableMemory,
    not_before: float,
    gap: Gap | None = None,
) -> Steps[Span]:
    """Of the shapes that were learned from this frame.

    Each is walked back until it is seen to leave, or is seen in place at a time when another was not.
    One that was not seen to come, although a look found a `gap` in its place, is dated by the looks alone.
    """
    walks = [(shape.reversed(), shape.track.arrival.by) for shape in shapes]
    after, cost, slip, veiled = -math.inf, 0.0, np.zeros(2), set[FollowedShape]()
    for past in [each for each in reversed(memory.frames) if each.time < frame.time]:
        unsettled = [walk for walk, known_by in walks if _is_unsettled(walk, known_by, past.time, after)]
        if not unsettled:
            break
        # The motion map can miss a pale piece or a slow slide, so every frame is searched.
        sightings = {walk: walk.seek(past.shifted(slip)) for walk in unsettled}
        if (more := _slip(sightings)).any():
            slip = slip + more
            sightings = {walk: walk.seek(past.shifted(slip)) for walk in unsettled}
        veiled = _veiled(sightings, veiled, past.time)
        for walk, sighting in sightings.items():
            if walk in veiled and len(veiled) > 1:
                walk.track.take_back_absence(since=-past.time - _TOGETHER)
            walk.take(Sighting() if walk in veiled else sighting, past)
        cost += _STEP_COST * len(unsettled)
        after = max((-left.by for walk, _ in walks if (left := walk.track.departure)), default=-math.inf)
        if past.time < not_before:
            break
        if cost > 0.5:
            yield cost
            cost = 0.0
    spans = {
        walk: Span(-left.by, -left.after)
        if (left := walk.track.departure)
        else Span(-math.inf, min(known_by, -walk.track.seen_at))
        for walk, known_by in walks
    }
    by = _last_in_place(spans, frame, memory)
    # Sooner, a finger may have passed for the gap; and if it has not changed, a piece was overlooked.
    if gap and gap.frame.time > by + SETTLED and gap.has_changed_in(frame):
        spot = gap.disc[0].mean(axis=0)
        by = max([by, *(known for walk, known in walks if not walk.track.departure and walk.holds(spot))])
    return Span(max(span.after for span in spans.values()), by)
