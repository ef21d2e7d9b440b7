"""Many figures in one picture. Its captions are lettered as the screen's are, so any script will do."""

import io
import math
from collections.abc import Sequence

import numpy as np
import pygame
import shapely
from PIL import Image, ImageDraw

from referee.cards.card import Card
from referee.cards.drawing import INK, placed
from referee.geometry.figure import rings
from referee.ui.lettering import lettered
from referee.ui.wrapping import set_in

_CELL, _CAPTION = 240, 34
_SMOOTHING = 3


def contact_sheet(cards: Sequence[Card], fan: bool, names: bool) -> bytes:
    """A PNG. Without `names` the figures are numbered, so that someone can be asked what each shows."""
    pygame.font.init()
    columns = min(len(cards), 10 if len(cards) > 30 else 5)
    rows = math.ceil(len(cards) / columns)
    sheet = Image.new("RGB", (columns * _CELL, rows * (_CELL + _CAPTION)), "white")
    for index, card in enumerate(cards):
        left, top = index % columns * _CELL, index // columns * (_CELL + _CAPTION)
        sheet.paste(INK, (left, top), _ink(card, fan))
        caption, middle = _caption(card.id if names else str(index + 1))
        colour = tuple(int(0.75 * level) for level in card.deck.rgb) if card.deck and names else INK
        sheet.paste(colour, (left + (_CELL - caption.width) // 2, top + _CELL + 10 - middle), caption)
    content = io.BytesIO()
    sheet.save(content, "PNG")
    return content.getvalue()


def _caption(text: str) -> tuple[Image.Image, int]:
    """A mask, and the height in it of the letters' middle."""
    lines, size, _ = set_in(text, 17, True, _CELL - 10, 17)
    surface, middle = lettered(lines[0], int(size), INK, True)
    return Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA")).getchannel(
        "A"
    ), middle


def _ink(card: Card, fan: bool) -> Image.Image:
    side = _CELL * _SMOOTHING
    mask = Image.new("L", (side, side))
    pen = ImageDraw.Draw(mask)
    shift, scale = placed(card, (side / 2, side / 2), (0.88 * side, 0.88 * side))
    # Rings are drawn largest first, so a hole comes after the part that it is in.
    for ring in sorted(
        rings(shapely.orient_polygons(card.silhouette)), key=lambda r: -shapely.Polygon(r).area
    ):
        pen.polygon((ring * scale + shift).ravel().tolist(), 255 if shapely.LinearRing(ring).is_ccw else 0)
    for pose in card.pieces if fan else ():
        corners = np.vstack([pose.corners, pose.corners[0]]) * scale + shift
        pen.line(corners.ravel().tolist(), 0, 2 * _SMOOTHING)
    return mask.reduce(_SMOOTHING)
