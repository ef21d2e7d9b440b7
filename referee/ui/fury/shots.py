"""One player's build in close-up, with the card's outline on it and its fault ringed."""

import numpy as np

from referee.arrays import Image, Points, Region
from referee.modes.fury.standings import Shot
from referee.ui import theme
from referee.ui.picture import PictureView
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_RING = 0.17  # of the figure's size
_CIRCLE = np.array(
    [(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 36, endpoint=False)]
)


def draw_shot(
    ui: Widgets,
    picture: PictureView,
    shot: Shot,
    room: Box,
    earlier: Image | None = None,
    is_secret: bool = False,
) -> None:
    """`earlier` is another frame, at any size, to show in its place. If secret, only the fault is shown."""
    verdict, image = shot.verdict, shot.image if earlier is None else earlier
    scale = image.shape[1] / shot.image.shape[1]
    loops = [*verdict.outline] or [piece.corners for piece in verdict.pieces]
    if not loops:
        return
    points, rings = np.concatenate(loops), []
    if shot.fault_at and earlier is None:
        rings = [shot.fault_at + _CIRCLE * _RING * np.ptp(points, axis=0).max()]
    if is_secret and not rings:
        return
    shown = np.concatenate(rings if is_secret else [points, *rings]) * scale
    picture.draw(ui, image, room, _around(shown, image, room.w / room.h))
    for lines, colour, width in (
        (
            [] if is_secret or earlier is not None else verdict.outline,
            theme.GOOD if verdict.accepted else theme.WHITE,
            2,
        ),
        (rings, theme.BAD, 5),
    ):
        picture.outline(ui, lines, theme.INK, width + 3)
        picture.outline(ui, lines, colour, width)


def _around(points: Points, image: Image, aspect: float) -> Region:
    height, width = image.shape[:2]
    span = np.ptp(points, axis=0) * 1.25 + 2
    tall = min(max(span[1], span[0] / aspect), height)
    crop = Box(0, 0, min(tall * aspect, width), tall)
    crop.center = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
    return Region(*map(int, crop.clamp(0, 0, width, height)))
