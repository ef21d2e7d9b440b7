"""Text in any script: a bundled Noto font, else Rubik, else a system font, else Unifont.

Unifont has most letters but joins none, and letters join only within one font. So each script that
needs shaping has a Noto font of its own.
"""

import io
import lzma
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
from fontTools.ttLib import TTFont, TTLibError
from fontTools.unicodedata import script

from referee.ui.theme import Colour

_FOLDER = Path(__file__).parent / "fonts"
_RUBIK = {False: str(_FOLDER / "Rubik-Medium.ttf"), True: str(_FOLDER / "Rubik-ExtraBold.ttf")}
_UNIFONT = {False: str(_FOLDER / "unifont.otf.xz"), True: str(_FOLDER / "unifont_upper.otf.xz")}
_SYSTEM_FAMILIES = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui", "ebrima"),
    *("helveticaneue", "pingfangsc", "hiraginosansgb", "applesdgothicneo", "thonburi", "arialunicodems"),
    *("notosans", "notosanscjksc", "wenquanyimicrohei", "droidsansfallback", "dejavusans"),
    *("segoeuisymbol", "notosanssymbols2"),
)
_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")
_CAP_HEIGHT = 0.7


class _Run(NamedTuple):
    """What a stretch of text must share to be shaped in one go."""

    file: str
    script: str
    leftwards: bool


class Lettering(NamedTuple):
    """`middle` is the height, from the surface's top, of the middle of a capital letter."""

    surface: pygame.Surface
    middle: int


@cache
def _letters_in(file: str) -> frozenset[int]:
    try:
        with TTFont(_opened(file), fontNumber=0, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except (OSError, TTLibError, KeyError):
        return frozenset()


@cache
def _file_for(letter: str, bold: bool) -> str:
    writing = unicodedata.name(letter, "unnamed").split()[0].lower()
    if ord(letter) in _letters_in(bundled := str(_FOLDER / "noto" / f"{writing}.ttf.xz")):
        return bundled
    if ord(letter) in _letters_in(_RUBIK[bold]):
        return _RUBIK[bold]
    for family in (f"notosans{writing}", *_SYSTEM_FAMILIES):
        file = pygame.font.match_font(family, bold=bold) if family in _installed() else None
        if file and ord(letter) in _letters_in(file):
            return file
    return _UNIFONT[ord(letter) > 0xFFFF]


@cache
def _installed() -> frozenset[str]:
    return frozenset(pygame.font.get_fonts())


@cache
def _unpacked(file: str) -> bytes:
    return lzma.decompress(Path(file).read_bytes())


def _opened(file: str) -> str | io.BytesIO:
    return io.BytesIO(_unpacked(file)) if file.endswith(".xz") else file


@lru_cache(maxsize=96)
def _font(run: _Run, size: int) -> pygame.font.Font:
    font = pygame.font.Font(_opened(run.file), size)
    font.set_script(run.script)
    font.set_direction(pygame.DIRECTION_RTL if run.leftwards else pygame.DIRECTION_LTR)
    return font


def _runs(text: str, bold: bool) -> list[tuple[_Run, str]]:
    """Stretches of one font and script, from left to right as they are shown."""
    text = "".join(
        c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) not in ("Cc", "Cs")
    )
    plain = _Run(_RUBIK[bold], "Latn", False)
    kinds: list[_Run] = []
    for index, letter in enumerate(text):
        previous = kinds[-1] if kinds else plain
        if unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf"):
            kinds.append(previous)
        elif script(letter) in _SHARED_SCRIPTS:
            following = next((c for c in text[index:] if c.isalnum()), "a")
            inside = previous.leftwards and _reads_leftwards(following)
            kinds.append(previous if inside else plain._replace(file=_file_for(letter, bold)))
        else:
            kinds.append(_Run(_file_for(letter, bold), script(letter), _reads_leftwards(letter)))
    pairs = groupby(zip(kinds, text, strict=True), key=lambda pair: pair[0])
    runs = [(kind, "".join(letter for _, letter in group)) for kind, group in pairs]
    ways = groupby(runs, key=lambda run: run[0].leftwards)
    return [run for leftwards, group in ways for run in list(group)[:: -1 if leftwards else 1]]


def _spaced(part: str) -> str:
    """Rubik's space is narrow, and kerning all but closes it after an A or an r."""
    return part.replace(" ", " \u200a")


def _reads_leftwards(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL")


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool) -> int:
    return sum(_font(run, size).size(_spaced(part))[0] for run, part in _runs(text, bold))


@lru_cache(maxsize=384)
def lettered(text: str, size: int, colour: Colour, bold: bool) -> Lettering:
    fonts = [(_font(run, size), _spaced(part)) for run, part in _runs(text, bold)]
    parts = [(f.render(part, True, colour), f.get_ascent()) for f, part in fonts if f.size(part)[0]]
    baseline = max((ascent for _, ascent in parts), default=0)
    height = max((baseline - ascent + part.height for part, ascent in parts), default=0)
    surface = pygame.Surface((sum(part.width for part, _ in parts), height), pygame.SRCALPHA)
    left = 0
    for part, ascent in parts:
        left = surface.blit(part, (left, baseline - ascent)).right
    return Lettering(surface, round(baseline - size * _CAP_HEIGHT / 2))


@lru_cache(maxsize=1024)
def fitted(text: str, size: int, bold: bool, width: int) -> tuple[str, int]:
    """The text and size that fit a width: smaller by up to a third, and then cut short."""
    natural = text_width(text, size, bold)
    if natural <= width:
        return text, size
    size = max(int(size * width / natural * 0.98), size * 2 // 3, 1)
    shown = text = text[:200]
    while text and text_width(shown, size, bold) > width:
        text = text[:-1]
        shown = text + "…"
    return shown, size


@lru_cache(maxsize=256)
def wrapped(text: str, size: int, bold: bool, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and text_width(f"{line} {word}", size, bold) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return tuple(lines)
