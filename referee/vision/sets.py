"""From faces to sets of posed pieces, by RANSAC: each face, read as each piece, proposes a plane."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from referee.arrays import Array, as_complex, as_points
from referee.geometry.camera import expected_planes, plane_penalty
from referee.geometry.pieces import AREAS, FULL_SET, Kind, Pose, absent_kinds
from referee.geometry.plane import project, unit_at
from referee.geometry.set_fit import PieceCorners, SetFit, fit_set, inset
from referee.vision.faces import Face
from referee.vision.limits import limits
from referee.vision.masks import clusters
from referee.vision.scene import Blob, SeenPiece, SeenSet, SetProfile
from referee.vision.steps import Steps

MOST_SETS = 8
_MOST_FACES, _SEED_FACES = 48, 8
_RIMS = (0.0, 0.06)
_ROUGH = 1.6  # times the usual error, in a plane that one face proposed
_PLANES_GATHERED, _PLANES_FITTED = 5, 3
_MODELS = {
    3: [(kind, False, start) for kind in (Kind.LARGE, Kind.MEDIUM, Kind.SMALL) for start in range(3)],
    4: [
        (Kind.SQUARE, False, 0),
        *((Kind.PARALLELOGRAM, flip, start) for flip in (False, True) for start in (0, 1)),
    ],
}
_SHAPES = list(dict.fromkeys(model[:2] for models in _MODELS.values() for model in models))
# Each shape's corners, and how they move with the rim. A triangle's centre stands in for a fourth.
_RIMLESS, _RIMMED = (
    np.array(
        [
            np.resize(np.append(z := as_complex(inset(Pose(kind, flipped=flip), rim)), z.mean()), 4)
            for kind, flip in _SHAPES
        ]
    )
    for rim in (0, 1)
)


@dataclass(frozen=True, eq=False)
class _Candidate:
    members: tuple[int, ...]
    score: float
    fit: SetFit | None = None


class _Readings:
    """Every way to name each face and number its corners, as rows of arrays."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        self.names = [
            (index, *model) for index, face in enumerate(faces) for model in _MODELS[len(face.corners)]
        ]
        self.face = np.array([index for index, *_ in self.names])
        self.shape = np.array([_SHAPES.index((kind, flipped)) for _, kind, flipped, _ in self.names])
        rings = [np.tile(face.corners, 2) for face in faces]
        self.centres = np.array([face.corners.mean() for face in faces])
        self.corners = np.array([rings[index][start : start + 4] for index, _, _, start in self.names])
        self.is_triangle = self.shape < 3
        self.corners[self.is_triangle, 3] = self.centres[self.face[self.is_triangle]]
        self.quality = np.array([face.quality for face in faces])[self.face]
        # The area, in square units, that each reading gives to the blob under it.
        sizes = [face.blob.shape.area / face.area for face in faces]
        self.blob_area = [sizes[index] * AREAS[kind] for index, kind, *_ in self.names]
        self.views = [faces[index].lineage[0] for index in self.face]
        self.clashes = [[face.overlaps(other) for other in faces] for face in faces]

    def models(self, rim: float) -> Array:
        models = (_RIMLESS + rim * (_RIMMED - _RIMLESS))[self.shape]
        return models - models.mean(axis=1, keepdims=True)

    def planes(self, rim: float, focal_length: float) -> Array:
        """For each reading of the first few faces, the plane in which it would be exact."""
        rows = self.face < _SEED_FACES
        models, centres = self.models(rim)[rows], self.centres[self.face[rows]]
        fits = (
            np.linalg.pinv(np.stack([models, models.conj()], axis=2))
            @ (self.corners[rows] - centres[:, None])[..., None]
        )
        return expected_planes(centres, fits[:, 0, 0], fits[:, 1, 0], focal_length)

    def errors(self, planes: Array, rim: float) -> tuple[Array, Array]:
        """In each plane, each reading's worst corner error and its centre, in units."""
        mapped = np.column_stack(
            [as_points(self.corners.ravel()), np.ones(self.corners.size)]
        ) @ np.linalg.inv(planes).swapaxes(1, 2)
        flat = ((mapped[..., 0] + 1j * mapped[..., 1]) / mapped[..., 2]).reshape(len(planes), -1, 4)
        centres, models = flat.mean(axis=2), self.models(rim)
        flat -= centres[..., None]
        spins = (flat * models.conj()).sum(axis=2, keepdims=True)
        return np.abs(flat - models * spins / (np.abs(spins) + 1e-12)).max(axis=2), centres

    def worth(self, errors: Array, slack: float) -> Array:
        return np.where(errors < slack, 0.3 + self.quality - 0.8 * errors / slack, 0)

    def gather(self, worth: Array, centres: Array, start: complex) -> _Candidate:
        """Fill a set outwards from a place, nearest and best first, from blobs that one set could cover."""
        blobs: dict[Blob, float] = {}
        members: list[int] = []
        room, score = Counter(FULL_SET), 0.0
        options = {row: abs(centres[row] - start) for row in np.flatnonzero(worth).tolist()}
        while options:
            value, best = max((worth[row] - 0.06 * apart, row) for row, apart in options.items())
            if members and options[best] > limits.furthest_piece:
                break
            blob = self.faces[self.face[best]].blob
            # A blob that is too large by itself has run into a mat, and says nothing.
            areas = [area for area in (*blobs.values(), self.blob_area[best]) if area < limits.most_set_area]
            if members and blob not in blobs and sum(areas) > limits.most_set_area:
                del options[best]
                continue
            blobs.setdefault(blob, self.blob_area[best])
            members.append(best)
            # Each view was framed round one build.
            score += value - 0.7 * (self.views[best] is not self.views[members[0]])
            room[self.names[best][1]] -= 1
            options = {
                row: min(apart, abs(centres[row] - centres[best]))
                for row, apart in options.items()
                if room[self.names[row][1]] and not self.clashes[self.face[best]][self.face[row]]
            }
        return _Candidate(tuple(members), score)

    def fit(self, members: Sequence[int], to_image: Array, rim: float, is_known: bool) -> SetFit:
        pieces = [
            PieceCorners(*self.names[row][1:3], self.corners[row, : 4 - self.is_triangle[row]])
            for row in members
        ]
        return fit_set(pieces, to_image, rim, is_known)


