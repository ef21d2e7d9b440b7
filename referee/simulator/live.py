"""A table of simulated players, as a source of frames."""

import math
import threading
from bisect import insort
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from referee.arrays import Array, Image, Points
from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import project
from referee.simulator.layout import Layout
from referee.simulator.looks import set_look
from referee.simulator.player import SimulatedPlayer
from referee.simulator.renderer import Renderer, expose
from referee.simulator.sheets import Sheet, card_face
from referee.simulator.surfaces import usual_colour
from referee.simulator.troubles import NO_TROUBLES, Disturber, Troubles
from referee.simulator.viewpoint import Viewpoint
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.table.reports import Seat
from referee.vision.scene import SeenPiece, SetProfile

_FLICKER_HERTZ = 3.7


class LiveTable(Source):
    """Each `read` is one frame later on the table's own clock. Any thread may give orders.

    It starts with every player's square built. `look` is one of LOOKS, or one for each seat.
    `unit` is in pixels, `noise` in grey levels, and `flicker` a share of the light.
    """

    def __init__(
        self,
        seats: int = 2,
        size: tuple[int, int] = (1280, 720),
        fps: float = 15,
        look: str | Sequence[str] = "seven-colours",
        surface: str = "white",
        tilt: float = 0.0,
        sloppiness: float = 0.5,
        unit: float | None = None,
        noise: float = 1.5,
        flicker: float = 0.0,
        seed: int = 0,
        duration: float | None = None,
        troubles: Troubles = NO_TROUBLES,
    ) -> None:
        super().__init__("Simulated table", duration)
        self.fps, self.noise, self.flicker = fps, noise, flicker
        self._rng, self._sensor, scenery, *minds, unrest = np.random.default_rng(seed).spawn(4 + seats)
        self._layout = Layout(seats, *size)
        self.view = Viewpoint(
            *size, unit or self._layout.unit, tilt, scenery.uniform(-12, 12) * (1 if tilt <= 35 else 0.3)
        )
        self._surface, self._disturber = surface, Disturber(troubles, self.view, unrest)
        self._lock = threading.RLock()
        self._count = 0
        self._events: list[tuple[float, Callable[[], None]]] = []
        self._sheet: Sheet | None = None
        self._light = (np.ones(3), np.ones(3), 0.0, 0.0)
        self._back_at = 0.0
        looks = [look] * seats if isinstance(look, str) else look
        self.players = tuple(
            SimulatedPlayer(
                self._layout.station(n, self.view),
                set_look(looks[n], n),
                sloppiness,
                minds[n],
                self.now,
                self._lock,
            )
            for n in range(seats)
        )
        strays = [set_look(looks[(n + 1) % seats], n + 1).colours[2] for n in range(seats)]
        self._renderer = Renderer(self.players, strays, surface, scenery)
        for player in self.players:
            player.place(OPENING_SQUARE)

    def now(self) -> float:
        return max(self._count - 1, 0) / self.fps

    @property
    def is_connected(self) -> bool:
        return super().is_connected and self.now() >= self._back_at

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The true seats, as a perfect set-up would learn them."""
        seats = []
        for index, player in enumerate(self.players):
            look = player.look
            known = SetProfile(self.view.plane(look.thickness), look.edge if look.rim else 0.0, look.colours)
            seats.append(Seat(f"Player {index + 1}", self._layout.region(index), known))
        return tuple(seats)

    def pieces_at(self, seat: int) -> tuple[SeenPiece, ...]:
        """The true top faces of that player's own pieces that are on the table now."""
        player, pieces = self.players[seat], []
        for kind, colour, track in zip(FULL_SET, player.look.colours, player.pieces, strict=False):
            spot = track.at(self.now())[0]
            if spot != player.lap:
                corners = self._to_image(spot.pose(kind).corners, (spot.level + 1) * player.look.thickness)
                pieces.append(SeenPiece(spot.pose(kind), corners, colour))
        return tuple(pieces)

    @property
    def card_corners(self) -> Points | None:
        return self._to_image(self._sheet.corners) if self._sheet else None

    def _to_image(self, points: Points, height: float = 0.0) -> Points:
        return project(self._disturber.shake(self.now()), self.view.to_image(points, height))

    def _plan(self, at: float | None, event: Callable[[], None]) -> None:
        with self._lock:
            insort(self._events, (self.now() if at is None else at, event), key=lambda planned: planned[0])

    def lay_card(
        self, card: Card | Image, fan: bool = False, at: float | None = None, width: float | None = None
    ) -> None:
        """Lay a card, or a picture of any printed sheet, between the players. `width` is in units."""
        face = card_face(card, fan) if isinstance(card, Card) else card
        centre, usual_width = self._layout.card_place(self.view)
        angle = self._rng.uniform(-9, 9) + 180 * self._rng.integers(2)
        sheet = Sheet(face, centre, width or usual_width, angle)
        self._plan(at, lambda: setattr(self, "_sheet", sheet))

    def take_card(self, at: float | None = None) -> None:
        self._plan(at, lambda: setattr(self, "_sheet", None))

    def bump(self, pixels: float = 8.0, at: float | None = None) -> None:
        """Nudge the camera: the whole picture shifts by about that much, and turns a little."""
        bearing, roll = self._rng.uniform(0, 2 * math.pi), self._rng.uniform(-0.05, 0.05) * pixels

        def nudge() -> None:
            x, y = self.view.shift
            shift = x + pixels * math.cos(bearing), y + pixels * math.sin(bearing)
            self.view = replace(self.view, shift=shift, roll=self.view.roll + roll)

        self._plan(at, nudge)

    def set_light(
        self, level: float, at: float | None = None, seconds: float = 0.0, warmth: float = 0.0
    ) -> None:
        """Fade to `level` times the first light. `warmth` is the share by which red gains and blue loses."""

        def fade() -> None:
            goal = level * np.array([1 - warmth, 1, 1 + warmth])
            self._light = self._gains(self.now()), goal, self.now(), seconds

        self._plan(at, fade)

    def hunt_focus(self, pixels: float = 4.0, seconds: float = 0.9, at: float | None = None) -> None:
        """The picture blurs until a point spreads by that many pixels, and sharpens again."""
        with self._lock:
            self._disturber.hunt_focus(pixels, self.now() if at is None else at, seconds)

    def camouflage(self, seat: int) -> None:
        """From now on that player's skin and sleeve are the colour of the table."""
        player, colour = self.players[seat], usual_colour(self._surface)
        player.arm = replace(player.arm, skin=colour, sleeve=colour)

    def unplug(self, seconds: float, at: float | None = None) -> None:
        """For that long it acts as a lost camera does: live, not connected, and with no frame to give."""
        self._plan(at, lambda: setattr(self, "_back_at", self.now() + seconds))

    def _gains(self, time: float) -> Array:
        before, after, start, seconds = self._light
        return after if time >= start + seconds else before + (after - before) * (time - start) / seconds

    def picture(self) -> Image:
        """The table as it is now, with fresh noise."""
        with self._lock:
            time = self.now()
            image = self._disturber.disturb(self._renderer.draw(time, self.view, self._sheet), time)
            flicker = 1 + self.flicker * math.sin(2 * math.pi * _FLICKER_HERTZ * time)
            expose(image, self._gains(time) * flicker * self._disturber.gains(time), self.noise, self._sensor)
            return image

    def _next(self) -> Frame | None:
        with self._lock:
            if self.duration is not None and self._count / self.fps >= self.duration:
                self.is_live = False
                return None
            self._count += 1
            time = self.now()
            while self._events and self._events[0][0] <= time:
                self._events.pop(0)[1]()
            self.is_live = not self.is_connected
            return None if self.is_live else Frame(self.picture(), time)

    def _release(self) -> None:
        """Nothing is open."""
