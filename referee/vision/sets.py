"""From faces to sets of posed pieces."""

from collections.abc import Sequence

import numpy as np

from referee.arrays import Array, as_points
from referee.geometry.plane import centring, project, unit_at
from referee.geometry.set_fit import SetFit, Sighting, fit_set
from referee.vision.faces import Face
from referee.vision.grouping import Group, best_group
from referee.vision.scene import SeenPiece, SeenSet, SetProfile, colour_of
from referee.vision.tones import contrast, is_shade_of
from referee.vision.view import View

MOST_SETS = 8
_WORST_CORNER = 0.17  # units
_CONVINCING = 3  # pieces; fewer could be clutter, unless they have the size of a set in view
_ALONG = np.array([0.25, 0.5, 0.75])


def _beside(face: Face, distance: float) -> Array:
    """Three points outside each side."""
    runs = (np.roll(face.corners, -1) - face.corners)[:, None]
    return face.corners[:, None] + runs * _ALONG - 1j * distance * runs / np.abs(runs)


def _covered(points: Array, faces: Sequence[Face], margin: float) -> Array:
    starts = np.concatenate([face.corners for face in faces])
    runs = np.concatenate([np.roll(face.corners, -1) for face in faces]) - starts
    depths = ((points[..., None] - starts) * (runs.conj() / np.abs(runs))).imag
    firsts = np.cumsum([0] + [len(face.corners) for face in faces[:-1]])
    return (np.minimum.reduceat(depths, firsts, axis=-1) > -margin).any(axis=-1)


def _holes(view: View, group: Group, taken: Sequence[Face]) -> list[Face]:
    """Members that are really the table: a gap between pieces can have exactly a missing piece's shape.

    A face of the table's colour counts as a piece only if one side shows it against the open table.
    """
    faces = [face for face, _ in group.members]
    around = np.concatenate([_beside(face, 0.45 * group.unit) for face in faces])
    is_open = ~_covered(around, [*faces, *taken], 0.2 * group.unit)
    tones = view.tone_of(view.colours_at(as_points(around)))
    holes, first = [], 0
    for face in faces:
        own, sides = view.tone_of(face.colour), slice(first, first + len(face.corners))
        first = sides.stop
        is_alike = is_shade_of(own, tones)
        if is_alike[is_open].sum() > 0.25 * is_open.sum() or is_shade_of(own, view.table_tone):
            is_table = is_open[sides] & (is_alike[sides] | is_shade_of(tones[sides], view.table_tone))
            stands_out = (is_table & (contrast(own, tones[sides]) > 0.045)).all(axis=1)
            if not (stands_out & (face.support > 0.8)).any():
                holes.append(face)
    return holes


def _fit(view: View, group: Group, known: SetProfile | None) -> SetFit:
    sightings = [Sighting(kind, face.flipped, face.corners) for face, kind in group.members]
    if known:
        return fit_set(sightings, view.from_picture @ known.to_image, known.rim, is_known=True)
    return fit_set(sightings, np.linalg.inv(centring(0j, group.unit)), group.rim)


def _seen_set(view: View, group: Group, fit: SetFit) -> SeenSet:
    to_image = view.to_picture @ fit.to_image
    pieces = tuple(
        SeenPiece(pose, project(to_image, pose.corners), colour_of(face.colour))
        for pose, (face, _) in zip(fit.poses, group.members, strict=True)
    )
    return SeenSet(pieces, SetProfile(to_image, fit.rim, tuple(piece.colour for piece in pieces)))


def _next_set(
    view: View, faces: list[Face], taken: list[Face], unit: float | None, rim: float, known: SetProfile | None
) -> tuple[Group, SetFit] | None:
    """The best set left. Faces that prove false on the way are taken out of the list."""
    while group := best_group(faces, unit, rim):
        if not (false := _holes(view, group, taken)):
            fit = _fit(view, group, known)
            if fit.errors.max() <= _WORST_CORNER:
                return group, fit
            false = [group.members[fit.errors.argmax()][0]]
        faces[:] = [face for face in faces if face not in false]
    return None


def find_sets(view: View, faces: Sequence[Face], known: SetProfile | None) -> list[SeenSet]:
    """Every set among the faces, fullest first. With a `known` set, only pieces of its size count."""
    left = list(faces)
    unit, rim = None, 0.0
    if known and left:
        middle = project(view.to_picture, np.median([face.points[0] for face in left], axis=0))
        unit, rim = unit_at(known.to_image, middle) * view.scale, known.rim
    found: list[tuple[Group, SetFit]] = []
    taken: list[Face] = []
    while len(found) < MOST_SETS and (best := _next_set(view, left, taken, unit, rim, known)):
        group = best[0]
        if (
            found
            and unit is None
            and (len(group.members) < _CONVINCING or group.unit < 0.4 * found[0][0].unit)
        ):
            unit, rim = found[0][0].unit, found[0][0].rim
            continue
        found.append(best)
        taken += [face for face, _ in group.members]
        is_taken = _covered(np.array([face.centre for face in left]), taken, 0)
        left = [
            face
            for face, gone in zip(left, is_taken, strict=True)
            if not gone and not _covered(np.array([each.centre for each in taken]), [face], 0).any()
        ]
    return [_seen_set(view, *each) for each in found]