def _refined(
    readings: _Readings, members: tuple[int, ...], plane: Array, rim: float, is_known: bool
) -> _Candidate:
    """Fit the plane to the members and choose them again, until they stay the same."""
    for _ in range(3):
        fit = readings.fit(members, plane, rim, is_known)
        errors, centres = (rows[0] for rows in readings.errors(fit.to_image[None], fit.rim))
        again = readings.gather(readings.worth(errors, limits.worst_corner), centres, centres[members[0]])
        if set(again.members) == set(members):
            return _Candidate(members, again.score, fit)
        if not (members := again.members):
            return again
    return _Candidate(members, again.score, readings.fit(members, plane, rim, is_known))


def _best_set(readings: _Readings, focal_length: float, known: SetProfile | None) -> Steps[_Candidate | None]:
    proposals: list[tuple[_Candidate, Array, float]] = []
    firsts = np.flatnonzero(np.diff(readings.face, prepend=-1))
    for rim in (known.rim,) if known else _RIMS:
        yield 0.15 if known else 0.2 + 0.015 * len(readings.faces)
        planes = known.to_image[None] if known else readings.planes(rim, focal_length)
        errors, centres = readings.errors(planes, rim)
        worth = readings.worth(errors, _ROUGH * limits.worst_corner)
        if known:
            seeds = [(0, row) for row in np.argsort(-worth[0])[:_PLANES_GATHERED]]
        else:
            is_near = np.abs(centres) < limits.furthest_piece
            votes = np.maximum.reduceat(worth * is_near, firsts, axis=1).sum(axis=1) - plane_penalty(planes)
            seeds = [(row, row) for row in np.argsort(-votes)[:_PLANES_GATHERED]]
        for index, row in seeds:
            if known and any(row in found.members for found, *_ in proposals):
                continue
            found = readings.gather(worth[index], centres[index], centres[index, row])
            penalty = 0 if known else float(plane_penalty(planes[index])) + limits.rim_cost * rim
            proposals.append((_Candidate(found.members, found.score - penalty), planes[index], rim))
    fitted: dict[frozenset[int], _Candidate] = {}
    for found, plane, rim in sorted(proposals, key=lambda proposal: -proposal[0].score):
        if found.members and frozenset(found.members) not in fitted and len(fitted) < _PLANES_FITTED:
            yield 0.1 + 0.09 * len(found.members)
            best = _refined(readings, found.members, plane, rim, known is not None)
            penalty = (
                float(plane_penalty(best.fit.to_image)) + limits.rim_cost * max(0.0, best.fit.rim)
                if best.fit and not known
                else 0
            )
            fitted[frozenset(found.members)] = _Candidate(best.members, best.score - penalty, best.fit)
            if best.score > 0.9 * len(FULL_SET):
                break
    return max((each for each in fitted.values() if each.fit), key=lambda each: each.score, default=None)


