"""Text in any script: a bundled Noto font, else Rubik, else a system font, else Unifont.

Unifont has most letters but joins none, and letters join only within one font. So each script that
needs shaping has a Noto font of its own.
"""

import io
import lzma
import unicodedata
from functools import cache, lru_cache
from itertools import groupby, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import pygame
from bidi import algorithm as bidi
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
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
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
    is_wide_stop = "\u3000" <= letter <= "\u303f" or "\uff00" <= letter <= "\uffef"
    writing = "cjk" if is_wide_stop else unicodedata.name(letter, "unnamed").split()[0].lower()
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
    kinds = {"Cc": "", "Cs": "", "Zs": " "}
    text = unicodedata.normalize("NFC", text).translate(_DIRECTION_CONTROLS)
    letters = _in_both_directions("".join(kinds.get(unicodedata.category(c), c) for c in text))
    previous = plain = _Run(_RUBIK[bold], "Latn", False)
    for letter in letters:
        sign, leftwards = letter["ch"], letter["level"] % 2 == 1
        if unicodedata.category(sign) in ("Mn", "Mc", "Me", "Cf"):
            run = previous
        elif script(sign) not in _SHARED_SCRIPTS:
            run = _Run(_file_for(sign, bold), script(sign), leftwards)
        elif leftwards and previous.leftwards and ord(sign) in _letters_in(previous.file):
            run = previous
        else:
            run = plain._replace(file=_file_for(sign, bold), leftwards=leftwards)
        letter["run"] = previous = run
    shown = sorted(letters, key=lambda letter: letter["place"])
    groups = [
        (run, "".join(each["ch"] for each in group)) for run, group in groupby(shown, itemgetter("run"))
    ]
    return [(run, part[::-1] if run.leftwards else part) for run, part in groups]


def _in_both_directions(text: str) -> list[dict[str, Any]]:
    """Each letter with its `level` and its `place` from the left, by Unicode's bidirectional algorithm.

    A line runs leftwards only if all its words do: a sentence that opens with a Hebrew name does not.
    """
    ways = {unicodedata.bidirectional(letter) for letter in text}
    if not ways & {"R", "AL"}:
        return [{"ch": letter, "level": 0, "place": place} for place, letter in enumerate(text)]
    level = int("L" not in ways)
    line = bidi.get_empty_storage() | {"base_level": level, "base_dir": "LR"[level]}
    bidi.get_embedding_levels(text, line)
    for before, letter in pairwise([] if level else line["chars"]):
        if before["orig"] in ("R", "AL") and letter["ch"] in ",:;":  # It ends the name, and is no part of it.
            letter["type"] = "L"
    for joiner in (each for each in line["chars"] if each["type"] == "BN"):
        joiner["type"] = "NSM"  # The algorithm would drop it, but it shapes Persian words.
    bidi.explicit_embed_and_overrides(line, False)
    bidi.resolve_weak_types(line, False)
    bidi.resolve_neutral_types(line, False)
    bidi.resolve_implicit_levels(line, False)
    letters = list(line["chars"])
    bidi.reorder_resolved_levels(line, False)
    for place, letter in enumerate(line["chars"]):
        letter["place"] = place
    return letters


def _spaced(part: str) -> str:
    """Rubik's space is narrow, and kerning all but closes it after an A or an r."""
    return part.replace(" ", " \u200a")


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool) -> int:
    return sum(_font(run, size).size(_spaced(part))[0] for run, part in _runs(text, bold))


@lru_cache(maxsize=384)
def lettered(text: str, size: int, colour: Colour, bold: bool, room: int | None = None) -> Lettering:
    """Letters are rounded to whole pixels, so a line may need a slight squeeze to keep within its `room`."""
    fonts = [(_font(run, size), _spaced(part)) for run, part in _runs(text, bold)]
    parts = [(f.render(part, True, colour), f.get_ascent()) for f, part in fonts if f.size(part)[0]]
    baseline = max((ascent for _, ascent in parts), default=0)
    height = max((baseline - ascent + part.height for part, ascent in parts), default=0)
    surface = pygame.Surface((sum(part.width for part, _ in parts), height), pygame.SRCALPHA)
    left = 0
    for part, ascent in parts:
        left = surface.blit(part, (left, baseline - ascent)).right
    if room is not None and surface.width > room:
        surface = pygame.transform.smoothscale(surface, (room, height))
    return Lettering(surface, round(baseline - size * _CAP_HEIGHT / 2))
