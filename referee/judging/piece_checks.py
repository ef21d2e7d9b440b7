"""Score a proposal's pieces: is one stacked, absent under a hand, or only table after all?"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, as_points
from referee.geometry.alignment import Patch, widest_patch
from referee.geometry.figure import opened, polygons
from referee.geometry.pieces import AREAS, FULL_SET, Kind, absent_kinds
from referee.geometry.plane import centring, project
from referee.judging import wording
from referee.judging.card_grid import CardGrid
from referee.judging.proposals import PLAIN_CORNERS, Proposal
from referee.judging.verdict import Check, Fault, Reason
from referee.vision.limits import limits
from referee.vision.scene import SeenPiece
from referee.vision.segmentation import EDGE, HAND, TOP, UNLIKE_TABLE

_LEDGE = 0.15  # units
_DOUBT_REACH, _LEAST_DOUBTED = 0.4, 0.29  # units, and square units: a tip alone is not doubted
_stacking_check = partial(Check, reason=Reason.STACKED, words=wording.ONE_ON_ANOTHER)


def overlap_check(proposal: Proposal) -> Check:
    pieces = sorted(proposal.hypothesis.pieces, key=lambda piece: AREAS[piece.kind])
    corners = [project(proposal.to_card, piece.corners).astype(np.float32) for piece in pieces]
    patch, words = Patch(), wording.ONE_ON_ANOTHER
    for first, second in combinations(range(len(pieces)), 2):
        if cv2.intersectConvexConvex(corners[first], corners[second])[0] > limits.overlap_width**2:
            shared = widest_patch(
                shapely.Polygon(corners[first]).intersection(shapely.Polygon(corners[second]))
            )
            if shared.width > patch.width:
                patch, words = shared, wording.overlapping(pieces[first].kind, pieces[second].kind)
    return _stacking_check(
        fault=Fault.OVERLAP, value=patch.width, limit=limits.overlap_width, words=words, where=patch.centre
    )


def face_count_check(proposal: Proposal) -> Check:
    """Six pieces leave one face. A piece on the seventh cuts it up, even if glare fills the gap."""
    scene = proposal.scene
    counts = [len(scene.pieces_on(proposal.hypothesis.blobs, seen)) for seen in scene.sets]
    faces = sum(counts) - max(counts) if max(counts, default=0) == len(FULL_SET) - 1 else 0
    return _stacking_check(fault=Fault.LAST_FACES, value=faces, limit=limits.most_last_faces)


def room_check(proposal: Proposal) -> Check:
    """The largest piece that was not fitted needs a place that is all one face.

    From above, a piece on top of it leaves a bare gap. From the side, thick pieces can hide that gap.
    """
    pieces, spoilt, where = proposal.hypothesis.pieces, 0.0, None
    if 0 < len(pieces) < len(FULL_SET) and proposal.tilt > limits.gap_hiding_tilt:
        kind = max(absent_kinds(piece.kind for piece in pieces), key=AREAS.__getitem__)
        grid, (view, to_view) = CardGrid(proposal.card.outline.shape, 0.2), proposal.view
        maps = grid.warped(view.maps, to_view)
        is_face = np.maximum(maps[..., TOP] * (1 - maps[..., EDGE]), grid.shares(proposal.hidden))
        is_free = grid.shares(proposal.card.outline.shape.difference(shapely.union_all(proposal.pieces)))
        share, where = grid.best_place(is_face * is_free, kind, limits.extra_inset)
        spoilt = (1 - share) * AREAS[kind]
    return _stacking_check(fault=Fault.NO_ROOM, value=spoilt, limit=limits.max_lack_of_room, where=where)


def _longest_ledge(proposal: Proposal) -> float:
    """Of edges below which, inside the figure, a top's colour falls to that of the figure's walls."""
    grid, (view, to_view) = CardGrid(proposal.card.outline.shape, 0.5), proposal.view
    down, to_grid = proposal.down, np.linalg.inv(grid.to_card)

    def beneath(values: Array, to_values: Array, steps: int) -> Array:
        return grid.warped(values, to_values @ centring(-steps * _LEDGE * down))

    colours, inside = np.log(view.image + np.float32(16)), grid.shares(proposal.card.outline.shape)
    hull = grid.shares(proposal.card.outline.shape.convex_hull.buffer(_LEDGE))
    behind = beneath(colours, to_view, 0)[(beneath(hull, to_grid, 1) > 0.5) & (hull < 0.5)].mean(axis=1)
    if np.ptp(np.percentile(behind, (5, 95))) > 2 * limits.wall_shade:
        return 0.0  # The edge of a shadow across the table would pass for one.
    is_foot = (beneath(inside, to_grid, -1) > 0.5) & (inside < 0.5)
    # A wall that is too low to hide a gap ends sooner, and this is then the table's colour.
    wall = np.median(beneath(colours, to_view, 2)[is_foot], axis=0)
    is_ledge = beneath(view.maps, to_view, 0)[..., EDGE] > limits.sure
    is_ledge &= beneath(view.maps, to_view, -1)[..., TOP] > limits.sure
    # The figure's own walls reach a little way inside an outline that fits it loosely.
    top, core = beneath(colours, to_view, -1), grid.shares(proposal.card.outline.shape.buffer(-_LEDGE))
    for steps in (1, 2):
        below = beneath(colours, to_view, steps)
        shade = (top - below).mean(axis=2, keepdims=True)
        is_ledge &= (beneath(core, to_grid, steps) > 0.5) & (shade[..., 0] > limits.wall_shade)
        is_ledge &= (np.maximum(abs(below - wall), abs(top - below - shade)) < shade / 2).all(axis=2)
    for piece in map(grid.shares, proposal.pieces):  # It may simply be a darker piece.
        is_ledge &= beneath(piece, to_grid, 2) < beneath(piece, to_grid, -1) + 0.5
    return len(np.unique((10 * grid.points(np.flatnonzero(is_ledge)) / down).imag.round())) / 10


def wall_check(proposal: Proposal) -> Check:
    """From above, a stacked piece leaves a bare gap. From the side it may hide that, but shows its wall."""
    may_hide = proposal.tilt > limits.gap_hiding_tilt and len(proposal.pieces) < len(FULL_SET)
    length = _longest_ledge(proposal) if may_hide else 0.0
    return _stacking_check(fault=Fault.WALL, value=length, limit=limits.longest_wall)


def ringed_piece(proposal: Proposal) -> SeenPiece | None:
    """The piece that the only unseen one shows round, as it does under a piece that lies on it."""
    if not (proposal.scene.views and (shapes := _six_pieces(proposal))):
        return None
    view = proposal.scene.view_of(proposal.hypothesis.pieces[0].corners)
    # The network may take so narrow a ring for the upper piece's own sides.
    is_something = view.maps[..., [TOP, UNLIKE_TABLE]].max(axis=2) > limits.sure
    for piece, shape in zip(proposal.hypothesis.pieces, shapes, strict=True):
        ring = shapely.get_coordinates(shape.buffer(0.1, quad_segs=1).exterior.segmentize(0.1))
        others = shapely.union_all([other for other in shapes if other is not shape]).buffer(0.05)
        is_under = is_something[view.index_of(project(proposal.to_picture, ring))]
        if (is_under & ~shapely.contains_xy(others, ring)).mean() > limits.ringed_share:
            return piece
    return None


def _best_hidden_triangle(proposal: Proposal) -> tuple[float, tuple[float, float] | None]:
    """A small triangle fits within the place of any other piece, so it stands for them all."""
    unseen = proposal.card.outline.shape.difference(proposal.laid)
    places = [part for part in polygons(unseen) if part.area > 0.25 and part.intersects(proposal.hidden)]
    if not places:
        return 0.0, None
    grid = CardGrid(whole := shapely.MultiPolygon(places), 0.5)
    return grid.best_place(grid.shares(whole), Kind.SMALL)


def _six_pieces(proposal: Proposal) -> list[shapely.Polygon]:
    """On the card, if all but one have been fitted."""
    return proposal.pieces if len(proposal.pieces) == len(FULL_SET) - 1 else []


def _seventh_place(proposal: Proposal) -> BaseGeometry | None:
    """What six fitted pieces leave of the card, if that is one place of the right size."""
    if not (shapes := _six_pieces(proposal)):
        return None
    (kind,) = absent_kinds(piece.kind for piece in proposal.hypothesis.pieces)
    places = opened(proposal.card.outline.shape.difference(shapely.union_all(shapes)), limits.overlap_width)
    return (
        places[0] if len(places) == 1 and abs(places[0].area / AREAS[kind] - 1) < limits.place_slack else None
    )


def absence_checks(proposal: Proposal, hidden_share: float) -> Iterator[Check]:
    """Could a piece be absent under a hand?"""
    (hidden, where), limit = _best_hidden_triangle(proposal), limits.max_piece_hidden
    if hidden and (place := _seventh_place(proposal)):
        hidden, limit = place.difference(proposal.laid).area / place.area, limits.max_seventh_hidden
    check = partial(Check, reason=Reason.HIDDEN, words=wording.UNDER_A_HAND, where=where)
    yield check(fault=Fault.PIECE_HIDDEN, value=hidden, limit=limit)
    yield check(fault=Fault.FIGURE_HIDDEN, value=hidden_share, limit=limits.max_figure_hidden)


def _unseen_edge(proposal: Proposal) -> float:
    rim, tangents = proposal.hypothesis.outline.samples(0.15)
    across = as_points(rim + 1j * tangents * np.linspace(-0.08, 0.16, 7)[:, None])
    pixels = project(np.linalg.inv(proposal.hypothesis.to_table), across)
    maps = proposal.scene.evidence(pixels)
    edges, shows = maps[..., EDGE].max(axis=0), maps[..., HAND].max(axis=0) < limits.sure / 2
    if proposal.scene.known and proposal.card_corners > PLAIN_CORNERS:
        # The network doubts a long outline with no seams. At the set's size, a change of colour will do.
        edges = np.maximum(edges, maps[-1, :, UNLIKE_TABLE] - maps[0, :, UNLIKE_TABLE])
    return float(1 - edges[shows].mean()) if shows.any() else 1.0


def _worst_doubt(proposal: Proposal) -> tuple[float, tuple[float, float] | None]:
    """Of the patches of about a small triangle's size, the one most like table."""
    near = proposal.card.outline.shape.envelope  # A blob that reaches for the horizon has almost no end.
    grid, (view, to_view) = CardGrid(near, 0), proposal.view
    inside = grid.shares(proposal.laid.buffer(-0.1, quad_segs=1) & near)
    if not inside.any():
        return 1.0, None
    maps = grid.warped(view.maps, to_view)
    doubted = grid.area_within(_DOUBT_REACH, inside * (1 - maps[..., TOP] - maps[..., HAND]).clip(0))
    return grid.peak(inside * doubted / grid.area_within(_DOUBT_REACH, inside).clip(_LEAST_DOUBTED))


def evidence_checks(proposal: Proposal) -> Iterator[Check]:
    """A mask can have the right shape by chance. Then the network doubts it, or sees no edge round it."""
    check = partial(Check, reason=Reason.NO_PIECES, words=wording.LIKE_THE_TABLE)
    doubt, where = _worst_doubt(proposal)
    limit = limits.max_unseen_edge
    if proposal.could_be_anything:
        is_slanted = proposal.tilt > limits.flat_tilt
        limit = limits.max_unseen_slanted_edge if is_slanted else limits.max_unseen_plain_edge
    yield check(fault=Fault.EDGE_UNSEEN, value=_unseen_edge(proposal), limit=limit)
    yield check(fault=Fault.DOUBT, value=doubt, limit=limits.max_doubt, where=where)
