"""When the last piece of a figure came to rest, from a walk back through the remembered frames."""

import math
from collections.abc import Sequence

import numpy as np

from referee.arrays import Points
from referee.geometry.pieces import FULL_SET
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.piece import FollowedShape
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Sighting, Span
from referee.vision.steps import Steps

_STEP_COST = 0.02  # of looking for one piece in one frame
_LONGEST_COVER = 2.0  # seconds before the last move; what lay in a piece's place sooner may be another figure


def _slip(sightings: dict[FollowedShape, Sighting]) -> Points:
    """The offset that most of a figure shares. It is the steadying's error, which a far seat magnifies."""
    offsets = [walk.offset(seen.centre) for walk, seen in sightings.items() if seen.centre is not None]
    return np.median(offsets, axis=0) if len(offsets) > len(FULL_SET) / 2 else np.zeros(2)


def _is_unsettled(walk: FollowedShape, known_by: float, time: float, after: float) -> bool:
    """Whether a frame of that time could change the span, which so far begins at `after`."""
    track = walk.track
    if track.has_left(-time):
        return False
    return -track.seen_at > after and bool(
        track.departure or (time > after - _LONGEST_COVER and known_by > after)
    )


def last_arrival(
    shapes: Sequence[FollowedShape], frame: SteadyFrame, memory: TableMemory, not_before: float
) -> Steps[Span]:
    """Of the shapes that were learned from this frame.

    Each is walked back until it is seen to leave, or is seen in place at a time when another was not.
    """
    walks = [(shape.reversed(), shape.track.arrival.by) for shape in shapes]
    after, cost, slip = -math.inf, 0.0, np.zeros(2)
    for past in [each for each in reversed(memory.frames) if each.time < frame.time]:
        unsettled = [walk for walk, known_by in walks if _is_unsettled(walk, known_by, past.time, after)]
        if not unsettled:
            break
        # The motion map can miss a pale piece or a slow slide, so every frame is searched.
        sightings = {walk: walk.seek(past.shifted(slip)) for walk in unsettled}
        if (more := _slip(sightings)).any():
            slip = slip + more
            sightings = {walk: walk.seek(past.shifted(slip)) for walk in unsettled}
        for walk, sighting in sightings.items():
            walk.take(sighting, past)
        cost += _STEP_COST * len(unsettled)
        after = max((-left.by for walk, _ in walks if (left := walk.track.departure)), default=-math.inf)
        if past.time < not_before:
            break
        if cost > 0.5:
            yield cost
            cost = 0.0
    spans = [
        Span(-left.by, -left.after)
        if (left := walk.track.departure)
        else Span(-math.inf, min(known_by, -walk.track.seen_at))
        for walk, known_by in walks
    ]
    return Span(max(span.after for span in spans), max(span.by for span in spans))
