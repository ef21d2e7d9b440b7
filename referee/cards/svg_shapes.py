"""The closed shapes that an SVG document shows, with every transform applied."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

import numpy as np

from referee.arrays import Array, Points
from referee.cards.svg_document import MAX_DEPTH, MAX_ELEMENTS
from referee.errors import CardError

MAX_SHAPES = 500
MAX_GEOMETRY = 300_000  # characters of points, paths and transforms, each copy counted

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_GROUPS = {"svg", "g", "a", "switch"}
_STYLES = ("fill", "display", "visibility", "opacity", "transform")
_PIXELS = {"mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0, "pt": 96 / 72, "pc": 16.0}
_LARGEST_COORDINATE = 1e12


@dataclass(frozen=True, eq=False)
class DrawnShape:
    """One element's closed loops. A loop inside another is a hole."""

    loops: tuple[Points, ...]
    fill: str

    @property
    def is_filled(self) -> bool:
        return self.fill not in ("none", "transparent")


@dataclass(frozen=True, eq=False)
class _Inherited:
    matrix: Array
    fill: str = "black"
    visibility: str = "visible"
    depth: int = 0


def drawn_shapes(root: Element) -> list[DrawnShape]:
    try:
        with np.errstate(all="ignore"):
            shapes = list(_Walk(root).visit(root, _Inherited(np.eye(3))))
    except (ValueError, IndexError, TypeError, AttributeError, ArithmeticError) as error:
        # svgelements reports a malformed path or transform with any of these.
        raise CardError("a shape's numbers cannot be read. Save it again as plain SVG.") from error
    if not all(np.all(np.abs(loop) < _LARGEST_COORDINATE) for shape in shapes for loop in shape.loops):
        raise CardError("a coordinate is out of range. Draw the pieces at an ordinary size.")
    return shapes


def _declarations(text: str) -> dict[str, str]:
    pairs = (part.lower().partition(":") for part in text.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if name.strip() in _STYLES}


def _style_sheet(root: Element) -> dict[str, dict[str, str]]:
    """Rules by their selector. Drawing tools write only plain tags, classes and ids."""
    rules: dict[str, dict[str, str]] = {}
    for sheet in root.iter("style"):
        for rule in (sheet.text or "").split("}", MAX_ELEMENTS)[:-1]:
            selectors, _, body = rule.partition("{")
            declared = _declarations(body)
            for selector in selectors.split(",", MAX_SHAPES):
                rules.setdefault(selector.strip(), {}).update(declared)
    return rules


class _Walk:
    def __init__(self, root: Element) -> None:
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._rules = _style_sheet(root)
        self._styles: dict[Element, dict[str, str]] = {}
        self._visits = self._loops = self._characters = 0

    def visit(self, element: Element, state: _Inherited, is_copy: bool = False) -> Iterator[DrawnShape]:
        style = self._style(element)
        if style.get("display") == "none" or style.get("opacity") == "0":
            return
        self._count(element, style, state.depth)
        state = replace(
            state,
            matrix=state.matrix @ _transform(style.get("transform", "")) @ _viewport(element),
            fill=style.get("fill", state.fill),
            visibility=style.get("visibility", state.visibility),
            depth=state.depth + 1,
        )
        if element.tag in _GROUPS or (is_copy and element.tag == "symbol"):
            for child in element:
                yield from self.visit(child, state)
        elif element.tag == "use":
            if (original := self._by_id.get(element.get("href", "").removeprefix("#"))) is not None:
                yield from self.visit(original, state, is_copy=True)
        elif state.visibility not in ("hidden", "collapse"):
            loops = [loop for loop in _loops(element) if len(loop) >= 3]
            self._loops += len(loops)
            if self._loops > MAX_SHAPES:
                raise CardError(f"it has over {MAX_SHAPES} shapes. Save only the seven pieces.")
            if loops:
                linear, shift = state.matrix[:2, :2], state.matrix[:2, 2]
                yield DrawnShape(tuple(loop @ linear.T + shift for loop in loops), state.fill)

    def _style(self, element: Element) -> dict[str, str]:
        if element not in self._styles:
            style = {name: element.attrib[name].strip().lower() for name in _STYLES if name in element.attrib}
            classes = [f".{name}" for name in element.get("class", "").split()]
            for selector in (element.tag, *classes, f"#{element.get('id')}"):
                style |= self._rules.get(selector, {})
            self._styles[element] = style | _declarations(element.get("style", ""))
        return self._styles[element]

    def _count(self, element: Element, style: dict[str, str], depth: int) -> None:
        """Copies of copies can make a small file huge, so the limits hold for what is drawn as well."""
        self._visits += 1
        self._characters += len(style.get("transform", ""))
        self._characters += sum(len(element.get(name, "")) for name in ("d", "points", "viewbox", "x", "y"))
        if depth > MAX_DEPTH or self._visits > MAX_ELEMENTS or self._characters > MAX_GEOMETRY:
            raise CardError("the drawing is too intricate to be a card. Save only the seven pieces.")


def _numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def _length(element: Element, name: str) -> float:
    """In pixels; 0 where it is missing or a percentage."""
    text = element.get(name, "").strip().lower()[:40]
    number = _NUMBER.match(text)
    return float(number[0]) * _PIXELS.get(text[-2:], 1) if number and not text.endswith("%") else 0.0


def _transform(text: str) -> Array:
    if text in ("", "none"):
        return np.eye(3)
    from svgelements import Matrix  # Slow to import, and plain cards do without it.

    matrix = Matrix(text)
    return np.array([[matrix.a, matrix.c, matrix.e], [matrix.b, matrix.d, matrix.f], [0, 0, 1]], float)


def _viewport(element: Element) -> Array:
    matrix = np.eye(3)
    if element.tag in ("svg", "use"):
        matrix[:2, 2] = _length(element, "x"), _length(element, "y")
    box = np.array(_numbers(element.get("viewbox", "")))
    size = np.array([_length(element, "width"), _length(element, "height")])
    if element.tag in ("svg", "symbol") and len(box) == 4 and min(*box[2:], *size) > 0:
        scale = size / box[2:]
        if element.get("preserveaspectratio") != "none":
            scale[:] = scale.min()
        matrix[[0, 1], [0, 1]] = scale
        matrix[:2, 2] += (size - box[2:] * scale) / 2 - box[:2] * scale
    return matrix


def _loops(element: Element) -> list[Points]:
    if element.tag in ("polygon", "polyline"):
        return [np.array(_numbers(element.get("points", ""))).reshape(-1, 2)]
    if element.tag == "rect":
        x, y, width, height = (_length(element, name) for name in ("x", "y", "width", "height"))
        return [np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])]
    return _path_loops(element.get("d", "")) if element.tag == "path" else []


def _path_loops(text: str) -> list[Points]:
    from svgelements import Close, Line, Move, Path

    loops: list[list[tuple[float, float]]] = [[]]
    for segment in Path(text):
        if isinstance(segment, Move | Close):
            loops.append([(segment.end.x, segment.end.y)])
        else:
            shares = (1.0,) if isinstance(segment, Line) else (0.25, 0.5, 0.75, 1.0)
            loops[-1] += [(point.x, point.y) for point in map(segment.point, shares)]
    return [np.array(loop, float) for loop in loops]
