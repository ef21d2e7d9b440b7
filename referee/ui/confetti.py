"""Falling tangram pieces, for a win or a record."""

from functools import partial

import numpy as np

from referee.geometry.pieces import FULL_SET, Pose
from referee.ui import theme
from referee.ui.kit import Drawn, Layers, Part
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_CONFETTI = np.random.default_rng(7).random((56, 4)).tolist()
_TITLE = 60


def with_confetti(page: Part, time: float) -> Part:
    """It falls behind the page, and so stays off whatever stands on a panel."""
    return Layers(Drawn(partial(_draw, time)), page, grow=1)


def _draw(time: float, ui: Widgets, box: Box) -> None:
    """A piece is too small to see while it passes the title, and any line under the page."""
    for index, (across, start, speed, spin) in enumerate(_CONFETTI):
        down = (start * 800 + time * (60 + 90 * speed)) % 800 - 40
        piece = Pose(FULL_SET[index % 7], angle=(spin - 0.5) * 300 * time)
        if size := 14 * theme.ease(min(down - box.top - _TITLE, box.bottom - down) / 60):
            ui.polygon(piece.corners * size + (across * theme.STAGE.w, down), theme.PIECE_COLOURS[index % 7])
