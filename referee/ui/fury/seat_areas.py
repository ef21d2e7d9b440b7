"""The seats' areas over the live picture, which the mouse or the keyboard can move and resize."""

import numpy as np
import pygame

from referee.arrays import Points, Region
from referee.language import shown_name
from referee.modes.fury.lineup import Lineup, Place
from referee.ui import theme
from referee.ui.fury.players import NUMBER_KEYS
from referee.ui.picture import PictureView
from referee.ui.widgets import Widgets
from referee.ui.window import ARROWS

_GRIP = 26
_SMALLEST = 0.15
_DEAD_ZONE = 6
_KEY_STEP = 0.025  # of the picture's width


def _edges(region: Region) -> Points:
    return np.array([region.x, region.y, region.x + region.width, region.y + region.height])


class SeatAreas:
    def __init__(self, lineup: Lineup) -> None:
        self.picture = PictureView()
        self._lineup = lineup
        self.chosen: Place | None = None
        # The place, its edges and the pointer when the drag began, and which of the four edges follow.
        self._drag: tuple[Place, Points, Points, Points] | None = None

    @property
    def _size(self) -> Points:
        return np.array(self._lineup.size)

    def draw(self, ui: Widgets) -> None:
        """Over `picture`."""
        lineup = self._lineup
        for index, place, player in zip(lineup.numbers, lineup.places, lineup.players, strict=True):
            colour, box = theme.SEAT_COLOURS[index], self.picture.box_of(place.seat.region)
            self.picture.tag(ui, place.seat.region, f"{index + 1}  {shown_name(player.name)}", colour)
            if place is self.chosen:
                ui.frame(box.inflate(-8, -8), theme.WHITE, 4, 8)
            for corner, x, y in ((box.topright, -1, 1), (box.bottomleft, 1, -1), (box.bottomright, -1, -1)):
                ui.polygon(np.array([(0, 0), (x, 0), (0, y)]) * (_GRIP - 4) + corner + (x, y), colour)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN:
            return self._key(event.key, bool(event.mod & pygame.KMOD_SHIFT))
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._grab(event.pos)
            return self._drag is not None
        if event.type == pygame.MOUSEMOTION and self._drag:
            self._pull(*self._drag, self.picture.to_picture(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._drag = None
        return False

    def _key(self, key: int, resizes: bool) -> bool:
        """A seat's number chooses its area, for the arrows to move until Enter or Escape."""
        lineup, chosen = self._lineup, self.chosen
        places = {NUMBER_KEYS[n]: place for n, place in zip(lineup.numbers, lineup.places, strict=True)}
        if key in places:
            self.chosen = places[key]
            return True
        if chosen and key in ARROWS:
            held = np.array([not resizes, not resizes, True, True])
            step = np.array(ARROWS[key]) * _KEY_STEP * self._size[0]
            self._pull(chosen, _edges(chosen.seat.region), np.zeros(2), held, step)
            return True
        if chosen and key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE):
            self.chosen = None
            return True
        return False

    def _grab(self, spot: tuple[float, float]) -> None:
        self._drag = self.chosen = None
        for place in sorted(self._lineup.places, key=lambda place: -place.seat.region.width):
            box = self.picture.box_of(place.seat.region)
            if box.collidepoint(spot):
                held = np.abs(np.array([*box.topleft, *box.bottomright]) - np.tile(spot, 2)) < _GRIP
                edges = _edges(place.seat.region)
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
