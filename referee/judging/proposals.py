"""Propose: the ways in which a card's silhouette might lie on a build."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Points, as_complex, as_points
from referee.cards.card import Card
from referee.geometry.alignment import Outline, likely_turns
from referee.geometry.figure import polygons, rings
from referee.geometry.pieces import AREAS, SET_AREA, fit_pose
from referee.geometry.plane import project, project_area, project_shape, tilt_at
from referee.geometry.plane_fit import EDGE_STEP, fit_plane, rigid_motion, whitening
from referee.judging.hypotheses import FREE, Hypothesis
from referee.vision.limits import limits
from referee.vision.scene import Scene
from referee.vision.view import View

PLAIN_CORNERS = 6
_SURE, _CLOSE_FIT = 0.92, 0.06


@dataclass(frozen=True, eq=False)
class Proposal:
    """`to_card` maps the picture onto the card. `miss`, from 0 to 1, is how badly their edges then meet."""

    hypothesis: Hypothesis
    card: Card
    scene: Scene
    to_card: Array
    miss: float

    @cached_property
    def to_picture(self) -> Array:
        return np.linalg.inv(self.to_card)

    @cached_property
    def centre(self) -> Points:
        """The card's, in the picture."""
        return project(self.to_picture, self.card.outline.centre)

    @cached_property
    def tilt(self) -> float:
        return tilt_at(self.to_picture, self.centre)

    @cached_property
    def down(self) -> complex:
        """A unit on the card, towards the foot of the picture. Walls show on that side."""
        centre, below = as_complex(project(self.to_card, self.centre + np.array([[0, 0], [0, 1]])))
        return complex((below - centre) / abs(below - centre))

    @cached_property
    def card_corners(self) -> int:
        return sum(map(len, rings(self.card.outline.shape.simplify(0.1))))

    @property
    def could_be_anything(self) -> bool:
        """Whether all that speaks for it is an outline so plain that other things have it too."""
        return self.hypothesis.prior is FREE and self.card_corners <= PLAIN_CORNERS

    def on_card(self, shapes: list[BaseGeometry]) -> BaseGeometry:
        """Shapes of the picture, as one, as far as they lie near the card."""
        left, top, right, bottom = self.card.outline.shape.bounds
        near = project_shape(self.to_picture, shapely.box(left - 2, top - 2, right + 2, bottom + 2)).envelope
        shapes = [shape.intersection(near) for shape in shapes if shape.intersects(near)]
        return shapely.union_all(project_area(self.to_card, np.array(shapes)))

    @cached_property
    def laid(self) -> BaseGeometry:
        """The build, on the card."""
        to_card = self.to_card @ np.linalg.inv(self.hypothesis.to_table)
        return shapely.MultiPolygon(polygons(project_area(to_card, self.hypothesis.outline.shape)))

    @cached_property
    def pieces(self) -> list[shapely.Polygon]:
        """The fitted ones, on the card."""
        return [shapely.Polygon(project(self.to_card, piece.corners)) for piece in self.hypothesis.pieces]

    @cached_property
    def view(self) -> tuple[View, Array]:
        """The best of the build, and the map from the card to it."""
        view = self.scene.view_of(self.centre)
        return view, np.linalg.inv(view.to_picture) @ self.to_picture

    @cached_property
    def hidden(self) -> BaseGeometry:
        """With a margin, since the network is least sure where a finger meets a piece."""
        return self.on_card(list(self.scene.hands)).buffer(limits.hand_margin, quad_segs=2)


@lru_cache(maxsize=64)
def _whitened(outline: Outline) -> tuple[Outline, Array]:
    stretch = whitening(outline.shape)
    return Outline(project_shape(stretch, outline.shape)), stretch


def _starts(hypothesis: Hypothesis, card: Card) -> Iterator[tuple[float, Array]]:
    """First guesses at the map from the table to the card, each with the share of the card that it covers."""
    frames = [(hypothesis.outline, np.eye(3), card.outline, np.eye(3))]
    if hypothesis.prior is FREE:
        frames.append((*_whitened(hypothesis.outline), *_whitened(card.outline)))
    for seen, from_table, target, from_card in frames:
        for share, turn in likely_turns(seen, target):
            onto = rigid_motion(complex(*seen.centre), turn, complex(*target.centre))
            yield share, np.linalg.inv(from_card) @ onto @ from_table


def _starts_from_a_piece(hypothesis: Hypothesis, card: Card) -> Iterator[tuple[float, Array]]:
    """Lay the largest piece on each of its kind in the card. A hand or a stray cannot mislead these."""
    piece = max(hypothesis.pieces, key=lambda piece: AREAS[piece.kind])
    seen = fit_pose(piece.kind, project(hypothesis.to_table, piece.corners))[0]
    for own in (own for own in card.pieces if own.kind is piece.kind and len(piece.corners) == 3):
        own = fit_pose(own.kind, own.corners)[0]
        onto = rigid_motion(complex(seen.x, seen.y), own.angle - seen.angle, complex(own.x, own.y))
        laid = project_area(onto, hypothesis.outline.shape)
        yield card.outline.shape.intersection(laid).area / SET_AREA, onto


def propose(hypothesis: Hypothesis, card: Card, scene: Scene, only_if_alike: bool) -> list[Proposal]:
    """The best fits, best first."""
    if hypothesis.outline.area < (limits.alike * SET_AREA if only_if_alike else 0.1):
        return []
    starts = list(_starts(hypothesis, card))
    if hypothesis.pieces and starts[0][0] < _SURE:
        # A whole set needs them only if one piece lies far off, which draws the centre away.
        least = limits.near_miss * hypothesis.is_whole_set
        starts += [start for start in _starts_from_a_piece(hypothesis, card) if start[0] >= least]
    starts.sort(key=lambda start: -start[0])
    best_share, best_start = starts[0]
    if best_share < limits.alike:
        unfitted = Proposal(hypothesis, card, scene, best_start @ hypothesis.to_table, 1.0)
        return [] if only_if_alike else [unfitted]
    most = 6 if hypothesis.prior is FREE else 3
    starts = [(share, start) for share, start in starts[:most] if share > best_share - 0.1]
    points, tangents = hypothesis.outline.samples(EDGE_STEP)
    if scene.hands:  # A hand's edge is no piece's.
        pixels = shapely.points(project(np.linalg.inv(hypothesis.to_table), as_points(points)))
        unit = math.sqrt(sum(shape.area for shape in hypothesis.shapes) / SET_AREA)
        shows = ~shapely.dwithin(shapely.GeometryCollection(list(scene.hands)), pixels, 0.1 * unit)
        points, tangents = (points[shows], tangents[shows]) if shows.any() else (points, tangents)
    fits: list[Proposal] = []
    for _, start in starts:
        miss, to_card = fit_plane(points, tangents, card.outline, start, hypothesis.prior)
        if not any(abs(miss - other.miss) < 0.002 for other in fits):
            fits.append(Proposal(hypothesis, card, scene, to_card @ hypothesis.to_table, miss))
        if miss < _CLOSE_FIT and hypothesis.prior is not FREE:
            break
    fits.sort(key=lambda fit: fit.miss)
    return [fit for fit in fits[: 3 if fits[0].miss < 0.3 else 1] if fit.miss <= fits[0].miss + 0.05]
