"""Rows, columns and grids."""

import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Literal, TypedDict, Unpack

import pygame

from referee.ui import theme
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Widgets

Place = Literal["start", "middle", "end"]
_BEFORE = {"start": 0, "middle": 0.5, "end": 1}


class Sizing(TypedDict, total=False):
    grow: float
    width: float | None
    height: float | None


@dataclass(kw_only=True, eq=False)
class Part:
    grow: float = 0
    width: float | None = None
    height: float | None = None

    def natural_width(self) -> float:
        return 0

    def natural_height(self, width: float) -> float:
        return 0

    def draw(self, ui: Widgets, box: Box) -> None:
        raise NotImplementedError

    @cached_property
    def wanted_width(self) -> float:
        return self.natural_width() if self.width is None else self.width

    @property
    def least_width(self) -> float:
        """What it keeps when it grows in a row, whatever its share."""
        return self.width or 0

    def wanted_height(self, width: float) -> float:
        return self.natural_height(width) if self.height is None else self.height


Child = Part | Literal[False, 0, ""] | None
"""Whatever is false is left out, so that `is_late and Text(...)` can stand among the children."""


def _shared(
    room: float, wants: Sequence[float], grows: Sequence[float], fixed: Sequence[bool]
) -> list[float]:
    """Those that grow share what the others leave. With too little room, all but the fixed give way."""
    if (excess := sum(wants) - room) > 0:
        pliant = sum(want for want, is_fixed in zip(wants, fixed, strict=True) if not is_fixed)
        kept = max(1 - excess / pliant, 0) if pliant else 1
        return [want * (1 if is_fixed else kept) for want, is_fixed in zip(wants, fixed, strict=True)]
    sizes, weight = list(wants), sum(grows)
    room -= sum(want for want, grow in zip(wants, grows, strict=True) if not grow)
    for index in sorted((i for i, grow in enumerate(grows) if grow), key=lambda i: -wants[i] / grows[i]):
        sizes[index] = max(wants[index], room * grows[index] / weight)
        room, weight = room - sizes[index], weight - grows[index]
    return sizes


class Style(Sizing, total=False):
    gap: float
    pad: float | tuple[float, float]
    """All round, or sideways and then above and below."""
    place: Place
    """Where the children lie when none of them grows."""
    fill: Colour | None
    frame: Colour | None
    radius: float


class _Stack(Part):
    def __init__(self, *children: Child, **style: Unpack[Style]) -> None:
        super().__init__(grow=style.get("grow", 0), width=style.get("width"), height=style.get("height"))
        self.children, self.style = [child for child in children if child], style
        pad, self.gap = style.get("pad", 0), style.get("gap", theme.GAP)
        self._pad = (2 * pad[0], 2 * pad[1]) if isinstance(pad, tuple) else (2 * pad, 2 * pad)
        self._gaps = self.gap * max(len(self.children) - 1, 0)

    def draw(self, ui: Widgets, box: Box) -> None:
        if fill := self.style.get("fill"):
            ui.panel(box, fill, self.style.get("radius", theme.RADIUS))
        self._draw_children(ui, box.inflate(-self._pad[0], -self._pad[1]))
        if frame := self.style.get("frame"):
            ui.frame(box, frame, 4, self.style.get("radius", theme.RADIUS))

    def _draw_children(self, ui: Widgets, box: Box) -> None:
        raise NotImplementedError

    def _lead(self, room: float, sizes: Sequence[float]) -> float:
        return max(room - self._gaps - sum(sizes), 0) * _BEFORE[self.style.get("place", "middle")]


