"""Tables, and the things on them that are not pieces."""

import math

import cv2
import numpy as np
import shapely

from referee.arrays import Array, Image, Points
from referee.geometry.pieces import rotation
from tools.training.canvas import FINE, Canvas, fill, stroke
from tools.training.chance import Chance
from tools.training.textures import Materials

_CIRCLE = np.array([(math.cos(turn), math.sin(turn)) for turn in np.arange(20) * math.tau / 20])


def _surface(chance: Chance, materials: Materials) -> tuple[Image, Array]:
    kind = chance.choices(["plain", "wood", "cloth", "printed"], [2.8, 3.3, 1.3, 2.6])[0]
    if kind == "wood":
        colour = chance.wood() if chance.odds(0.85) else chance.colour()
        return materials.wood(colour, boards=chance.odds(0.35)), colour
    colour = chance.choice([chance.pale, chance.pale, chance.dark, chance.colour, chance.colour])()
    return getattr(materials, kind)(colour), colour


def _box(chance: Chance, centre: Points, half: Points, rounding: float) -> Points:
    box = (
        shapely.box(*(rounding - half), *(half - rounding)).buffer(rounding, 3)
        if rounding
        else shapely.box(*-half, *half)
    )
    corners = shapely.get_coordinates(shapely.orient_polygons(box))[:-1]
    return (corners @ rotation(chance.uniform(0, 360)).T + centre).clip(-9, 9)


def draw_table(canvas: Canvas, materials: Materials) -> Array:
    """Returns the main colour of what the pieces will lie on."""
    chance = canvas.chance
    tile, colour = _surface(chance, materials)
    canvas.paint(None, tile, chance.log_uniform(0.35, 1.1) * canvas.unit)
    for _ in range(
        chance.choices([0, 1, 2, 3], [5.5, 3.3, 1, 0.4])[0]
    ):  # mats, trays, paper, the table's edge
        is_under = chance.odds(0.55)
        centre = chance.bearing() * (chance.uniform(0, 1) if is_under else chance.uniform(3.5, 8))
        mat = _box(
            chance,
            centre,
            chance.log_uniform(2.4, 5.5) * chance.arrays.uniform(1, 1.35, 2),
            chance.choice([0, 0, 0.5]),
        )
        tile, own = _surface(chance, materials)
        colour = own if is_under else colour
        if chance.odds(0.4):
            canvas.cast_shadows([mat], 0, 0.1)
        canvas.paint(canvas.pixels(mat), tile, chance.log_uniform(0.35, 1.1) * canvas.unit)
        if chance.odds(0.3):
            lip = centre + (mat - centre) * chance.uniform(0.85, 1)
            stroke(
                canvas.image, canvas.pixels(lip), own * chance.uniform(0.4, 1.3), chance.uniform(1, 8), True
            )
    if chance.odds(0.3):
        canvas.image = cv2.add(canvas.image, canvas.sheen(chance.log_uniform(15, 110)))
    if chance.odds(0.35 if canvas.tilt > 45 else 0.08):
        _draw_room(canvas)
    return colour


def _draw_room(canvas: Canvas) -> None:
    """Furniture, floor and people, beyond the table's edge."""
    chance, room = canvas.chance, np.zeros_like(canvas.image)
    room[:] = chance.colour().clip(0, 255)
    for _ in range(chance.randint(3, 25)):
        half = np.array([chance.log_uniform(3, 90), chance.log_uniform(20, 120)])
        turn = rotation(chance.choice([0, 90, chance.uniform(0, 180)]) + chance.gauss(0, 6))
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half @ turn
        colour = chance.choice([chance.dark, chance.pale, chance.wood, chance.colour])()
        fill(room, corners + chance.arrays.uniform(0, (FINE, FINE / 3)), colour)
    blur, mask = 2 * chance.randint(0, 4) + 1, np.zeros_like(canvas.owner)
    left, right = FINE * (chance.uniform(0.05, 0.25) + chance.gauss(0, 0.08) * np.array([-1, 1]))
    fill(mask, np.array([(0, 0), (FINE, 0), (FINE, right), (0, left)]), (1,))
    canvas.image = cv2.copyTo(cv2.blur(room, (blur, blur)), mask, canvas.image)


