"""Score a proposal for an eighth piece joined on. A small triangle fits in any, so it stands for all."""

from functools import reduce

import numpy as np

from referee.arrays import Array
from referee.geometry.alignment import Outline
from referee.judging import wording
from referee.judging.card_grid import CardGrid
from referee.judging.proposals import Proposal
from referee.judging.verdict import Check, Fault, Reason
from referee.vision.colours import as_logs, is_alike, palette
from referee.vision.limits import limits
from referee.vision.segmentation import TOP

_STEP, _SHORTEST_EDGE = 0.12, 0.4  # units
_WIDEST_RIM = 0.06  # A smaller triangle would fit in a speck.
_INRADIUS = 1 - 0.5**0.5
_BAND = np.array([0.15, 0.35, 0.6])  # units from the figure
_WALL = 0.15 * np.arange(1, 8)  # units below a top, at which its wall may show
_LEEWAY = 2.5  # times the noise in a colour
_BLACK_FLOOR = 24  # grey levels; at the usual floor, more black pieces pass for shade
_CLEAR = 0.3  # units from the figure, which is wider than any loose seam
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


class Surroundings:
    """The cells round a figure, and the `places` among them of a triangle laid against every edge."""

    def __init__(self, proposal: Proposal) -> None:
        self._proposal, hypothesis, (view, to_view) = proposal, proposal.hypothesis, proposal.view
        figure = Outline(proposal.laid.simplify(0.05)) if hypothesis.is_whole_set else proposal.card.outline
        self._grid = grid = CardGrid(figure.shape, _OWN_REACH)
        self._tops = grid.warped(view.maps[..., TOP], to_view).ravel()
        self._odds = np.log((self._tops + 0.01) / (1.01 - self._tops))
        self._colours = grid.warped(view.image, to_view).reshape(-1, 3).astype(np.float32)
        is_free = grid.shares(figure.shape).ravel() < 0.5
        self._is_hidden = grid.shares(proposal.hidden).ravel() > 0.5
        self._shows = is_free & ~self._is_hidden
        points, tangents = figure.samples(_STEP, _SHORTEST_EDGE)
        triangles = _triangles(min(hypothesis.rim, _WIDEST_RIM))
        places = grid.cells(np.concatenate(points[:, None, None] + tangents[:, None, None] * triangles))
        self._places = places[is_free[places].mean(axis=1) > limits.extra_room]
        band = grid.cells((points[::2, None] - 1j * tangents[::2, None] * _BAND).ravel())
        self._band = band[is_free[band]]
        scene = proposal.scene
        self._spares = [each for each in scene.pieces if scene.known and each not in hypothesis.pieces]

    def extra_check(self) -> Check:
        """A stray that only lies near, or touches by a corner, leaves bare table in every such triangle."""
        return eighth_piece_check(*self._likeliest_place())

    def foreign_place(self) -> tuple[float, float] | None:
        """Of what may be from another set. The network doubts such a piece, or takes black for shade."""
        logs, is_top = as_logs(self._colours, _BLACK_FLOOR), self._tops > 1 - limits.unsure
        cells = np.unique(self._places)
        cells = cells[self._shows[cells] & self._colours[cells].any(axis=1)]

        def unlike(others: Array, cells: Array) -> Array:
            apart = logs[cells, None] - palette(logs[others])
            return cells[~is_alike(apart, limits.hard_shadow, _LEEWAY).any(axis=1)]

        above = self._grid.cells(self._grid.points(cells)[:, None] - _WALL * self._proposal.down)
        apart = logs[cells, None] - logs.take(above, axis=0, mode="clip")
        is_darker = (apart.mean(axis=2) < -limits.wall_shade) & is_alike(apart, limits.darkest_wall, _LEEWAY)
        is_wall = is_darker & is_top.take(above, mode="clip")
        cells = unlike(is_top & ~self._shows, cells[~is_wall.any(axis=1)])
        if self._proposal.hypothesis.rim > _WIDEST_RIM / 2 and self._proposal.tilt > limits.gap_hiding_tilt:
            cells = unlike(~(self._shows | self._is_hidden), cells)  # The walls have the rims' colour.
        odds = self._odds - limits.odd_colour_odds
        odds[cells] += 2 * limits.odd_colour_odds
        # A colour that neither the table nor a stray has needs no word from the network.
        cells = unlike(is_top, unlike(self._grid.border, cells))
        odds[cells[self._colour_distance(cells) > limits.odd_colour / 2]] = np.inf
        # From the side, a stray's pale wall can fill the gap that its fitted top leaves.
        for spare in (self._proposal.on_card([each.shape]) for each in self._spares):
            if spare.distance(self._proposal.laid) > _CLEAR:
                odds[self._grid.shares(spare).ravel() > 0.5] = -np.inf
        scores = _scores(odds, self._shows, self._places)
        is_found = scores.max(initial=0) > limits.max_foreign
        return self._middle(self._places[scores.argmax()]) if is_found else None

    def _middle(self, place: Array) -> tuple[float, float]:
        centre = complex(self._grid.points(place).mean())
        return centre.real, centre.imag

    def _colour_distance(self, cells: Array) -> Array:
        """How far their colours are from all else round the figure. A wall, a shadow or a tray recurs."""
        band, points = self._band, self._grid.points
        channels = zip(as_logs(self._colours[cells]).T, as_logs(self._colours[band]).T, strict=True)
        apart = reduce(np.maximum, (np.abs(own[:, None] - other) for own, other in channels))
        apart[~self._is_hidden[band] & (np.abs(points(cells)[:, None] - points(band)) < _OWN_REACH)] = np.inf
        return np.partition(apart, rank := len(band) // 50)[:, rank]

    def _likeliest_place(self) -> tuple[float, tuple[float, float] | None, bool]:
        """The best score, where, and whether a hand is to blame."""
        proposal, shows, is_hidden = self._proposal, self._shows, self._is_hidden
        odds = self._odds.copy()
        # Colours are dear, so they are compared only where they could matter.
        if_odd = _scores(odds + limits.odd_colour_odds, shows, self._places)
        places = self._places[if_odd > limits.max_extra / 2]
        if not len(places):
            return 0.0, None, False
        own = np.unique(places[shows[places]])
        for_colour = limits.odd_colour_odds * (self._colour_distance(own) / limits.odd_colour - 1).clip(-1, 1)
        # A shaded piece can have the table's colour, but table seldom has a piece's edges and size.
        spares = [each.shape for each in self._spares if proposal.scene.shows_edges_of(each)]
        is_fitted = self._grid.shares(proposal.on_card(spares)).ravel() > 0.5
        # A hand's shadow spoils colours, and a refusal there lasts only until it lifts, so less will do.
        is_touched = is_hidden[places].any(axis=1) & (shows[places].mean(axis=1) > 0.5)
        if_touched = (_scores(odds, shows, places) + limits.touched_extra) * is_touched
        odds[own] += np.where(is_fitted[own], limits.odd_colour_odds, for_colour)
        by_colour = _scores(odds, shows, places)
        scores = np.maximum(by_colour, if_touched)
        # A piece in plain view comes first, since a finger that scores higher may be excused.
        in_view = by_colour * (is_hidden[places].mean(axis=1) <= 0.5)
        is_a_hands = in_view.max() < limits.max_extra
        best = places[(scores if is_a_hands else in_view).argmax()]
        return float(scores.max()), self._middle(best), bool(is_a_hands)


def eighth_piece_check(
    score: float, where: tuple[float, float] | None = None, is_a_hands: bool = False
) -> Check:
    return Check(
        fault=Fault.EXTRA,
        value=score,
        limit=limits.max_extra,
        reason=Reason.HIDDEN if is_a_hands else Reason.STICKS_OUT,
        words=wording.UNDER_A_HAND if is_a_hands else wording.EXTRA_PIECE,
        where=where,
    )
