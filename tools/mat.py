"""Draws the marker mat, into calibration/marker-mat.pdf: `python -m tools.mat`."""

from datetime import UTC, datetime

import numpy as np
from fpdf import FPDF

from referee.arrays import Image, Points
from referee.paths import shipped_folder, write_whole
from referee.table.setup.mat import COLUMNS, MARKER, ROWS, SHEET, dictionary, marker_corners

MAT_FILE = "marker-mat.pdf"
_CELLS = 6
_CAPTION = "Tangram referee marker mat. Lay it flat among the players during set-up. Any print size works."


def _black_cells() -> list[Points]:
    """The top left corner of each."""
    cells = []
    for number in range(COLUMNS * ROWS):
        black = np.argwhere(dictionary().generateImageMarker(number, _CELLS) == 0)[:, ::-1]
        cells += list(marker_corners(number)[0] + black * MARKER / _CELLS)
    return cells


def mat_picture(pixels_per_mm: int = 4) -> Image:
    picture = np.full((*(SHEET[::-1] * pixels_per_mm), 3), 245, np.uint8)
    side = MARKER // _CELLS * pixels_per_mm
    for x, y in np.rint(np.array(_black_cells()) * pixels_per_mm).astype(int):
        picture[y : y + side, x : x + side] = 25
    return picture


def mat_pdf() -> bytes:
    pdf = FPDF(format="A4")
    pdf.set_title("Marker mat")
    pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # So that the file is the same each time.
    pdf.add_page()
    side = MARKER / _CELLS + 0.05  # Cells overlap by a hair, or viewers show lines between them.
    for x, y in _black_cells():
        pdf.rect(x, y, side, side, "F")
    pdf.set_font("Helvetica", size=9)
    pdf.set_text_color(120)
    pdf.text((SHEET[0] - pdf.get_string_width(_CAPTION)) / 2, SHEET[1] - 14, _CAPTION)
    return bytes(pdf.output())


if __name__ == "__main__":
    write_whole(shipped_folder("calibration") / MAT_FILE, mat_pdf())
