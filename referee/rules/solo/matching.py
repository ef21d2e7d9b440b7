"""Which of a player's pieces sit where some solution has them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from referee.arrays import Array, Points
from referee.geometry.figure import Figure
from referee.geometry.pieces import AREAS, Kind, Pose, rotation
from referee.geometry.plane import least_turn

ON_SCREEN_SLACK = 0.05
ON_TABLE_SLACK = 0.3
_TOUCHING = 0.25
_SAME_AFTER = {Kind.SQUARE: 90, Kind.PARALLELOGRAM: 180}
_KINDS = list(Kind)


@dataclass(frozen=True)
class Placement:
    """From the table to the card: a turn about the origin, then a shift."""

    turn: float = 0.0
    shift: complex = 0j

    @property
    def inverse(self) -> Placement:
        return Placement(-self.turn % 360, complex(-self.shift * _spin(-self.turn)))

    def of(self, pose: Pose) -> Pose:
        return pose.moved(self.shift.real, self.shift.imag, self.turn)

    def of_points(self, points: Points) -> Points:
        return points @ rotation(self.turn).T + (self.shift.real, self.shift.imag)

    def distance(self, other: Placement, point: complex) -> float:
        """A turn counts for more than a shift: players move their work about, but seldom turn it."""
        spin = _spin(self.turn) - _spin(other.turn)
        return float(abs(point * spin + self.shift - other.shift) + 6 * abs(spin))


class Solutions:
    """Ways to fill one silhouette, laid out so that a player's pieces are compared with all at once.

    `places` are where any of them has a piece, and `members` is places x solutions: 1 where it has.
    """

    def __init__(self, figures: Sequence[Figure]) -> None:
        self.figures = tuple(figures)
        distinct: dict[tuple[float, ...], tuple[int, Pose]] = {}
        members = [
            [distinct.setdefault(_key(pose), (len(distinct), pose))[0] for pose in figure]
            for figure in figures
        ]
        self.places = [pose for _, pose in distinct.values()]
        self._shapes, self._centres, self._angles, self._periods = _columns(self.places)
        self._areas = np.array([AREAS[place.kind] for place in self.places])
        self.members = np.zeros((len(self.places), len(figures)), np.float32)
        for column, slots in enumerate(members):
            self.members[slots, column] = 1

    def lit(self, poses: Sequence[Pose], slack: float) -> tuple[bool, ...]:
        """For each piece, in the card's frame, whether any solution has it there."""
        return tuple(map(bool, self._hits(poses, [Placement()], slack)[0].any(axis=1)))

    def nearest(self, poses: Sequence[Pose], slack: float) -> tuple[Figure, tuple[bool, ...], Figure]:
        """The solution that keeps most of the pieces, which of them it keeps, and its places still empty."""
        hits = self._hits(poses, [Placement()], slack)[0]
        best = int((hits.any(axis=0) @ self.members).argmax())
        slots = np.flatnonzero(self.members[:, best])
        empty = tuple(self.places[slot] for slot in slots if not hits[:, slot].any())
        return self.figures[best], tuple(map(bool, hits[:, slots].any(axis=1))), empty

    def filled(self, poses: Sequence[Pose], slack: float, liked: Figure = ()) -> dict[Pose, int | None]:
        """The places of the solution that the pieces cover most of, each with the number of its piece.

        Of equals, it is the one that has most in common with `liked`.
        """
        hits = self._hits(poses, [Placement()], slack)[0]
        worth = hits.any(axis=0) * self._areas + 0.01 * np.array([place in liked for place in self.places])
        slots = np.flatnonzero(self.members[:, (worth @ self.members).argmax()])
        return {self.places[n]: int(hits[:, n].argmax()) if hits[:, n].any() else None for n in slots}

    def locate(self, poses: Sequence[Pose], expected: Placement) -> Placement | None:
        """Where a build in progress lies on the card. Of equal answers, the nearest to `expected` wins.

        Any one piece fits somewhere, so only pieces that touch another one count as evidence.
        """
        joined = _joined(poses)
        guesses = [guess for pose in joined for guess in self.guesses(pose)]
        if not guesses:
            return None
        hits = self._hits(joined, guesses, ON_TABLE_SLACK)
        counts = hits.any(axis=1) @ self.members
        if counts.max() < 2:
            return None
        middle = _columns(joined)[1].mean()
        best = min(
            map(int, np.flatnonzero(counts.max(axis=1) == counts.max())),
            key=lambda index: guesses[index].distance(expected, middle),
        )
        pieces, slots = np.nonzero(hits[best] * self.members[:, counts[best].argmax()])
        return self._refined(guesses[best], [joined[index] for index in pieces], slots)

    def guesses(self, pose: Pose) -> list[Placement]:
        """Every placement that puts this piece exactly in one of its places."""
        period, centre = _SAME_AFTER.get(pose.kind, 360), complex(pose.x, pose.y)
        return [
            Placement(turn % 360, self._centres[slot] - centre * _spin(turn))
            for slot in np.flatnonzero(self._shapes == _shape(pose))
            for turn in self._angles[slot] - pose.angle + np.arange(0, 360, period)
        ]

    def _hits(self, poses: Sequence[Pose], placements: Sequence[Placement], slack: float) -> Array:
        """Placements x pieces x places: whether that piece is then in that place."""
        shapes, centres, angles, _ = _columns(poses)
        turns = np.array([placement.turn for placement in placements])[:, None]
        shifts = np.array([placement.shift for placement in placements])[:, None]
        pieces, slots = np.nonzero(shapes[:, None] == self._shapes)
        apart = np.abs(centres[pieces] * _spin(turns) + shifts - self._centres[slots])
        askew = least_turn(angles[pieces] + turns - self._angles[slots], self._periods[slots])
        hits = np.zeros((len(placements), len(poses), len(self.places)), bool)
        swing = np.abs(np.radians(askew)) * np.sqrt(self._areas[slots])  # How far the turn takes a tip.
        hits[:, pieces, slots] = (apart <= slack) & (swing <= slack * 0.55) & (apart + swing <= slack * 1.3)
        return hits

    def _refined(self, guess: Placement, poses: Sequence[Pose], slots: Array) -> Placement:
        """Share the error among the pieces, so that the picture does not jump from one to another."""
        _, centres, angles, periods = _columns(poses)
        turn = guess.turn - float(least_turn(angles + guess.turn - self._angles[slots], periods).mean())
        return Placement(turn % 360, complex((self._centres[slots] - centres * _spin(turn)).mean()))


