"""Which bundled font sets a letter, on paper and in saved pictures."""

import lzma
import unicodedata
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "ui" / "fonts"
PLAIN, BOLD = _FOLDER / "Rubik-Medium.ttf", _FOLDER / "Rubik-ExtraBold.ttf"
CHINESE = _FOLDER / "noto" / "cjk.ttf.xz"


@cache
def noto_for(letter: str) -> Path | None:
    """Its script's own font, if there is one."""
    if letter >= "\u3000" and letter.encode("gb2312", "ignore"):
        return CHINESE
    file = _FOLDER / "noto" / f"{unicodedata.name(letter, 'unnamed').split()[0].lower()}.ttf.xz"
    return file if file != CHINESE and file.exists() else None


def unifont_for(letter: str) -> Path:
    return _FOLDER / ("unifont_upper.otf.xz" if ord(letter) > 0xFFFF else "unifont.otf.xz")


@cache
def unpacked(file: Path) -> bytes:
    return lzma.decompress(file.read_bytes()) if file.suffix == ".xz" else file.read_bytes()
