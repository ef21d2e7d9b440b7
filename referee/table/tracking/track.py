"""One piece through time. It takes bare sightings, and knows nothing of pictures."""

import math
from enum import StrEnum
from typing import NamedTuple

AT_REST = 0.11  # units from its place; edges are sought in steps of 0.1
MOVED = 0.19  # and between the two, a piece is neither seen at rest nor seen to have left
_REACH = 0.7  # units from a middling piece's centre to its edge, by which a turn counts
_QUICKEST_RETURN = 0.7  # seconds in which a piece could be taken away and put back exactly
_COASTING = 0.21  # seconds for which a piece is sought after it has gone out of sight


class PieceState(StrEnum):
    VISIBLE = "visible"
    HIDDEN = "hidden"
    LOST = "lost"


class Span(NamedTuple):
    """Something was last seen not to have happened at `after`, and first seen to have by `by`."""

    after: float
    by: float


class Sighting(NamedTuple):
    """Where a piece's edges put it: a `centre` in complex units, and its `turn` since it was first seen.

    With no centre it is hidden, unless its place shows bare table and it `is_gone`.
    """

    centre: complex | None = None
    turn: complex = 1
    is_gone: bool = False


class PieceTrack:
    """`arrival` is when it came to rest, `seen_at` when it was last seen resting there, and `departure`
    when it left the place in which it was first seen.

    Given negated times, it follows a piece into the past just as well.
    """

    def __init__(self, centre: complex, time: float) -> None:
        self.centre, self.turn = self._place = centre, 1 + 0j
        self.state, self.arrival, self.seen_at = PieceState.VISIBLE, Span(-math.inf, time), time
        self.departure: Span | None = None
        self.velocity = 0j
        self._has_moved, self._gone_at, self._sighted_at = False, -math.inf, time

    def has_left(self, now: float) -> bool:
        """Whether its departure is beyond doubt. A brief absence may be an arm of the table's colour."""
        is_lost = self.departure is not None and now > self.seen_at + _QUICKEST_RETURN
        return self._has_moved or is_lost

    def expected(self, time: float) -> complex | None:
        """Where its centre should be, if it was in sight so lately that it is worth seeking there."""
        if time - self._sighted_at > _COASTING and self.state is not PieceState.VISIBLE:
            return None
        return self.centre + self.velocity * min(time - self._sighted_at, _COASTING)

    def update(self, sighting: Sighting, time: float) -> None:
        if sighting.centre is not None:
            self._see(sighting.centre, sighting.turn, time)
        elif sighting.is_gone:
            self.state, self._gone_at = PieceState.LOST, time
            self.departure = self.departure or Span(self.seen_at, time)
        elif self.state is PieceState.VISIBLE:
            self.state = PieceState.HIDDEN

    def _see(self, centre: complex, turn: complex, time: float) -> None:
        apart = math.hypot(abs(centre - self._place[0]), _REACH * abs(turn - self._place[1]))
        if apart > MOVED or (self.state is PieceState.LOST and time > self.seen_at + _QUICKEST_RETURN):
            self.departure = self.departure or Span(self.seen_at, time)
            self._place, self.arrival = (centre, turn), Span(max(self.seen_at, self._gone_at), time)
            self._has_moved, self.seen_at = True, time
        elif apart <= AT_REST and (
            apart <= AT_REST / 2 or (centre, turn) == (self.centre, self.turn)
        ):  # or else passing by
            self.seen_at, self.departure = time, self.departure if self._has_moved else None
        step = centre - self.centre
        self.velocity = (self.velocity + step / (time - self._sighted_at)) / 2 if step else 0j
        self.centre, self.turn, self.state, self._sighted_at = centre, turn, PieceState.VISIBLE, time
