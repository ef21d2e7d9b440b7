"""The live mirror: a player's real pieces, laid on the card's silhouette the way up that they build it."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
import shapely

from referee.arrays import Array, Colour, Points, as_points, following
from referee.cards.card import Card
from referee.geometry.figure import Figure
from referee.geometry.pieces import AREAS, FULL_SET, Pose
from referee.geometry.plane import least_turn, project
from referee.modes.solo.reader import PieceReader
from referee.modes.solo.sightings import is_one_of
from referee.rules.solo.footing import SURE_AREA, footing
from referee.rules.solo.matching import ON_TABLE_SLACK, Placement, Solutions
from referee.table.reports import PieceReport, SeatReport
from referee.table.tracking.track import PieceState
from referee.vision.scene import SeenPiece, SeenSet, SetProfile
from referee.vision.steps import survivable

_UNMOVED, _ELSEWHERE = 0.2, 1.5  # units
_FIXING = 5  # pieces, which fix their own plane
_RECUT = 0.1  # of the pieces' area, by which two readings of one figure differ
_NOTICED_TURN = 12  # degrees; a picture that followed less would tremble


@dataclass(frozen=True, eq=False)
class PiecesOnCard:
    """In the card's frame. `patches` are pieces that lie flush, with no seam to tell them apart.

    A guided player sees the card turned clockwise by `turn` degrees on their table. `starts` counts the
    times that this card has been begun afresh, somewhere else. If it `is_inferred`, the look did not see
    every piece for itself.
    """

    poses: Figure = ()
    colours: tuple[Colour, ...] = ()
    lit: tuple[bool, ...] = ()
    patches: tuple[list[Points], ...] = ()
    turn: float = 0.0
    starts: int = 0
    is_inferred: bool = False
    has_hands: bool = False


class CardView:
    """Remembers where the player builds, and which way up, from one look and one card to the next."""

    def __init__(self) -> None:
        # The card's centre and a step to its right. In pixels, because table units shift between looks.
        self._anchor: Points | None = None
        self._knows_the_view = False
        self._latest: tuple[object, PiecesOnCard] = None, PiecesOnCard()
        self._arm_sides = Counter({0: 1})
        self._card: Card | None = None
        self._dealt: list[SeenPiece] = []  # Where the pieces lay when the card came.
        self._is_begun, self._starts = False, 0
        self._begun_at: Points | None = None  # The card's centre at the last start, in pixels.
        self._reader = PieceReader()
        self._last_laid: list[SeenPiece] = []

    def place(
        self, seat: SeatReport, card: Card, solutions: Solutions, is_guided: bool = False
    ) -> PiecesOnCard:
        """A guided figure stands upright before the player, and begins with its first large triangle."""
        tracked = [piece for piece in seat.pieces if piece.state is not PieceState.LOST]
        seen = seat.scene, seat.verdict, solutions, is_guided, [piece.arrival for piece in tracked]
        if self._latest[0] != seen:
            self._latest = seen, self._latest[1]
            with survivable():
                self._latest = seen, self._placed(seat, tracked, card, solutions, is_guided)
        return self._latest[1]

    def _placed(
        self,
        seat: SeatReport,
        tracked: Sequence[PieceReport],
        card: Card,
        solutions: Solutions,
        is_guided: bool,
    ) -> PiecesOnCard:
        own = _own_set(seat, tracked)
        if (profile := _plane(seat, own)) is None:
            return PiecesOnCard()
        verdict = seat.verdict
        is_right = bool(verdict and verdict.accepted)
        turn = self._latest[1].turn if card == self._card else 0.0
        if verdict and is_right and len(verdict.pieces) < len(FULL_SET):  # Judged by its outline.
            whole = solutions.nearest(verdict.on_card, ON_TABLE_SLACK)[0]
            colour = seat.scene.blobs[0].colour if seat.scene.blobs else (0, 0, 0)
            return PiecesOnCard(whole, (colour,) * len(whole), (True,) * len(whole), turn=turn)
        to_table, centre = np.linalg.inv(profile.to_image), complex(*card.outline.centre)
        held = None
        if self._is_begun and card == self._card and self._anchor is not None:
            kept, step = project(to_table, self._anchor) @ (1, 1j)
            held = _placement(centre, kept, step - kept)
        pieces, patches = self._reader.read(
            seat, tracked, own.pieces if own else (), profile, solutions, held
        )
        poses = [piece.pose for piece in pieces]
        outlines = [piece.corners for piece in pieces] or [patch[0] for patch in patches]
        if not outlines:
            self._reader.keep(seat, [], ())
            return PiecesOnCard(turn=turn)
        self._deal(card, pieces)
        if (side := _arm_side(seat)) is not None:
            self._arm_sides[side] += 1
        if is_guided:
            found, expected = self._footing(seat, pieces, card, solutions, to_table, held)
            seen_turn = least_turn(expected.turn - (found or expected).turn)
            turn = turn if abs(least_turn(seen_turn - turn)) < _NOTICED_TURN else seen_turn
        else:
            expected = self._expected(seat, project(to_table, np.concatenate(outlines)), to_table, centre)
            found = _located(poses, solutions, expected, SURE_AREA if seat.scene.hands else 0)
        self._is_begun = found is not None
        self._knows_the_view |= found is not None
        placement = found or expected
        placed = tuple(map(placement.of, poses))
        lit = (True,) * len(placed) if is_right else solutions.lit(placed, ON_TABLE_SLACK)
        self._reader.keep(seat, pieces, lit)
        self._anchor = project(
            profile.to_image, placement.inverse.of_points(as_points(centre + np.arange(2)))
        )
        return PiecesOnCard(
            placed,
            tuple(piece.colour for piece in pieces),
            lit,
            tuple([placement.of_points(project(to_table, loop)) for loop in patch] for patch in patches),
            turn,
            self._starts,
            not (own and own.is_complete),
            bool(seat.scene.hands),
        )

    def _deal(self, card: Card, pieces: list[SeenPiece]) -> None:
        """A seamless figure may be cut afresh, and has not been touched for that."""
        now, then = (shapely.union_all([each.shape for each in some]) for some in (pieces, self._dealt))
        if card != self._card:
            self._card, self._is_begun, self._dealt = card, False, pieces
            self._starts, self._begun_at = 0, None
        elif not self._is_begun and now.symmetric_difference(then).area < _RECUT * now.area:
            self._dealt = pieces

    def _footing(
        self,
        seat: SeatReport,
        pieces: Sequence[SeenPiece],
        card: Card,
        solutions: Solutions,
        to_table: Array,
        held: Placement | None,
    ) -> tuple[Placement | None, Placement]:
        """Where the figure is begun, if it is; and where it is offered, in the middle of the seat."""
        centre, room = complex(*card.outline.centre), project(to_table, _corners(seat))
        middle = complex(*project(to_table, np.array(seat.scene.region.centre)))
        offered = _placement(centre, middle, _rightwards(seat, self._arm_sides.most_common()[0][0], to_table))
        dealt = np.array([project(to_table, each.corners).mean(axis=0) @ (1, 1j) for each in self._dealt])
        poses = [piece.pose for piece in pieces]
        is_moved = [bool((abs(dealt - complex(pose.x, pose.y)) > _UNMOVED).all()) for pose in poses]
        self._last_laid = [
            each for each in pieces if not is_one_of(each, self._reader.pieces)
        ] or self._last_laid
        just_laid = [each.pose for each in pieces if is_one_of(each, self._last_laid)]

        def has_room(placement: Placement) -> bool:
            return bool(shapely.Polygon(placement.of_points(room)).buffer(-0.3).contains(card.silhouette))

        found = footing(solutions, poses, is_moved, held, offered, has_room, just_laid)
        if found:
            self._count_start(found.inverse.of_points(np.array(card.outline.centre)), to_table)
        return found, offered

    def _count_start(self, centre: Points, to_table: Array) -> None:
        """The figure may have been out of sight, in a hand, on its way to lying round that `centre`."""
        last = None if self._begun_at is None else project(to_table, self._begun_at)
        if last is None or math.dist(last, centre) > _ELSEWHERE:
            self._starts += last is not None
            self._begun_at = project(np.linalg.inv(to_table), centre)

    def _expected(self, seat: SeatReport, corners: Points, to_table: Array, centre: complex) -> Placement:
        """Until two pieces fit together, the side from which the arm comes shows where the player sits."""
        middle, rightwards = complex(*corners.mean(axis=0)), 1 + 0j
        if self._anchor is not None:
            kept, step = project(to_table, self._anchor) @ (1, 1j)
            rightwards = step - kept
            middle = kept if abs(kept - middle) < 4 else middle
        if not self._knows_the_view and (side := _arm_side(seat)) is not None:
            rightwards = _rightwards(seat, side, to_table)
        return _placement(centre, middle, rightwards)


def _placement(centre: complex, middle: complex, rightwards: complex) -> Placement:
    """That of a card whose `centre` lies at `middle` on the table."""
    turn = -cmath.phase(rightwards)
    return Placement(math.degrees(turn) % 360, centre - middle * cmath.rect(1, turn))


def _own_set(seat: SeatReport, tracked: Sequence[PieceReport]) -> SeenSet | None:
    """The player's, if a spare one is in view too."""
    spots = shapely.points([piece.corners.mean(axis=0) for piece in tracked]) if tracked else []
    return max(
        seat.scene.sets,
        key=lambda seen: sum(shapely.intersects(piece.shape, spots).any() for piece in seen.pieces),
        default=None,
    )


