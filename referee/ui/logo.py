"""A picture from a file, such as a café's logo, on screen."""

import pygame
from PIL import Image

from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.kit import Drawn, Part
from referee.ui.theme import Box


class Logo:
    """It stands on paper, since most logos are made for a light ground."""

    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture

    def part(self, height: float, widest: float = 1) -> Part:
        shape = min(max(self.picture.width / self.picture.height, 1), widest)
        return Drawn(self._draw, width=height * shape, height=height)

    def _draw(self, ui: Canvas, box: Box) -> None:
        ui.panel(box, theme.PAPER, 12)
        ui.place(ui.sprite(self, box.inflate(-12, -12).size, self._paint), box.center)

    def _paint(self, sprite: Canvas) -> None:
        whole = pygame.image.frombytes(self.picture.tobytes(), self.picture.size, "RGBA")
        room = whole.get_rect().fit(sprite.surface.get_rect())
        sprite.surface.blit(pygame.transform.smoothscale(whole, room.size), room)
