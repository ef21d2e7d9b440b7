"""Score a proposal's outline: is a piece moved, turned or one too many?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import as_points
from referee.geometry.alignment import Outline, Patch, widest_patch
from referee.geometry.figure import SEAM, opened
from referee.geometry.pieces import AREAS, FULL_SET, SET_AREA, Kind
from referee.geometry.plane import project
from referee.judging.builds import FREE
from referee.judging.proposals import Proposal
from referee.judging.verdict import Check, Reason, Tolerance
from referee.vision.limits import limits
from referee.vision.segmentation import EDGE, TOP

LOOSENESS, EXTRA = "share out of place", "an extra piece's join"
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
    extra: Check

    @property
    def gap(self) -> float:
        return max(self.bare.width, self.spilled.width)


def _could_be_a_piece(part: shapely.Polygon, figure: BaseGeometry, proposal: Proposal) -> bool:
    inside = shapely.get_coordinates(part.buffer(-limits.extra_width / 3, quad_segs=1).segmentize(0.2))
    if not len(inside):
        return False
    top = proposal.scene.evidence(project(proposal.to_picture, inside))[:, TOP].mean()
    if top < (limits.sure_extra if proposal.build.is_whole_set else limits.sure):
        return False
    if top > limits.sure_extra and not proposal.build.is_whole_set:
        return True
    # Table that the network mistook has no edge of its own, or no piece's shape.
    rim = shapely.get_coordinates(part.exterior.segmentize(0.1))
    free = rim[~shapely.dwithin(figure, shapely.points(rim), limits.joined_gap)]
    across = free + 0.07 * np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])[:, None]
    if not (
        len(free) and limits.extra_convexity * part.convex_hull.area < part.area < 1.3 * AREAS[Kind.LARGE]
    ):
        return False
    edge = proposal.scene.evidence(project(proposal.to_picture, across))[..., EDGE].max(axis=0)
    return bool(edge.mean() > limits.sure)


def _is_a_notch(part: shapely.Polygon, figure: BaseGeometry, proposal: Proposal) -> bool:
    """A gap between two pieces has a piece's shape, but the colour of what lies beyond."""
    inside = shapely.get_coordinates(part.buffer(-limits.extra_width / 3, quad_segs=1).segmentize(0.05))
    ring = shapely.get_coordinates(part.buffer(limits.joined_gap, quad_segs=2).segmentize(0.05))
    beyond = ring[~shapely.dwithin(figure, shapely.points(ring), SEAM)]
    if not (len(inside) and 0 < len(beyond) < limits.notch_opening * len(ring)):
        return False
    view = proposal.scene.view_of(project(proposal.to_picture, inside))
    colours = (view.image[view.index_of(project(proposal.to_picture, each))] for each in (inside, beyond))
    own, others = (np.log(np.median(each, axis=0) + 30) for each in colours)
    return bool(np.abs(own - others).max() < limits.same_colour)


def _join(part: shapely.Polygon, figure: BaseGeometry) -> float:
    """How much of the part's edge runs close along the figure's."""
    points, ways = Outline(part.simplify(0.05)).samples(_STEP / 2)
    feet, edges = Outline(figure.simplify(0.05)).nearest(points, -ways)
    is_along = np.abs(np.angle(-ways / edges, deg=True)) < limits.max_turn / 2
    return _STEP / 2 * float((is_along & (np.abs(feet - points) < limits.joined_gap)).sum())


def _other_pieces(proposal: Proposal, figure: BaseGeometry) -> list[shapely.Polygon]:
    """Those that were fitted beside the figure, on the card."""
    others = (piece for piece in proposal.scene.pieces if piece not in proposal.build.pieces)
    shapes = (shapely.Polygon(project(proposal.to_card, piece.corners)) for piece in others)
    near = (shape for shape in shapes if shape.is_valid and shape.dwithin(figure, limits.joined_gap))
    return [shape for shape in near if shape.intersection(figure).area < shape.area / 4]


