"""A page to print, with users' text in any script. Lengths are in millimetres."""

import logging
import lzma
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fontTools.unicodedata import script
from fpdf import FPDF
from fpdf.line_break import Fragment

from referee.cards.drawing import INK

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
GREY = (105, 105, 115)
MARGIN = 16.0
WIDTH = PAPERS["a4"][0] - 2 * MARGIN
BOTTOM = PAPERS["letter"][1] - MARGIN  # So that an A4 page loses nothing on US Letter.
_SMALLEST = 0.6
_FONTS = Path(__file__).parents[1] / "ui" / "fonts"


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
        # After a line that opens in a fallback font, fpdf2 would draw this one in the font before that.
        self.current_font_is_set_on_page = False
        self.cell(width, 4, text, align=align)

    def _parse_chars(self, *text: Any, **options: Any) -> Iterator[Fragment]:
        """fpdf2 cuts a word at each vowel mark or joiner, and the parts would be shaped apart."""
        words: list[Fragment] = []
        for part in super()._parse_chars(*text, **options):
            if words and _belongs_with(words[-1], part):
                words[-1].characters += part.characters
            else:
                words.append(part)
        return iter(words)


def _belongs_with(word: Fragment, part: Fragment) -> bool:
    has = getattr(word.font, "cmap", {})
    scripts = {script(letter) for letter in word.characters + part.characters} - {"Zinh", "Zyyy"}
    at_the_cut = (script(letter) for letter in word.characters[-1:] + part.characters[:1])
    return len(scripts) < 2 and "Zinh" in at_the_cut and all(ord(letter) in has for letter in part.characters)


def printed(
    title: str, users_text: Iterable[str], fill: Callable[[Printout], None], paper: str = "a4"
) -> bytes:
    """`fill` is given the first page."""
    pdf = Printout(format=PAPERS[paper])
    pdf.set_title(title)
    pdf.set_auto_page_break(False)
    pdf.alias_nb_pages("")  # Or a name with "{nb}" in it would print as the number of pages.
    pdf.add_font("Plain", fname=_FONTS / "Rubik-Medium.ttf")
    pdf.add_font("Bold", fname=_FONTS / "Rubik-ExtraBold.ttf")
    pdf.set_font("Plain")
    pdf.set_text_shaping(True)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _add_other_scripts(pdf, set("".join(users_text)), Path(folder))
        pdf.add_page()
        fill(pdf)
        return bytes(pdf.output())


def _add_other_scripts(pdf: FPDF, letters: set[str], folder: Path) -> None:
    """Letters join only within one font, so a script that has a Noto font is set wholly in that.

    Unifont, which joins nothing, has the rest. `folder` must last until the output.
    """
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # It complains of Unifont's dates.
    noto = {each: _FONTS / "noto" / f"{_script_of(each)}.ttf.xz" for each in letters}
    noto = {letter: file for letter, file in noto.items() if file.exists()}
    rubik = [getattr(font, "cmap", {}) for font in pdf.fonts.values()]
    for has in rubik:
        for letter in noto:
            has.pop(ord(letter), None)
    lacking = {ord(each) for each in letters - noto.keys()} - rubik[0].keys()
    unifont = {_FONTS / ("unifont_upper.otf.xz" if code > 0xFFFF else "unifont.otf.xz") for code in lacking}
    files = [*sorted(set(noto.values())), *sorted(unifont)]
    for file in files:
        (folder / file.stem).write_bytes(lzma.decompress(file.read_bytes()))
        pdf.add_font(file.stem, fname=folder / file.stem)
    pdf.set_fallback_fonts([file.stem for file in files])


def _script_of(letter: str) -> str:
    return unicodedata.name(letter, "unnamed").split()[0].lower()
