"""One look at the whole table: the squares on it, and the marker mat if it is there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
import shapely

from referee.arrays import Image, Points, Region
from referee.cards.card import OPENING_SQUARE
from referee.geometry.pieces import SET_AREA, Kind, signed_area
from referee.geometry.plane import project, stretch_at
from referee.judging.judge import best_of, judging_each
from referee.judging.verdict import DEFAULT, Verdict
from referee.table.setup.mat import MarkerMat, find_mat
from referee.vision.limits import limits
from referee.vision.observe import checked_region, full_look, glance
from referee.vision.scene import Scene
from referee.vision.steps import Steps

_SMALLEST_SHARE = 0.55  # Of the largest square's side. Anything smaller is a die, a coaster or one piece.
SAME_SEAT = 2.7  # units: two squares cannot lie closer
_SHOWN_FLIP = next(pose.flipped for pose in OPENING_SQUARE.pieces if pose.kind is Kind.PARALLELOGRAM)


@dataclass(frozen=True, eq=False)
class Square:
    """An opening square. `is_reflected` compares its cuts with those on screen, where they can be seen."""

    verdict: Verdict
    is_reflected: bool | None = None

    @property
    def corners(self) -> Points:
        return self.verdict.outline[0]

    @property
    def centre(self) -> Points:
        return self.corners.mean(axis=0)

    @property
    def unit(self) -> float:
        return math.sqrt(abs(signed_area(self.corners)) / SET_AREA)

    def units_from(self, other: "Square") -> float:
        return float(np.linalg.norm(self.centre - other.centre)) / self.unit


@dataclass(frozen=True, eq=False)
class Findings:
    """`verdicts` are on every build, square or not."""

    scene: Scene
    verdicts: tuple[Verdict, ...]
    squares: tuple[Square, ...]
    mat: MarkerMat | None


def _is_reflected(verdict: Verdict, scene: Scene) -> bool | None:
    centre = verdict.outline[0].mean(axis=0)
    reach = np.linalg.norm(verdict.outline[0] - centre, axis=1).min()
    for piece in (piece for seen in scene.sets if seen.is_complete for piece in seen.pieces):
        if piece.kind is Kind.PARALLELOGRAM and np.linalg.norm(piece.corners.mean(axis=0) - centre) < reach:
            return piece.pose.flipped != _SHOWN_FLIP
    return None


def _without(mat: MarkerMat, image: Image) -> Image:
    """The mat painted over in the table's colour, or its black squares would be taken for sets."""
    height, width = image.shape[:2]
    around = np.linspace(mat.corners, np.roll(mat.corners, 1, axis=0), 20).reshape(-1, 2)
    x, y = around.clip(0, (width - 1, height - 1)).astype(int).T
    return cv2.fillConvexPoly(
        image.copy(), mat.corners.astype(np.int32), np.median(image[y, x], axis=0).tolist()
    )


def _is_like(verdict: Verdict, sure: Verdict) -> bool:
    """Whether it has the size and the slant that the sure square would have in its place."""
    if not (verdict.profile and sure.profile):
        return False
    to_table = np.linalg.inv(sure.profile.to_image)
    place = project(to_table, verdict.outline[0].mean(axis=0))
    return all(
        abs(each - 1) < limits.known_size_slack
        for each in stretch_at(to_table @ verdict.profile.to_image, place)
    )


def _as_a_known_set(
    verdict: Verdict, verdicts: Sequence[Verdict], image: Image, scene: Scene
) -> Steps[Verdict | None]:
    """A plain square alone could be anything. If it is like one that is sure, it is judged as in a game."""
    if not verdict.profile or verdict.closeness < limits.near_miss:
        return None
    if not any(_is_like(verdict, other) for other in verdicts if other.accepted):
        return None
    low, high = verdict.outline[0].min(axis=0), verdict.outline[0].max(axis=0)
    region = Region.around(np.clip([1.5 * low - high / 2, 1.5 * high - low / 2], 0, scene.region[2:]))
    blobs = tuple(blob for blob in scene.blobs if blob.shape.intersects(verdict.silhouette))
    known = replace(verdict.profile, colours=tuple(blob.colour for blob in blobs))
    closer = yield from full_look(image, region, known)
    again = best_of((yield from judging_each(closer, OPENING_SQUARE, DEFAULT)), closer)
    return again if again.accepted else None


def _judging_squares(image: Image, survey: Scene, scene: Scene) -> Steps[list[Verdict]]:
    """One verdict on each build. The close look's `scene` can lose a plain square that the `survey` had."""
    first, verdicts = (yield from judging_each(scene, OPENING_SQUARE, DEFAULT)), []
    for verdict in first:
        again = None if verdict.accepted else (yield from _as_a_known_set(verdict, first, image, scene))
        verdicts.append(again or verdict)
    seen = [each.silhouette for each in verdicts if each.closeness > limits.near_miss]
    lost = tuple(blob for blob in survey.blobs if not shapely.intersects(blob.shape, seen).any())
    for verdict in (yield from judging_each(replace(survey, blobs=lost, sets=()), OPENING_SQUARE, DEFAULT)):
        if found := (yield from _as_a_known_set(verdict, first, image, survey)):
            verdicts = [*(old for old in verdicts if not old.silhouette.intersects(found.silhouette)), found]
    return verdicts


def finding_squares(image: Image) -> Steps[Findings]:
    yield 2e-6 * image.size
    mat = find_mat(image)
    image = _without(mat, image) if mat else image
    survey = yield from glance(image, checked_region(image, None), None)
    scene = yield from full_look(image, survey.region, None, survey)
    verdicts = yield from _judging_squares(image, survey, scene)
    squares = [Square(verdict, _is_reflected(verdict, scene)) for verdict in verdicts if verdict.accepted]
    real: list[Square] = []
    for square in sorted(squares, key=lambda square: (square.is_reflected is None, -square.unit)):
        is_trifle = square.is_reflected is None and any(
            square.unit < _SMALLEST_SHARE * each.unit for each in real
        )
        if not is_trifle and all(square.units_from(each) >= SAME_SEAT for each in real):
            real.append(square)
    return Findings(scene, tuple(verdicts), tuple(real), mat)
