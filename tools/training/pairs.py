"""The change network's training pictures: a finished figure and an earlier moment of it, with labels."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from referee.arrays import Array, Image, Points
from referee.geometry.pieces import FULL_SET, Pose
from referee.table.tracking.track import size_of_move
from referee.vision.change import IN_PLACE, OUT_OF_PLACE
from tools.training.canvas import FINE, fill, scaled
from tools.training.chance import Chance
from tools.training.pictures import cast_window_bars
from tools.training.sets import arrangement, flush_make, random_make
from tools.training.sprites import UNIT, Hand, PlaneCanvas, Sprite, piece_sprites, random_hand
from tools.training.tables import draw_clutter, draw_table, draw_tray
from tools.training.textures import Materials

SIZE = 64
_CROP = 2 * SIZE
_PAIRS_A_SCENE, _HANDS = 12, 120
_AROUND, _GLIMPSE, _HIDDEN_ODDS = np.ones((5, 5)), UNIT, 0.35
_X, _Y = np.meshgrid(*[np.linspace(-1, 1, _CROP, dtype=np.float32)] * 2)


class _Move(NamedTuple):
    """Of a piece, from its final place."""

    shift: Points
    turn: float = 0.0

    @property
    def size(self) -> float:
        return size_of_move(complex(*self.shift), math.radians(self.turn))

    def of(self, pose: Pose) -> Pose:
        return replace(pose, x=pose.x + self.shift[0], y=pose.y + self.shift[1], angle=pose.angle + self.turn)


_STILL, _ABSENT = _Move(np.zeros(2)), _Move(np.full(2, 99.0))


class _Scene:
    def __init__(self, chance: Chance, materials: Materials) -> None:
        self._chance, canvas = chance, PlaneCanvas(chance)
        self.table_colour = draw_table(canvas, materials)
        draw_clutter(canvas, materials, chance.choice([0, 0, 1, 2]))
        make, is_square = random_make(chance, self.table_colour), chance.odds(0.25)
        sloppiness = chance.log_uniform(0.003, 0.1)
        if chance.odds(0.12):
            make, sloppiness = flush_make(make), 0.0
        self.poses: list[Pose] = []
        while len(self.poses) < len(FULL_SET):
            self.poses = arrangement(chance, is_square, sloppiness)[0]
        if is_square and chance.odds(0.3):
            corners = np.concatenate([pose.corners for pose in self.poses]).astype(np.float32)
            draw_tray(canvas, materials, cv2.boxPoints(cv2.minAreaRect(corners)), chance.colour(), 0)
        self._table, self.colours, self.tilt = canvas.image, make.colours, canvas.tilt
        canvas.rectify(make.thickness)
        self._sprites = piece_sprites(canvas, materials, self.poses, make)
        self._shapes = [pose.corners.astype(np.float32) for pose in self.poses]
        canvas.image = np.full_like(canvas.image, 255)
        if chance.odds(0.25):
            cast_window_bars(canvas)
        self._sunlight = canvas.image

    def departure(self, piece: int) -> _Move:
        """Most slide in over free table, and some are lifted in over their neighbours."""
        chance = self._chance
        if chance.odds(0.12):
            return _ABSENT
        if chance.odds(0.08):
            return _Move(chance.bearing() * chance.uniform(0, 0.2), chance.uniform(-50, 50))
        length, spin = chance.log_uniform(0.12, 0.6 if chance.odds(0.5) else 2), chance.choice([0, 3, 20])
        moves = [_Move(chance.bearing() * length, chance.gauss(0, spin) * length) for _ in range(5)]
        return moves[0] if chance.odds(0.2) else min(moves, key=lambda move: self._overlap(piece, move))

    def stray(self, piece: int) -> _Move:
        """A spare of that piece, clear of the figure if there is room."""
        moves = [_Move(self._chance.arrays.normal(0, 2, 2), self._chance.uniform(0, 360)) for _ in range(4)]
        return min(moves, key=lambda move: self._overlap(piece, move, True))

    def _overlap(self, piece: int, move: _Move, with_itself: bool = False) -> float:
        moved = move.of(self.poses[piece]).corners.astype(np.float32)
        others = (each for index, each in enumerate(self._shapes) if with_itself or index != piece)
        return sum(cv2.intersectConvexConvex(moved, each)[0] for each in others)

    def picture(self, corner: Array, moves: list[tuple[int, _Move]], is_smeared: bool) -> Image:
        """The part whose top left `corner` is that pixel."""
        picture, layers = _cropped(self._table, corner), []
        for piece, move in sorted(
            moves, key=lambda each: (each[1].size > OUT_OF_PLACE, self.poses[each[0]].y)
        ):
            pose = move.of(self.poses[piece])
            at = np.array([pose.x, pose.y]) * UNIT + FINE / 2 - corner
            if abs(at - _CROP / 2).max() < _CROP / 2 + 1.5 * UNIT:
                smear = (move.shift * UNIT / 3).clip(-7, 7) if is_smeared and move.size else None
                layers.append([each.placed(_CROP, at, move.turn, smear) for each in self._sprites[piece]])
        for sprite in (*(whole for whole, _ in layers), *(top for _, top in layers)):
            picture = sprite.over(picture)
        return picture

    def in_sunlight(self, picture: Image, corner: Array) -> Image:
        return cv2.multiply(picture, _cropped(self._sunlight, corner), scale=1 / 255)


def _cropped(picture: Image, corner: Array) -> Image:
    return picture[corner[1] : corner[1] + _CROP, corner[0] : corner[0] + _CROP]


def _reaching(hand: Hand, target: Points, chance: Chance) -> Sprite:
    """With a fingertip on that pixel, or further over it."""
    at = target + UNIT * (
        chance.arrays.normal(0, 0.4, 2) - hand.arm * chance.choice([0, 0, 0.3, 0.6, 1, 2.5])
    )
    smear = chance.bearing() * chance.uniform(0, 12) if chance.odds(0.3) else None
    return hand.sprite.placed(_CROP, at, chance.gauss(0, 8), smear)


class _Camera:
    """Two frames of one video differ in light, focus and noise, and are never steadied exactly."""

    def __init__(self, chance: Chance, scene: _Scene) -> None:
        self._chance, across = chance, _CROP / UNIT * chance.log_uniform(11, 34)
        self._size = round(across), round(max(across * math.cos(math.radians(scene.tilt)), 24))
        exposure = min(chance.log_uniform(0.65, 1.8), 240 / scene.table_colour.max())
        self._gain = exposure * np.exp(chance.arrays.normal(0, 0.06, 3), dtype=np.float32)
        self._noise, self._quality = chance.log_uniform(0.3, 6), chance.randint(50, 150)

    def film(self, picture: Image, slip: Points) -> Image:
        chance = self._chance
        light = 1 + chance.log_uniform(0.005, 0.12) * chance.noise(_CROP, chance.randint(2, 4))
        if chance.odds(0.15):  # The edge of someone's shadow.
            way = chance.bearing().astype(np.float32)
            edge = (way[0] * _X + way[1] * _Y + chance.uniform(-1, 1)) * chance.log_uniform(1, 20)
            light *= 1 - chance.uniform(0.1, 0.45) * edge.clip(0, 1)
        tint = self._gain * np.exp(chance.arrays.normal(0, chance.choice([0.005, 0.03]), 3))
        picture = scaled(picture, cv2.transform(light, tint[:, None]))
        if chance.odds(0.2):
            picture = cv2.GaussianBlur(picture, (0, 0), chance.log_uniform(0.5, 2.4))
        picture = cv2.resize(picture, self._size, interpolation=cv2.INTER_AREA)
        if self._quality < 90:
            saved = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self._quality + 8])[1]
            picture = np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
        grain = chance.arrays.standard_normal(picture.shape, np.float32) * self._noise
        picture = cv2.GaussianBlur(cv2.add(picture, grain, dtype=cv2.CV_8U), (3, 3), 0)
        scales = np.divide(SIZE, self._size)
        move = np.column_stack([np.diag(scales), (scales - 1) / 2 + slip * UNIT / 2])
        return cv2.warpAffine(picture, move, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)


def _labels(poses: list[Pose], moves: list[_Move], corner: Array, is_open: Array, chance: Chance) -> Array:
    """Five maps. The first is the figure as a look would lay it, and the second where its pieces lie.

    The network learns the rest: how surely each was out of place, what shows of that, and the hands.
    """
    on_a_piece, moved, faults = np.zeros((3, _CROP, _CROP), np.uint8)
    for pose, move in zip(poses, moves, strict=True):
        final, earlier = np.zeros((2, _CROP, _CROP), np.uint8)
        for mask, each in ((final, pose), (earlier, move.of(pose))):
            fill(mask, each.corners * UNIT + FINE / 2 - corner, (255,))
        odds = np.clip((move.size - IN_PLACE) / (OUT_OF_PLACE - IN_PLACE), 0, 1)
        fault = (final ^ earlier) & is_open & int(255 * odds)
        if cv2.countNonZero((cv2.dilate(final, _AROUND) & is_open) | fault) < _GLIMPSE:
            odds = _HIDDEN_ODDS  # The truth, which nothing shows, would only be noise to learn from.
        on_a_piece, faults = on_a_piece | final, np.maximum(faults, fault)
        moved[final > 0] = 255 * odds
    error = chance.arrays.normal(0, 0.04 * UNIT, 2).round().astype(int)
    figure = np.roll(cv2.morphologyEx(on_a_piece, cv2.MORPH_CLOSE, _AROUND), error, (0, 1))
    maps = figure, on_a_piece, moved, faults, ~is_open
    return np.dstack([cv2.resize(each, (SIZE, SIZE), interpolation=cv2.INTER_AREA) for each in maps])


def _pair(scene: _Scene, hands: list[Hand], chance: Chance) -> Array:
    """A hand is as likely on a piece that is in place as on one that is not, so it tells nothing."""
    last = chance.randrange(len(FULL_SET))
    target = np.array([scene.poses[last].x, scene.poses[last].y]) * UNIT + FINE / 2
    corner = (target - _CROP / 2 + chance.arrays.normal(0, 0.7 * UNIT, 2)).astype(int).clip(0, FINE - _CROP)
    unrest, jostle = chance.choice([0, 0.1, 0.1, 0.4]), chance.choice([0, 0, 0.025])
    moves = [
        scene.departure(piece)
        if chance.odds(0.5 if piece == last else unrest)
        else _Move(chance.arrays.normal(0, jostle, 2))
        for piece in range(len(FULL_SET))
    ]
    final, earlier = [(piece, _STILL) for piece in range(len(moves))], list(enumerate(moves))
    if chance.odds(0.08):  # A rival's figure may lack a piece at both times.
        missing = chance.randrange(len(moves))
        final[missing] = earlier[missing] = missing, _ABSENT
        moves[missing] = _STILL
    for each in (final, earlier):
        if chance.odds(0.15):
            each.append((spare := chance.randrange(len(moves)), scene.stray(spare)))
    hand, disguise = chance.choice(hands), chance.random()
    if disguise < 0.22:
        like = scene.table_colour if disguise < 0.12 else scene.colours[last]
        hand = hand.coloured(like * chance.uniform(0.8, 1.15))
    held = _reaching(hand, target - corner + UNIT * moves[last].shift.clip(-1, 1) * chance.odds(0.1), chance)
    covers = [held] * chance.odds(0.85), [held] * chance.odds(0.08)
    for cover, share in zip(covers, (0.2, 0.22), strict=True):
        if chance.odds(share):
            other = hand if chance.odds(0.6) else chance.choice(hands)
            cover.append(_reaching(other, target - corner + other.arm * UNIT * chance.uniform(0, 2), chance))
    camera, frames = _Camera(chance, scene), []
    slip = chance.bearing() * chance.log_uniform(0.005, 0.2 if chance.odds(0.2) else 0.07) * chance.odds(0.6)
    for pieces, cover, error in ((final, covers[1], np.zeros(2)), (earlier, covers[0], slip)):
        picture = scene.picture(corner, pieces, pieces is earlier and chance.odds(0.3))
        for sprite in cover:
            picture = sprite.over(picture)
        frames.append(camera.film(scene.in_sunlight(picture, corner), error))
    is_open = np.full((_CROP, _CROP), 255, np.uint8)
    for sprite in covers[0]:
        is_open[sprite.clear[..., 1] < 40] = 0
    return np.dstack([*frames, _labels(scene.poses, moves, corner, is_open, chance)])


def pairs(chance: Chance) -> Iterator[Array]:
    materials, hands = Materials(chance), [random_hand(chance) for _ in range(_HANDS)]
    while True:
        scene = _Scene(chance, materials)
        yield from (_pair(scene, hands, chance) for _ in range(_PAIRS_A_SCENE))
