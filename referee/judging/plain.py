"""One, two or five pieces also make a square or a triangle. With no size to go by, the rest must tell."""

import math
from collections.abc import Sequence
from dataclasses import replace

import shapely

from referee.cards.card import Card
from referee.geometry.figure import rings
from referee.judging.faults import spot
from referee.judging.verdict import Reason, Verdict
from referee.vision.scene import Part, Scene, area_of

_PLAIN_CORNERS = 6
_SMALLEST = 40  # pixels across; any speck is square
_LARGEST_LIKENESS = 0.62  # of a set's area; no more than 9/16 of it makes the same figure again


def is_plain(card: Card) -> bool:
    return sum(map(len, rings(card.outline.shape.simplify(0.1)))) <= _PLAIN_CORNERS


def _left_over(group: Sequence[Part], nearby: Sequence[Part], scene: Scene) -> Part | None:
    """A part of the same set that the group leaves out, if there seems to be one."""
    if area_of(nearby) > 1.3 * area_of(group):
        return next(part for part in nearby if part not in group)
    figure = shapely.union_all([part.shape for part in group])
    for seen in scene.sets:
        outside = [piece for piece in seen.pieces if not figure.contains(piece.shape.centroid)]
        is_as_large = abs(area_of(outside) / figure.area - 1) < 0.3
        is_rivals_figure = len(outside) == 1 and (len(seen.pieces) == 1 or is_as_large)
        room = min(_LARGEST_LIKENESS * seen.whole_area, 1.02 * seen.whole_area - area_of(outside))
        if outside and not is_rivals_figure and figure.area < room:
            return outside[0]
    return None


def doubted(verdict: Verdict, group: Sequence[Part], nearby: Sequence[Part], scene: Scene) -> Verdict:
    """The accepting verdict on a plain figure, or a refusal if it may be only part of a set."""
    size, shapes = math.sqrt(area_of(group)), shapely.GeometryCollection([part.shape for part in group])
    if rest := _left_over(group, nearby, scene):
        message, where = "Some pieces are left over. Use all seven.", shapely.get_coordinates(rest.shape)
    elif size < _SMALLEST or shapely.dwithin(scene.hands, shapes, 0.1 * size).any():
        message, where = "This could be a single piece. Show all seven, in the clear.", verdict.outline[0]
    else:
        return verdict
    return replace(verdict, reason=Reason.MISSING, message=message, where=spot(where), pieces=(), on_card=())
