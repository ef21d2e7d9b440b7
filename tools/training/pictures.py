"""The segmentation's training pictures, with their labels."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from referee.arrays import Array, Image
from referee.geometry.pieces import rotation
from tools.training.canvas import FINE, HAND, SIZE, TABLE, Canvas, scaled, stroke
from tools.training.chance import Chance
from tools.training.hands import draw_hand, random_person
from tools.training.sets import arrangement, draw_pieces, flush_make, random_make, stray_beside
from tools.training.tables import draw_clutter, draw_table, draw_tray
from tools.training.textures import Materials

_X, _Y = np.meshgrid(*[np.linspace(-1, 1, SIZE, dtype=np.float32)] * 2)
_STRAYS, _FLUSH = 0.2, 0.06
_SPECK = np.ones((3, 3), np.uint8)


def _draw_set(canvas: Canvas, materials: Materials, table: Array, place: Array, face_of: Array) -> None:
    chance = canvas.chance
    make, is_square = random_make(chance, table), chance.odds(0.25)
    sloppiness = chance.log_uniform(0.003, 0.09) if chance.odds(0.88) else chance.uniform(0.1, 0.45)
    if chance.odds(_FLUSH):
        make, is_square, sloppiness = flush_make(make), chance.odds(0.45), 0.0
    elif make.is_seamless and sloppiness < 0.02:  # A seam that nobody could see must not be labelled.
        sloppiness = 0.0
    poses, on_top = arrangement(chance, is_square, sloppiness)
    poses = [pose.moved(*place) for pose in poses]
    if is_square and len(poses) == 7 and chance.odds(0.4):
        corners = np.concatenate([pose.corners for pose in poses]).astype(np.float32)
        colour = make.colours[0] * chance.uniform(0.7, 1.05) if chance.odds(0.5) else chance.colour()
        draw_tray(canvas, materials, cv2.boxPoints(cv2.minAreaRect(corners)), colour, make.thickness)
    elif chance.odds(_STRAYS):  # Or the network learns that an odd piece out is no piece.
        poses.append(stray_beside(poses, chance))
        own = chance.choice([make.colours[0], chance.dark(), *random_make(chance, table).colours[:2]])
        make = replace(make, colours=[*make.colours, own])
    first = int(canvas.owner.max()) + 1
    faces = draw_pieces(canvas, materials, poses, make)
    if not sloppiness:
        face_of[first : first + len(faces)] = faces
    if on_top:
        make = replace(make, colours=make.colours[:1])
        draw_pieces(canvas, materials, [on_top.moved(*place)], make, base=make.thickness)


def cast_window_bars(canvas: Canvas) -> None:
    chance, mask = canvas.chance, np.zeros((FINE, FINE), np.uint8)
    if chance.odds(0.8):
        way, pitch = chance.bearing(), canvas.unit * chance.log_uniform(2, 8)
        width, phase = pitch * chance.uniform(0.2, 0.55), chance.random()
        for bar in range(-6, 7):
            centre = FINE / 2 + way * (bar + phase) * pitch
            stroke(mask, centre + np.outer([-FINE, FINE], (way[1], -way[0])), (255,), width)
    else:
        mask[chance.noise(FINE, chance.randint(2, 5)) > 0.3] = 255
    canvas.darken(mask, chance.log_uniform(0.008, 0.2), chance.uniform(0.3, 0.7))


def _photographed(fine: Image, chance: Chance) -> Image:
    image = cv2.resize(fine, (SIZE, SIZE), interpolation=cv2.INTER_AREA)
    light = chance.log_uniform(0.6, 1.45) * (1 + chance.uniform(0, 0.17) * chance.noise(SIZE, 3))
    image = scaled(image, light[..., None] * np.exp(chance.arrays.normal(0, 0.06, 3), dtype=np.float32))
    if chance.odds(0.2):
        x, y = chance.arrays.uniform(-0.8, 0.8, 2)
        power, width = chance.choice([2, 2, 6]), chance.log_uniform(0.1, 0.7)  # a lamp, or a window
        glare = np.exp(-(((_X - x) / width) ** power) - ((_Y - y) / width) ** power) * chance.uniform(20, 170)
        image = cv2.add(image, cv2.merge([glare.astype(np.uint8)] * 3))
    if chance.odds(0.4):  # A phone's tone curve.
        levels = np.linspace(0, 1, 256) ** chance.log_uniform(0.7, 1.3)
        levels -= chance.uniform(0, 0.1) * np.sin(2 * np.pi * levels)
        image = cv2.LUT(image, (255 * levels).round().astype(np.uint8))
    if chance.odds(0.35):
        image = cv2.GaussianBlur(image, (7, 7), chance.log_uniform(0.3, 1.1))
    if chance.odds(0.25):
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (5, 5), 1.1), -0.7, 0)
    if chance.odds(0.05):
        image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    grain = chance.arrays.standard_normal(image.shape, np.float32) * chance.log_uniform(0.3, 4)
    image = cv2.add(image, grain, dtype=cv2.CV_8U)
    if chance.odds(0.4):
        saved = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(45, 95)])[1]
        image = np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
    return image


def _labels(owner: Array) -> Image:
    """How much of each pixel is a piece's top, the edge of one, and a hand, out of 255."""
    is_hand = (owner == HAND).view(np.uint8)
    faces = owner * (1 - is_hand)
    is_edge: Array = (cv2.morphologyEx(faces, cv2.MORPH_GRADIENT, _SPECK) > 0).view(np.uint8)
    is_edge = cv2.dilate(is_edge * (cv2.dilate(is_hand, _SPECK) == 0), _SPECK)
    maps = cv2.merge([(faces != TABLE).view(np.uint8), is_edge, is_hand]) * np.uint8(255)
    return cv2.resize(maps, (SIZE, SIZE), interpolation=cv2.INTER_AREA)


def render(chance: Chance, materials: Materials, unit: float) -> tuple[Image, Image]:
    canvas = Canvas(chance, unit)
    table = draw_table(canvas, materials)
    sets = 0 if chance.odds(0.06) else 1 + (canvas.unit < 34 and chance.odds(0.4))
    draw_clutter(canvas, materials, chance.choice([0, 0, 1, 1, 2, 4]) if sets else chance.randint(0, 14))
    face_of = np.arange(256, dtype=np.uint8)
    apart = chance.bearing() * 3.3
    for place in [np.zeros(2)][:sets] if sets < 2 else (apart, -apart):
        _draw_set(canvas, materials, table, place, face_of)
    person = random_person(chance)
    for _ in range(hands := chance.choices([0, 1, 2], [4, 3.5, 2.5])[0]):
        # Some reach right across, or a forearm would seldom be in view.
        across = rotation(person.bearing) @ (0, -chance.choice([0, chance.uniform(0, 5)]))
        draw_hand(canvas, across + chance.arrays.normal(0, 0.7 + 0.5 * hands, 2), 0.15, person)
    if chance.odds(0.3):
        cast_window_bars(canvas)
    return _photographed(canvas.image, chance), _labels(cv2.LUT(canvas.owner, face_of))


def pictures(chance: Chance) -> Iterator[Array]:
    materials = Materials(chance)
    while True:
        close, glanced, other = chance.uniform(20, 31), chance.uniform(12, 16), chance.log_uniform(9, 45)
        yield np.dstack(render(chance, materials, chance.choices([close, glanced, other], [5.5, 1.5, 3])[0]))


def glances(chance: Chance) -> Iterator[Array]:
    """Only at about the size at which a known set is surveyed."""
    materials = Materials(chance)
    while True:
        yield np.dstack(render(chance, materials, chance.uniform(10, 17)))
