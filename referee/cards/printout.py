"""A page to print, with users' text in any script. Lengths are in millimetres."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fontTools.unicodedata import script
from fpdf import FPDF
from fpdf.line_break import Fragment

from referee.cards import fonts
from referee.cards.drawing import INK
from referee.cards.paper import PAPERS, WIDTH

_LEAST_SHARE, _EASILY_READ = 0.6, 11  # Words shrink to that share of their size, or to that many points.


class Printout(FPDF):
    def __init__(self, paper: str, folder: Path) -> None:
        """Fonts are unpacked into `folder`, which must last until the output."""
        super().__init__(format=PAPERS[paper])
        self._folder, self._other_fonts = folder, list[str]()
        self.set_auto_page_break(False)
        self.alias_nb_pages("")  # Or a name with "{nb}" in it would print as the number of pages.
        self.add_font("Plain", fname=fonts.PLAIN)
        self.add_font("Bold", fname=fonts.BOLD)
        self._rubik = [getattr(font, "cmap", {}) for font in self.fonts.values()]
        self.set_font("Plain")
        self.set_text_shaping(True)

    @property
    def left(self) -> float:
        """Of a column that is WIDTH wide, in the middle of either paper."""
        return (self.w - WIDTH) / 2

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
        self._add_fonts_for(text)
        self.set_font("Bold" if bold else "Plain", size=size)
        fitting = size * (width - 2) / max(self.get_string_width(text), 1)
        self.set_font_size(min(size, max(fitting, min(size * _LEAST_SHARE, _EASILY_READ))))
        while len(text) > 2 and self.get_string_width(text) > width - 1:
            text = text[:-2] + "…"
        self.set_text_color(*colour)
        self.set_xy(left, middle - 2)
        # After a line that opens in a fallback font, fpdf2 would draw this one in the font before that.
        self.current_font_is_set_on_page = False
        self.cell(width, 4, text, align=align)

    def _add_fonts_for(self, text: str) -> None:
        """Letters join only within one font, so a script that has a Noto font is set wholly in that.

        Unifont, which joins nothing, has the rest.
        """
        for letter in text:
            if file := fonts.noto_for(letter):
                for has in self._rubik:
                    has.pop(ord(letter), None)
            elif ord(letter) not in self._rubik[0]:
                file = fonts.unifont_for(letter)
            if file and file.stem not in self._other_fonts:
                (self._folder / file.stem).write_bytes(fonts.unpacked(file))
                self.add_font(file.stem, fname=self._folder / file.stem)
                self._other_fonts.append(file.stem)
                self.set_fallback_fonts(sorted(self._other_fonts, key=lambda name: ("unifont" in name, name)))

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
