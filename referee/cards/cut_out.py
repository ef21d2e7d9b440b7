"""Two sets of pieces, to print and cut out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from referee.cards.paper import MARGIN, WIDTH, printed
from referee.geometry.figure import SQUARE
from referee.geometry.pieces import SET_AREA
from referee.language import later

if TYPE_CHECKING:
    from referee.cards.printout import Printout

# In millimetres. Everything lies on the part of the page that A4 and Letter share.
_SIDE = 110
_LEFT, _TOPS = 50, (38, 158)
# Strong colours, so that each shows on a pale table and against any neighbour.
_COLOURS = (
    (214, 45, 45),
    (30, 100, 205),
    (35, 150, 75),
    (125, 60, 175),
    (0, 170, 190),
    (245, 175, 0),
    (230, 80, 160),
)
_TITLE = later("Two tangram sets to cut out")
_STEPS = (
    later("Print one page for every two players, all at the same size."),
    later("Glue it to card, so that the pieces lie flat, and cut along the lines."),
    later("Colour the back of the pink piece too: some figures need it turned over."),
)


def cut_out_pdf(paper: str | None = None) -> bytes:
    def fill(pdf: Printout) -> None:
        room = MARGIN + WIDTH - _LEFT
        pdf.put(_TITLE(), (_LEFT, 14.5, room), 14, bold=True)
        for line, step in enumerate(_STEPS):
            pdf.put(f"{line + 1}. {step}", (_LEFT, 21.5 + 4.5 * line, room), 9)
        pdf.set_line_width(0.2)
        for top in _TOPS:
            for pose, colour in zip(SQUARE, _COLOURS, strict=True):
                pdf.set_fill_color(*colour)
                pdf.polygon((pose.corners * _SIDE / SET_AREA**0.5 + (_LEFT, top)).tolist(), style="DF")

    return printed(_TITLE(), fill, paper)