class Row(_Stack):
    """Each child is as tall as the row, unless it has a `height`."""

    def natural_width(self) -> float:
        return sum(child.wanted_width for child in self.children) + self._gaps + self._pad[0]

    def natural_height(self, width: float) -> float:
        pairs = zip(self.children, self._widths(width - self._pad[0]), strict=True)
        return max((child.wanted_height(each) for child, each in pairs), default=0) + self._pad[1]

    def _widths(self, room: float) -> list[float]:
        wants = [child.least_width if child.grow else child.wanted_width for child in self.children]
        fixed = [child.width is not None for child in self.children]
        return _shared(room - self._gaps, wants, [child.grow for child in self.children], fixed)

    def _draw_children(self, ui: Widgets, box: Box) -> None:
        widths = self._widths(box.w)
        left = box.x + self._lead(box.w, widths)
        for child, width in zip(self.children, widths, strict=True):
            height = min(child.height or box.h, box.h)
            child.draw(ui, Box(left, box.centery - height / 2, width, height))
            left += width + self.gap


class Column(_Stack):
    """Each child is as wide as the column, unless it has a `width`."""

    def natural_width(self) -> float:
        return max((child.wanted_width for child in self.children), default=0) + self._pad[0]

    def natural_height(self, width: float) -> float:
        return sum(self._wants(width - self._pad[0])) + self._gaps + self._pad[1]

    def _wants(self, room: float) -> list[float]:
        return [child.wanted_height(min(child.width or room, room)) for child in self.children]

    def _draw_children(self, ui: Widgets, box: Box) -> None:
        fixed = [child.height is not None for child in self.children]
        heights = _shared(box.h - self._gaps, self._wants(box.w), [c.grow for c in self.children], fixed)
        top = box.y + self._lead(box.h, heights)
        for child, height in zip(self.children, heights, strict=True):
            width = min(child.width or box.w, box.w)
            child.draw(ui, Box(box.centerx - width / 2, top, width, height))
            top += height + self.gap


class Panel(Column):
    """A padded column on a rounded ground."""

    def __init__(self, *children: Child, **style: Unpack[Style]) -> None:
        super().__init__(*children, **(Style(fill=theme.PANEL, pad=16) | style))


class Layers(Column):
    """Each child lies over the one before, in the same box."""

    def natural_height(self, width: float) -> float:
        return max(self._wants(width - self._pad[0]), default=0) + self._pad[1]

    def _draw_children(self, ui: Widgets, box: Box) -> None:
        for child in self.children:
            child.draw(ui, box)


class Grid(_Stack):
    """Cells of one size, filled row by row. With `down` it has that many rows, however few are filled."""

    def __init__(self, cells: Iterable[Child], across: int, down: int = 0, **style: Unpack[Style]) -> None:
        super().__init__(*cells, **style)
        self._across, self._down = across, max(down, math.ceil(len(self.children) / across), 1)

    def natural_width(self) -> float:
        widest = max((child.wanted_width for child in self.children), default=0)
        return (widest + self.gap) * self._across - self.gap + self._pad[0]

    def natural_height(self, width: float) -> float:
        cell = (width - self._pad[0] + self.gap) / self._across - self.gap
        tallest = max((child.wanted_height(cell) for child in self.children), default=0)
        return (tallest + self.gap) * self._down - self.gap + self._pad[1]

    def _draw_children(self, ui: Widgets, box: Box) -> None:
        across, down = (box.w + self.gap) / self._across, (box.h + self.gap) / self._down
        for index, child in enumerate(self.children):
            row, column = divmod(index, self._across)
            child.draw(
                ui, Box(box.x + column * across, box.y + row * down, across - self.gap, down - self.gap)
            )


def aligned(rows: Iterable[Row]) -> list[Row]:
    """Make a table of rows: each child that does not grow becomes as wide as the widest in its column."""
    rows = list(rows)
    for column in zip_longest(*(row.children for row in rows)):
        cells = [cell for cell in column if cell and not cell.grow]
        widest = max((cell.wanted_width for cell in cells), default=0)
        for cell in cells:
            cell.wanted_width = widest
    return rows


def png_of(page: Part, size: tuple[int, int], ground: Colour) -> bytes:
    """It needs no window."""
    pygame.font.init()
    ui, content = Widgets(pygame.Surface(size), size), io.BytesIO()
    ui.surface.fill(ground)
    page.draw(ui, Box((0, 0), size))
    pygame.image.save(ui.surface, content, "png")
    return content.getvalue()
