"""Cut the bundled Chinese font from NotoSansCJK-Medium.ttc: python -m tools.cjk_font FILE"""

import io
import lzma
import sys
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont

from referee.cards.fonts import CHINESE


def simplified_chinese(collection: Path) -> TTFont:
    """ASCII, and the characters of GB 2312."""
    font = next(each for each in TTCollection(collection) if "CJK SC" in each["name"].getBestFullName())
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    common = [code for code in range(0x3000, 0xFFF0) if chr(code).encode("gb2312", "ignore")]
    cutter.populate(unicodes=[*range(0x20, 0x7F), *map(ord, "\u00a0·—…“”"), *common])
    cutter.subset(font)
    return font


def as_truetype(font: TTFont) -> bytes:
    """Not every PDF reader takes the outlines as they come."""
    shapes, glyphs = font.getGlyphSet(), {}
    for name in font.getGlyphOrder():
        pen = TTGlyphPen(None)
        shapes[name].draw(Cu2QuPen(pen, 1, reverse_direction=True))
        glyphs[name] = pen.glyph()
    builder = FontBuilder(font["head"].unitsPerEm)
    builder.setupGlyphOrder(font.getGlyphOrder())
    builder.setupCharacterMap(font.getBestCmap())
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(font["hmtx"].metrics)
    builder.setupPost(keepGlyphNames=False)
    for table in ("hhea", "OS/2", "name"):
        builder.font[table] = font[table]
    builder.save(saved := io.BytesIO())
    return saved.getvalue()


if __name__ == "__main__":
    CHINESE.write_bytes(lzma.compress(as_truetype(simplified_chinese(Path(sys.argv[1])))))
