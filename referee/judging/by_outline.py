"""Judge a build by its outline alone, where flush pieces of one colour show no seams."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.cards.card import Card
from referee.geometry.alignment import compare
from referee.geometry.figure import SEAM, closed
from referee.geometry.pieces import FULL_SET, SET_AREA, Kind, fit_pose
from referee.geometry.plane import centring, correction, project, project_shape, unit_at
from referee.geometry.plane_fit import Flattened
from referee.judging.faults import MIRRORED_MESSAGE, spot, verdict_on
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.vision.scene import Colour, SeenPiece, SetProfile

_SIZE_SLACK = 0.11  # the smallest other size that tangram pieces can build a figure at is 29% less
_SHORT_OF_PIECES = 0.04  # a small triangle is 6.25% of the area
_WORST_MISS = 0.5
_LEAST_PART = 0.2  # square units
_ON_A_CUT = 0.2  # units
_ALIKE, _ALIKE_AT_ANY_TILT = 0.78, 0.64  # shares of the card covered, before any fitting


@dataclass(frozen=True, eq=False)
class BuildOutline:
    """Blobs and pieces, as shapes in pixels, taken as one build. `known` is its set's size and plane."""

    shapes: Sequence[BaseGeometry]
    pieces: Sequence[SeenPiece]
    colours: tuple[Colour, ...]
    known: SetProfile | None

    @cached_property
    def shape(self) -> BaseGeometry:
        unit = math.sqrt(sum(shape.area for shape in self.shapes) / SET_AREA)
        return closed(self.shapes, SEAM * unit).simplify(0.02 * unit)

    @cached_property
    def flat(self) -> Flattened:
        return Flattened(self.shape, np.linalg.inv(self.known.to_image) if self.known else None)

    @cached_property
    def has_too_many_parts(self) -> bool:
        """One piece on another cuts it up, and the gap that it left can pass for an eighth."""
        unit_area = self.shape.area / SET_AREA
        if sum(0.35 < piece.shape.area / unit_area < 0.65 for piece in self.pieces) > FULL_SET.count(
            Kind.SMALL
        ):
            return True
        whole, parts = shapely.Polygon(), 0
        for shape in sorted(self.shapes, key=lambda shape: shape.area):
            parts += shape.difference(whole).area > max(_LEAST_PART * unit_area, 0.3 * shape.area)
            whole = whole.union(shape)
        return parts > len(FULL_SET)

    def could_be(self, card: Card) -> bool:
        """A quick test that every right build passes."""
        if not self.known:
            return self.flat.likeness(card.outline) > _ALIKE_AT_ANY_TILT
        return abs(self.flat.scale - 1) < 1.5 * _SIZE_SLACK and self.flat.likeness(card.outline) > _ALIKE


def _upright(to_card: Array, middle: Array) -> tuple[Array, float, tuple[float, float]]:
    """Split a map onto the card into a table plane that is not turned, and the turn and shift that follow."""
    origin, across, down = project(to_card, middle + np.array([[0, 0], [1, 0], [0, 1]])) @ (1, 1j)
    spin = np.exp(1j * np.angle((across - origin) - 1j * (down - origin)))
    to_table = correction(spin.conjugate(), 0j, 0j) @ centring(origin) @ to_card
    return to_table, math.degrees(np.angle(spin)), (float(origin.real), float(origin.imag))


def _filled_in(verdict: Verdict, card: Card, to_image: Array, shift: tuple[float, float]) -> Verdict:
    """Where no seam says otherwise, the pieces of a right build are taken to lie as the card's do."""
    if not card.pieces or not verdict.profile:
        return verdict
    cuts = shapely.union_all([pose.polygon.exterior for pose in card.pieces]).buffer(_ON_A_CUT)
    if not all(cuts.contains(pose.polygon.exterior) for pose in verdict.on_card):
        return verdict
    on_table = [pose.moved(-shift[0], -shift[1]).moved(turn=verdict.turn) for pose in card.pieces]
    colour = verdict.profile.colours[0]
    pieces = tuple(SeenPiece(pose, project(to_image, pose.corners), colour) for pose in on_table)
    return replace(verdict, pieces=pieces, on_card=card.pieces)


def _against(build: BuildOutline, card: Card, tolerance: Tolerance) -> Verdict:
    middle = shapely.get_coordinates(build.shape.centroid)[0]
    miss, to_card = build.flat.fit(card.outline, None if build.could_be(card) else 1)
    to_table, turn, shift = _upright(to_card, middle)
    profile = SetProfile(np.linalg.inv(to_table), build.known.rim if build.known else 0.0, build.colours)
    fit = compare(project_shape(to_table, build.shape), card.outline.shape, turn, shift)
    posed = [(piece, *fit_pose(piece.kind, project(to_table, piece.corners))) for piece in build.pieces]
    pieces = tuple(replace(piece, pose=pose) for piece, pose, error in posed if error < 0.2)
    verdict = verdict_on(fit, card, tolerance, pieces, profile)

    size = unit_at(profile.to_image, middle) / unit_at(build.known.to_image, middle) if build.known else 1.0
    if size < 1 - _SIZE_SLACK or (
        not verdict.accepted
        and fit.uncovered_share - fit.spilled_share > _SHORT_OF_PIECES
        and miss < _WORST_MISS
    ):
        message = "Too little of the table is covered: a piece is missing or lies on another."
        closeness = verdict.closeness * min(1.0, size) ** 2
        return replace(verdict, reason=Reason.MISSING, message=message, closeness=closeness)
    if size > 1 + _SIZE_SLACK or miss > _WORST_MISS or (verdict.accepted and not build.could_be(card)):
        return replace(verdict, reason=Reason.DIFFERENT, message="This is not the figure on the card.")
    if verdict.accepted and build.has_too_many_parts:
        where = spot(shapely.get_coordinates(min(build.shapes, key=lambda shape: shape.area).centroid))
        return replace(
            verdict, reason=Reason.STACKED, message="Pieces seem to overlap. Lay each one flat.", where=where
        )
    return _filled_in(verdict, card, profile.to_image, shift) if verdict.accepted else verdict


def judge_outline(build: BuildOutline, card: Card, tolerance: Tolerance) -> Verdict:
    verdict = _against(build, card, tolerance)
    if verdict.accepted or not build.could_be(card.mirrored):
        return verdict
    mirrored = _against(build, card.mirrored, tolerance)
    if not mirrored.accepted:
        return verdict
    return (
        mirrored
        if tolerance.allow_mirror
        else replace(verdict, reason=Reason.MIRRORED, message=MIRRORED_MESSAGE)
    )
