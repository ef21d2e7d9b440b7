"""A piece that is followed through the frames, forwards as they come or back through those remembered."""

import math
from collections.abc import Sequence
from copy import copy

import numpy as np

from referee.arrays import Array, Points, as_complex, as_points
from referee.geometry.pieces import signed_area
from referee.geometry.plane import project
from referee.table.tracking.edges import EdgeModel
from referee.table.tracking.memory import SteadyFrame, TableMemory
from referee.table.tracking.track import PieceTrack, Sighting, Span
from referee.vision.scene import Scene
from referee.vision.steps import Steps

_STEP_COST = 0.02  # of looking for one piece in one frame
_LONGEST_COVER = 2.0  # seconds before the last move; what lay in a piece's place sooner may be another figure


class FollowedShape:
    """A piece, or several flush ones. `corners` are pixels of `frame`, in which `to_image` is the plane."""

    def __init__(
        self, corners: Points, to_image: Array, frame: SteadyFrame, scene: Scene, memory: TableMemory
    ) -> None:
        flat = project(np.linalg.inv(to_image), corners)
        self._first = as_complex(flat if signed_area(flat) > 0 else flat[::-1])
        self._to_table, self._learned_from = frame.to_table @ to_image, frame
        self._edges = EdgeModel(self._first, self._to_table, frame, scene, memory)
        self._begin(direction=1)

    def _begin(self, direction: int) -> None:
        self._frame, self._direction, centre = self._learned_from, direction, complex(self._first.mean())
        self.track, self._sighting = PieceTrack(centre, direction * self._frame.time), Sighting(centre)
        self._locate()

    def _locate(self) -> None:
        corners = (self._first - self._first.mean()) * self.track.turn + self.track.centre
        self._corners = project(self._to_table, as_points(corners))
        cells = np.maximum(self._corners / self._frame.cell, 0).astype(int)
        (left, top), (right, bottom) = cells.min(axis=0), cells.max(axis=0) + 1
        self._cells = np.s_[top:bottom, left:right]

    @property
    def has_shifted(self) -> bool:
        """However slightly, since its edges were learned."""
        return bool(self.track.centre != self._first.mean())

    def corners_in(self, frame: SteadyFrame) -> Points:
        return self._corners @ frame.to_picture[:2, :2].T + frame.to_picture[:2, 2]

    def follow(self, frame: SteadyFrame, pause: float = 0.0) -> float:
        """A resting piece is sought once in `pause` seconds. Returns the cost, if anything changed."""
        time, track, last = self._direction * frame.time, self.track, self._sighting
        if time <= self._direction * self._frame.time + (0 if track.velocity else pause):
            return 0.0
        # The motion map can miss a pale piece or a slow slide, so the past is searched frame by frame.
        has_changed = (
            self._direction < 0
            or frame.changed_at[self._cells].max(initial=-math.inf) > self._frame.time - pause
        )
        if has_changed:
            self._sighting = self._edges.find(frame, track, time, is_exact=self._direction < 0)
        self._frame = frame
        track.update(self._sighting if self._sighting.bears_out(last) else Sighting(), time)
        if track.velocity and has_changed:
            self._locate()
        return _STEP_COST * has_changed

    def reversed(self) -> "FollowedShape":
        """As it was when its edges were learned, about to be followed into the past."""
        past = copy(self)
        past._begin(direction=-1)
        return past


def last_arrival(
    shapes: Sequence[FollowedShape], frame: SteadyFrame, memory: TableMemory, not_before: float
) -> Steps[Span]:
    """When the last of the shapes that were learned from this frame came to rest.

    Each is walked back until it is seen to leave, or is seen in place at a time when another was not.
    """
    walks = [(shape.reversed(), shape.track.arrival.by) for shape in shapes]
    after, cost = -math.inf, 0.0
    for past in [each for each in reversed(memory.frames) if each.time < frame.time]:
        unsettled = [
            walk
            for walk, known_by in walks
            if not walk.track.has_left(-past.time)
            and (
                walk.track.departure
                or (past.time > after - _LONGEST_COVER and min(-walk.track.seen_at, known_by) > after)
            )
            and -walk.track.seen_at > after
        ]
        if not unsettled:
            break
        cost += sum(walk.follow(past) for walk in unsettled)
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
