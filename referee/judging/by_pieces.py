"""Judge a set whose pieces can be told apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import shapely

from referee.cards.card import Card
from referee.geometry.alignment import Outline, align, likely_turns, widest_patch
from referee.geometry.figure import SEAM, silhouette
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import project
from referee.judging.faults import MIRRORED_MESSAGE, is_within, spot, verdict_on
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.vision.scene import SeenSet

_STACKED_WIDTH = 0.26  # units; a thinner overlap is within the error of measuring two neighbours
_COULD_MATCH = 0.8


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
    absent = Counter(FULL_SET) - Counter(piece.kind for piece in seen.pieces)
    names = [f"a {kind.label}" if count == 1 else f"both {kind.label}s" for kind, count in absent.items()]
    message = f"Only {len(seen.pieces)} of the 7 pieces can be seen. Missing: {_listed(names)}."
    return replace(verdict, reason=Reason.MISSING, message=message)


def judge_set(seen: SeenSet, card: Card, tolerance: Tolerance) -> Verdict:
    build = Outline(silhouette([piece.pose for piece in seen.pieces], SEAM))
    verdict = verdict_on(align(build, card.outline), card, tolerance, seen.pieces, seen.profile)
    if stacked := _stacked(verdict, seen):
        return stacked
    if not seen.is_complete:
        return _missing(verdict, seen)
    if verdict.accepted or likely_turns(build, card.mirrored.outline)[0][0] < _COULD_MATCH:
        return verdict
    mirrored = align(build, card.mirrored.outline)
    if not is_within(mirrored, tolerance):
        return verdict
    if tolerance.allow_mirror:
        return verdict_on(mirrored, card.mirrored, tolerance, seen.pieces, seen.profile)
    return replace(verdict, reason=Reason.MIRRORED, message=MIRRORED_MESSAGE)
