"""The marker mat, drawn for printing."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from referee.arrays import Points
from referee.cards.paper import GREY, MARGIN, WIDTH, printed
from referee.language import later, tr
from referee.table.setup.mat import COLUMNS, MARKER, ROWS, SHEET, dictionary, marker_corners

if TYPE_CHECKING:
    from referee.cards.printout import Printout

CELLS = 6  # across a marker
_CAPTION = later(
    "Tangram referee marker mat. Lay it flat among the players during set-up. Any print size works."
)


def black_cells() -> list[Points]:
    """The top left corner of each."""
    cells = []
    for number in range(COLUMNS * ROWS):
        black = np.argwhere(dictionary().generateImageMarker(number, CELLS) == 0)[:, ::-1]
        cells += list(marker_corners(number)[0] + black * MARKER / CELLS)
    return cells


def mat_pdf(paper: str | None = None) -> bytes:
    def fill(pdf: Printout) -> None:
        side = MARKER / CELLS + 0.05  # Cells overlap by a hair, or viewers show lines between them.
        for x, y in black_cells():
            pdf.rect(x, y, side, side, "F")
        pdf.put(_CAPTION(), (MARGIN, SHEET[1] - 15, WIDTH), 9, "C", colour=GREY)

    return printed(tr("Marker mat"), fill, paper)
