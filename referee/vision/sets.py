"""From faces to sets of posed pieces."""

from collections.abc import Sequence

import numpy as np

from referee.geometry.plane import centring, project, unit_at
from referee.geometry.set_fit import PieceCorners, SetFit, fit_set
from referee.vision.faces import Face, covered
from referee.vision.gaps import false_faces
from referee.vision.grouping import Group, best_group
from referee.vision.scene import SeenPiece, SeenSet, SetProfile, colour_of
from referee.vision.view import View

MOST_SETS = 8
_WORST_CORNER = 0.17  # units
_CONVINCING = 3  # pieces; fewer could be clutter, unless they have the size of a set in view


def _fit(view: View, group: Group, known: SetProfile | None) -> SetFit:
    pieces = [PieceCorners(kind, face.flipped, face.corners) for face, kind in group.members]
    if known:
        return fit_set(pieces, view.from_picture @ known.to_image, known.rim, is_known=True)
    return fit_set(pieces, np.linalg.inv(centring(0j, group.unit)), group.rim)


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
        if not (false := false_faces(view, group, taken, not (known and known.has_rims))):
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
        is_taken = covered(np.array([face.centre for face in left]), taken, 0)
        left = [
            face
            for face, gone in zip(left, is_taken, strict=True)
            if not gone and not covered(np.array([each.centre for each in taken]), [face], 0).any()
        ]
    return [_seen_set(view, *each) for each in found]
