"""The white lines between the pieces of a printed figure."""

from shapely.geometry.base import BaseGeometry

from referee.card_reading.perspective import in_units
from referee.cards.drawn_pieces import BY_EYE, drawn_figure
from referee.cards.svg_shapes import DrawnShape
from referee.errors import CardError
from referee.geometry.figure import SEAM, Figure, polygons, rings
from referee.geometry.pieces import FULL_SET
from referee.geometry.solver.straighten import straightened
from referee.geometry.solver.traced import without_seams

_WIDEST_CUT = 0.22  # units
_LEAST_CUTS = 3.0  # units of length: a silhouette may have a slit or two of its own


def uncut(view: BaseGeometry) -> list[BaseGeometry]:
    """Guesses at the whole silhouette of a shape in units, the likeliest first, each with a set's area."""
    slits = without_seams(view, _WIDEST_CUT / 2).difference(view)
    cuts = [slit for slit in polygons(slits.buffer(-0.008).buffer(0.008)) if slit.length > 0.8]
    length = sum(cut.length for cut in cuts) / 2
    if length < _LEAST_CUTS:
        return [in_units(view, without_seams(view, SEAM))]
    width = sum(cut.area for cut in cuts) / length
    # A white stroke round every piece takes as much from the outer edges as from the inner ones.
    grown = straightened(view, 0.04).buffer(width / 2, join_style="mitre", mitre_limit=3)
    return [in_units(without_seams(grown, SEAM)), in_units(without_seams(view, max(SEAM, 0.75 * width)))]


def as_cut(view: BaseGeometry) -> Figure | None:
    """The pieces of a Fan side, as they are printed."""
    if len(polygons(view)) != len(FULL_SET):
        return None
    try:
        return drawn_figure([DrawnShape(tuple(rings(straightened(view, 0.04))), "black")], BY_EYE)
    except CardError:
        return None
