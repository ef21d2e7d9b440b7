"""Turn what is printed on a card into a card to judge by."""

import hashlib
import time
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.cards.card import Card
from referee.cards.perspective import in_units
from referee.cards.reading import best_reading, squareness, straight_outline
from referee.geometry.alignment import Outline, align, likely_turns
from referee.geometry.pieces import Pose

_SAME_FIGURE = 0.12  # units: well inside what a build is allowed
_NAME = "Your card"


def is_same_figure(first: Outline, second: Outline, gap: float = _SAME_FIGURE) -> bool:
    return likely_turns(first, second)[0][0] > 0.85 and align(first, second).gap < gap


def solved_card(shapes: Sequence[BaseGeometry], known: Iterable[Card], seconds: float) -> Card | None:
    """The known card that the tracings show, or else a new one with the pieces that the solver found."""
    reading = best_reading(shapes, time.monotonic() + seconds)
    if reading is None:
        return None
    card = Card.of(_id_for(_corners(reading.figure)), _NAME, reading.figure)
    return next((other for other in known if is_same_figure(card.outline, other.outline)), card)


def traced_card(shapes: Sequence[BaseGeometry]) -> Card | None:
    """A card with no pieces, for an outline that is drawn like a tangram but that the solver cannot fill."""
    for shape in shapes:
        outline = straight_outline(in_units(shape))
        if outline is not None and _is_drawn_like_a_tangram(outline):
            traced = in_units(outline)
            return Card(_id_for(traced), _NAME, (), traced=traced)
    return None


def _is_drawn_like_a_tangram(outline: BaseGeometry) -> bool:
    """Logos, letters and the windows of plain things are on tables too."""
    has_room_for_a_large_triangle = not outline.buffer(-0.48).is_empty
    is_too_plain = outline.area > 0.97 * outline.convex_hull.area
    return has_room_for_a_large_triangle and not is_too_plain and squareness(outline) > 0.7


def _corners(figure: Sequence[Pose]) -> BaseGeometry:
    return shapely.multipoints(np.concatenate([pose.corners for pose in figure]))


def _id_for(shape: BaseGeometry) -> str:
    return f"printed-{hashlib.sha256(shapely.to_wkt(shape, 2).encode()).hexdigest()[:8]}"
