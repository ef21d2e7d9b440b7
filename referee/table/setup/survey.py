"""One look at the whole table: the squares on it and, if the mat is there, the view from straight above."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.arrays import Array, Image, Points
from referee.cards.card import OPENING_SQUARE
from referee.geometry.pieces import SET_AREA, Kind, signed_area
from referee.geometry.plane import project, stretch_at
from referee.judging.builds import judge_each
from referee.judging.verdict import Verdict
from referee.table.setup.mat import MarkerMat, find_mat
from referee.vision.observe import observe
from referee.vision.scene import Scene

_SMALLEST_SHARE = 0.55  # Of the largest square's side. Anything smaller is a die, a coaster or one piece.
SAME_SEAT = 2.7  # units: two squares cannot lie closer
_FURTHEST_REACH = 1.1  # From the mat, in picture sizes: towards the horizon a view from above has no end.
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
    """`verdicts` are on every build, square or not. `scene` is as the camera sees it."""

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


def _mapped(verdict: Verdict, homography: Array) -> Verdict:
    profile = verdict.profile and replace(verdict.profile, to_image=homography @ verdict.profile.to_image)
    return replace(
        verdict,
        where=verdict.where and tuple(project(homography, np.array(verdict.where))),
        pieces=tuple(replace(piece, corners=project(homography, piece.corners)) for piece in verdict.pieces),
        outline=tuple(project(homography, ring) for ring in verdict.outline),
        profile=profile,
    )


def _without(mat: MarkerMat, image: Image) -> Image:
    """The mat painted over in the table's colour, or its black squares would be taken for sets."""
    height, width = image.shape[:2]
    around = np.linspace(mat.corners, np.roll(mat.corners, 1, axis=0), 20).reshape(-1, 2)
    x, y = around.clip(0, (width - 1, height - 1)).astype(int).T
    return cv2.fillConvexPoly(
        image.copy(), mat.corners.astype(np.int32), np.median(image[y, x], axis=0).tolist()
    )


def _from_above(mat: MarkerMat, image: Image) -> tuple[Image, Array]:
    """The table as a camera straight above would see it, and the homography back to the picture."""
    height, width = image.shape[:2]
    flat = np.linalg.inv(mat.to_image)
    here, right, down = project(flat, mat.centre + np.array([(0, 0), (1, 0), (0, 1)]))
    # Turn and reflect the sheet's axes, so that the view from above lies the same way as the picture.
    left, _, turn = np.linalg.svd(np.column_stack([right - here, down - here]))
    upright = np.eye(3)
    upright[:2, :2] = (left @ turn).T * stretch_at(mat.to_image, mat.centre)[0]
    upright[:2, 2] = -upright[:2, :2] @ here
    to_above = upright @ flat
    grid = np.stack(np.meshgrid(np.linspace(0, width, 17), np.linspace(0, height, 17)), axis=-1).reshape(
        -1, 2
    )
    depths = (grid @ to_above[2, :2] + to_above[2, 2]) / (mat.centre @ to_above[2, :2] + to_above[2, 2])
    reach = _FURTHEST_REACH * np.array([width, height])
    seen = project(to_above, grid[depths > 0.05]).clip(-reach, reach)
    low, high = seen.min(axis=0), seen.max(axis=0)
    to_above = np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ to_above
    size = tuple((high - low).astype(int))
    return cv2.warpPerspective(image, to_above, size, borderMode=cv2.BORDER_REPLICATE), np.linalg.inv(
        to_above
    )


def _builds(scene: Scene, to_picture: Array) -> tuple[list[Verdict], list[Square]]:
    verdicts = judge_each(scene, OPENING_SQUARE)
    squares = [Square(verdict, _is_reflected(verdict, scene)) for verdict in verdicts if verdict.accepted]
    real: list[Square] = []
    for square in sorted(squares, key=lambda square: (square.is_reflected is None, -square.unit)):
        is_trifle = square.is_reflected is None and any(
            square.unit < _SMALLEST_SHARE * each.unit for each in real
        )
        if not is_trifle and all(square.units_from(each) >= SAME_SEAT for each in real):
            real.append(square)
    return (
        [_mapped(verdict, to_picture) for verdict in verdicts],
        [replace(square, verdict=_mapped(square.verdict, to_picture)) for square in real],
    )


def survey(image: Image, earlier_mat: MarkerMat | None = None) -> Survey:
    """A mat that has since been taken away still gives the plane."""
    mat = find_mat(image)
    image = _without(mat, image) if mat else image
    scene = observe(image)
    if plane := mat or earlier_mat:
        above, to_picture = _from_above(plane, image)
        verdicts, squares = _builds(observe(above), to_picture)
    else:
        verdicts, squares = _builds(scene, np.eye(3))
    return Survey(scene, tuple(verdicts), tuple(squares), mat)
