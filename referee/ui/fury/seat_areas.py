"""The seats' areas over the live picture, which the mouse can move and resize."""

import numpy as np
import pygame

from referee.arrays import Image, Points, Region
from referee.play.lineup import Lineup, Place
from referee.ui import theme
from referee.ui.picture import PictureView
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_GRIP = 26
_SMALLEST = 0.15
_DEAD_ZONE = 6


class SeatAreas:
    def __init__(self, lineup: Lineup) -> None:
        self.picture = PictureView()
        self._lineup = lineup
        self._size = np.ones(2)
        # The place, its edges and the pointer when the drag began, and which of the four edges follow.
        self._drag: tuple[Place, Points, Points, Points] | None = None

    def draw(self, ui: Widgets, image: Image, room: Box) -> None:
        self._size = np.array(image.shape[1::-1])
        self.picture.draw(ui, image, room)
        for index, (place, player) in enumerate(zip(self._lineup.places, self._lineup.players, strict=True)):
            colour, box = theme.SEAT_COLOURS[index], self.picture.box_of(place.seat.region)
            self.picture.tag(ui, place.seat.region, f"{index + 1}  {player.name}", colour)
            for corner, x, y in ((box.topright, -1, 1), (box.bottomleft, 1, -1), (box.bottomright, -1, -1)):
                ui.polygon(np.array([(0, 0), (x, 0), (0, y)]) * (_GRIP - 4) + corner + (x, y), colour)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._grab(event.pos)
            return self._drag is not None
        if event.type == pygame.MOUSEMOTION and self._drag:
            self._pull(*self._drag, self.picture.to_picture(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._drag = None
        return False

    def _grab(self, spot: tuple[float, float]) -> None:
        self._drag = None
        for place in sorted(self._lineup.places, key=lambda place: -place.seat.region.width):
            box, (x, y, width, height) = self.picture.box_of(place.seat.region), place.seat.region
            if box.collidepoint(spot):
                held = np.abs(np.array([*box.topleft, *box.bottomright]) - np.tile(spot, 2)) < _GRIP
                edges = np.array([x, y, x + width, y + height])
                self._drag = place, edges, self.picture.to_picture(spot), held | (not held.any())

    def _pull(self, place: Place, edges: Points, start: Points, held: Points, pointer: Points) -> None:
        shift = pointer - start
        if np.abs(shift).max() < _DEAD_ZONE and not place.pinned:
            return
        if held.all():
            shift = np.clip(shift, -edges[:2], self._size - edges[2:])
        low, high = np.clip((edges + np.tile(shift, 2) * held).reshape(2, 2), 0, self._size).astype(int)
        if (high - low).min() >= _SMALLEST * self._size.min():
            self._lineup.move(place, Region(*low.tolist(), *(high - low).tolist()))