def draw_tray(canvas: Canvas, materials: Materials, inside: Points, colour: Array, height: float) -> None:
    """A frame round a square of pieces."""
    chance, centre = canvas.chance, inside.mean(axis=0)
    slack = chance.choice([1.01, 1.03, chance.uniform(1.03, 1.3)])
    inner, outer = (centre + (inside - centre) * size for size in (slack, slack + chance.uniform(0.1, 0.45)))
    canvas.cast_shadows([outer], 0, height + 0.1)
    canvas.draw_sides(outer, -0.1, height, colour * 0.7, 0.2)
    canvas.paint(canvas.pixels(outer, height), materials.wood(colour), canvas.unit)
    for start, end in zip(inner, np.roll(inner, 1, axis=0), strict=True):
        if chance.odds(0.4):
            joint = np.array([start, start + (start - end) * 0.06])
            stroke(canvas.image, canvas.pixels(joint, height), colour * 0.5, 1)
    fill(canvas.image, canvas.pixels(inner, height), colour * chance.uniform(0.2, 0.9))


def _draw_round(canvas: Canvas, materials: Materials) -> None:
    """A coin, a counter, a plate or a cup."""
    chance, centre = canvas.chance, canvas.spot()
    is_tall = chance.odds(0.5)
    outline, colour = centre + _CIRCLE * chance.log_uniform(0.7 if is_tall else 0.1, 1.4), chance.colour()
    height = chance.uniform(1.3, 3.2) if is_tall else chance.uniform(0.03, 0.15)
    canvas.cast_shadows([outline], 0, height)
    canvas.draw_sides(outline, 0, height, colour * chance.uniform(0.6, 1), chance.log_uniform(0.04, 0.5))
    canvas.paint(canvas.pixels(outline, height), materials.plain(colour), canvas.unit)
    if chance.odds(0.6):
        well = canvas.pixels(centre + (outline - centre) * chance.uniform(0.75, 0.97), height)
        canvas.paint(well, materials.wood(colour * chance.uniform(0.2, 1.1)), canvas.unit)


def _draw_oblong(canvas: Canvas, materials: Materials) -> None:
    """A playing card, a phone, a box or a pen. None is square, so none could be a piece."""
    chance, centre = canvas.chance, canvas.spot()
    width, length = chance.log_uniform(0.08, 1.2), chance.log_uniform(1.45, 3)
    half = np.array([width, max(0.7, width * length)])
    colour, height = (
        chance.choice([chance.pale, chance.colour])(),
        chance.choice([0.01, 0.01, chance.uniform(0.1, 1)]),
    )
    outline = _box(chance, centre, half, width * chance.choice([0, 0.15, 0.3]) * (width > 0.3))
    canvas.cast_shadows([outline], 0, height)
    canvas.draw_sides(outline, 0, height, colour * 0.7, 0.3)
    fill(canvas.image, canvas.pixels(outline, height), colour)
    face = canvas.pixels(centre + (outline - centre) * chance.uniform(0.55, 0.9), height)
    canvas.paint(face, materials.printed(colour), chance.log_uniform(0.4, 1.5) * canvas.unit)


def _draw_tangle(canvas: Canvas, materials: Materials) -> None:
    """A cable, a scratch, a stain or a crumpled thing."""
    chance = canvas.chance
    if chance.odds(0.5):
        turns = np.cumsum(chance.arrays.normal(0, chance.choice([0.01, 0.3]), 24)) + chance.uniform(0, 7)
        path = canvas.spot() + np.cumsum(np.column_stack([np.cos(turns), np.sin(turns)]), axis=0) * 0.25
        stroke(canvas.image, canvas.pixels(path.clip(-9, 9)), chance.colour(), chance.log_uniform(1, 9))
    else:
        radii = chance.log_uniform(0.15, 1.3) * np.exp(0.25 * chance.noise(20, 6)[0])
        outline = canvas.pixels(canvas.spot() + _CIRCLE * radii[:, None])
        canvas.paint(outline, _surface(chance, materials)[0], canvas.unit, chance.uniform(0.4, 1))


def draw_clutter(canvas: Canvas, materials: Materials, count: int) -> None:
    for _ in range(count):
        canvas.chance.choice([_draw_round, _draw_round, _draw_round, _draw_oblong, _draw_tangle])(
            canvas, materials
        )
