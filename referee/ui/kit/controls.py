"""The parts that can be pressed."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar, Unpack

import pygame

from referee.language import tr
from referee.ui import theme
from referee.ui.icons import draw_icon
from referee.ui.kit.leaves import Drawn, Icon, Space, Text, Title, Token, Words
from referee.ui.kit.stacks import Child, Column, Grid, Layers, Part, Row, Sizing, Style
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Action, Widgets, key_name

Value = TypeVar("Value")

_RADIUS, _LIP = 13, 4


class Keycap(Row):
    def __init__(self, key: int, on: Colour = theme.RAISED, size: float = 16) -> None:
        name = Text(key_name(key), size, theme.ink_on(on), lines=1)
        width = max(1.6 * size, name.wanted_width + 0.8 * size)
        super().__init__(name, fill=theme.mix(on, theme.INK, 0.25), radius=6, width=width, height=1.6 * size)


@dataclass(eq=False)
class Button(Part):
    """With no `action` it is greyed out. `key` is a shortcut."""

    label: Words
    action: Action | None
    key: int | None = None
    primary: bool = False
    fill: Colour | None = None
    icon: str | None = None
    size: float = theme.BODY

    @property
    def least_width(self) -> float:
        return self.wanted_width

    def natural_width(self) -> float:
        return self._face.wanted_width + 0.6 * self.size

    def natural_height(self, width: float) -> float:
        return 1.7 * self.size + 14

    def draw(self, ui: Widgets, box: Box) -> None:
        fill = self._fill
        if self.action and ui.area(str(self.label), box, self.action, self.key, self.primary):
            fill = theme.mix(fill, theme.WHITE, 0.16)
        ui.panel(
            Box(box.x, box.bottom - 2 * _RADIUS, box.w, 2 * _RADIUS),
            theme.mix(fill, theme.INK, 0.45),
            _RADIUS,
        )
        ui.panel(face := Box(box.x, box.y, box.w, box.h - _LIP), fill, _RADIUS)
        self._draw_face(ui, face)

    def _draw_face(self, ui: Widgets, box: Box) -> None:
        self._face.draw(ui, box)

    @property
    def _fill(self) -> Colour:
        return (self.fill or (theme.GOLD if self.primary else theme.RAISED)) if self.action else theme.PANEL

    @property
    def _ink(self) -> Colour:
        return theme.ink_on(self._fill) if self.action else theme.mix(theme.PANEL, theme.MUTED, 0.45)

    @cached_property
    def _face(self) -> Row:
        return Row(
            self.icon and Icon(self.icon, round(1.2 * self.size), self._ink),
            Title(self.label, self.size, self._ink, grow=1),
            self.key and Keycap(self.key, self._fill),
            gap=8,
            pad=(10, 0),
        )


class IconButton(Button):
    """Its label is not shown."""

    def natural_width(self) -> float:
        return 2 * self.size

    def natural_height(self, width: float) -> float:
        return 2 * self.size

    def _draw_face(self, ui: Widgets, box: Box) -> None:
        draw_icon(ui, self.icon or "", box.center, round(min(box.size) * 0.56), self._ink)


class Pressable(Column):
    """Any parts as one control, on a ground that lightens under the pointer."""

    def __init__(
        self,
        label: Words,
        action: Action | None,
        *children: Child,
        key: int | None = None,
        primary: bool = False,
        **style: Unpack[Style],
    ) -> None:
        super().__init__(*children, **(Style(fill=theme.PANEL, pad=12) | style))
        self._label, self._action, self._key, self._primary = str(label), action, key, primary

    def draw(self, ui: Widgets, box: Box) -> None:
        is_hovered = self._action and ui.area(self._label, box, self._action, self._key, self._primary)
        if is_hovered and (fill := self.style["fill"]):
            self.style["fill"] = theme.mix(fill, theme.WHITE, 0.14)
        super().draw(ui, box)


class Chooser(Pressable):
    """A setting with a few named values. Pressing it moves to the next."""

    def __init__(
        self,
        label: Words,
        options: Sequence[tuple[Value, Words]],
        chosen: Value,
        choose: Callable[[Value], object],
        **sizing: Unpack[Sizing],
    ) -> None:
        index = next((i for i, (value, _) in enumerate(options) if value == chosen), 0)
        name = Text(label, 23, theme.MUTED, "left", lines=1)
        value = Title(options[index][1], 23, align="right")
        face = Row(name, Space(), value, Icon("right", 18, theme.GOLD), gap=8, grow=1)
        following = partial(choose, options[(index + 1) % len(options)][0])
        super().__init__(label, following, face, pad=(14, 2), radius=_RADIUS, **sizing)

    def natural_height(self, width: float) -> float:
        return 54


def setting(label: Words, value: Words, change: Action) -> Part:
    """One that is changed on another page."""
    return Chooser(label, [(None, value)], None, lambda _: change())


def buttons(*children: Child, **style: Unpack[Style]) -> Row:
    """A row that they fill, in equal shares as far as their words allow."""
    row = Row(*children, **style)
    for child in row.children:
        child.grow = child.grow or 1
    return row


def tabs(options: Iterable[tuple[Value, Words]], chosen: Value, choose: Callable[[Value], object]) -> Row:
    return buttons(
        *(
            Button(label, partial(choose, value), fill=theme.PAPER if value == chosen else None, size=22)
            for value, label in options
        )
    )


def tile(icon: str, name: Words, about: Words, action: Action, is_chosen: bool = False) -> Part:
    """One of a few large choices."""
    return Pressable(
        name,
        action,
        Icon(icon, 120, theme.GOLD if is_chosen else theme.MUTED),
        Row(is_chosen and Icon("tick", 36, theme.GOLD), Title(name, theme.TITLE)),
        Text(about, 28, theme.MUTED, lines=4),
        frame=theme.GOLD if is_chosen else None,
        pad=24,
        gap=24,
    )


def counting_down(page: Part, due: float | None, now: float) -> Part:
    """The seconds until the page's primary button presses itself, on that button's corner."""

    def paint(ui: Widgets, box: Box) -> None:
        if due is not None and (primary := next((each for each in ui.controls if each.primary), None)):
            disc = Box(primary.box.topleft, (42, 42)).move(-13, -8)
            ui.circle(disc.center, 24, theme.GOLD)
            Token(max(math.ceil(due - now), 1), 42, theme.INK, theme.GOLD).draw(ui, disc)

    return Layers(page, Drawn(paint))


class Pages:
    """Keep one for each list that is shown `count` items at a time."""

    def __init__(self, count: int) -> None:
        self.count, self.page = count, 0

    def shown(self, items: Sequence[Value]) -> Sequence[Value]:
        return items[self._place_in(items)[0] * self.count :][: self.count]

    def grid(
        self, items: Sequence[Value], cell: Callable[[Value], Child], across: int = 1, empty: Words = ""
    ) -> Part:
        """This page's items, each as its `cell`; or, with no items, the words for `empty`."""
        if not items:
            return Text(empty, theme.LARGE, theme.MUTED, grow=1)
        return Grid(map(cell, self.shown(items)), across, self.count // across, gap=8, grow=1)

    def turner(self, items: Sequence[object]) -> Row:
        page, pages = self._place_in(items)
        earlier = partial(setattr, self, "page", page - 1) if page else None
        later = partial(setattr, self, "page", page + 1) if page + 1 < pages else None
        return Row(
            IconButton(tr("Previous page"), earlier, pygame.K_PAGEUP, icon="left", width=72),
            Text(f"{page + 1} / {pages}", 24, theme.MUTED, lines=1, width=84),
            IconButton(tr("Next page"), later, pygame.K_PAGEDOWN, icon="right", width=72),
        )

    def _place_in(self, items: Sequence[object]) -> tuple[int, int]:
        pages = max(math.ceil(len(items) / self.count), 1)
        return min(self.page, pages - 1), pages
