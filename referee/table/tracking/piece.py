"""A piece that is followed through the frames, forwards as they come or back through those remembered."""

import math
from copy import copy

import numpy as np

from referee.arrays import Array, Points, as_complex, as_points
from referee.geometry.pieces import signed_area
from referee.geometry.plane import project
from referee.table.tracking.bare_table import BareTable
from referee.table.tracking.edges import EdgeModel
from referee.table.tracking.hand_colours import HandColours
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import PieceTrack, Sighting
from referee.vision.scene import Scene


class FollowedShape:
    """A piece, or several flush ones. `corners` are pixels of `frame`, in which `to_image` is the plane."""

    def __init__(
        self,
        corners: Points,
        to_image: Array,
        frame: SteadyFrame,
        scene: Scene,
        bare: BareTable,
        hands: HandColours,
    ) -> None:
        flat = project(np.linalg.inv(to_image), corners)
        self._first = as_complex(flat if signed_area(flat) > 0 else flat[::-1])
        self._to_table, self._learned_from = frame.to_table @ to_image, frame
        self._edges = EdgeModel(self._first, self._to_table, frame, scene, bare, hands)
        self._begin(direction=1)

    def _begin(self, direction: int) -> None:
        self._frame, self._direction, centre = self._learned_from, direction, complex(self._first.mean())
        self.track, self._sighting = PieceTrack(centre, direction * self._frame.time), Sighting(centre)
        self._locate()

    def _locate(self) -> None:
        corners = (self._first - self._first.mean()) * self.track.turn + self.track.centre
        self._corners = project(self._to_table, as_points(corners))
        self._shown_by, self._shown = np.eye(3), self._corners
        cells = np.maximum(self._corners / self._frame.cell, 0).astype(int)
        (left, top), (right, bottom) = cells.min(axis=0), cells.max(axis=0) + 1
        self._cells = np.s_[top:bottom, left:right]

    @property
    def has_shifted(self) -> bool:
        """However slightly, since its edges were learned."""
        return bool(self.track.centre != self._first.mean())

    def corners_in(self, frame: SteadyFrame) -> Points:
        if frame.to_picture is not self._shown_by:
            self._shown_by, self._shown = frame.to_picture, project(frame.to_picture, self._corners)
        return self._shown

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
