"""Score a proposal's seams: could the seven pieces make the faces that show?

Flush pieces of one colour make one face. But a triangle or parallelogram of several pieces is either the two
large triangles, or takes both small ones. So too many such faces are some other pieces, or fewer.
"""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
import shapely

from referee.arrays import Array, as_points
from referee.geometry.pieces import AREAS, FULL_SET, SET_AREA, SHAPES, Kind, fit_pose, signed_area
from referee.geometry.plane import project
from referee.judging import wording
from referee.judging.proposals import Proposal
from referee.judging.verdict import Check, Fault, Reason
from referee.vision.colours import hues_of
from referee.vision.corners import piece_corners
from referee.vision.limits import limits
from referee.vision.segmentation import EDGE, TOP

_SMALLS = FULL_SET.count(Kind.SMALL)


class _Face(NamedTuple):
    """`area` is that of a piece, doubled or not. `kind` is the piece that has its shape and size, if any."""

    area: float
    kind: Kind | None
    colour: Array


def _named(corners: Array, colour: Array) -> _Face | None:
    """Unless it has no piece's shape, like most of what a shadow or a print cuts off."""
    area = 2.0 ** round(math.log2(max(signed_area(corners), AREAS[Kind.SMALL])))
    alike = [
        kind
        for kind in Kind
        if len(SHAPES[kind]) == len(corners)
        and fit_pose(kind, corners * math.sqrt(AREAS[kind] / area))[1] * math.sqrt(area / AREAS[kind])
        < limits.worst_corner
    ]
    return _Face(area, next((kind for kind in alike if AREAS[kind] == area), None), colour) if alike else None


def _faces(proposal: Proposal) -> Iterator[_Face]:
    view, to_view = proposal.view
    is_face = (view.maps[..., TOP] > limits.sure) & (view.maps[..., EDGE] < limits.sure)
    # A seam fades where it meets the outline, and would leave two faces joined by a thread.
    mask = cv2.morphologyEx(is_face.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if (pixels := piece_corners(contour[:, 0])) is None:
            continue
        corners = project(np.linalg.inv(to_view), as_points(pixels))
        if shapely.contains_xy(proposal.card.outline.shape, *corners.mean(axis=0)):
            inside = cv2.drawContours(np.zeros(mask.shape, np.uint8), [contour], 0, (1,), cv2.FILLED)
            if face := _named(corners, np.array(cv2.mean(view.image, inside)[:3])):
                yield face


def _smalls_needed(faces: list[_Face]) -> int:
    hues = hues_of(np.array([face.colour for face in faces]))
    is_one_colour = np.linalg.norm(hues[:, None] - hues, axis=2).max() < limits.same_hue
    left = Counter(FULL_SET)
    for area, kind, _ in sorted(faces, key=lambda face: face.area):
        if kind and left[kind] > 0:
            left[kind] -= 1
        elif area == SET_AREA / 2 and left[Kind.LARGE] == 2:
            left[Kind.LARGE] = 0
        else:  # In a set of several colours, half of the pieces do not have one.
            left[Kind.SMALL] -= _SMALLS if is_one_colour or area < SET_AREA / 2 else 2 * _SMALLS
    return _SMALLS - left[Kind.SMALL]


def seam_check(proposal: Proposal) -> Check:
    """They count only if they cut the whole figure into too few faces: grain or a shadow can add some."""
    faces = [] if len(proposal.hypothesis.pieces) == len(FULL_SET) else list(_faces(proposal))
    is_cut_up = len(faces) < len(FULL_SET) and sum(face.area for face in faces) == SET_AREA
    return Check(
        fault=Fault.SEAMS,
        value=_smalls_needed(faces) if is_cut_up else 0,
        limit=_SMALLS + 0.5,
        reason=Reason.MISSING,
        words=wording.WRONG_SEAMS,
    )
