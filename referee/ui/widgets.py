"""Controls, which a screen draws afresh each frame. Input goes to the last ones drawn."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from referee.language import later
from referee.ui import theme
from referee.ui.canvas import Canvas, Spot
from referee.ui.theme import Box

Action = Callable[[], object]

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

    def _show_focus(self, control: Control) -> None:
        self._focus, self.focus_shown = control.box.center, True
