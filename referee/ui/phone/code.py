"""The code that a phone scans."""

from functools import lru_cache

import numpy as np
import pygame
import segno

from referee.sources.phone.link import PhoneLink
from referee.ui import theme
from referee.ui.kit import Drawn, Part, Text
from referee.ui.theme import Box
from referee.ui.widgets import Widgets


@lru_cache(maxsize=1)
def _code_picture(address: str, room: int) -> pygame.Surface:
    """Every square is a whole number of pixels, which is what a phone reads best."""
    code = segno.make_qr(address, error="m")
    is_dark = np.array(list(code.matrix_iter(border=4)), bool).T
    squares = pygame.surfarray.make_surface(np.where(is_dark[..., None], (0, 0, 0), theme.WHITE))
    return pygame.transform.scale_by(squares, max(1, room // squares.width))


def code_of(link: PhoneLink) -> Part:
    """Or why there is none."""

    def paint(ui: Widgets, box: Box) -> None:
        ui.panel(box, theme.WHITE)
        area = ui.pixel_box(box.inflate(-12, -12))
        code = _code_picture(link.address, area.width)
        ui.surface.blit(code, code.get_rect(center=area.center))

    return Text(link.trouble, 28, theme.GOLD, grow=1) if link.trouble else Drawn(paint, aspect=1)
