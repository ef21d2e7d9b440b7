"""The real window's surface, and its quirks."""

import os
import sys

import numpy as np
import pygame

from referee.cards.card import OPENING_SQUARE
from referee.errors import DisplayError
from referee.language import tr
from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.cardface import draw_pieces, fit_into

_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")


def has_display() -> bool:
    """Whether a window would be seen. With no screen SDL silently takes a driver that shows none."""
    # Without this Windows stretches the window on a scaled display, which blurs it and crops full screen.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    for system in ("X11", "WAYLAND"):  # By this name a Linux dock gives the window its shortcut's icon.
        os.environ.setdefault(f"SDL_VIDEO_{system}_WMCLASS", "tangram-referee")
    # Screens are drawn in software, and OpenGL would take 150 MB just to copy them to an X11 window.
    if sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ:
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if sys.platform == "linux" and not {"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"} & set(os.environ):
        # There can be no Wayland here, and SDL's search for it would print an error.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in _UNSEEN_DRIVERS


class Display:
    """The system's window. On a Retina screen its surface has more pixels than the window has points."""

    def __init__(self, size: tuple[int, int] | None, fullscreen: bool) -> None:
        asked_for_unseen = os.environ.get("SDL_VIDEODRIVER") in _UNSEEN_DRIVERS
        if not has_display() and not (asked_for_unseen and pygame.display.get_init()):
            raise DisplayError(tr("There is no screen to open a window on. Run this from a desktop."))
        pygame.font.init()
        self._windowed_size = size or _comfortable(pygame.display.get_desktop_sizes()[0])
        try:
            self.window = pygame.Window(
                "Tangram Referee", self._windowed_size, resizable=True, allow_high_dpi=True
            )
            self.window.get_surface()
        except pygame.error as error:
            raise DisplayError(
                tr("Cannot open a window: {error}. Run `tangram-referee doctor`.", error=error)
            ) from error
        self.window.set_icon(program_icon(64))
        if fullscreen:
            self.fill_screen()
        # SDL starts with it on, and an input method would then swallow the players' keys.
        pygame.key.stop_text_input()

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def pixels_a_point(self) -> float:
        return self.surface.width / self.window.size[0]

    def fill_screen(self) -> None:
        self._windowed_size, desktops = self.window.size, pygame.display.get_desktop_sizes()
        if pygame.display.get_driver() == "x11" and len(desktops) == 1:
            # With no window manager, as on a bare kiosk, nothing else would move or size the window.
            self.window.position, self.window.size = (0, 0), desktops[0]
        self.window.set_fullscreen(desktop=True)

    def leave_full_screen(self) -> None:
        self.window.set_windowed()
        self.window.size, self.window.position = self._windowed_size, pygame.WINDOWPOS_CENTERED

    def close(self) -> None:
        self.window.destroy()
        pygame.display.quit()


def program_icon(side: int) -> pygame.Surface:
    canvas = Canvas(pygame.Surface((2 * side, 2 * side), pygame.SRCALPHA), (100, 100))
    canvas.surface.fill((*theme.NIGHT, 0))
    canvas.panel(theme.Box(3, 3, 94, 94), theme.NIGHT, 18)
    draw_pieces(canvas, OPENING_SQUARE.pieces, theme.Box(14, 14, 72, 72))
    return pygame.transform.smoothscale(canvas.surface, (side, side))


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
