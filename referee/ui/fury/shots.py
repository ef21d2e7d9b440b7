"""One player's build in close-up, with the card's outline on it and its fault ringed."""

import cv2
import numpy as np

from referee.arrays import Image, Points, Region
from referee.geometry.pieces import rotation
from referee.geometry.plane import project
from referee.judging.verdict import Verdict
from referee.modes.fury.photos import Shot
from referee.ui import theme
from referee.ui.picture import PictureView
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_RING = 0.17  # of the figure's size
_UPRIGHT_SPAN, _UPRIGHT_SIZE = 320, (860, 560)  # pixels: of the figure, and of a picture that fills any tile
_CIRCLE = np.array(
    [(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 36, endpoint=False)]
)


def upright(shot: Shot, earlier: Image | None = None) -> Shot:
    """As if taken from straight above, and turned as the card is. The verdict keeps only what is drawn.

    `earlier` is another frame, at any size, to show in the shot's place.
    """
    verdict, image = shot.verdict, shot.image if earlier is None else earlier
    to_view = np.eye(3)
    if verdict.profile:
        to_view[:2, :2] = rotation(-verdict.turn)
        to_view = to_view @ np.linalg.inv(verdict.profile.to_image)
    fault = np.reshape(shot.fault_at or (), (-1, 2))
    points = project(to_view, np.concatenate([*verdict.outline, fault]))
    zoom = _UPRIGHT_SPAN / np.ptp(points, axis=0).max()
    left, top = np.divide(_UPRIGHT_SIZE, 2) - zoom * (points.min(axis=0) + points.max(axis=0)) / 2
    to_view = np.array([[zoom, 0, left], [0, zoom, top], [0, 0, 1]]) @ to_view
    scale = shot.image.shape[1] / image.shape[1]
    turned = cv2.warpPerspective(
        image, to_view @ np.diag([scale, scale, 1]), _UPRIGHT_SIZE, borderValue=theme.PANEL[::-1]
    )
    outline = tuple(project(to_view, ring) for ring in verdict.outline)
    where = next(((x, y) for x, y in project(to_view, fault).tolist()), None)
    return Shot(turned, Verdict(verdict.reason, verdict.message, where, outline=outline))


def draw_shot(
    ui: Widgets, picture: PictureView, shot: Shot, room: Box, is_marked: bool = True, is_secret: bool = False
) -> None:
    """It is framed alike whether or not it `is_marked`. If secret, only the fault is shown."""
    verdict, image = shot.verdict, shot.image
    loops = [*verdict.outline] or [piece.corners for piece in verdict.pieces]
    if not loops:
        return
    points, rings = np.concatenate(loops), []
    if shot.fault_at:
        rings = [shot.fault_at + _CIRCLE * _RING * np.ptp(points, axis=0).max()]
    if is_secret and not rings:
        return
    shown = np.concatenate(rings if is_secret else [points, *rings])
    picture.draw(ui, image, room, _around(shown, image, room.w / room.h))
    if not is_marked:
        return
    for lines, colour, width in (
        ([] if is_secret else verdict.outline, theme.GOOD if verdict.accepted else theme.WHITE, 2),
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
