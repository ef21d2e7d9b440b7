"""The real window's surface, and its quirks."""

import os
import sys

import numpy as np
import pygame

from referee.cards.card import OPENING_SQUARE
from referee.errors import DisplayError
from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.cardface import draw_pieces, fit_into

_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")


def has_display() -> bool:
    """Whether a window would be seen. With no screen SDL silently takes a driver that shows none."""
    # Without this Windows stretches the window on a scaled display, which blurs it and crops full screen.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    if sys.platform == "linux" and not {"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"} & set(os.environ):
        # There can be no Wayland here, and SDL's search for it would print an error.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in _UNSEEN_DRIVERS


def open_display(size: tuple[int, int] | None, fullscreen: bool) -> pygame.Surface:
    asked_for_unseen = os.environ.get("SDL_VIDEODRIVER") in _UNSEEN_DRIVERS
    if not has_display() and not (asked_for_unseen and pygame.display.get_init()):
        raise DisplayError("There is no screen to open a window on. Run this from a desktop.")
    pygame.font.init()
    pygame.display.set_caption("Tangram Referee")
    icon = pygame.Surface((64, 64))
    draw_pieces(Canvas(icon, icon.size), OPENING_SQUARE.pieces, theme.Box(icon.get_rect()))
    pygame.display.set_icon(icon)
    desktop = pygame.display.get_desktop_sizes()[0]
    try:
        if fullscreen:
            _corner_window()
            return pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        return pygame.display.set_mode(size or _comfortable(desktop), pygame.RESIZABLE)
    except pygame.error as error:
        raise DisplayError(f"Cannot open a window: {error}. Run `tangram-referee doctor`.") from error


def _corner_window() -> None:
    """X11 with no window manager, as on a bare kiosk, leaves a full-screen window wherever it was."""
    is_only_screen = len(pygame.display.get_desktop_sizes()) == 1
    if pygame.display.get_driver() == "x11" and is_only_screen and pygame.display.get_surface():
        pygame.display.set_window_position((0, 0))


def _comfortable(desktop: tuple[int, int]) -> tuple[int, int]:
    room = min(desktop[0] / theme.STAGE.w, desktop[1] / theme.STAGE.h)
    scale = max(min(room, 1), 0.75 * room)
    return round(theme.STAGE.w * scale), round(theme.STAGE.h * scale)


def backdrop(surface: pygame.Surface) -> pygame.Surface:
    """A huge, faint tangram that fills a surface of any shape."""
    canvas = Canvas(surface.copy(), surface.size)
    canvas.surface.fill(theme.NIGHT)
    reach = theme.Box(surface.get_rect()).inflate(surface.width * 0.6, surface.width * 1.2)
    loops = fit_into([pose.corners for pose in OPENING_SQUARE.pieces], reach, 18)
    for loop, share in zip(loops, np.linspace(0, 1.3, 7)[[5, 1, 6, 3, 0, 4, 2]], strict=True):
        canvas.polygon(loop, theme.mix(theme.NIGHT, theme.DUSK, share))
    return canvas.surface
