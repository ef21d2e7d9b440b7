"""The area in which a silhouette lies, and the marks that are drawn on it."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import ArrayLike

from referee.arrays import Points
from referee.cards.card import Card
from referee.geometry.figure import Figure, polygons
from referee.rules.solo.hints import Hint
from referee.ui import theme
from referee.ui.canvas import Canvas, Spot
from referee.ui.kit import Drawn, Part
from referee.ui.theme import Box, Colour

_CUT = theme.mix(theme.INK, theme.PAPER, 0.5)
_DASH = 14
_LARGEST_UNIT = 140


@dataclass(frozen=True)
class PuzzleArea:
    """A card in the middle of a box, at `unit` stage units to the side of the square piece."""

    card: Card
    box: Box
    unit: float

    @classmethod
    def around(cls, card: Card, box: Box, margin: float) -> "PuzzleArea":
        """As large as fits with `margin` units of table on every side."""
        size = np.ptp(np.reshape(card.silhouette.bounds, (2, 2)), axis=0)
        return cls(card, box, min(_LARGEST_UNIT, *(box.size / (size + 2 * margin))))

    def to_stage(self, points: ArrayLike) -> Points:
        return (np.asarray(points) - self._centre) * self.unit + self.box.center

    def to_card(self, spot: Spot) -> Points:
        return (np.array(spot) - self.box.center) / self.unit + self._centre

    def draw_silhouette(self, canvas: Canvas, cuts: Figure = ()) -> None:
        for part in sorted(polygons(self.card.silhouette), key=lambda part: -part.envelope.area):
            for index, ring in enumerate(shapely.get_rings(part)):
                canvas.polygon(self.to_stage(ring.coords), theme.PAPER if index else theme.INK)
        if cuts:
            # Merged first, or two pieces' dashes would fill each other's gaps.
            edges = shapely.union_all([pose.polygon.exterior for pose in cuts], grid_size=1e-3)
            for line in shapely.get_parts(edges.difference(self.card.silhouette.boundary.buffer(0.02))):
                _dashed(canvas, self.to_stage(shapely.get_coordinates(line)), _CUT)

    def draw_hint(self, canvas: Canvas, hint: Hint, time: float) -> None:
        beat = (1 + math.sin(time * 5)) / 2
        for pose in hint.shown:
            canvas.shape([self.to_stage(pose.corners)], theme.GOLD, 0.2 + 0.2 * beat)
            canvas.lines(self.to_stage(pose.corners), theme.GOLD, 3)
        if hint.spot:
            x, y = self.to_stage(hint.spot)
            for radius, colour in ((15 + 3 * beat, theme.INK), (12 + 3 * beat, theme.GOLD), (5, theme.INK)):
                canvas.circle((x, y), radius, colour)

    @property
    def _centre(self) -> Points:
        return np.reshape(self.card.silhouette.bounds, (2, 2)).mean(axis=0)


def silhouette(card: Card, cuts: Figure = (), hint: Hint | None = None, time: float = 0) -> Part:
    def paint(canvas: Canvas, box: Box) -> None:
        canvas.panel(box, theme.PAPER)
        area = PuzzleArea.around(card, box, 0.35)
        area.draw_silhouette(canvas, cuts)
        if hint:
            area.draw_hint(canvas, hint, time)

    return Drawn(paint, grow=1.2)


def draw_tile(canvas: Canvas, corners: Points, colour: Colour) -> None:
    """A piece with a bevelled edge, lit from the top left."""
    face = shapely.get_coordinates(shapely.Polygon(corners).buffer(-4, join_style="mitre"))[:-1]
    canvas.polygon(corners, colour)
    if len(face) == len(corners):
        inner = face[np.linalg.norm(corners[:, None] - face, axis=2).argmin(axis=1)]
        for index in range(len(corners)):
            run = corners[index] - corners[index - 1]
            light = (run[0] - run[1]) / math.hypot(*run) / math.sqrt(2)
            shade = theme.mix(colour, theme.WHITE if light > 0 else theme.INK, 0.08 + 0.24 * abs(light))
            canvas.polygon([corners[index - 1], corners[index], inner[index], inner[index - 1]], shade)
    canvas.lines(corners, theme.mix(colour, theme.INK, 0.55), 1)


def _dashed(canvas: Canvas, points: Points, colour: Colour) -> None:
    for start, end in pairwise(points):
        count = max(1, round(math.dist(start, end) / _DASH))
        for dash in range(count):
            shares = np.array([[dash + 0.2], [dash + 0.8]]) / count
            canvas.lines(start + (end - start) * shares, colour, 2, closed=False)