def _plane(seat: SeatReport, own: SeenSet | None) -> SetProfile | None:
    """One that is fitted to a few pieces can misplace the others by half a unit."""
    if own and (len(own.pieces) >= _FIXING or not seat.scene.known):
        return own.profile
    return seat.scene.known or (seat.verdict and seat.verdict.profile) or seat.seat.known


def _located(
    poses: Sequence[Pose], solutions: Solutions, expected: Placement, least_area: float
) -> Placement | None:
    if found := solutions.locate(poses, expected):
        lit = solutions.lit([found.of(pose) for pose in poses], ON_TABLE_SLACK)
        if sum(AREAS[pose.kind] for pose in compress(poses, lit)) >= least_area:
            return found
    return None


def _corners(seat: SeatReport) -> Points:
    """Anticlockwise from the bottom left, so that side 0 is the foot of the picture."""
    left, top, right, bottom = seat.scene.region.bounds
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)], float)


def _arm_side(seat: SeatReport) -> int | None:
    """The side of the seat that an arm crosses."""
    if not seat.scene.hands:
        return None
    arm = max(seat.scene.hands, key=lambda hand: hand.area).buffer(seat.scene.region.height / 50)
    sides = shapely.linestrings(np.stack([_corners(seat), following(_corners(seat))], axis=1))
    crossings = shapely.length(shapely.intersection(sides, arm))
    return int(crossings.argmax()) if crossings.any() else None


def _rightwards(seat: SeatReport, side: int, to_table: Array) -> complex:
    """On the table, for a player who sits at that side."""
    left, right = project(to_table, _corners(seat)[[side, (side + 1) % 4]]) @ (1, 1j)
    return complex(right - left)
