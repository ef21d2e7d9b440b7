"""Puts a frame together from cached layers, drawing again only what has moved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from referee.arrays import Array, Image
from referee.geometry.plane import unit_at
from referee.simulator.arm_art import draw_arm
from referee.simulator.piece_art import Piece, draw_pieces
from referee.simulator.player import STRAY_SLOT, Player
from referee.simulator.sheets import Sheet, draw_sheet
from referee.simulator.sprites import Sprite
from referee.simulator.surfaces import Lamp, table_top
from referee.simulator.tracks import Spot
from referee.simulator.viewpoint import Viewpoint
from referee.vision.scene import Colour

_ARM_TURN_STEP = 6
_ARM_SWING = 18
_CARRIED_AT = 0.1
_NOISE_BAND = 128

Placed = tuple[tuple[int, Spot], ...]


@lru_cache(maxsize=2)
def _noise(width: int, strength: float) -> Array:
    """Two bands' worth of grain about a mean of three times `strength`, a little blurred as a webcam's is."""
    rng = np.random.default_rng(0)
    shape = 2 * _NOISE_BAND, width + _NOISE_BAND
    grain = rng.standard_normal((*shape, 1), np.float32) + 0.5 * rng.standard_normal((*shape, 3), np.float32)
    grain = cv2.GaussianBlur(grain, (3, 3), 0.6)
    return cv2.convertScaleAbs(np.maximum(grain / grain.std() + 3, 0), alpha=strength)


def expose(image: Image, gains: Array, noise: float, rng: np.random.Generator) -> None:
    """Apply the light's level and the sensor's noise, in place."""
    if np.ptp(gains) > 0:
        cv2.transform(image, np.diag(gains), image)
    elif gains[0] != 1:
        cv2.convertScaleAbs(image, image, gains[0])
    if noise:
        grain = _noise(image.shape[1], noise)
        for top in range(0, len(image), _NOISE_BAND):
            band, (x, y) = image[top : top + _NOISE_BAND], rng.integers(_NOISE_BAND, size=2)
            cv2.add(band, grain[y : y + len(band), x : x + band.shape[1]], band)


@dataclass
class _SeatLayers:
    resting: Placed = ()
    sprites: list[Sprite] = field(default_factory=list)
    arms: dict[int, Sprite] = field(default_factory=dict)


class Renderer:
    def __init__(
        self, players: Sequence[Player], strays: Sequence[Colour], surface: str, rng: np.random.Generator
    ):
        self._players, self._strays, self._surface = players, strays, surface
        self._lamp, self._grain_angle = Lamp.random(rng), rng.uniform(-20, 20)
        self._layers = [_SeatLayers() for _ in players]
        self._view: Viewpoint | None = None
        self._sheet: Sheet | None = None

    def draw(self, time: float, view: Viewpoint, sheet: Sheet | None) -> Image:
        is_stale = view != self._view or sheet is not self._sheet
        if is_stale:
            self._lay_table(view, sheet)
        carried: list[Sprite] = []
        for seat, (player, layers) in enumerate(zip(self._players, self._layers, strict=True)):
            states = [(slot, *track.at(time)) for slot, track in enumerate(player.pieces)]
            resting = tuple((slot, spot) for slot, spot, moves in states if not moves and spot != player.lap)
            if resting != layers.resting:
                layers.resting, layers.sprites, is_stale = (
                    resting,
                    self._sprites(seat, resting, view, 0),
                    True,
                )
            moving = tuple((slot, spot) for slot, spot, moves in states if moves)
            carried += self._sprites(seat, moving, view, _CARRIED_AT)
        if is_stale:
            np.copyto(self._resting, self._table)
            for sprite in (sprite for layers in self._layers for sprite in layers.sprites):
                sprite.paste(self._resting)
        image = self._resting.copy()
        for sprite in carried:
            sprite.paste(image)
        for player, layers in zip(self._players, self._layers, strict=True):
            self._paste_arm(image, player, layers, player.hand.at(time)[0], view)
        return image

    def _lay_table(self, view: Viewpoint, sheet: Sheet | None) -> None:
        if view != self._view:
            self._share, glare = self._lamp.fields(view.width, view.height)
            top = table_top(self._surface, view, self._grain_angle)
            self._bare = cv2.add(cv2.multiply(top, self._share, scale=1 / 255), glare)
            self._resting = np.empty_like(self._bare)
            for layers in self._layers:
                layers.resting, layers.sprites = (), []
        self._view, self._sheet, self._table = view, sheet, self._bare
        if sheet:
            self._table = self._bare.copy()
            draw_sheet(sheet, view).light(self._share).paste(self._table)

    def _sprites(self, seat: int, placed: Placed, view: Viewpoint, lift: float) -> list[Sprite]:
        player, sprites = self._players[seat], []
        colours = (*player.look.colours[:STRAY_SLOT], self._strays[seat])
        for level in sorted({spot.level for _, spot in placed}):
            pieces = [
                Piece(spot.pose(player.kinds[slot]), colours[slot], slot)
                for slot, spot in placed
                if spot.level == level
            ]
            height = lift + level * player.look.thickness
            sprites.append(draw_pieces(pieces, player.look, view, self._lamp, height).light(self._share))
        return sprites

    def _paste_arm(
        self, image: Image, player: Player, layers: _SeatLayers, hand: Spot, view: Viewpoint
    ) -> None:
        if hand == player.lap:
            return
        station = player.station
        swing = math.degrees(math.atan2(hand.x - player.lap.x, abs(hand.y - player.lap.y) + 6))
        swing = _ARM_TURN_STEP * round(max(-_ARM_SWING, min(swing, _ARM_SWING)) / _ARM_TURN_STEP)
        if swing not in layers.arms:
            middle = view.to_image(station.room.centre)
            unit = 1.05 * unit_at(view.plane(), middle)
            far_side = station.room.centre + station.room.half * (0, 1 if station.faces_down else -1)
            length = 1.1 * float(np.ptp(view.to_image(np.array([far_side, station.lap]))[:, 1])) / unit
            turn = 180 - swing if station.faces_down else swing
            layers.arms[swing] = draw_arm(player.arm, turn, length, unit, self._lamp)
        layers.arms[swing].paste(image, *np.rint(view.to_image(np.array([hand.x, hand.y]))).astype(int))
