"""A page to print, with users' text in any script. Lengths are in millimetres."""

from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from fpdf import FPDF

from referee.cards.drawing import BOLD_FONT, FONT_FOLDER, INK
from referee.cards.printing import PAPERS, add_other_scripts

GREY = (105, 105, 115)
MARGIN = 16.0
WIDTH = PAPERS["a4"][0] - 2 * MARGIN
BOTTOM = PAPERS["letter"][1] - MARGIN  # So that an A4 page loses nothing on US Letter.
_SMALLEST = 0.6


class Printout(FPDF):
    def put(
        self,
        text: str,
        spot: tuple[float, float, float],
        size: float,
        align: str = "L",
        bold: bool = False,
        colour: tuple[int, int, int] = INK,
    ) -> None:
        """One line at left, middle height and width, made smaller or cut short to fit."""
        left, middle, width = spot
        self.set_font("Bold" if bold else "Plain", size=size)
        self.set_font_size(size * min(1, max(_SMALLEST, (width - 2) / max(self.get_string_width(text), 1))))
        while len(text) > 2 and self.get_string_width(text) > width - 1:
            text = text[:-2] + "…"
        self.set_text_color(*colour)
        self.set_xy(left, middle - 2)
        self.cell(width, 4, text, align=align)


def printed(title: str, users_text: Iterable[str], fill: Callable[[Printout], None]) -> bytes:
    pdf = Printout(format=PAPERS["a4"])
    pdf.set_title(title)
    pdf.set_auto_page_break(False)
    pdf.alias_nb_pages("")  # Or a name with "{nb}" in it would print as the number of pages.
    pdf.add_font("Plain", fname=FONT_FOLDER / "Rubik-Medium.ttf")
    pdf.add_font("Bold", fname=BOLD_FONT)
    pdf.set_font("Plain")
    pdf.set_text_shaping(True)
    with TemporaryDirectory() as folder:
        add_other_scripts(pdf, "".join(users_text), Path(folder))
        pdf.add_page()
        fill(pdf)
        return bytes(pdf.output())
