"""Buttons and choosers. A screen draws them afresh each frame; input goes to the last ones drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import pygame

from referee.language import later
from referee.ui import theme
from referee.ui.canvas import Canvas, Spot
from referee.ui.icons import draw_icon
from referee.ui.theme import Box, Colour

Action = Callable[[], object]
Value = TypeVar("Value")

_KEY_NAMES = {
    pygame.K_RETURN: later("Enter", context="key"),
    pygame.K_ESCAPE: later("Esc", context="key"),
    pygame.K_BACKSPACE: later("Bksp", context="key"),
    pygame.K_DELETE: later("Del", context="key"),
    pygame.K_SPACE: later("Space", context="key"),
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
}


@dataclass(frozen=True)
class Control:
    """Something to click, or to reach with Tab and the arrows and press with Enter or Space."""

    label: str
    box: Box
    action: Action
    key: int | None = None
    primary: bool = False


def key_name(key: int) -> str:
    return str(_KEY_NAMES.get(key) or pygame.key.name(key).title())


class Widgets(Canvas):
    """A canvas that also keeps the controls drawn on it, and knows which has the keyboard."""

    def __init__(self, surface: pygame.Surface, size: Spot = theme.STAGE.size) -> None:
        super().__init__(surface, size)
        self.controls: list[Control] = []
        self.pointer: Spot = (-1, -1)
        self.focus_shown = False
        self._focus: Spot | None = None
        self._primary: str | None = None

    @property
    def focused(self) -> Control | None:
        """The control that the keyboard was moved to, else the primary one."""
        moved_to = self._focus and self.control_at(self._focus)
        return moved_to or next((control for control in self.controls if control.primary), None)

    def control_at(self, spot: Spot) -> Control | None:
        return next((control for control in reversed(self.controls) if control.box.collidepoint(spot)), None)

    def drop_focus(self) -> None:
        self._focus = None

    def step_focus(self, step: int) -> None:
        if self.controls:
            index = self.controls.index(self.focused) + step if self.focused else min(step, 0)
            self._show_focus(self.controls[index % len(self.controls)])

    def move_focus(self, way: Spot) -> None:
        """To the nearest control in a direction, preferring those in line."""
        if not self.focused:
            self.step_focus(1)
            return
        start = self.focused.box

        def distance(control: Control) -> float:
            dx = max(control.box.left - start.right, start.left - control.box.right, 0)
            dy = max(control.box.top - start.bottom, start.top - control.box.bottom, 0)
            between = pygame.Vector2(control.box.center).distance_to(start.center)
            return (dx + 4 * dy if way[0] else dy + 4 * dx) + between / 20

        edge = pygame.Vector2(start.size).dot((abs(way[0]), abs(way[1]))) / 2
        ahead = [c for c in self.controls if (pygame.Vector2(c.box.center) - start.center).dot(way) > edge]
        self._show_focus(min(ahead, key=distance, default=self.focused))

    def finish_frame(self) -> None:
        """A new primary control takes the keyboard, so that Enter always does the next natural thing."""
        primary = next((control.label for control in self.controls if control.primary), None)
        if primary != self._primary:
            self._primary, self._focus = primary, None
        if self.focus_shown and self.focused:
            self.frame(self.focused.box.inflate(12, 12), theme.WHITE, 3, 18)

    def area(
        self, label: str, box: Box, action: Action, key: int | None = None, primary: bool = False
    ) -> bool:
        """Make something that the screen draws itself a control. Returns whether the pointer is over it."""
        self.controls.append(Control(label, box, action, key, primary))
        return box.collidepoint(self.pointer)

    def button(
        self,
        label: str,
        box: Box,
        action: Action | None,
        key: int | None = None,
        primary: bool = False,
        fill: Colour | None = None,
        icon: str | None = None,
        size: float = theme.BODY,
    ) -> None:
        """`key` is a shortcut, shown on the button. With no action it is greyed out."""
        fill = fill or (theme.GOLD if primary else theme.RAISED)
        ink = theme.ink_on(fill)
        if action is None:
            fill, ink = theme.PANEL, theme.mix(theme.PANEL, theme.MUTED, 0.45)
        elif self.area(label, box, action, key, primary):
            fill = theme.mix(fill, theme.WHITE, 0.16)
        self.panel(box, theme.mix(fill, theme.INK, 0.45), 13)
        face = Box(box.x, box.y, box.w, box.h - 4)
        self.panel(face, fill, 13)
        if icon and box.w < 1.5 * box.h:
            draw_icon(self, icon, face.center, round(face.h * 0.56), ink)
            return
        words = face.inflate(-20, 0)
        if icon:
            draw_icon(self, icon, (words.x + size * 0.75, face.centery), round(size * 1.2), ink)
            words = Box(words.x + size * 1.6, words.y, words.w - size * 1.6, words.h)
        if key is not None:
            words.width -= self.keycap(key_name(key), (words.right, face.centery), fill, ink) + 6
        self.text(label, words, size, ink, bold=True)

    def keycap(self, name: str, right_middle: Spot, on: Colour, ink: Colour) -> float:
        """Draw a key's name as a small key, and return its width."""
        cap = Box(0, 0, max(26, self.width_of(name, 16) + 14), 26)
        cap.midright = right_middle
        self.panel(cap, theme.mix(on, theme.INK, 0.25), 6)
        self.text(name, cap, 16, ink)
        return cap.width

    def chooser(
        self,
        label: str,
        box: Box,
        options: Sequence[tuple[Value, str]],
        chosen: Value,
        choose: Callable[[Value], object],
    ) -> None:
        """A setting with a few named values. Pressing it moves to the next."""
        index = next((i for i, (value, _) in enumerate(options) if value == chosen), 0)
        hovered = self.area(label, box, lambda: choose(options[(index + 1) % len(options)][0]))
        self.panel(box, theme.RAISED if hovered else theme.PANEL, 13)
        name, value = theme.columns(Box(box.x + 18, box.y, box.w - 58, box.h), 2, 8)
        self.text(label, name, 23, theme.MUTED, "left")
        self.text(options[index][1], value, 23, theme.WHITE, "right", bold=True)
        draw_icon(self, "right", (box.right - 22, box.centery), 18, theme.GOLD)

    def _show_focus(self, control: Control) -> None:
        self._focus, self.focus_shown = control.box.center, True
