"""The planned path of one piece or hand through time."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass

from referee.geometry.pieces import Kind, Pose


@dataclass(frozen=True)
class Spot:
    """`level` is 0 on the table and 1 on top of another piece."""

    x: float
    y: float
    angle: float = 0.0
    flipped: bool = False
    level: int = 0

    @classmethod
    def of(cls, pose: Pose, level: int = 0) -> Spot:
        return cls(pose.x, pose.y, pose.angle, pose.flipped, level)

    def pose(self, kind: Kind) -> Pose:
        return Pose(kind, self.x, self.y, self.angle, self.flipped)

    def towards(self, goal: Spot, share: float) -> Spot:
        """A piece is turned as it is picked up, under the hand, so that one sprite serves all the way."""
        eased = share * share * (3 - 2 * share)
        x, y = self.x + (goal.x - self.x) * eased, self.y + (goal.y - self.y) * eased
        return Spot(x, y, goal.angle, goal.flipped)


class Track:
    def __init__(self, spot: Spot) -> None:
        self._times = [0.0]
        self._spots = [spot]

    def at(self, time: float) -> tuple[Spot, bool]:
        """Where it is, and whether it is on the move."""
        after = bisect_right(self._times, time)
        here = self._spots[max(after - 1, 0)]
        if after in (0, len(self._times)) or self._spots[after] == here or time == self._times[after - 1]:
            return here, False
        start, end = self._times[after - 1 : after + 1]
        return here.towards(self._spots[after], (time - start) / (end - start)), True

    def stop(self, time: float) -> None:
        """Drop what was planned after this moment."""
        spot, kept = self.at(time)[0], bisect_right(self._times, time)
        self._times[kept:], self._spots[kept:] = [time], [spot]

    def move(self, start: float, end: float, goal: Spot) -> None:
        self.stop(start)
        self._times.append(end)
        self._spots.append(goal)

    def forget(self, before: float) -> None:
        past = max(bisect_right(self._times, before) - 1, 0)
        del self._times[:past], self._spots[:past]
