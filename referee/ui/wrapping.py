"""Fitting text into a box, with lines broken by Unicode's rules.

It is measured once, at one size, so that a screen is laid out alike in a window of any size.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from uniseg.graphemecluster import grapheme_clusters
from uniseg.linebreak import line_break_units

from referee.ui.lettering import text_width

LEADING = 1.22
_MEASURED_AT = 120
_SMALLEST, _LEAST_SHARE = 14, 0.55
_LONGEST = 1500  # letters, which is more than a screen holds
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=[^\W\d]{1,3}\b)")


class Setting(NamedTuple):
    lines: tuple[str, ...]
    size: float
    is_cut: bool = False


def width_of(text: str, size: float, bold: bool = False) -> float:
    """Of its longest line."""
    widths = (text_width(line, _MEASURED_AT, bold) for line in text[:_LONGEST].split("\n"))
    return max(widths) * size / _MEASURED_AT


@lru_cache(maxsize=512)
def _words(paragraph: str) -> tuple[str, ...]:
    return tuple(line_break_units(_BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", paragraph)))


@lru_cache(maxsize=1024)
def wrapped(text: str, size: float, bold: bool, width: float, splits_words: bool = False) -> tuple[str, ...]:
    def fits(line: str) -> bool:
        return width_of(line.rstrip(), size, bold) <= width + 0.01

    lines = []
    for paragraph in text[:_LONGEST].split("\n"):
        line = ""
        for word in (paragraph,) if fits(paragraph) else _words(paragraph):
            for part in grapheme_clusters(word) if splits_words and not fits(word) else (word,):
                if line and not fits(line + part):
                    lines.append(line.rstrip())
                    line = ""
                line += part
        lines.append(line.rstrip())
    return tuple(lines)


@lru_cache(maxsize=1024)
def set_in(text: str, size: float, bold: bool, width: float, height: float) -> Setting:
    """Wrapped, then made smaller, then broken within words, and only then cut short."""

    def room(size: float) -> int:
        return max(1, int(height / (size * LEADING) + 0.2))

    smallest = min(size, max(size * _LEAST_SHARE, _SMALLEST))
    while True:
        lines = wrapped(text, size, bold, width)
        if len(lines) <= room(size) and width_of("\n".join(lines), size, bold) <= width + 0.01:
            return Setting(lines, size)
        if size <= smallest:
            break
        size = max(size * 0.94, smallest)
    lines = wrapped(text, size, bold, width, splits_words=True)
    if len(lines) <= room(size):
        return Setting(lines, size)
    *whole, last = lines[: room(size)]
    while last and width_of(f"{last}…", size, bold) > width:
        last = last[:-1]
    return Setting((*whole, f"{last}…"), size, is_cut=True)
