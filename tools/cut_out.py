"""The printable pieces. `python -m tools.cut_out` writes them to calibration/cut-out-set.pdf."""

from datetime import UTC, datetime

from fpdf import FPDF

from referee.geometry.figure import SQUARE
from referee.geometry.pieces import SET_AREA
from referee.paths import shipped_folder, write_whole

CUT_OUT_FILE = "cut-out-set.pdf"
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
_STEPS = (
    "Print one page for every two players, all at the same size.",
    "Glue it to card, so that the pieces lie flat, and cut along the lines.",
    "Colour the back of the pink piece too: some figures need it turned over.",
)


def cut_out_pdf() -> bytes:
    pdf = FPDF(format="A4")
    pdf.set_title("Two tangram sets to cut out")
    pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # So that the file is the same each time.
    pdf.add_page()
    pdf.set_font("Helvetica", "B", 14)
    pdf.text(_LEFT, 16, pdf.title or "")
    pdf.set_font("Helvetica", size=9)
    for line, step in enumerate(_STEPS):
        pdf.text(_LEFT, 22.5 + 4.5 * line, f"{line + 1}. {step}")
    pdf.set_line_width(0.2)
    for top in _TOPS:
        for pose, colour in zip(SQUARE, _COLOURS, strict=True):
            pdf.set_fill_color(*colour)
            pdf.polygon((pose.corners * _SIDE / SET_AREA**0.5 + (_LEFT, top)).tolist(), style="DF")
    return bytes(pdf.output())


if __name__ == "__main__":
    write_whole(shipped_folder("calibration") / CUT_OUT_FILE, cut_out_pdf())