def _size_beside(seen: SeenSet, other: SetProfile) -> float:
    place = seen.pieces[0].corners[0]
    return unit_at(seen.profile.to_image, place) / unit_at(other.to_image, place)


def _fitted_sets(
    left: Sequence[Face], focal_length: float, known: SetProfile | None
) -> Steps[dict[SeenSet, list[Face]]]:
    """Best first, each with its pieces' faces."""
    sets: dict[SeenSet, list[Face]] = {}
    scraps = 0
    while left and len(sets) < MOST_SETS and scraps < 2:
        readings = _Readings(left)
        is_sought = known or not sets or len(left) > 2
        best = (yield from _best_set(readings, focal_length, known)) if is_sought else None
        # One or two faces fit any plane. They are pieces only if they have the size of a set in view.
        if (not best or len(best.members) < 3) and sets and not known:
            best = yield from _best_set(readings, focal_length, next(iter(sets)).profile)
        if best is None or best.fit is None:
            break
        is_scrap = len(best.members) < 3
        scraps += is_scrap
        used, to_image = [left[readings.face[row]] for row in best.members], best.fit.to_image
        pieces = tuple(
            SeenPiece(pose, project(to_image, pose.corners), face.colour)
            for pose, face in zip(best.fit.poses, used, strict=True)
        )
        seen = SeenSet(pieces, SetProfile(to_image, best.fit.rim, tuple(face.colour for face in used)))
        is_clutter = is_scrap and sets and best.score < limits.stray_worth * len(used)
        if not (is_clutter or (known and abs(_size_beside(seen, known) - 1) > limits.known_size_slack)):
            sets[seen] = used
        left = [face for face in left if not any(map(face.overlaps, used))]
    return sets


def _is_most_of_a_set(pieces: Collection[SeenPiece]) -> bool:
    return 2 * len(pieces) > len(FULL_SET) and Counter(each.kind for each in pieces) <= Counter(FULL_SET)


def _unmixed(sets: dict[SeenSet, list[Face]]) -> list[Face]:
    """If a build was divided among the sets, the faces of the fullest build and of the loose pieces."""
    faces = {piece: face for seen in sets for piece, face in zip(seen.pieces, sets[seen], strict=True)}
    if len(pieces := list(faces)) <= len(FULL_SET):
        return []
    joined = ({pieces[index] for index in cluster} for cluster in clusters([each.shape for each in pieces]))
    builds = sorted(filter(_is_most_of_a_set, joined), key=len, reverse=True)
    if all(any(build.issubset(seen.pieces) for seen in sets) for build in builds):
        return []
    room, placed = absent_kinds(each.kind for each in builds[0]), set().union(*builds)
    return [faces[each] for each in pieces if each in builds[0] or (room[each.kind] and each not in placed)]


def find_sets(faces: Sequence[Face], focal_length: float, known: SetProfile | None) -> Steps[list[SeenSet]]:
    """Every set among the faces, fullest first. With a `known` set, only pieces of its size count."""
    faces = sorted(faces, key=lambda face: -face.quality * face.area**0.15)[:_MOST_FACES]
    fitted = yield from _fitted_sets(faces, focal_length, known)
    if build := _unmixed(fitted):  # A neighbour's piece can be the clearer one.
        for seen, used in islice((yield from _fitted_sets(build, focal_length, known)).items(), 1):
            left = [face for face in faces if not any(map(face.overlaps, used))]
            fitted = {seen: used} | (yield from _fitted_sets(left, focal_length, known))
    whole = [seen.profile for seen in fitted if seen.is_complete]
    sets = [
        seen for seen in fitted if all(_size_beside(seen, each) ** 2 > limits.printed_share for each in whole)
    ]
    return sorted(sets, key=lambda seen: -len(seen.pieces))
