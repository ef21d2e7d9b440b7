"""The closed shapes that an SVG document shows, with every transform applied."""

import io
import re
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from referee.arrays import Points
from referee.cards.svg_document import MAX_DEPTH, MAX_ELEMENTS
from referee.errors import CardError
from referee.language import tr

MAX_SHAPES = 500
MAX_GEOMETRY = 300_000  # characters of points, paths, transforms and styles, each copy counted

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.DOTALL)
_STYLE = re.compile(r"(?<![\w-])(?:fill|display|visibility|opacity|transform)\s*:[^;/{!]*", re.IGNORECASE)
_TAGS = {"svg", "g", "a", "switch", "use", "polygon", "polyline", "rect", "path"}
_LENGTHS = ("x", "y", "width", "height")
_ATTRIBUTES = {
    **{
        name: name for name in ("id", "class", "display", "visibility", "opacity", "transform", "d", "points")
    },
    "viewbox": "viewBox",
    "preserveaspectratio": "preserveAspectRatio",
    "fill": "paint",  # Renamed, since svgelements drops a shape whose colour it cannot read.
}
_LARGEST_COORDINATE = 1e12


@dataclass(frozen=True, eq=False)
class DrawnShape:
    """One element's closed loops. A loop inside another is a hole."""

    loops: tuple[Points, ...]
    fill: str

    @property
    def is_filled(self) -> bool:
        return self.fill not in ("none", "transparent")


def drawn_shapes(root: Element) -> list[DrawnShape]:
    from svgelements import SVG, Shape  # Slow to import, and the shipped decks do without it.

    try:
        drawing = SVG.parse(io.BytesIO(tostring(_Excerpt(root).root)), reify=False, on_error="raise")
        elements = drawing.elements(lambda each: isinstance(each, Shape)) if drawing else ()
        shapes = [shape for shape in map(_shape, filter(_is_visible, elements)) if shape.loops]
    except (ValueError, IndexError, TypeError, AttributeError, ArithmeticError) as error:
        # svgelements reports a malformed path or transform with any of these.
        raise CardError(tr("a shape's numbers cannot be read. Save it again as plain SVG.")) from error
    loops = [loop for shape in shapes for loop in shape.loops]
    if len(loops) > MAX_SHAPES:
        raise CardError(tr("it has over {count} shapes. Save only the seven pieces.", count=MAX_SHAPES))
    if not all(np.all(np.abs(loop) < _LARGEST_COORDINATE) for loop in loops):
        raise CardError(tr("a coordinate is out of range. Draw the pieces at an ordinary size."))
    return shapes


def _is_visible(element: Any) -> bool:
    return element.values.get("opacity") != "0" and element.values.get("visibility") not in (
        "hidden",
        "collapse",
    )


def _shape(element: Any) -> DrawnShape:
    from svgelements import Close, Line, Move

    loops: list[list[tuple[float, float]]] = [[]]
    for segment in element.segments(transformed=False):
        if isinstance(segment, Move | Close):
            loops.append([(segment.end.x, segment.end.y)])
        else:
            shares = (1.0,) if isinstance(segment, Line) else (0.25, 0.5, 0.75, 1.0)
            loops[-1] += [(point.x, point.y) for point in map(segment.point, shares)]
    place = element.transform.point_in_matrix_space
    closed = tuple(
        np.array([tuple(place(point)) for point in loop], float) for loop in loops if len(loop) >= 3
    )
    return DrawnShape(closed, element.values.get("paint", "black").strip().lower())


def _styles(text: str) -> str:
    return "".join(f"{found.lower().strip()};" for found in _STYLE.findall(text)).replace("fill", "paint")


def _attributes(element: Element, is_root: bool) -> dict[str, str]:
    """Those that place or hide a shape, in forms that svgelements reads rightly."""
    kept = {"width": "0", "height": "0"} if element.tag == "rect" else {"d": ""}
    kept |= {_ATTRIBUTES[name]: text for name, text in element.items() if name in _ATTRIBUTES}
    kept["style"] = _styles(element.get("style", ""))
    # The page's size, which may be "auto", matters only if it stretches the drawing.
    if not is_root or kept.get("preserveAspectRatio") == "none":
        kept |= {name: text for name, text in element.items() if name in _LENGTHS and "%" not in text}
    if element.tag == "svg":  # svgelements would hand x and y down to the rectangles inside.
        kept["transform"] = f"{kept.get('transform', '')} translate({kept.pop('x', 0)},{kept.pop('y', 0)})"
    if 0 < len(kept.get("points", "")) <= MAX_GEOMETRY:  # It would skip a corner with "10." in it.
        kept["points"] = " ".join(str(float(number)) for number in _NUMBER.findall(kept["points"]))
    return kept


class _Excerpt:
    """The part of a document that can draw a piece. svgelements has no limits, and would draw masks too."""

    def __init__(self, source: Element) -> None:
        self._by_id = {element.get("id"): element for element in source.iter()}
        self._visits = self._characters = 0
        sheets = _COMMENT.sub("", "".join(sheet.text or "" for sheet in source.iter("style")))
        parts = (rule.rpartition("{") for rule in sheets.split("}", MAX_ELEMENTS))
        rules = [
            f"{' '.join(names.split())}{{{kept}}}" for names, _, body in parts if (kept := _styles(body))
        ]
        # At worst every rule is applied for each class of each element, though that is quick work.
        self._style_cost = sum(len(rule) * (1 + rule.count(",")) for rule in rules) // 100
        self.root = Element("svg")
        SubElement(self.root, "style").text = "".join(
            rule for rule in rules if rule.count("{") == 1 and rule[0] != "{"
        )
        self._copy(source, self.root, 0, 0)

    def _copy(self, element: Element, parent: Element, depth: int, inherited: int) -> None:
        """Copies of copies can make a small file huge, so the limits hold for what is drawn as well."""
        kept = _attributes(element, is_root=not depth)
        if kept.get("display") == "none" or "display:none" in kept["style"].replace(" ", ""):
            return
        inherited += len(kept.get("transform", ""))
        self._visits += 1
        self._characters += sum(map(len, kept.values())) + (len(element.get("style", "")) + inherited) // 10
        self._characters += self._style_cost * (1 + kept.get("class", "").count(" "))
        if depth > MAX_DEPTH or self._visits > MAX_ELEMENTS or self._characters > MAX_GEOMETRY:
            raise CardError(tr("the drawing is too intricate to be a card. Save only the seven pieces."))
        tag = element.tag if element.tag != "symbol" else "svg" if "width" in kept else "g"
        copy = SubElement(parent, tag, kept)
        used = self._by_id.get(element.get("href", "").removeprefix("#")) if tag == "use" else None
        for child in element if used is None else [used]:
            if child.tag in _TAGS or (child is used and child.tag == "symbol"):
                self._copy(child, copy, depth + 1, inherited)
