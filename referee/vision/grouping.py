"""Choose, among overlapping and spurious faces, those that make up one set."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.arrays import Array
from referee.geometry.pieces import AREAS, FULL_SET, Kind
from referee.vision.faces import Face

SMALLEST_UNIT = 9.0  # pixels of the view
_INRADII = {
    Kind.LARGE: 0.586,
    Kind.MEDIUM: 0.414,
    Kind.SMALL: 0.293,
    Kind.SQUARE: 0.5,
    Kind.PARALLELOGRAM: 0.414,
}
_TRIANGLES = (Kind.LARGE, Kind.MEDIUM, Kind.SMALL)
_RIMS = (0.0, 0.07)
_SIZE_SLACK = 0.16
_FURTHEST = 5.5  # units from a piece to the nearest other of its set
_OVERLAP = 0.3


@dataclass(frozen=True)
class Group:
    members: tuple[tuple[Face, Kind], ...]
    unit: float
    rim: float
    score: float


def _kinds(face: Face) -> tuple[Kind, ...]:
    return _TRIANGLES if face.kind is Kind.SMALL else (face.kind,)


def _unit(face: Face, kind: Kind, rim: float) -> float:
    return math.sqrt(face.area / AREAS[kind]) / (1 - rim / _INRADII[kind])


def _relations(faces: Sequence[Face]) -> tuple[Array, Array]:
    """The area that each two faces share, and roughly the gap between them."""
    centres = np.array([face.centre for face in faces])
    sizes = np.sqrt([face.area for face in faces])
    apart, together = np.abs(centres[:, None] - centres), sizes[:, None] + sizes
    shared = np.zeros(apart.shape)
    outlines = [face.points.astype(np.float32) for face in faces]
    for first, second in np.argwhere(np.triu(apart < 0.6 * together, 1)):
        area = cv2.intersectConvexConvex(outlines[first], outlines[second])[0]
        shared[first, second] = shared[second, first] = area
    return shared, (apart - 0.6 * together).clip(0)


class _Gatherer:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        shared, gaps = _relations(faces)
        areas = np.array([face.area for face in faces])
        self.gaps: list[list[float]] = gaps.tolist()
        self.clashes: list[list[bool]] = (shared > _OVERLAP * np.minimum(areas[:, None], areas)).tolist()
        # Two flush pieces can pass for a larger one. Where both show as well, they are the likelier.
        holds = (shared > 0.85 * areas) & (areas < 0.62 * areas[:, None]) & (areas > 0.2 * areas[:, None])
        is_composite = (holds.sum(axis=1) > 1) & (holds @ areas > 0.8 * areas)
        self.worth = [face.quality - 0.4 * both for face, both in zip(faces, is_composite, strict=True)]

    def _options(self, unit: float, rim: float) -> Iterator[tuple[int, Kind, float]]:
        for index, face in enumerate(self.faces):
            for kind in _kinds(face):
                if (error := abs(math.log(_unit(face, kind, rim) / unit))) < _SIZE_SLACK:
                    yield index, kind, self.worth[index] - 2.5 * error

    def grow(self, seed: int, unit: float, rim: float) -> Group:
        """Fill a set outwards from one face, nearest and best first."""
        room, options = Counter(FULL_SET), list(self._options(unit, rim))
        gaps, score = self.gaps[seed], 0.0
        chosen: list[tuple[int, Kind]] = []

        def value(option: tuple[int, Kind, float]) -> float:
            index, _, worth = option
            overlap = 0.7 * any(self.clashes[index][other] for other, _ in chosen)
            return worth - overlap - 0.12 * math.log1p(2 * gaps[index] / unit)

        while reachable := [each for each in options if room[each[1]] and gaps[each[0]] < _FURTHEST * unit]:
            best = max(reachable, key=value)
            if value(best) <= 0.05:
                break
            index, kind, _ = best
            score += 0.5 + value(best)
            chosen.append((index, kind))
            room[kind] -= 1
            gaps = list(map(min, gaps, self.gaps[index]))
            options = [each for each in options if each[0] != index and not self._is_copy(each[0], index)]
        return Group(tuple((self.faces[index], kind) for index, kind in chosen), unit, rim, score)

    def _is_copy(self, first: int, second: int) -> bool:
        """Overlapping faces of one colour are two readings of one patch, not one piece on another."""
        colours = self.faces[first].colour.astype(int) - self.faces[second].colour
        return self.clashes[first][second] and bool(np.abs(colours).max() < 25)


def best_group(faces: Sequence[Face], unit: float | None = None, rim: float = 0.0) -> Group | None:
    """The fullest, best and closest set among the faces: of any size, unless a `unit` is given."""
    faces = [face for face in faces if face.area > 0.3 * (unit or SMALLEST_UNIT) ** 2]
    if not faces:
        return None
    gatherer = _Gatherer(faces)
    groups: list[Group] = []
    for trial_rim in _RIMS if unit is None else (rim,):
        tried: Counter[tuple[Face, Kind]] = Counter()
        for seed in sorted(
            range(len(faces)), key=lambda index: -gatherer.worth[index] * faces[index].area ** 0.1
        ):
            for kind in _kinds(faces[seed]):
                own_unit = _unit(faces[seed], kind, trial_rim)
                fits = abs(math.log(own_unit / (unit or own_unit))) < _SIZE_SLACK
                if fits and own_unit > SMALLEST_UNIT and tried[faces[seed], kind] < (1 if unit else 2):
                    groups.append(gatherer.grow(seed, unit or own_unit, trial_rim))
                    tried.update(groups[-1].members)
    return max((group for group in groups if group.members), key=lambda group: group.score, default=None)
