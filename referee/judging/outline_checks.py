"""Score a proposal's outline: is a piece moved or turned?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from referee.arrays import as_points
from referee.geometry.alignment import Outline, Patch, widest_patch
from referee.geometry.figure import opened
from referee.geometry.pieces import FULL_SET, SET_AREA, Kind
from referee.judging import wording
from referee.judging.hypotheses import FREE
from referee.judging.proposals import Proposal
from referee.judging.verdict import Check, Fault, Reason, Tolerance
from referee.vision.limits import limits

_STEP = 0.1  # units between the points at which edges are compared
_STRAIGHT = 0.5  # units; a shorter edge has no direction to speak of


@dataclass(frozen=True)
class Difference:
    """Where the build and the card differ. Shares are of the card's area."""

    bare: Patch
    spilled: Patch
    bare_share: float
    spilled_share: float
    hidden_share: float

    @property
    def gap(self) -> float:
        return max(self.bare.width, self.spilled.width)


def difference(proposal: Proposal) -> Difference:
    """A piece-sized thing outside a filled card is no spill: it is a stray, unless it is joined on."""
    hypothesis, card = proposal.hypothesis, proposal.card.outline.shape
    bare, spilled = card.difference(proposal.laid), proposal.laid.difference(card)
    hidden_share = bare.intersection(proposal.hidden).area / SET_AREA
    bare = bare.difference(proposal.hidden)
    widest_bare = widest_patch(bare)
    is_filled = widest_bare.width < limits.extra_width and hidden_share < limits.max_figure_hidden
    if is_filled and len(hypothesis.pieces) < len(FULL_SET) and hypothesis.prior is not FREE:
        # The tip of a piece that lies on the card is no stray, however wide.
        own = [piece for piece in proposal.pieces if piece.intersection(card).area > piece.area / 4]
        strays = opened(spilled.difference(shapely.union_all(own)), limits.extra_width)
        strays = [stray for stray in strays if stray.buffer(hypothesis.rim).area > limits.least_stray]
        spilled = spilled.difference(shapely.union_all(strays))
    shares = bare.area / SET_AREA, spilled.area / SET_AREA, hidden_share
    return Difference(widest_bare, widest_patch(spilled), *shares)


def _piece_at(proposal: Proposal, spot: tuple[float, float], within: float = 0.1) -> Kind | None:
    point = shapely.Point(spot)
    for piece, shape in zip(proposal.hypothesis.pieces, proposal.pieces, strict=True):
        if shape.dwithin(point, within):
            return piece.kind
    return None


def gap_check(width: float, where: tuple[float, float], tolerance: Tolerance) -> Check:
    return Check(
        fault=Fault.GAP,
        value=width,
        limit=tolerance.gap,
        reason=Reason.UNCOVERED,
        words=wording.UNCOVERED,
        where=where,
    )


def place_checks(proposal: Proposal, found: Difference, tolerance: Tolerance) -> Iterator[Check]:
    yield Check(
        fault=Fault.SPILL,
        value=found.spilled.width,
        limit=tolerance.gap,
        reason=Reason.STICKS_OUT,
        words=wording.STICKS_OUT[_piece_at(proposal, found.spilled.centre)],
        where=found.spilled.centre,
    )
    yield gap_check(found.bare.width, found.bare.centre, tolerance)
    yield Check(
        fault=Fault.LOOSENESS,
        value=max(found.bare_share, found.spilled_share),
        limit=tolerance.area,
        reason=Reason.UNCOVERED,
        words=wording.LOOSE,
        where=found.bare.centre,
    )


def direction_check(proposal: Proposal) -> Check:
    """A square turned on the spot leaves only thin slivers, but its edges cross the card's."""
    card = proposal.card.outline
    points, tangents = Outline(proposal.laid.simplify(0.06)).samples(_STEP, shortest=_STRAIGHT)
    starts, runs = card.edges
    along = np.clip(((points[:, None] - starts) / runs).real, 0, 1)
    apart = np.abs(starts + along * runs - points[:, None])
    angles = np.abs(np.angle(tangents[:, None] / runs, deg=True))
    is_followed = ((apart < limits.followed_within) & (angles < limits.max_turn)).any(axis=1)
    is_crossed = (
        (apart < limits.crossed_within)
        & (np.abs(angles - 45) < 45 - limits.max_turn)
        & (np.abs(runs) > _STRAIGHT)
    ).any(axis=1)
    turned = as_points(points[is_crossed & ~is_followed])
    # A fitted piece's edges are known even where a finger lies on them.
    hidden = shapely.Polygon() if proposal.hypothesis.is_whole_set else proposal.hidden
    turned = turned[~shapely.dwithin(hidden, shapely.points(turned), 0.15)]
    together = np.linalg.norm(turned[:, None] - turned, axis=2) < math.sqrt(2)
    worst = turned[together[together.sum(axis=1).argmax()]] if len(turned) else turned
    where = tuple(worst.mean(axis=0).tolist()) if len(worst) else None
    # A finger on the square hides some of its edges.
    is_touched = where and hidden.dwithin(shapely.Point(where), 1)
    return Check(
        fault=Fault.ASKEW,
        value=_STEP * len(worst),
        limit=limits.turned_length_touched if is_touched else limits.turned_length,
        reason=Reason.STICKS_OUT,
        words=wording.TURNED[_piece_at(proposal, where, 0) if where else None],
        where=where,
    )
