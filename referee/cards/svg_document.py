"""An SVG file as a tree of elements, read within fixed limits."""

import re
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from referee.errors import CardError, cause_of
from referee.language import Text, number, tr
from referee.text import decode_text

MAX_BYTES = 10_000_000
MAX_DEPTH = 100
MAX_ELEMENTS = 20_000

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]{1,40})["']""")
_OWN_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);|#)[^\s&;<>]+;")


def read_document(path: Path, cure: Text) -> Element:
    """The root element. Tags and attribute names are in lower case, without namespace prefixes.

    `cure` is the advice for a file that is not XML.
    """
    try:
        if path.exists() and not path.is_file():
            raise CardError(tr("it is not a file. Give the path of one SVG file."))
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CardError(tr("{cause}. Check the path.", cause=cause_of(error))) from error
    if content.startswith(b"\x1f\x8b"):
        content = _unzipped(content)
    if len(content) > MAX_BYTES:
        raise CardError(tr("it is over {most} MB. Save only the seven pieces.", most=MAX_BYTES // 10**6))
    return _parsed(_text_of(content, cure), cure)


def _text_of(content: bytes, cure: Text) -> str:
    """Not left to the parser: editors change the encoding and leave the declaration as it was."""
    declared = match[1].decode() if (match := _DECLARED_ENCODING.match(content)) else None
    try:
        return decode_text(content, declared)
    except LookupError as error:
        raise CardError(
            tr("its encoding, {encoding}, cannot be read. Save it again as UTF-8.", encoding=declared)
        ) from error
    except ValueError as error:
        raise CardError(tr("it is not an SVG file. {cure}", cure=cure)) from error


def _unzipped(content: bytes) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(content, MAX_BYTES + 1)
    except zlib.error as error:
        raise CardError(tr("its compression is damaged. Save it again as plain SVG.")) from error


def _plain(name: str) -> str:
    return name.rpartition(":")[2].lower()


class _LimitedBuilder:
    def __init__(self) -> None:
        self.tree = TreeBuilder()
        self.depth = self.count = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        self.count += 1
        if self.depth > MAX_DEPTH:
            raise CardError(
                tr("its groups are nested over {depth} deep. Ungroup them and save again.", depth=MAX_DEPTH)
            )
        if self.count > MAX_ELEMENTS:
            raise CardError(
                tr("it has over {count} elements. Save only the seven pieces.", count=number(MAX_ELEMENTS))
            )
        # An editor's own attributes, such as sodipodi:x, must not pass for the standard ones.
        kept = {name: text for name, text in attributes.items() if ":" not in name or _plain(name) == "href"}
        self.tree.start(_plain(tag), {_plain(name): text for name, text in kept.items()})

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.tree.end(_plain(tag))


def _parsed(text: str, cure: Text) -> Element:
    # Illustrator names its namespaces with entities. They are dropped, so that none is ever expanded.
    text = _OWN_ENTITY.sub("", text).strip("\ufeff \t\r\n\x1a")
    if not text:
        raise CardError(tr("it is empty. Give an SVG of seven pieces."))
    builder, parser = _LimitedBuilder(), expat.ParserCreate()
    parser.specified_attributes = parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.tree.data
    try:
        parser.Parse(text, True)
    except (expat.ExpatError, UnicodeError) as error:
        raise CardError(tr("it is not a whole SVG file ({error}). {cure}", error=error, cure=cure)) from error
    root = builder.tree.close()
    if root.tag != "svg":
        raise CardError(tr("it is not an SVG file. Save the drawing as plain SVG."))
    return root
