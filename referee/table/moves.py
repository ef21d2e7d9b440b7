"""When a seat's tracks last showed a piece on its way to the figure. Not every move of a track does."""

import math

from referee.table.finding import Finding
from referee.table.near_build import NearBuild
from referee.table.seat_model import SeatModel, TrackedPiece
from referee.table.tracking.steady_frame import SteadyFrame

_IN_VIEW = 0.25  # of a piece that fingers are pushing
_PLACED = 0.9  # of a piece, that lies in the figure
_TOUCHING = 0.1  # units


class Moves:
    """A track's move is unsettled until the next look, which may yet find that it followed a hand."""

    def __init__(self, model: SeatModel, near: NearBuild) -> None:
        self._model, self._near = model, near
        self._sure_at = self._excused_at = -math.inf
        self._unsettled: dict[TrackedPiece, float] = {}
        self._placed: set[TrackedPiece] = set()

    @property
    def last_at(self) -> float:
        return max([self._sure_at, *self._unsettled.values()])

    def note(self, time: float) -> None:
        """One that is beyond doubt."""
        self._sure_at = max(self._sure_at, time)

    def follow(self, frame: SteadyFrame, latest: Finding) -> None:
        # A track that leaps under a resting hand has lost its piece. A near build that has lost its shape,
        # with no hand in sight, may be under one that looks like the table.
        has_lost_shape = self._near.region and not (latest.may_be_near or latest.verdict.hidden)
        if latest.could_be_right or has_lost_shape:
            self._excused_at = frame.time
        for piece in self._model.own_pieces:
            if piece.track.arrival.by > self._excused_at and self._is_awaited(piece, frame):
                self._unsettled[piece] = piece.track.arrival.after

    def settle(self, found: Finding) -> None:
        """By that look. A track can follow a hand that has its piece's colour."""
        frame, hands = found.frame, self._model.hands
        for piece, after in self._unsettled.items():
            if (place := piece.place_in(frame)).difference(hands).area > _IN_VIEW * place.area:
                self.note(after)
        self._unsettled, self._excused_at = {}, max(self._excused_at, frame.time)
        places = ((piece, piece.place_in(frame)) for piece in self._model.own_pieces)
        # What shows beside a hand that covers much of a build may be only a corner of a piece in its place.
        self._placed = {
            piece
            for piece, place in places
            if (place & self._near.figure).area > _PLACED * place.area
            or (found.is_covered and hands.dwithin(place, _TOUCHING * found.verdict.unit))
        }

    def _is_awaited(self, piece: TrackedPiece, frame: SteadyFrame) -> bool:
        """What moves clear of a near build may be a stray, or a part of an arm that passed for a piece.

        What lay in its place seldom moves, but its track may leap as a hand passes over.
        """
        region = self._near.region
        return piece not in self._placed and (
            not region or any(map(region.holds, piece.shape.corners_in(frame)))
        )
