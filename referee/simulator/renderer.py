"""Puts a frame together from cached layers, drawing again only what has moved."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import cv2
import numpy as np
import shapely

from referee.arrays import Array, Colour, Image, Points
from referee.geometry.plane import unit_at
from referee.simulator.arm_art import Arm, draw_arm
from referee.simulator.piece_art import Piece, draw_pieces
from referee.simulator.player import SimulatedPlayer
from referee.simulator.sheets import Sheet, draw_sheet
from referee.simulator.sprites import Sprite
from referee.simulator.surfaces import SUNLIT, Lamp, table_top, window_light
from referee.simulator.tracks import Spot
from referee.simulator.viewpoint import Viewpoint

_ARM_TURN_STEP = 14
_ARM_SWING = 14
_LIFT = 0.1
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


class _Seat:
    """One player's sprites. Those of the pieces are good for one viewpoint."""

    def __init__(self, player: SimulatedPlayer, stray: Colour, lamp: Lamp) -> None:
        self._player, self._lamp = player, lamp
        self._colours = (*player.look.colours, stray)
        self._arms: dict[tuple[Arm, int], tuple[Sprite, Array]] = {}
        self._resting: Placed = ()
        self._carried: dict[tuple[int, float], tuple[Sprite, Points]] = {}
        self.clusters: dict[Placed, Sprite] = {}

    def look_from(self, view: Viewpoint, share: Image) -> None:
        self._view, self._share = view, share
        self._resting, self.clusters = (), {}

    def _draw(self, placed: Placed, lift: float) -> Sprite:
        player = self._player
        pieces = [Piece(spot.pose(player.kinds[slot]), self._colours[slot], slot) for slot, spot in placed]
        return draw_pieces(pieces, player.look, self._view, self._lamp, lift).light(self._share)

    def _touching(self, placed: Placed) -> list[Placed]:
        """Pieces that touch are drawn together, or each would cast its shadow on the next."""
        shapes = np.array([spot.pose(self._player.kinds[slot]).polygon for slot, spot in placed], object)
        levels = np.array([spot.level for _, spot in placed])
        near = shapely.dwithin(shapes[:, None], shapes, 0.2) & (levels[:, None] == levels)
        linked = np.linalg.matrix_power(near, len(placed))
        clusters = dict.fromkeys(tuple(compress(placed, row)) for row in linked)
        return sorted(clusters, key=lambda cluster: cluster[0][1].level)

    def settle(self, time: float) -> bool:
        """Bring `clusters`, the pieces that lie on the table, up to date, and say whether they changed."""
        player = self._player
        states = [(slot, *track.at(time)) for slot, track in enumerate(player.pieces)]
        self._moving = [(slot, spot) for slot, spot, is_carried in states if is_carried]
        resting = tuple(
            (slot, spot) for slot, spot, is_carried in states if not is_carried and spot != player.lap
        )
        if resting == self._resting:
            return False
        self._resting = resting
        self.clusters = {
            cluster: self.clusters.get(cluster)
            or self._draw(cluster, cluster[0][1].level * player.look.thickness)
            for cluster in (self._touching(resting) if resting else ())
        }
        return True

    def paste_carried(self, image: Image) -> None:
        drawn, self._carried = self._carried, {}
        for slot, spot in self._moving:
            pixel, key = self._view.to_image(np.array([spot.x, spot.y])), (slot, spot.angle)
            sprite, drawn_at = self._carried[key] = drawn.get(key) or (
                self._draw(((slot, spot),), _LIFT),
                pixel,
            )
            sprite.paste(image, *np.rint(pixel - drawn_at).astype(int))

    def paste_arm(self, image: Image, time: float) -> None:
        hand, lap = self._player.hand.at(time)[0], self._player.lap
        if hand != lap:
            swing = math.degrees(math.atan2(hand.x - lap.x, abs(hand.y - lap.y) + 6))
            swing = _ARM_TURN_STEP * round(max(-_ARM_SWING, min(swing, _ARM_SWING)) / _ARM_TURN_STEP)
            if (key := (self._player.arm, swing)) not in self._arms:
                self._arms[key] = self._draw_arm(swing)
            (sprite, to_pixels), part = self._arms[key], self._player.hand_part.at(time)[0]
            fingertips = self._view.to_image(np.array([hand.x, hand.y])) - to_pixels @ (part.x, part.y)
            sprite.paste(image, *np.rint(fingertips).astype(int))

    def _draw_arm(self, swing: int) -> tuple[Sprite, Array]:
        """Long enough to reach the far side of the room from outside the picture; and how it is placed."""
        station, view = self._player.station, self._view
        unit = 1.05 * unit_at(view.plane(), view.to_image(station.room.centre))
        far_side = station.room.centre + station.room.half * (0, 1 if station.faces_down else -1)
        length = float(np.ptp(view.to_image(np.array([far_side, station.lap]))[:, 1])) / unit
        arm, turn = self._player.arm, 180 - swing if station.faces_down else swing
        return draw_arm(arm, turn, length, unit, self._lamp), unit * arm.placing(turn)


class Renderer:
    """Three layers: the table with any paper on it, the pieces at rest, and whatever moves."""

    def __init__(
        self,
        players: Sequence[SimulatedPlayer],
        strays: Sequence[Colour],
        surface: str,
        rng: np.random.Generator,
    ) -> None:
        self._surface, self._lamp, self._grain_angle = surface, Lamp.random(rng), rng.uniform(-20, 20)
        self._seats = [
            _Seat(player, stray, self._lamp) for player, stray in zip(players, strays, strict=True)
        ]
        self._view: Viewpoint | None = None
        self._sheet: Sheet | None = None

    def draw(self, time: float, view: Viewpoint, sheet: Sheet | None) -> Image:
        changes = [view != self._view or sheet is not self._sheet]
        if changes[0]:
            self._lay_table(view, sheet)
        changes += [seat.settle(time) for seat in self._seats]
        if any(changes):
            np.copyto(self._resting, self._table)
            for sprite in (sprite for seat in self._seats for sprite in seat.clusters.values()):
                sprite.paste(self._resting)
        image = self._resting.copy()
        for seat in self._seats:
            seat.paste_carried(image)
        for seat in self._seats:
            seat.paste_arm(image, time)
        return image

    def _lay_table(self, view: Viewpoint, sheet: Sheet | None) -> None:
        if view != self._view:
            self._share, glare = self._lamp.fields(view.width, view.height)
            if self._surface == SUNLIT:
                self._share = cv2.multiply(self._share, window_light(view), scale=1 / 255)
            top = table_top(self._surface, view, self._grain_angle)
            self._bare = cv2.add(cv2.multiply(top, self._share, scale=1 / 255), glare)
            self._resting = np.empty_like(self._bare)
            for seat in self._seats:
                seat.look_from(view, self._share)
        self._view, self._sheet, self._table = view, sheet, self._bare
        if sheet:
            self._table = self._bare.copy()
            draw_sheet(sheet, view).light(self._share).paste(self._table)
