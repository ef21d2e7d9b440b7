"""Judge a set whose pieces can be told apart."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import shapely

from referee.cards.card import Card
from referee.geometry.alignment import Outline, align, likely_turns, widest_patch
from referee.geometry.figure import SEAM, silhouette
from referee.geometry.pieces import absent_kinds, fit_pose
from referee.geometry.plane import project
from referee.judging.faults import MIRRORED_MESSAGE, is_within, spot, verdict_on
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.vision.scene import SeenPiece, SeenSet

_STACKED_WIDTH = 0.26  # units; a thinner overlap is within the error of measuring two neighbours
_COULD_MATCH = 0.8
_SIZE_ERROR = 0.035
_SAME_SIZE, _TOUCHING = 0.15, 0.3  # units


def _stacked(verdict: Verdict, seen: SeenSet) -> Verdict | None:
    pairs = list(combinations(sorted(seen.pieces, key=lambda piece: piece.pose.polygon.area), 2))
    if not pairs:
        return None
    shared = shapely.intersection(*([pair[side].pose.polygon for pair in pairs] for side in (0, 1)))
    worst = int(shapely.area(shared).argmax())
    patch = widest_patch(shared[worst])
    if patch.width <= _STACKED_WIDTH:
        return None
    upper, lower = (piece.kind.label for piece in pairs[worst])
    message = f"The {upper} and the {lower} overlap. Lay every piece flat."
    where = spot(project(seen.profile.to_image, np.array(patch.centre)))
    return replace(verdict, reason=Reason.STACKED, message=message, where=where)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _missing(verdict: Verdict, seen: SeenSet) -> Verdict:
    absent = absent_kinds(piece.kind for piece in seen.pieces)
    names = [f"a {kind.label}" if count == 1 else f"both {kind.label}s" for kind, count in absent.items()]
    message = f"Only {len(seen.pieces)} of the 7 pieces can be seen. Missing: {_listed(names)}."
    return replace(verdict, reason=Reason.MISSING, message=message)


def _larger(seen: SeenSet) -> SeenSet:
    """Dark seams eat into the faces, so that pieces measure too small and a figure seems too loose."""
    size = 1 + _SIZE_ERROR
    to_image = seen.profile.to_image @ np.diag([size, size, 1])
    poses = [replace(piece.pose, x=piece.pose.x / size, y=piece.pose.y / size) for piece in seen.pieces]
    pieces = tuple(
        replace(piece, pose=pose, corners=project(to_image, pose.corners))
        for piece, pose in zip(seen.pieces, poses, strict=True)
    )
    return SeenSet(pieces, replace(seen.profile, to_image=to_image))


def judge_among_strays(
    seen: SeenSet, loose: Sequence[SeenPiece], card: Card, tolerance: Tolerance
) -> Verdict:
    """A neighbour's piece may have been counted into the set in place of one of its own."""
    verdict = judge_set(seen, card, tolerance)
    if verdict.accepted:
        return verdict
    to_table = np.linalg.inv(seen.profile.to_image)
    for piece in loose:
        pose, error = fit_pose(piece.kind, project(to_table, piece.corners))
        if (
            error > _SAME_SIZE
            or min(pose.polygon.distance(each.pose.polygon) for each in seen.pieces) > _TOUCHING
        ):
            continue
        for stray in (each for each in seen.pieces if each.kind is piece.kind):
            pieces = tuple(replace(piece, pose=pose) if each is stray else each for each in seen.pieces)
            if (swapped := judge_set(replace(seen, pieces=pieces), card, tolerance)).accepted:
                return swapped
    return verdict


def judge_set(seen: SeenSet, card: Card, tolerance: Tolerance) -> Verdict:
    build = Outline(silhouette([piece.pose for piece in seen.pieces], SEAM))
    verdict = verdict_on(align(build, card.outline), card, tolerance, seen.pieces, seen.profile)
    if stacked := _stacked(verdict, seen):
        return stacked
    if not seen.is_complete:
        return _missing(verdict, seen)
    if not verdict.accepted and (verdict.gap or 0) < tolerance.gap + _SIZE_ERROR * 3:
        larger = _larger(seen)
        fit = align(Outline(silhouette([piece.pose for piece in larger.pieces], SEAM)), card.outline)
        if is_within(fit, tolerance):
            return verdict_on(fit, card, tolerance, larger.pieces, larger.profile)
    if verdict.accepted or likely_turns(build, card.mirrored.outline)[0][0] < _COULD_MATCH:
        return verdict
    mirrored = align(build, card.mirrored.outline)
    if not is_within(mirrored, tolerance):
        return verdict
    if tolerance.allow_mirror:
        return verdict_on(mirrored, card.mirrored, tolerance, seen.pieces, seen.profile)
    return replace(verdict, reason=Reason.MIRRORED, message=MIRRORED_MESSAGE)
