"""Which of a player's pieces are right, and which goes next. It follows whichever solution is being built."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import permutations

import shapely

from referee.arrays import Colour, Points
from referee.geometry.figure import Figure
from referee.geometry.pieces import AREAS, FULL_SET, Kind, Pose
from referee.rules.solo.matching import Solutions, turn_between

_TOUCHING = 0.05  # units
_NEARLY_THERE = 0.7
_IN_THE_WAY = 0.15  # square units of a place
_COVERED = 0.7  # of a place


class Help(IntEnum):
    """How much of the solution is drawn. The numbers are kept in the records."""

    COLOURS = 0
    CUTS = 1
    SOME_CUTS = 2
    SILHOUETTE = 3


@dataclass(frozen=True)
class Slot:
    """A place in the figure, and the piece that is meant for it, as that was last seen."""

    place: Pose
    piece: Pose | None = None
    colour: Colour | None = None
    is_right: bool = False

    @property
    def needs_flip(self) -> bool:
        piece = self.piece
        return bool(piece and piece.kind is Kind.PARALLELOGRAM and piece.flipped != self.place.flipped)

    @property
    def turn(self) -> float:
        """The fewest degrees clockwise that the piece needs, once it has been flipped left to right."""
        piece = self.piece or self.place
        return turn_between(piece.mirrored() if self.needs_flip else piece, self.place)


@dataclass(frozen=True)
class Guide:
    """`slots` are those of one solution, largest first. `next` is never right, and is None once all are."""

    slots: tuple[Slot, ...] = ()
    next: Slot | None = None

    @property
    def figure(self) -> Figure:
        return tuple(slot.place for slot in self.slots)

    @property
    def count(self) -> int:
        return sum(slot.is_right for slot in self.slots)

    @property
    def in_the_way(self) -> list[Slot]:
        """The loose pieces that lie where the next one goes."""
        return [
            slot
            for slot in self.slots
            if self.next and slot is not self.next and slot.piece and not slot.is_right
            if slot.piece.polygon.intersection(self.next.place.polygon, grid_size=1e-6).area > _IN_THE_WAY
        ]


def guide_for(
    solutions: Solutions,
    poses: Sequence[Pose],
    colours: Sequence[Colour],
    slack: float,
    before: Guide | None = None,
    patches: Sequence[Sequence[Points]] = (),
) -> Guide:
    """Given the guide `before`, it changes its mind only when it must.

    `poses` are in the card's frame, as are the rings of `patches`, where pieces lie that could not be read.
    """
    before = before or Guide()
    filled = solutions.filled(poses, slack, before.figure)
    earlier = {slot.place: slot for slot in before.slots}
    slots = []
    for kind in sorted(Kind, key=lambda kind: -AREAS[kind]):
        places = [place for place in filled if place.kind is kind]
        slots += [Slot(at, poses[n], colours[n], True) for at in places if (n := filled[at]) is not None]
        loose = [
            (pose, colours[n])
            for n, pose in enumerate(poses)
            if pose.kind is kind and n not in filled.values()
        ]
        slots += _shared_out(loose, [earlier.get(at, Slot(at)) for at in places if filled[at] is None])
    slots = _coloured(slots, before.slots)
    return Guide(tuple(slots), _next(slots, before.next, patches))


def _shared_out(loose: Sequence[tuple[Pose, Colour]], empty: Sequence[Slot]) -> list[Slot]:
    """Twins keep their places, and so the figure its colours, unless one is laid on the other's."""

    def cost(slot: Slot, found: tuple[Pose, Colour] | None) -> float:
        if found is None:
            return 0
        is_there = _apart(found[0], slot.place) < _NEARLY_THERE
        return -len(FULL_SET) * is_there + _apart(found[0], slot.piece or slot.place)

    unseen = [None] * (len(empty) - len(loose))
    best = min(permutations([*loose, *unseen], len(empty)), key=lambda order: sum(map(cost, empty, order)))
    return [
        Slot(slot.place, *found) if found else replace(slot, piece=None, is_right=False)
        for slot, found in zip(empty, best, strict=True)
    ]


def _coloured(slots: Sequence[Slot], before: Sequence[Slot]) -> list[Slot]:
    """A piece that is out of sight has a colour that its kind had before, and that its twin has not."""
    spare = [(slot.place.kind, slot.colour) for slot in before if slot.colour]

    def take(slot: Slot) -> Colour | None:
        own = [colour for kind, colour in spare if kind is slot.place.kind]
        colour = min(own, key=lambda each: math.dist(each, slot.colour or each), default=None)
        if colour:
            spare.remove((slot.place.kind, colour))
        return colour

    taken = {slot: take(slot) for slot in sorted(slots, key=lambda slot: slot.piece is None)}
    return [slot if slot.piece else replace(slot, colour=taken[slot]) for slot in slots]


def _next(slots: Sequence[Slot], before: Slot | None, patches: Sequence[Sequence[Points]]) -> Slot | None:
    """The same place until it is filled; then the largest that has a right piece to be laid against.

    Before either comes a piece that the player has brought to its place, and cannot get right.
    A place under a patch comes last, because it may be filled already.
    """
    built = [slot.place.polygon.buffer(_TOUCHING) for slot in slots if slot.is_right]

    unread = shapely.union_all([shapely.make_valid(shapely.Polygon(edge, holes)) for edge, *holes in patches])

    def claim(slot: Slot) -> tuple[bool, bool, bool, bool, float, float]:
        is_free = slot.place.polygon.intersection(unread).area < _COVERED * slot.place.polygon.area
        contact = sum(shape.intersection(slot.place.polygon).area for shape in built)
        is_kept = before is not None and slot.place == before.place
        is_tried = _apart(slot.piece, slot.place) < _NEARLY_THERE if slot.piece else is_kept
        return is_free, bool(built) and is_tried, contact > 0, is_kept, AREAS[slot.place.kind], contact

    return max((slot for slot in slots if not slot.is_right), key=claim, default=None)


def _apart(one: Pose, other: Pose) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)
