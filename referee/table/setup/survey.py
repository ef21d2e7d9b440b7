"""One look at the whole table: the squares on it, and the marker mat if it is there."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.arrays import Image, Points
from referee.cards.card import OPENING_SQUARE
from referee.geometry.pieces import SET_AREA, Kind, signed_area
from referee.judging.judge import judge_each
from referee.judging.verdict import Verdict
from referee.table.setup.mat import MarkerMat, find_mat
from referee.vision.observe import observe
from referee.vision.scene import Scene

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
class Survey:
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


def survey(image: Image) -> Survey:
    mat = find_mat(image)
    scene = observe(_without(mat, image) if mat else image)
    verdicts = judge_each(scene, OPENING_SQUARE)
    squares = [Square(verdict, _is_reflected(verdict, scene)) for verdict in verdicts if verdict.accepted]
    real: list[Square] = []
    for square in sorted(squares, key=lambda square: (square.is_reflected is None, -square.unit)):
        is_trifle = square.is_reflected is None and any(
            square.unit < _SMALLEST_SHARE * each.unit for each in real
        )
        if not is_trifle and all(square.units_from(each) >= SAME_SEAT for each in real):
            real.append(square)
    return Survey(scene, tuple(verdicts), tuple(real), mat)