def turn_between(piece: Pose, place: Pose) -> float:
    """The fewest degrees clockwise after which a piece looks like a place of its shape."""
    return least_turn(float(_angle(place) - _angle(piece)), _SAME_AFTER.get(piece.kind, 360))


def _spin(degrees: Array | float) -> Array:
    return np.exp(1j * np.radians(degrees))


def _shape(pose: Pose) -> int:
    return -1 if pose.kind is Kind.PARALLELOGRAM and pose.flipped else _KINDS.index(pose.kind)


def _angle(pose: Pose) -> float:
    """A mirrored triangle is the same triangle a quarter turn on."""
    return pose.angle + 90 * (pose.flipped and pose.kind is not Kind.PARALLELOGRAM)


def _key(pose: Pose) -> tuple[float, ...]:
    return (
        _shape(pose),
        round(pose.x, 2),
        round(pose.y, 2),
        round(_angle(pose)) % _SAME_AFTER.get(pose.kind, 360),
    )


def _columns(poses: Sequence[Pose]) -> tuple[Array, Array, Array, Array]:
    return (
        np.array([_shape(pose) for pose in poses], int),
        np.array([complex(pose.x, pose.y) for pose in poses], complex),
        np.array([_angle(pose) for pose in poses], float),
        np.array([_SAME_AFTER.get(pose.kind, 360) for pose in poses], float),
    )


def _joined(poses: Sequence[Pose]) -> list[Pose]:
    shapes = np.array([pose.polygon for pose in poses], object)
    neighbours = shapely.dwithin(shapes[:, None], shapes, _TOUCHING).sum(axis=1)
    return [pose for pose, count in zip(poses, neighbours, strict=True) if count > 1]
