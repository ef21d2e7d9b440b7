"""The parts that show something."""

from collections.abc import Callable
from dataclasses import dataclass

from referee.language import Text as Words
from referee.ui import theme
from referee.ui.canvas import Align
from referee.ui.icons import draw_icon
from referee.ui.kit.stacks import Part
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Widgets
from referee.ui.wrapping import LEADING, width_of, wrapped


@dataclass(eq=False)
class Text(Part):
    """It wraps, and where room is short it gets smaller. It asks for the height of `lines`, if given."""

    words: Words
    size: float = theme.BODY
    colour: Colour = theme.WHITE
    align: Align = "centre"
    bold: bool = False
    lines: int | None = None

    def natural_width(self) -> float:
        return width_of(str(self.words), self.size, self.bold) + 1

    def natural_height(self, width: float) -> float:
        return (
            (self.lines or len(wrapped(str(self.words), self.size, self.bold, width))) * self.size * LEADING
        )

    def draw(self, ui: Widgets, box: Box) -> None:
        ui.text(str(self.words), box, self.size, self.colour, self.align, self.bold)


@dataclass(eq=False)
class Title(Text):
    """One bold line, as for a heading or a name."""

    size: float = theme.LARGE
    bold: bool = True
    lines: int | None = 1


@dataclass(eq=False)
class Drawn(Part):
    """Whatever `paint` draws in the box that it is given. It fills spare room, unless it has a size."""

    paint: Callable[[Widgets, Box], object]
    aspect: float | None = None
    """Width over height: the box is then the largest of that shape."""

    def __post_init__(self) -> None:
        if self.width is None and self.height is None:
            self.grow = self.grow or 1

    def draw(self, ui: Widgets, box: Box) -> None:
        if min(box.size) >= 1:
            self.paint(ui, Box(0, 0, self.aspect, 1).fit(box) if self.aspect else box)


@dataclass(eq=False)
class Space(Drawn):
    paint: Callable[[Widgets, Box], object] = lambda ui, box: None


@dataclass(eq=False)
class Icon(Part):
    """With `on`, it stands on a disc of that colour."""

    name: str
    size: float = 30
    colour: Colour = theme.WHITE
    on: Colour | None = None

    def __post_init__(self) -> None:
        self.width = self.height = self.size

    def draw(self, ui: Widgets, box: Box) -> None:
        if self.on:
            ui.circle(box.center, self.size / 2, self.on)
        draw_icon(ui, self.name, box.center, round(self.size * (0.6 if self.on else 1)), self.colour)


@dataclass(eq=False)
class Token(Part):
    """A number on a disc."""

    number: int
    size: float = 40
    fill: Colour = theme.GOLD
    ink: Colour = theme.INK

    def __post_init__(self) -> None:
        self.width = self.height = self.size

    def draw(self, ui: Widgets, box: Box) -> None:
        ui.circle(box.center, self.size / 2, self.fill)
        ui.text(str(self.number), box.inflate(-self.size / 8, 0), self.size * 0.62, self.ink, bold=True)


@dataclass(eq=False)
class Clock(Part):
    seconds: float
    size: float = theme.HUGE
    colour: Colour = theme.WHITE

    def natural_width(self) -> float:
        return 3.45 * self.size

    def natural_height(self, width: float) -> float:
        return self.size * 1.1

    def draw(self, ui: Widgets, box: Box) -> None:
        ui.clock(self.seconds, box, self.size, self.colour)


@dataclass(eq=False)
class Bar(Part):
    """A track, filled from the left by `share`."""

    share: float
    colour: Colour = theme.GOLD

    def __post_init__(self) -> None:
        self.height = self.height or 10

    def draw(self, ui: Widgets, box: Box) -> None:
        ui.panel(box, theme.PANEL, box.h / 2)
        if self.share > 0:
            ui.panel(
                Box(box.topleft, (max(box.h, box.w * min(self.share, 1)), box.h)), self.colour, box.h / 2
            )
