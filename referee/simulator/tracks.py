"""The planned path of one piece or hand through time."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.geometry.pieces import Kind, Pose
from referee.geometry.plane import least_turn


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

    def shifted(self, dx: float, dy: float) -> Spot:
        return Spot(self.x + dx, self.y + dy)

    def towards(self, goal: Spot, share: float, turning: bool) -> Spot:
        """Unless `turning`, it is turned as it is picked up, so that one sprite serves all the way."""
        x, y = self.x + (goal.x - self.x) * share, self.y + (goal.y - self.y) * share
        to_turn = least_turn(goal.angle - self.angle) * (1 - share) if turning else 0
        return Spot(x, y, goal.angle - to_turn, goal.flipped)


@dataclass(frozen=True)
class _Leg:
    """One eased move. It is a slide along the table if it has a `path`, and otherwise a carry."""

    end: float
    goal: Spot
    path: tuple[Spot, ...] = ()
    duration: float = 0.0  # Of the whole slide, which keeps its pace if it is cut short.


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


class Track:
    def __init__(self, spot: Spot) -> None:
        self._legs = [_Leg(0.0, spot)]

    def _ended_by(self, time: float) -> int:
        return bisect_right(self._legs, time, key=lambda leg: leg.end)

    def at(self, time: float) -> tuple[Spot, bool]:
        """Where it is, and whether it is being carried."""
        ended = self._ended_by(time)
        last = self._legs[max(ended - 1, 0)]
        if ended in (0, len(self._legs)) or time == last.end:
            return last.goal, False
        leg = self._legs[ended]
        if leg.path:
            steps = _eased((time - last.end) / leg.duration) * (len(leg.path) - 1)
            step = min(int(steps), len(leg.path) - 2)
            return leg.path[step].towards(leg.path[step + 1], steps - step, turning=True), False
        if leg.goal == last.goal:
            return last.goal, False
        return last.goal.towards(
            leg.goal, _eased((time - last.end) / (leg.end - last.end)), turning=False
        ), True

    def stop(self, time: float) -> None:
        """Drop what was planned after this moment."""
        spot, kept = self.at(time)[0], self._ended_by(time)
        cut_short = self._legs[kept] if 0 < kept < len(self._legs) else _Leg(time, spot)
        self._legs[kept:] = [replace(cut_short, end=time, goal=spot)]

    def move(self, start: float, end: float, goal: Spot) -> None:
        self.stop(start)
        self._legs.append(_Leg(end, goal))

    def slide(self, start: float, end: float, goals: Sequence[Spot]) -> None:
        """Through each of `goals` without a pause, turning on the way."""
        self.stop(start)
        self._legs.append(_Leg(end, goals[-1], (self._legs[-1].goal, *goals), end - start))

    def forget(self, before: float) -> None:
        del self._legs[: max(self._ended_by(before) - 1, 0)]