def difference(proposal: Proposal) -> Difference:
    """A piece-sized thing outside a filled card is an eighth piece if joined on, and else a stray."""
    card, laid = proposal.card.outline.shape, proposal.laid
    bare = card.difference(laid)
    hidden_share = bare.intersection(proposal.hidden).area / SET_AREA
    bare = bare.difference(proposal.hidden)
    widest_bare, contact, where = widest_patch(bare), 0.0, None
    if widest_bare.width < limits.extra_width and hidden_share < limits.max_figure_hidden:
        figure = laid if proposal.build.is_whole_set else card
        # A blob stops short of its piece's rim.
        rim = max(0.0, proposal.build.profile.rim) if proposal.build.profile else 0.0
        tops = proposal.on_card([blob.shape for blob in proposal.scene.blobs]).buffer(rim, join_style="mitre")
        outside = opened(tops.difference(figure), limits.extra_width)
        for part in [
            *_other_pieces(proposal, figure),
            *(each for each in outside if _could_be_a_piece(each, figure, proposal)),
        ]:
            if (joined := _join(part, figure)) > contact and not _is_a_notch(part, figure, proposal):
                contact, where = joined, part.centroid.coords[0]
        if outside and len(proposal.build.pieces) < len(FULL_SET) and proposal.build.freedom is not FREE:
            laid = laid.difference(shapely.union_all(outside))
    spilled = laid.difference(card)
    extra = Check(
        name=EXTRA,
        value=contact,
        limit=limits.joined_length,
        reason=Reason.STICKS_OUT,
        message="An extra piece is joined on. Use only your seven.",
        where=where,
    )
    shares = bare.area / SET_AREA, spilled.area / SET_AREA, hidden_share
    return Difference(widest_bare, widest_patch(spilled), *shares, extra)


def _piece_at(proposal: Proposal, spot: tuple[float, float], within: float = 0.1) -> str:
    point = shapely.Point(spot)
    for piece in proposal.build.pieces:
        if shapely.Polygon(project(proposal.to_card, piece.corners)).dwithin(point, within):
            return f"The {piece.kind.label}"
    return "A piece"


def place_checks(proposal: Proposal, found: Difference, tolerance: Tolerance) -> Iterator[Check]:
    yield Check(
        name="widest spill",
        value=found.spilled.width,
        limit=tolerance.gap,
        reason=Reason.STICKS_OUT,
        message=f"{_piece_at(proposal, found.spilled.centre)} sticks out of the silhouette.",
        where=found.spilled.centre,
    )
    yield Check(
        name="widest gap",
        value=found.bare.width,
        limit=tolerance.gap,
        reason=Reason.UNCOVERED,
        message="Part of the silhouette is uncovered.",
        where=found.bare.centre,
    )
    yield Check(
        name=LOOSENESS,
        value=max(found.bare_share, found.spilled_share),
        limit=tolerance.area,
        reason=Reason.UNCOVERED,
        message="The pieces lie too loosely. Push them together.",
        where=found.bare.centre,
    )
    yield found.extra


def direction_check(proposal: Proposal) -> Check:
    """A square turned on the spot leaves only thin slivers, but its edges cross the card's."""
    card = proposal.card.outline
    points, ways = Outline(proposal.laid.simplify(0.06)).samples(_STEP, shortest=_STRAIGHT)
    starts, runs = card.edges
    along = np.clip(((points[:, None] - starts) / runs).real, 0, 1)
    apart = np.abs(starts + along * runs - points[:, None])
    angles = np.abs(np.angle(ways[:, None] / runs, deg=True))
    is_followed = ((apart < limits.followed_within) & (angles < limits.max_turn)).any(axis=1)
    is_crossed = (
        (apart < limits.crossed_within)
        & (np.abs(angles - 45) < 45 - limits.max_turn)
        & (np.abs(runs) > _STRAIGHT)
    ).any(axis=1)
    turned = as_points(points[is_crossed & ~is_followed])
    turned = turned[~shapely.dwithin(proposal.hidden, shapely.points(turned), 0.15)]
    together = np.linalg.norm(turned[:, None] - turned, axis=2) < math.sqrt(2)
    worst = turned[together[together.sum(axis=1).argmax()]] if len(turned) else turned
    where = tuple(worst.mean(axis=0).tolist()) if len(worst) else None
    # A finger on the square hides some of its edges.
    is_touched = where and proposal.hidden.dwithin(shapely.Point(where), 1)
    return Check(
        name="edge that runs askew",
        value=_STEP * len(worst),
        limit=limits.turned_length_touched if is_touched else limits.turned_length,
        reason=Reason.STICKS_OUT,
        message=f"{_piece_at(proposal, where, 0) if where else 'A piece'} is turned the wrong way.",
        where=where,
    )
