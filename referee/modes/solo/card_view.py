"""The live mirror: a player's real pieces, laid on the card's silhouette the way up that they build it."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
import shapely

from referee.arrays import Array, Colour, Points
from referee.cards.card import Card
from referee.geometry.figure import Figure
from referee.geometry.pieces import AREAS, FULL_SET, Pose, fit_pose, rotation
from referee.geometry.plane import project
from referee.modes.solo.flush_pieces import with_flush_pieces
from referee.rules.solo.matching import ON_TABLE_SLACK, Placement, Solutions
from referee.table.reports import PieceReport, SeatReport
from referee.table.tracking.track import PieceState
from referee.vision.scene import SeenPiece, SetProfile

# While a hand pushes pieces about, two small ones often meet by chance as a solution has them.
_SURE_AREA = 2.5


@dataclass(frozen=True, eq=False)
class PiecesOnCard:
    """In the card's frame. `patches` are pieces that lie flush, with no seam to tell them apart."""

    poses: Figure = ()
    colours: tuple[Colour, ...] = ()
    lit: tuple[bool, ...] = ()
    patches: tuple[list[Points], ...] = ()


class CardView:
    """Remembers where the player builds, and which way up, from one look and one card to the next."""

    def __init__(self) -> None:
        # The card's centre and a step to its right. In pixels, because table units shift between looks.
        self._anchor: Points | None = None
        self._knows_the_view = False
        self._latest: tuple[object, PiecesOnCard] = None, PiecesOnCard()

    def place(self, seat: SeatReport, card: Card, solutions: Solutions) -> PiecesOnCard:
        tracked = [piece for piece in seat.pieces if piece.state is not PieceState.LOST]
        seen = seat.scene, seat.verdict, solutions, [piece.arrival for piece in tracked]
        if self._latest[0] != seen:
            self._latest = seen, self._placed(seat, tracked, card, solutions)
        return self._latest[1]

    def _placed(
        self, seat: SeatReport, tracked: Sequence[PieceReport], card: Card, solutions: Solutions
    ) -> PiecesOnCard:
        if (profile := _plane(seat, tracked)) is None:
            return PiecesOnCard()
        verdict = seat.verdict
        is_right = bool(verdict and verdict.accepted)
        if verdict and is_right and len(verdict.pieces) < len(FULL_SET):  # Judged by its outline.
            whole = solutions.nearest(verdict.on_card, ON_TABLE_SLACK)[0]
            return PiecesOnCard(whole, ((0, 0, 0),) * len(whole), (True,) * len(whole))
        to_table, centre = np.linalg.inv(profile.to_image), complex(*card.outline.centre)
        pieces = [
            SeenPiece(fit_pose(each.kind, project(to_table, each.corners))[0], each.corners, each.colour)
            for each in tracked
        ]
        pieces, patches = with_flush_pieces(pieces, seat.scene, profile, solutions)
        poses = [piece.pose for piece in pieces]
        outlines = [piece.corners for piece in pieces] or [patch[0] for patch in patches]
        if not outlines:
            return PiecesOnCard()
        expected = self._expected(seat, project(to_table, np.concatenate(outlines)), to_table, centre)
        found = _located(poses, solutions, expected, _SURE_AREA if seat.scene.hands else 0)
        self._knows_the_view |= found is not None
        placement = found or expected
        placed = tuple(map(placement.of, poses))
        anchor = (centre + np.array([0, 1]) - placement.shift) * cmath.rect(1, -math.radians(placement.turn))
        self._anchor = project(profile.to_image, np.stack([anchor.real, anchor.imag], axis=1))
        spin, shift = rotation(placement.turn).T, (placement.shift.real, placement.shift.imag)
        return PiecesOnCard(
            placed,
            tuple(piece.colour for piece in pieces),
            (True,) * len(placed) if is_right else solutions.lit(placed, ON_TABLE_SLACK),
            tuple([project(to_table, loop) @ spin + shift for loop in patch] for patch in patches),
        )

    def _expected(self, seat: SeatReport, corners: Points, to_table: Array, centre: complex) -> Placement:
        """Until two pieces fit together, the side from which the arm comes shows where the player sits."""
        middle, rightwards = complex(*corners.mean(axis=0)), 1 + 0j
        if self._anchor is not None:
            kept, step = project(to_table, self._anchor) @ (1, 1j)
            rightwards = step - kept
            middle = kept if abs(kept - middle) < 4 else middle
        if seat.scene.hands and not self._knows_the_view:
            rightwards = _arm_side(seat, to_table) or rightwards
        turn = -cmath.phase(rightwards)
        return Placement(math.degrees(turn) % 360, centre - middle * cmath.rect(1, turn))


def _plane(seat: SeatReport, tracked: Sequence[PieceReport]) -> SetProfile | None:
    """That of the player's set, if a spare one is in view too."""
    spots = shapely.points([piece.corners.mean(axis=0) for piece in tracked]) if tracked else []
    own = max(
        seat.scene.sets,
        key=lambda seen: sum(shapely.intersects(piece.shape, spots).any() for piece in seen.pieces),
        default=None,
    )
    return (
        own.profile if own else (seat.verdict and seat.verdict.profile) or seat.seat.known or seat.scene.known
    )


def _located(
    poses: Sequence[Pose], solutions: Solutions, expected: Placement, least_area: float
) -> Placement | None:
    if found := solutions.locate(poses, expected):
        lit = solutions.lit([found.of(pose) for pose in poses], ON_TABLE_SLACK)
        if sum(AREAS[pose.kind] for pose in compress(poses, lit)) >= least_area:
            return found
    return None


def _arm_side(seat: SeatReport, to_table: Array) -> complex | None:
    """The player's right, on the table, if an arm crosses an edge of the seat."""
    x, y, width, height = seat.scene.region
    arm = max(seat.scene.hands, key=lambda hand: hand.area)
    corners = np.array([(x, y + height), (x + width, y + height), (x + width, y), (x, y)], float)
    edges = np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)
    crossings = shapely.length(shapely.intersection(shapely.linestrings(edges), arm.buffer(height / 50)))
    if not crossings.any():
        return None
    left, right = project(to_table, edges[crossings.argmax()]) @ (1, 1j)
    return complex(right - left)
