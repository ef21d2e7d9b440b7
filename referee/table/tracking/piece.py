"""A piece that is followed through the frames, forwards as they come or back through those remembered."""

import math
from collections.abc import Sequence
from copy import copy

import numpy as np

from referee.arrays import Array, Points, as_complex, as_points
from referee.geometry.pieces import FULL_SET, signed_area
from referee.geometry.plane import project
from referee.table.tracking.edges import EdgeModel
from referee.table.tracking.memory import SteadyFrame, TableMemory
from referee.table.tracking.track import PieceTrack, Sighting, Span
from referee.vision.scene import Scene
from referee.vision.steps import Steps

_STEP_COST = 0.02  # of looking for one piece in one frame
_TOGETHER = 0.15  # seconds in which a lifting hand uncovers its neighbours too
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

    def follow(self, frame: SteadyFrame, pause: float = 0.0) -> None:
        """A resting piece is sought once in `pause` seconds, and only if something there has changed."""
        if frame.time > self._frame.time + (0 if self.track.velocity else pause):
            has_changed = frame.changed_at[self._cells].max(initial=-math.inf) > self._frame.time - pause
            self.take(self.seek(frame) if has_changed else self._sighting, frame)

    def seek(self, frame: SteadyFrame) -> Sighting:
        return self._edges.find(frame, self.track, self._direction * frame.time, is_exact=self._direction < 0)

    def take(self, sighting: Sighting, frame: SteadyFrame) -> None:
        self.track.update(
            sighting if sighting.bears_out(self._sighting) else Sighting(), self._direction * frame.time
        )
        self._sighting, self._frame = sighting, frame
        if self.track.velocity:
            self._locate()

    def offset(self, centre: complex) -> Points:
        """From its first place, on the table."""
        now, first = project(self._to_table, as_points(np.array([centre, self._first.mean()])))
        return np.asarray(now - first)

    def reversed(self) -> "FollowedShape":
        """As it was when its edges were learned, about to be followed into the past."""
        past = copy(self)
        past._begin(direction=-1)
        return past


def _slip(shapes: Sequence[FollowedShape], sightings: Sequence[Sighting]) -> Points:
    """The offset that most of a figure shares. It is the steadying's error, which a far seat magnifies."""
    seen = zip(shapes, sightings, strict=True)
    offsets = [shape.offset(each.centre) for shape, each in seen if each.centre is not None]
    return np.median(offsets, axis=0) if len(offsets) > len(FULL_SET) / 2 else np.zeros(2)


def last_arrival(
    shapes: Sequence[FollowedShape], frame: SteadyFrame, memory: TableMemory, not_before: float
) -> Steps[Span]:
    """When the last of the shapes that were learned from this frame came to rest.

    Each is walked back until it is seen to leave, or is seen in place at a time when another was not.
    """
    walks = [(shape.reversed(), shape.track.arrival.by) for shape in shapes]
    after, cost, slip = -math.inf, 0.0, np.zeros(2)
    veiled: set[FollowedShape] = set()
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
        # The motion map can miss a pale piece or a slow slide, so every frame is searched.
        sightings = [walk.seek(past.shifted(slip)) for walk in unsettled]
        if (more := _slip(unsettled, sightings)).any():
            slip = slip + more
            sightings = [walk.seek(past.shifted(slip)) for walk in unsettled]
        seen = dict(zip(unsettled, sightings, strict=True))
        # Pieces that come into view together lay under one arm, though it may have passed for bare table.
        unveiled = {
            walk
            for walk, each in seen.items()
            if each.centre is None and -walk.track.seen_at < past.time + _TOGETHER
        }
        veiled = {
            walk
            for walk in veiled | (unveiled if len(unveiled) > 1 else set())
            if walk in seen and seen[walk].is_gone
        }
        for walk, sighting in seen.items():
            walk.take(Sighting() if walk in veiled else sighting, past)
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
