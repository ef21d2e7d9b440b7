"""The camera's picture on screen, with what the referee sees drawn over it."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np
import pygame
from numpy.typing import ArrayLike

from referee.arrays import Image, Points, Region
from referee.table.reports import SeatReport
from referee.table.tracking.track import PieceState
from referee.ui import theme
from referee.ui.canvas import Canvas, Spot
from referee.ui.kit import Drawn, Part, Row, Title
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Widgets


class PictureView:
    """Keep one for each place that shows pictures: it scales each picture once. `box` is where it lies."""

    def __init__(self) -> None:
        self.box = Box(0, 0, 1, 1)
        self._crop = Region(0, 0, 1, 1)
        self._image: Image | None = None
        self._made_for: object = None
        self._surface = pygame.Surface((1, 1))

    def draw(
        self,
        canvas: Canvas,
        image: Image,
        room: Box,
        crop: Region | None = None,
        hidden: Iterable[Region] = (),
    ) -> None:
        """Fit the picture, or a `crop` of it, into `room`. `hidden` regions are frosted past recognition."""
        whole = pygame.Rect(0, 0, image.shape[1], image.shape[0])
        self._crop = Region(*(whole.clip(crop or whole) or whole))
        self.box = Box(self._crop).fit(room)
        area, hidden = canvas.pixel_box(self.box), tuple(hidden)
        if image is not self._image or self._made_for != (area.size, self._crop, hidden):
            self._image, self._made_for = image, (area.size, self._crop, hidden)
            self._surface = self._scaled(image, area.size, hidden)
        canvas.surface.blit(self._surface, area)

    def part(self, image: Image | None, marks: Callable[[Widgets], object] = lambda ui: None) -> Part:
        """The picture, filling spare room. `marks` draws over it."""

        def paint(ui: Widgets, box: Box) -> None:
            if image is None:
                ui.panel(box, theme.INK, 8)
            else:
                self.draw(ui, image, box)
                marks(ui)

        return Drawn(paint)

    def to_stage(self, pixels: ArrayLike) -> Points:
        return (np.asarray(pixels, float) - self._crop[:2]) * self._zoom + self.box.topleft

    def to_picture(self, spot: Spot) -> Points:
        return (np.array(spot) - self.box.topleft) / self._zoom + self._crop[:2]

    def box_of(self, region: Region) -> Box:
        return Box(
            self.to_stage(region[:2]).tolist(), (region.width * self._zoom, region.height * self._zoom)
        )

    def outline(self, canvas: Canvas, loops: Iterable[Points], colour: Colour, width: float = 2) -> None:
        """Loops in the picture's pixels, such as each piece's `corners` or a verdict's `outline`."""
        canvas.surface.set_clip(canvas.pixel_box(self.box))
        for loop in loops:
            canvas.lines(self.to_stage(loop), colour, width)
        canvas.surface.set_clip(None)

    def pieces(
        self, canvas: Canvas, seat: SeatReport, width: float = 2, colour: Colour = theme.WHITE
    ) -> None:
        """Those that are in sight."""
        self.outline(
            canvas, [each.corners for each in seat.pieces if each.state is PieceState.VISIBLE], colour, width
        )

    def tag(self, ui: Widgets, region: Region, name: str, colour: Colour, size: float = 18) -> None:
        """Frame a seat's area and write its name in the corner."""
        box = self.box_of(region).clip(self.box)
        ui.frame(box, colour, 3, 8)
        label = Row(Title(name, size, theme.INK), fill=colour, pad=(8, 3), radius=8, height=1.5 * size)
        if name:
            Row(label, place="start").draw(ui, Box(box.topleft, (box.w, 1.5 * size)))

    @property
    def _zoom(self) -> float:
        return self.box.width / self._crop.width

    def _scaled(self, image: Image, size: tuple[int, int], hidden: tuple[Region, ...]) -> pygame.Surface:
        x, y, width, height = self._crop
        part = image[y : y + height, x : x + width]
        while part.shape[1] > 2 * size[0] and part.shape[0] > 2:
            part = cv2.resize(part, None, fx=0.5, fy=0.5)
        scaled = cv2.resize(part, size)
        for region in hidden:
            zoomed = pygame.Rect(*(np.subtract(region, (x, y, 0, 0)) * size[0] / width))
            if area := zoomed.clip((0, 0), size):
                patch = scaled[area.top : area.bottom, area.left : area.right]
                patch[:] = cv2.resize(cv2.resize(patch, (4, 3), interpolation=cv2.INTER_AREA), area.size)
        return pygame.image.frombuffer(scaled.tobytes(), size, "BGR").convert()
