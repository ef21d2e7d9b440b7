"""Turn what is printed on a card into a card to judge by."""

import hashlib
import time
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.card_reading.cuts import uncut
from referee.card_reading.perspective import in_units
from referee.card_reading.reading import best_reading, squareness, straight_outline
from referee.cards.card import UNKNOWN_CARD, Card
from referee.geometry.alignment import Outline, likely_turns
from referee.geometry.figure import SEAM, silhouette
from referee.geometry.plane_fit import widest_fault
from referee.geometry.solver.straighten import edge_runs
from referee.geometry.solver.traced import without_seams

_SAME_FIGURE = 0.12  # units: well inside what a build is allowed
_LOOSEST = 0.14  # With a worse fit than this, the outline itself is fairer to judge by.


def is_same_figure(first: Outline, second: Outline, gap: float = _SAME_FIGURE) -> bool:
    return likely_turns(first, second)[0][0] > 0.85 and widest_fault(first, second) < gap


def solved_card(shapes: Sequence[BaseGeometry], known: Sequence[Card], seconds: float) -> Card | None:
    """The known card that the tracings show, or else a new one with the pieces that the solver found."""
    for shape in shapes[:1]:
        if card := _among(known, Outline(without_seams(uncut(in_units(shape))[0], SEAM))):
            return card
    reading = best_reading(shapes, time.monotonic() + seconds)
    if reading is None or reading.misfit > _LOOSEST:
        return None
    card = Card.of(_id_for(silhouette(reading.figure)), UNKNOWN_CARD, reading.figure)
    return _among(known, card.outline) or card


def _among(cards: Sequence[Card], outline: Outline) -> Card | None:
    return next((card for card in cards if is_same_figure(outline, card.outline)), None)


def traced_card(shapes: Sequence[BaseGeometry]) -> Card | None:
    """A card with no pieces, for an outline that is drawn like a tangram but that the solver cannot fill."""
    for shape in shapes:
        outline = straight_outline(uncut(in_units(shape))[0])
        if outline is not None and _is_drawn_like_a_tangram(outline):
            traced = in_units(outline)
            return Card(_id_for(traced), UNKNOWN_CARD, (), traced=traced)
    return None


def _is_drawn_like_a_tangram(outline: BaseGeometry) -> bool:
    """Logos, letters and the windows of plain things are on tables too."""
    has_room_for_a_large_triangle = not outline.buffer(-0.48).is_empty
    is_convex = outline.area > 0.97 * outline.convex_hull.area
    is_angular = has_diagonals(outline) and not is_convex and squareness(outline) > 0.7
    return has_room_for_a_large_triangle and is_angular


def has_diagonals(outline: BaseGeometry) -> bool:
    runs = edge_runs(outline)
    return bool(abs(np.sum(np.abs(runs) * np.exp(4j * np.angle(runs)))) < 0.85 * outline.length)


def _id_for(shape: BaseGeometry) -> str:
    return f"printed-{hashlib.sha256(shapely.to_wkt(shape, 2).encode()).hexdigest()[:8]}"
