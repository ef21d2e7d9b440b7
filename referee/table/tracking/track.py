"""One piece through time. It takes bare sightings, and knows nothing of pictures."""

import math
from enum import StrEnum
from typing import NamedTuple

AT_REST = 0.11  # units from its place; edges are sought in steps of 0.1
MOVED = 0.19  # and between the two, a piece is neither seen at rest nor seen to have left
_REACH = 0.7  # units from a middling piece's centre to its edge, by which a turn counts
_QUICKEST_RETURN = 0.7  # seconds in which a piece could be taken away and put back exactly
_LONGEST_DOUBT = 2.5  # seconds for which an arm of the table's colour may pass for its absence
_SAME_EDGE = 0.07  # units, by which noise changes what shows of a piece under a resting hand
_COASTING = 0.21  # seconds for which a piece is sought after it has gone out of sight


def size_of_move(shift: complex, radians: float) -> float:
    """In units, with its turn."""
    return math.hypot(abs(shift), _REACH * radians)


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
    If it `is_partial`, so little showed that a neighbour or a hand could have passed for it.
    `loose_edge` is how much showed, if that ran nearly all one way, so that it could be sliding along it.
    """

    centre: complex | None = None
    turn: complex = 1
    is_gone: bool = False
    is_partial: bool = False
    loose_edge: float = 0.0

    def bears_out(self, last: "Sighting") -> bool:
        """What little shows beside a hand counts only if the frame before had it too, or had it gone."""
        if last.is_gone:
            return True
        if self.loose_edge:
            return abs(self.loose_edge - last.loose_edge) < _SAME_EDGE
        return not self.is_partial or last.centre is not None


class PieceTrack:
    """`arrival` is when it came to rest, `seen_at` when it was last seen resting there, and `departure`
    when it left the place in which it was first seen.

    Given negated times, it follows a piece into the past just as well.
    """

    def __init__(self, centre: complex, time: float) -> None:
        self.centre, self.turn = self._place = centre, 1 + 0j
        self.state, self.arrival, self.seen_at = PieceState.VISIBLE, Span(-math.inf, time), time
        self.departure: Span | None = None
        self.velocity, self._was_glimpsed, self._has_just_gone = 0j, False, False
        self._has_moved, self._gone_at, self._sighted_at = False, -math.inf, time

    @property
    def is_under_way(self) -> bool:
        """One glimpse between two spells out of sight may have been of a finger."""
        return bool(self.velocity) and (self.state is PieceState.VISIBLE or not self._was_glimpsed)

    def has_left(self, now: float) -> bool:
        """Whether its departure is beyond doubt. An absence may be an arm of the table's colour."""
        return self._has_moved or (self.state is PieceState.LOST and now > self.seen_at + _LONGEST_DOUBT)

    def expected(self, time: float) -> complex | None:
        """Where its centre should be, if it was in sight so lately that it is worth seeking there."""
        if time - self._sighted_at > _COASTING and self.state is not PieceState.VISIBLE:
            return None
        return self.centre + self.velocity * min(time - self._sighted_at, _COASTING)

    def update(self, sighting: Sighting, time: float) -> None:
        had_just_gone, self._has_just_gone = self._has_just_gone, False
        if sighting.centre is not None:
            self._see(sighting.centre, sighting.turn, time)
        elif sighting.is_gone:
            self._has_just_gone = self.state is PieceState.VISIBLE and not self.departure
            self.state, self._gone_at = PieceState.LOST, time
            self._depart(time)
        elif had_just_gone:  # No piece leaves in one frame, ahead of its hand: that was the hand itself.
            self.state, self.departure, self._gone_at = PieceState.HIDDEN, None, -math.inf
        elif self.state is PieceState.VISIBLE:
            self.state = PieceState.HIDDEN
        if self.expected(time) is None:  # It is likelier to show where it rested than where it was glimpsed.
            self.centre, self.turn = self._place

    def _see(self, centre: complex, turn: complex, time: float) -> None:
        apart = size_of_move(centre - self._place[0], abs(turn - self._place[1]))
        is_back = self.state is PieceState.LOST and time > self.seen_at + _QUICKEST_RETURN
        is_steady = self._sighted_at == self.seen_at
        if apart > MOVED or is_back:
            self._depart(time)
            self._place, self.arrival = (centre, turn), Span(max(self.seen_at, self._gone_at), time)
            self._has_moved, self.seen_at = self._has_moved or apart > MOVED, time
        elif apart <= AT_REST and (
            (is_steady and apart <= AT_REST / 2) or (centre, turn) == (self.centre, self.turn)
        ):
            self.seen_at = time
        if self.departure and self.seen_at == time and not self._has_moved:
            # After a long absence it may have gone and come back, or never gone.
            was_brief = self.arrival.after == -math.inf
            self.departure = None if was_brief else self.departure._replace(by=math.inf)
        step = centre - self.centre
        self.velocity = (self.velocity + step / (time - self._sighted_at)) / 2 if step else 0j
        self._was_glimpsed = self.state is not PieceState.VISIBLE
        self.centre, self.turn, self.state, self._sighted_at = centre, turn, PieceState.VISIBLE, time

    def _depart(self, time: float) -> None:
        after, by = self.departure or (self.seen_at, math.inf)
        self.departure = Span(after, min(by, time))
