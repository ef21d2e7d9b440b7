"""Made-up materials, for tables and pieces alike. Each is a square tile of bytes."""

import math
from collections import deque
from collections.abc import Callable

import cv2
import numpy as np

from referee.arrays import Array, Image
from tools.training.chance import Chance

TILE = 384
_X, _Y = np.meshgrid(np.arange(TILE, dtype=np.float32), np.arange(TILE, dtype=np.float32))


def _mottled(chance: Chance) -> Array:
    slope = chance.uniform(-0.5, 0.7)
    layers = [chance.noise(TILE, count) * (count / 24) ** -slope for count in (4, 10, 24, 64, 160)]
    return np.sum(layers, axis=0)


def _grained(chance: Chance) -> Array:
    rings = np.sin(_Y * chance.log_uniform(0.1, 0.9) + chance.uniform(1, 9) * chance.noise(TILE, 3, 9))
    grain = chance.random() * rings + chance.noise(TILE, chance.randint(2, 20), chance.randint(60, 300))
    grain += 1.5 * chance.random() * chance.noise(TILE, 3, chance.randint(8, 40))
    if chance.odds(0.4):
        grain -= 4 * np.maximum(chance.noise(TILE, chance.randint(3, 30), 150) - 1.5, 0)
    return grain


def _speckled(chance: Chance) -> Array:
    """Carpet, cork or granite."""
    return chance.noise(TILE, chance.randint(70, 260)) + chance.uniform(0, 0.3) * _mottled(chance)


def _scribbled(chance: Chance) -> Array:
    """Crayon or brush strokes, which run one way for a while."""
    tile = np.zeros((TILE, TILE), np.uint8)
    for _ in range(40):
        start, way = chance.arrays.uniform(0, TILE, 2), chance.bearing() * chance.uniform(15, 60)
        zigzag = start + np.outer((-1) ** np.arange(24), way) + np.outer(range(24), way[::-1] * (0.08, -0.08))
        cv2.polylines(
            tile, [zigzag.astype(np.int32)], False, (chance.randint(60, 255),), chance.randint(1, 3)
        )
    return tile / np.float32(100) + 0.5 * chance.noise(TILE, 200)


def _boards(chance: Chance) -> Array:
    grain = _grained(chance)
    height, length = chance.randint(25, 130), chance.randint(70, 500)
    for top in range(0, TILE, height):
        for left in range(-chance.randrange(length), TILE, length):
            board = grain[top : top + height, max(0, left) : left + length]
            board += chance.gauss(0, 1.3)
            board[:2] -= 3
            board[:, :2] -= 3
    return grain


def _woven(chance: Chance) -> Array:
    pitch = chance.uniform(0.5, 1.6)
    threads = chance.noise(TILE, 20, 200) + chance.noise(TILE, 200, 20)
    return 2 * np.sin(_X * pitch) * np.sin(_Y * pitch) + threads + chance.random() * _mottled(chance) / 2


def _bands(chance: Chance) -> Array:
    """One period of a stripe or check, repeated, as shares from 0 to 1."""
    width = chance.log_uniform(3, 70) if chance.odds(0.5) else chance.uniform(20, 60)
    if chance.odds(0.7):
        period = [0.0] * round(width) + [1.0] * max(1, round(width * chance.choice([1, 1, 0.5, 0.15])))
    else:
        period = [level for _ in range(5) for level in [chance.random()] * chance.randint(2, round(width))]
    return np.resize(np.array(period, np.float32), TILE)


def _striped(chance: Chance) -> Array:
    return np.tile(_bands(chance), (TILE, 1))


def _checked(chance: Chance) -> Array:
    bands = _bands(chance)
    return chance.choices(
        [
            np.add.outer(bands, bands) / 2,
            abs(np.subtract.outer(bands, bands)),
            np.maximum.outer(bands, bands),
        ],
        [3, 1, 1.5],
    )[0]


