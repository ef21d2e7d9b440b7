"""Search one view for sets, blobs and hands."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.arrays import Array
from referee.geometry.plane import unit_at
from referee.vision.blobs import find_blobs, largest_blob
from referee.vision.cells import Cell, EdgeTest, find_cells
from referee.vision.completion import with_sets_completed
from referee.vision.corners import piece_corners
from referee.vision.faces import Face, fit_faces
from referee.vision.hands import find_hands
from referee.vision.odd_parts import without_odd_parts
from referee.vision.scene import Scene, SetProfile
from referee.vision.scenery import without_scenery
from referee.vision.sets import find_sets
from referee.vision.steps import Steps
from referee.vision.view import View

_TESTS_A_STEP = 2
_MOST_FACES = 64  # a tiled or chequered table could offer thousands


def _is_repeat(corners: Array, other: Array, within: float) -> bool:
    if len(corners) != len(other) or abs(corners.sum() - other.sum()) > within * len(corners):
        return False
    return bool(np.abs(corners[:, None] - other).min(axis=1).max() < within)


class _Search:
    def __init__(self, view: View, unit: float | None) -> None:
        self.view = view
        self.smallest_face = 0.12 * unit**2 if unit else 0.0
        self.cells: list[Cell] = []
        self.faces: list[Face] = []

    def add(self, test: EdgeTest) -> None:
        cells = find_cells(self.view, test)
        self.cells += cells
        whole = [cell for cell in cells if cell.area > self.smallest_face]
        outlines = [corners for corners in map(piece_corners, whole) if corners is not None]
        good = [face.corners for face in self.faces if face.quality > 0.8]
        fresh = [corners for corners in outlines if not any(_is_repeat(corners, other, 3) for other in good)]
        fitted = fit_faces(self.view, fresh)
        ranked = sorted(self.faces + fitted, key=lambda face: -face.quality * face.area**0.05)
        self.faces = []
        for face in ranked:
            within = 1.5 + 0.04 * face.area**0.5
            if len(self.faces) < _MOST_FACES and not any(
                _is_repeat(face.corners, other.corners, within) for other in self.faces
            ):
                self.faces.append(face)


def search(view: View, tests: Sequence[EdgeTest], known: SetProfile | None) -> Steps[Scene]:
    unit = unit_at(known.to_image, view.middle) * view.scale if known else None
    found = _Search(view, unit)
    for number, test in enumerate(tests, 1):
        found.add(test)
        if number % _TESTS_A_STEP == 0 and len(tests) > _TESTS_A_STEP:
            yield
    sets = find_sets(view, found.faces, known)
    scene = Scene(view.region, tuple(sets), known=known)
    if known and sets and sets[0].is_complete:
        return without_odd_parts(view, scene, ())
    yield
    # A quick search does without the blobs of pieces that never lie flush.
    cells = () if known and known.has_rims and len(tests) <= _TESTS_A_STEP else found.cells
    blobs = find_blobs(view, cells, sets, unit, known.colours if known else ())
    scene = without_odd_parts(view, without_scenery(replace(scene, blobs=tuple(blobs))), found.faces)
    scene = with_sets_completed(scene)
    things = [piece.shape for piece in scene.pieces] + [blob.shape for blob in blobs]
    # A sleeve of the table's colour cuts an arm off from the border, so that it passes for a blob.
    most = largest_blob(view, known.colours) * (unit / view.scale) ** 2 if known and unit else math.inf
    arms = [blob.shape for blob in scene.blobs if blob.shape.area > most]
    return replace(
        scene.keeping(lambda part: part.shape.area <= most), hands=(*find_hands(view, things), *arms)
    )
