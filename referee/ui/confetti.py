"""Falling tangram pieces, for a win or a record."""

import numpy as np

from referee.geometry.pieces import FULL_SET, Pose
from referee.ui import theme
from referee.ui.kit import Drawn, Layers, Part
from referee.ui.widgets import Widgets

_CONFETTI = np.random.default_rng(7).random((56, 4)).tolist()


def with_confetti(page: Part, time: float) -> Part:
    """It falls behind the page, and so stays off whatever stands on a panel."""
    return Layers(Drawn(lambda ui, box: draw_confetti(ui, time)), page, grow=1)


def draw_confetti(ui: Widgets, time: float) -> None:
    for index, (across, start, speed, spin) in enumerate(_CONFETTI):
        down = (start * 800 + time * (60 + 90 * speed)) % 800 - 40
        piece = Pose(FULL_SET[index % 7], angle=(spin - 0.5) * 300 * time)
        ui.polygon(piece.corners * 14 + (across * theme.STAGE.w, down), theme.PIECE_COLOURS[index % 7])