def _veined(chance: Chance) -> Array:
    field = chance.noise(TILE, chance.randint(4, 14)) + 0.2 * chance.noise(TILE, 40)
    return np.exp(-np.abs(field) / chance.log_uniform(0.03, 0.3))


def _motifs(chance: Chance) -> Array:
    """Dots, flowers, leaves, doodles or words, in rows or strewn."""
    tile = np.zeros((TILE, TILE), np.uint8)
    pitch, kind = round(chance.log_uniform(12, 70)), chance.randrange(5)
    size, jitter = pitch * chance.uniform(0.12, 0.45), chance.choice([0, pitch / 2])
    inks, petals = [255, 200, 150, 100, 60][: chance.choice([1, 1, 3, 5])], chance.randint(3, 8)
    turns = np.linspace(0, math.tau, 28)
    for y in range(0, TILE, pitch):
        for x in range(y // pitch % 2 * pitch // 2, TILE, pitch):
            spot = np.array([x + chance.uniform(-jitter, jitter), y + chance.uniform(-jitter, jitter)])
            ink, phase = (chance.choice(inks),), chance.uniform(0, math.tau)
            radii = size * (
                1 + (0, 0.45, 0.5, 0.3, 0)[kind] * np.cos((2 if kind == 2 else petals) * turns + phase)
            )
            ring = (spot + np.column_stack([np.cos(turns), np.sin(turns)]) * radii[:, None]).astype(np.int32)
            if kind == 4:
                word = "".join(chance.choices("aeKmRs4&o", k=3))
                cv2.putText(tile, word, ring[0].tolist(), 0, size / 18, ink, 1, cv2.LINE_AA)
            elif kind == 3:
                cv2.polylines(tile, [ring[: chance.randint(12, 28)]], False, ink, 2, cv2.LINE_AA)
            else:
                cv2.fillPoly(tile, [ring], ink)
    return tile / np.float32(255)


def _ramp(*colours: Array) -> Array:
    stops = np.linspace(0, 255, len(colours))
    channels = [np.interp(np.arange(256), stops, channel) for channel in np.transpose(colours)]
    return np.dstack(channels).reshape(256, 1, 3).clip(0, 255).astype(np.uint8)


class Materials:
    """Tiles are slow to make and quick to colour, so a small stock of each kind is kept and renewed."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._stocks: dict[Callable[[Chance], Array], deque[Array]] = {}

    def _tile(self, maker: Callable[[Chance], Array], is_relief: bool) -> Array:
        stock = self._stocks.setdefault(maker, deque(maxlen=12))
        if not stock or self._chance.odds(0.1):
            tile = maker(self._chance)
            tile = 0.5 + (tile - tile.mean()) / tile.std() / 6 if is_relief else tile
            stock.append(cv2.GaussianBlur((255 * tile.clip(0, 1)).astype(np.uint8), (3, 3), 0.6))
        return self._chance.choice(stock)

    def _relief(self, maker: Callable[[Chance], Array], colour: Array, depth: float) -> Image:
        change = depth * (1 + self._chance.arrays.uniform(-0.15, 0.15, 3))
        return cv2.applyColorMap(self._tile(maker, True), _ramp(colour * (1 - change), colour * (1 + change)))

    def plain(self, colour: Array) -> Image:
        return self._relief(_mottled, colour, self._chance.log_uniform(0.01, 0.2))

    def wood(self, colour: Array, boards: bool = False) -> Image:
        return self._relief(_boards if boards else _grained, colour, self._chance.log_uniform(0.06, 0.6))

    def cloth(self, colour: Array) -> Image:
        maker = self._chance.choices([_woven, _speckled, _scribbled], [2, 2, 1])[0]
        return self._relief(maker, colour, self._chance.log_uniform(0.05, 0.6))

    def printed(self, ground: Array) -> Image:
        chance = self._chance
        maker = chance.choices([_striped, _checked, _veined, _motifs], [2, 4, 1, 3.5])[0]
        inks = [chance.colour() for _ in range(chance.choice([1, 1, 4]))]
        return cv2.applyColorMap(self._tile(maker, False), _ramp(ground, *inks))
