"""Pictures of figures: contact sheets, and a small one in text."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from referee.arrays import Points
from referee.cards.card import Card
from referee.geometry.figure import rings

FONT_FOLDER = Path(__file__).parents[1] / "ui" / "fonts"
BOLD_FONT = FONT_FOLDER / "Rubik-ExtraBold.ttf"
INK = (24, 24, 28)
_CELL, _CAPTION = 240, 34
_SMOOTHING = 3
_TEXT_STEP = 0.15  # units to a column


def placed(card: Card, centre: tuple[float, float], room: tuple[float, float]) -> tuple[Points, float]:
    """The shift and scale that fill `room` with a card's figure."""
    low, high = np.reshape(card.silhouette.bounds, (2, 2))
    scale = float(min(room / (high - low)))
    return centre - (low + high) / 2 * scale, scale


def contact_sheet(cards: Sequence[Card], fan: bool, names: bool) -> bytes:
    """A PNG. Without `names` the figures are numbered, so that someone can be asked what each shows."""
    columns = min(len(cards), 10 if len(cards) > 30 else 5)
    rows = math.ceil(len(cards) / columns)
    sheet = Image.new("RGB", (columns * _CELL, rows * (_CELL + _CAPTION)), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(BOLD_FONT, 17)
    for index, card in enumerate(cards):
        left, top = index % columns * _CELL, index // columns * (_CELL + _CAPTION)
        sheet.paste(INK, (left, top), _ink(card, fan))
        caption = card.id if names else str(index + 1)
        fitting = font.font_variant(size=min(17, 17 * (_CELL - 10) / max(font.getlength(caption), 1)))
        colour = tuple(int(0.75 * level) for level in card.deck.rgb) if card.deck and names else INK
        pen.text((left + _CELL / 2, top + _CELL), caption, colour, fitting, anchor="ma")
    content = io.BytesIO()
    sheet.save(content, "PNG")
    return content.getvalue()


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


def as_text(card: Card, fan: bool = False, blocks: bool = True) -> str:
    """The silhouette in half-height `blocks`, or else in plain letters. A Fan side letters each piece."""
    left, top, right, bottom = card.silhouette.bounds
    rows = 2 * math.ceil((bottom - top) / _TEXT_STEP / 2)
    x, y = np.meshgrid(
        np.arange(left + 0.47 * _TEXT_STEP, right, _TEXT_STEP), top + (np.arange(rows) + 0.51) * _TEXT_STEP
    )
    if fan:
        letters = np.full(x[::2].shape, " ")
        for letter, pose in zip("#o=+%:@", card.pieces, strict=False):
            letters[shapely.contains_xy(pose.polygon, x[::2], y[::2] + _TEXT_STEP / 2)] = letter
    else:
        inside = shapely.contains_xy(card.silhouette, x, y)
        letters = np.array(list(" ▀▄█" if blocks else " '.#"))[inside[::2] + 2 * inside[1::2]]
    return "\n".join("".join(row).rstrip() for row in letters)
