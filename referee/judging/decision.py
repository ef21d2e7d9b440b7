"""Decide: from a proposal's checks to a verdict that says why and where."""

import math
from dataclasses import replace

import numpy as np
import shapely

from referee.arrays import Array, Colour
from referee.geometry.figure import Figure, rings
from referee.geometry.pieces import FULL_SET, absent_kinds, fit_pose
from referee.geometry.plane import centring, correction, project
from referee.judging import wording
from referee.judging.extra_piece import Surroundings
from referee.judging.free_plane_checks import free_plane_checks
from referee.judging.hypotheses import FREE
from referee.judging.outline_checks import Difference, difference, direction_check, place_checks
from referee.judging.piece_checks import (
    absence_checks,
    evidence_checks,
    face_count_check,
    overlap_check,
    ringed_piece,
    room_check,
    wall_check,
)
from referee.judging.proposals import Proposal
from referee.judging.seam_check import seam_check
from referee.judging.verdict import Check, Reason, Tolerance, Verdict
from referee.vision.scene import Blob, SeenPiece, SetProfile

_ANOTHER_FIGURE = 0.3  # the uncovered share past which naming one fault would mislead
_SHORT_OF_PIECES = 0.04  # a small triangle is 6.25% of the area
_ON_A_CUT = 0.2  # units
_NEAR_A_HAND = 0.5


def _checks(
    proposal: Proposal, found: Difference, tolerance: Tolerance
) -> tuple[list[Check], Surroundings | None]:
    """In the order in which faults are named. The dearer ones are spared a build that has already failed."""
    checks = [overlap_check(proposal), *place_checks(proposal, found, tolerance)]
    if min(check.margin for check in checks) < 0:
        return checks, None
    checks += [
        *free_plane_checks(proposal, found),
        *absence_checks(proposal, found.hidden_share),
        direction_check(proposal),
    ]
    if not proposal.scene.views:  # It was made from poses, not from a picture.
        return checks, None
    around = Surroundings(proposal)
    checks += [around.extra_check(), *evidence_checks(proposal)]
    checks += [check(proposal) for check in (face_count_check, room_check, wall_check, seam_check)]
    return checks, around


def _cause(proposal: Proposal, found: Difference, failed: Check) -> Check:
    """A fault of place may be only the sign of a wider one."""
    hypothesis = proposal.hypothesis
    if failed.reason is Reason.STACKED:
        return failed
    if len(hypothesis.pieces) < len(FULL_SET):
        if proposal.hidden.dwithin(proposal.laid, _NEAR_A_HAND):
            touch = shapely.shortest_line(proposal.hidden, proposal.laid).coords[0]
            return replace(failed, reason=Reason.HIDDEN, words=wording.UNDER_A_HAND, where=touch)
        if upper := ringed_piece(proposal):
            where = tuple(project(proposal.to_card, upper.corners.mean(axis=0)))
            return replace(failed, reason=Reason.STACKED, words=wording.ON_TOP[upper.kind], where=where)
        is_short = found.bare_share - found.spilled_share > _SHORT_OF_PIECES and proposal.miss < 0.5
        in_pieces = sum(piece.shape.area for piece in hypothesis.pieces) / hypothesis.area
        if len(hypothesis.pieces) > 3 and in_pieces > 0.94:
            words = wording.missing(absent_kinds(piece.kind for piece in hypothesis.pieces))
            return replace(failed, reason=Reason.MISSING, words=words, where=found.bare.centre)
        if is_short:
            return replace(failed, reason=Reason.MISSING, words=wording.TOO_LITTLE, where=found.bare.centre)
    if found.bare_share > _ANOTHER_FIGURE:
        return replace(failed, reason=Reason.DIFFERENT, words=wording.OTHER_FIGURE)
    return failed


def _table_frame(proposal: Proposal) -> tuple[Array, float]:
    """The map from the card to a table whose axes lie as the picture's do, and its turn in degrees."""
    axes = proposal.centre + np.array([[0, 0], [1, 0], [0, 1]])
    origin, across, down = project(proposal.to_card, axes) @ (1, 1j)
    turn = -np.angle((across - origin) - 1j * (down - origin))
    return correction(np.exp(1j * turn), 0j, 0j) @ centring(origin), math.degrees(turn) % 360


def _pieces_on_card(proposal: Proposal, is_right: bool) -> tuple[Figure, list[Colour]]:
    """Where no seam says otherwise, the pieces of a right build are taken to lie as the card's do."""
    seen = proposal.hypothesis.pieces
    poses = tuple(fit_pose(piece.kind, project(proposal.to_card, piece.corners))[0] for piece in seen)
    if is_right and len(seen) < len(FULL_SET) and (own := proposal.card.pieces):
        cuts = shapely.union_all([pose.polygon.exterior for pose in own]).buffer(_ON_A_CUT)
        if all(cuts.contains(pose.polygon.exterior) for pose in poses):
            parts: list[Blob | SeenPiece] = [*seen, *proposal.hypothesis.blobs]
            spots = shapely.points(project(proposal.to_picture, np.array([(pose.x, pose.y) for pose in own])))
            return own, [min(parts, key=lambda part: part.shape.distance(spot)).colour for spot in spots]
    return poses, [piece.colour for piece in seen]


def decide(proposal: Proposal, tolerance: Tolerance) -> Verdict:
    found = difference(proposal)
    checks, around = _checks(proposal, found, tolerance)
    failed = next((_cause(proposal, found, check) for check in checks if check.margin < 0), None)
    to_table, turn = _table_frame(proposal)
    to_image = proposal.to_picture @ np.linalg.inv(to_table)
    on_card, colours = _pieces_on_card(proposal, failed is None)
    across, down = to_table[:2, 2] / to_table[2, 2]
    on_table = [pose.moved(across, down, turn) for pose in on_card]
    pieces = (
        SeenPiece(pose, project(to_image, pose.corners), colour)
        for pose, colour in zip(on_table, colours, strict=True)
    )
    fitted = proposal.hypothesis.profile
    where = np.array((failed and failed.where) or proposal.card.outline.centre)
    foreign = around.foreign_place() if around and not failed else None
    return Verdict(
        reason=failed.reason if failed else Reason.CORRECT,
        words=failed.words if failed else wording.RIGHT,
        where=tuple(project(proposal.to_picture, where).tolist()) if failed else None,
        gap=found.gap,
        closeness=1 - found.bare_share - (found.hidden_share if failed else 0),
        pieces=tuple(pieces),
        outline=tuple(project(proposal.to_picture, ring) for ring in rings(proposal.card.outline.shape)),
        on_card=on_card,
        turn=turn,
        profile=SetProfile(to_image, fitted.rim if fitted else 0.0, tuple(colours)),
        source=proposal.hypothesis.source,
        checks=tuple(checks),
        hidden=found.hidden_share,
        hole=tuple(project(proposal.to_picture, np.array(found.bare.centre))) if found.bare.width else None,
        foreign=tuple(project(proposal.to_picture, np.array(foreign))) if foreign else None,
        is_outline_alone=proposal.hypothesis.prior is FREE,
        could_be_anything=proposal.could_be_anything,
    )
