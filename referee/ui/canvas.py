"""Smooth drawing in stage units on a surface of any size."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np
import pygame
from numpy.typing import ArrayLike

from referee import language
from referee.arrays import Points
from referee.ui import lettering, theme
from referee.ui.theme import Box, Colour
from referee.ui.wrapping import LEADING, set_in

Align = Literal["left", "centre", "right"]
Spot = tuple[float, float]

_KEPT_SCREENS = 2  # of sprites' pixels
_SUBPIXEL_BITS = 4


@lru_cache(maxsize=256)
def _disc(radius: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((radius * 6, radius * 6), pygame.SRCALPHA)
    pygame.draw.circle(large, colour, (radius * 3, radius * 3), radius * 3)
    cover = pygame.surfarray.array_alpha(large)
    # Not smoothscale, which loses a few levels and leaves a panel's corners darker than its middle.
    disc = pygame.Surface((radius * 2, radius * 2), pygame.SRCALPHA)
    disc.fill(colour)
    pygame.surfarray.pixels_alpha(disc)[:] = cv2.resize(cover, disc.size, interpolation=cv2.INTER_AREA)
    return disc


class Canvas:
    """Fits a stage of `size` units into the middle of a surface."""

    def __init__(self, surface: pygame.Surface, size: Spot = theme.STAGE.size) -> None:
        self.surface = surface
        self.scale = min(surface.width / size[0], surface.height / size[1])
        self._origin = (np.array(surface.size) - np.array(size) * self.scale) / 2
        self._sprites: dict[Hashable, pygame.Surface] = {}

    def to_pixels(self, points: ArrayLike) -> Points:
        return np.asarray(points, float) * self.scale + self._origin

    def to_stage(self, pixel: Spot) -> Spot:
        x, y = (pixel - self._origin) / self.scale
        return float(x), float(y)

    def pixel_box(self, box: Box) -> pygame.Rect:
        x, y = self._origin.tolist()
        left, top = round(box.x * self.scale + x), round(box.y * self.scale + y)
        return pygame.Rect(left, top, max(1, round(box.w * self.scale)), max(1, round(box.h * self.scale)))

    def panel(self, box: Box, colour: Colour = theme.PANEL, radius: float = 16) -> None:
        area = self.pixel_box(box)
        bend = min(round(radius * self.scale), area.width // 2, area.height // 2)
        top = pygame.Rect(area.left + bend, area.top, area.width - 2 * bend, bend)
        for part in (top, area.inflate(0, -2 * bend), top.move(0, area.height - bend)):
            self.surface.fill(colour, part.clip(self.surface.get_rect()))
        if bend:
            for x, across in ((area.left, 0), (area.right - bend, bend)):
                for y, down in ((area.top, 0), (area.bottom - bend, bend)):
                    self.surface.blit(_disc(bend, colour), (x, y), (across, down, bend, bend))

    def circle(self, centre: Spot, radius: float, colour: Colour) -> None:
        disc = _disc(max(1, round(radius * self.scale)), colour)
        self.surface.blit(disc, disc.get_rect(center=self.to_pixels(centre).round().tolist()))

    def polygon(self, points: ArrayLike, colour: Colour) -> None:
        corners = self.to_pixels(points).round().tolist()
        pygame.draw.aalines(self.surface, colour, True, corners)
        pygame.draw.polygon(self.surface, colour, corners)

    def shape(self, rings: Sequence[Points], colour: Colour, opacity: float = 1.0) -> None:
        """Fill rings, as `geometry.figure.rings` gives them: a ring inside another is a hole."""
        if not rings:
            return
        loops = [self.to_pixels(ring) for ring in rings]
        low, high = np.concatenate(loops).min(axis=0) // 1 - 1, np.concatenate(loops).max(axis=0) + 2
        area = pygame.Rect(*low, *(high - low)).clip(self.surface.get_rect())
        if not area:
            return
        cover = np.zeros((area.height, area.width), np.uint8)
        fixed = [((loop - area.topleft - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32) for loop in loops]
        cv2.fillPoly(cover, fixed, (round(255 * opacity),), cv2.LINE_AA, _SUBPIXEL_BITS)
        layer = pygame.Surface(area.size, pygame.SRCALPHA)
        layer.fill(colour)
        pygame.surfarray.pixels_alpha(layer)[:] = cover.T
        self.surface.blit(layer, area)

    def lines(self, points: ArrayLike, colour: Colour, width: float = 2, closed: bool = True) -> None:
        corners = self.to_pixels(points).tolist()
        half = max(width * self.scale - 1, 0.1) / 2
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + (corners[:1] if closed else []), strict=False):
            step = half / (math.hypot(x1 - x0, y1 - y0) or 1)
            dx, dy = (y0 - y1) * step, (x1 - x0) * step
            band = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
            pygame.draw.aalines(self.surface, colour, True, band)
            if half >= 0.75:
                pygame.draw.polygon(self.surface, colour, [(round(x), round(y)) for x, y in band])
            if half >= 1.5:
                pygame.draw.circle(self.surface, colour, (round(x1), round(y1)), half + 0.5)

    def frame(self, box: Box, colour: Colour, width: float = 3, radius: float = 12) -> None:
        thickness, bend = max(1, round(width * self.scale)), round(radius * self.scale)
        pygame.draw.rect(self.surface, colour, self.pixel_box(box), thickness, bend)

    def text(
        self,
        text: str,
        box: Box,
        size: float = theme.BODY,
        colour: Colour = theme.WHITE,
        align: Align = "centre",
        bold: bool = False,
    ) -> None:
        """Centred on the box's height, and wrapped or shrunk to fit it."""
        lines, size, _ = set_in(text, size, bold, box.w, box.h)
        area, step = self.pixel_box(box), size * LEADING * self.scale
        for index, words in enumerate(lines):
            line = lettering.lettered(words, max(1, round(size * self.scale)), colour, bold, area.width)
            slack, down = area.width - line.surface.width, round((index - (len(lines) - 1) / 2) * step)
            left = area.left + {"left": 0, "centre": slack // 2, "right": slack}[align]
            self.surface.blit(line.surface, (left, area.centery + down - line.middle))

    def clock(self, seconds: float, box: Box, size: float = theme.HUGE, colour: Colour = theme.WHITE) -> None:
        """A time in tenths. Each digit has a cell of its own, so that a running clock does not shake."""
        seconds = int(max(seconds, 0) * 10 + 1e-6) / 10
        shown = language.clock(seconds, 1) if seconds >= 60 else language.number(seconds, 1)
        cells = np.array([0.7 if sign.isdigit() else 0.32 for sign in shown])
        size = min(size, box.width / cells.sum())
        left = box.centerx - cells.sum() * size / 2
        for sign, cell in zip(shown, cells * size, strict=True):
            self.text(sign, Box(left - size, box.y, cell + 2 * size, box.h), size, colour, bold=True)
            left += cell

    def sprite(self, key: Hashable, size: Spot, paint: Callable[[Canvas], None]) -> pygame.Surface:
        """A drawing of `size` units that is painted once for each key and language, and then kept."""
        key = key, language.current()
        surface = self._sprites.pop((key, size), None)
        if surface is None:
            width, height = self.pixel_box(Box((0, 0), size)).size
            finer = 2 if self.scale < 2 else 1
            surface = pygame.Surface((width * finer, height * finer), pygame.SRCALPHA)
            paint(Canvas(surface, size))
            surface = pygame.transform.smoothscale(surface.premul_alpha(), (width, height))
            self._forget_old_sprites()
        self._sprites[key, size] = surface
        return surface

    def _forget_old_sprites(self) -> None:
        most = _KEPT_SCREENS * math.prod(self.surface.size)
        while sum(math.prod(each.size) for each in self._sprites.values()) > most:
            del self._sprites[next(iter(self._sprites))]

    def place(self, surface: pygame.Surface, centre: Spot) -> None:
        """Show a sprite."""
        area = surface.get_rect(center=self.to_pixels(centre).round().tolist())
        self.surface.blit(surface, area, special_flags=pygame.BLEND_PREMULTIPLIED)
