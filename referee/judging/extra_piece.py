"""Score a proposal for an eighth piece joined on. A small triangle fits in any, so it stands for all."""

from functools import reduce

import numpy as np

from referee.arrays import Array
from referee.geometry.alignment import Outline
from referee.judging import wording
from referee.judging.card_grid import CardGrid
from referee.judging.proposals import Proposal
from referee.judging.verdict import Check, Fault, Reason
from referee.vision.limits import limits
from referee.vision.normalise import logs_of
from referee.vision.segmentation import TOP

_STEP, _SHORTEST_EDGE = 0.12, 0.4  # units
_WIDEST_RIM = 0.06  # A smaller triangle would fit in a speck.
_INRADIUS = 1 - 0.5**0.5
_BAND = np.array([0.15, 0.35, 0.6])  # units from the figure
_OWN_REACH = 1.5  # units; nearer than this may be more of the same piece


def _triangles(rim: float) -> Array:
    """Points over a small triangle's top, for each way of joining one to an edge that runs along +1."""
    inside = [(a, b, 5 - a - b) for a in range(6) for b in range(6 - a)]
    along_the_join = [(a, 5 - a, 0) for a in np.linspace(-0.4, 5.4, 12)]  # These tell a side from a corner.
    shares = np.array(inside + along_the_join) / 5
    corners = np.array([(-0.5, 0.5, 0.5 - 1j), (-0.5, 0.5, -0.5 - 1j), 0.5**0.5 * np.array((-1, 1, -1j))])
    incentres = (np.array([[1], [-1], [0]]) * (0.5 - _INRADIUS)) - 1j * _INRADIUS
    points = (incentres + (corners - incentres) * (1 - (limits.extra_inset + rim) / _INRADIUS)) @ shares.T
    return np.concatenate([points - 1j * gap for gap in np.linspace(*limits.joined_gaps, 3)])


def _scores(odds: Array, shows: Array, places: Array) -> Array:
    """From -1 for bare table to 1 for a piece's top. The less shows, the less it says either way."""
    votes = np.tanh(odds / 2) * shows
    return votes[places].mean(axis=1) / (shows[places].mean(axis=1) + limits.least_showing)


def _colour_odds(colours: Array, spots: Array, around: Array, band: Array, is_hand: Array) -> Array:
    """For a colour that nothing else round the figure has. A notch, a shadow or a tray has it elsewhere."""
    channels = zip(colours.T, around.T, strict=True)
    apart = reduce(np.maximum, (np.abs(own[:, None] - other) for own, other in channels))
    apart[~is_hand & (np.abs(spots[:, None] - band) < _OWN_REACH)] = np.inf
    rank = len(band) // 50
    return limits.odd_colour_odds * (np.partition(apart, rank)[:, rank] / limits.odd_colour - 1).clip(-1, 1)


def _likeliest_place(proposal: Proposal) -> tuple[float, tuple[float, float] | None, bool]:
    """Of a triangle laid against every edge: the best score, where, and whether a hand is to blame."""
    hypothesis, scene, card = proposal.hypothesis, proposal.scene, proposal.card.outline
    figure = Outline(proposal.laid.simplify(0.05)) if hypothesis.is_whole_set else card
    grid, (points, tangents) = CardGrid(figure.shape, 1.5), figure.samples(_STEP, _SHORTEST_EDGE)
    view, to_view = proposal.view
    tops = grid.warped(view.maps[..., TOP], to_view).ravel()
    odds = np.log((tops + 0.01) / (1.01 - tops))
    is_free, is_hidden = grid.shares(figure.shape).ravel() < 0.5, grid.shares(proposal.hidden).ravel() > 0.5
    shows = is_free & ~is_hidden

    # A shaded piece can have the table's colour, but table seldom has a piece's shape and size.
    spares = [piece.shape for piece in scene.pieces if scene.known and piece not in hypothesis.pieces]
    is_fitted = grid.shares(proposal.on_card(spares)).ravel() > 0.5

    triangles = _triangles(min(hypothesis.rim, _WIDEST_RIM))
    places = grid.cells(np.concatenate(points[:, None, None] + tangents[:, None, None] * triangles))
    places = places[is_free[places].mean(axis=1) > limits.extra_room]
    # Colours are dear, so they are compared only where they could matter.
    places = places[_scores(odds + limits.odd_colour_odds, shows, places) > limits.max_extra / 2]
    if not len(places):
        return 0.0, None, False
    band = grid.cells((points[::2, None] - 1j * tangents[::2, None] * _BAND).ravel())
    own, band = np.unique(places[shows[places]]), band[is_free[band]]
    colours = logs_of(grid.warped(view.image, to_view).reshape(-1, 3).astype(np.float32))
    for_colour = _colour_odds(
        colours[own], grid.points(own), colours[band], grid.points(band), is_hidden[band]
    )
    # A hand's shadow spoils colours, and a refusal there lasts only until the hand lifts, so less will do.
    is_touched = is_hidden[places].any(axis=1) & (shows[places].mean(axis=1) > 0.5)
    if_touched = (_scores(odds, shows, places) + limits.touched_extra) * is_touched
    odds[own] += np.where(is_fitted[own], for_colour.clip(0), for_colour)
    by_colour = _scores(odds, shows, places)
    scores = np.maximum(by_colour, if_touched)
    # A piece in plain view comes first, since a finger that scores higher may be excused.
    in_view = by_colour * (is_hidden[places].mean(axis=1) <= 0.5)
    is_a_hands = in_view.max() < limits.max_extra
    centre = complex(grid.points(places[(scores if is_a_hands else in_view).argmax()]).mean())
    return float(scores.max()), (centre.real, centre.imag), bool(is_a_hands)


def extra_check(proposal: Proposal) -> Check:
    """A stray that only lies near, or touches by a corner, leaves bare table in every such triangle."""
    score, where, is_a_hands = _likeliest_place(proposal)
    return Check(
        fault=Fault.EXTRA,
        value=score,
        limit=limits.max_extra,
        reason=Reason.HIDDEN if is_a_hands else Reason.STICKS_OUT,
        words=wording.UNDER_A_HAND if is_a_hands else wording.EXTRA_PIECE,
        where=where,
    )
