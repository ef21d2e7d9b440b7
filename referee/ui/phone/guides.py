"""The pictures and advice beside the code."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from referee.sources.phone.propping import SIZE, WAYS
from referee.ui import theme
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_LINK = (20, 90, 210)
_GREY = (200, 198, 196)


@dataclass(frozen=True)
class _Tap:
    """One page on the phone: what it says, and the words to tap."""

    heading: str
    link: str


_WARNING_TAPS = {
    "iPhone": (
        _Tap("This Connection Is Not Private", "Show Details"),
        _Tap("…you can", "visit this website"),
        _Tap("Are you sure?", "Visit Website"),
        _Tap("Use the camera?", "Allow"),
    ),
    "Android": (
        _Tap("Your connection is not private", "Advanced"),
        _Tap("…may be caused by…", "Proceed to … (unsafe)"),
        _Tap("Use your camera?", "Allow"),
    ),
}
_CHECKS = (
    ("Same Wi-Fi", "Put the phone and this computer on the same network, and turn off any VPN."),
    ("Guest network", "Guest and café Wi-Fi keep devices apart. Use the main one, or the phone's hotspot."),
    ("Firewall", "If this computer asks whether Python may accept connections, allow it."),
    ("Another address", "This computer may have several. Press Another address, and scan again."),
)


def _draw_tap(ui: Widgets, box: Box, number: int, tap: _Tap) -> None:
    ui.panel(box, theme.INK, 20)
    glass = box.inflate(-12, -12)
    ui.panel(glass, theme.PAPER, 15)
    ui.panel(Box(glass.centerx - 20, glass.y + 5, 40, 7), theme.INK, 4)
    ui.paragraph(tap.heading, Box(glass.x + 8, glass.y + 16, glass.w - 16, 54), 18, theme.INK)
    for line, share in enumerate((0.8, 0.55)):
        ui.panel(Box(glass.x + 16, glass.y + 74 + 10 * line, glass.w * share, 4), _GREY, 2)
    link = Box(glass.x + 8, glass.bottom - 66, glass.w - 16, 58)
    ui.panel(link, theme.GOLD, 12)
    ui.paragraph(tap.link, link.inflate(-12, -2), 22, _LINK, bold=True)
    ui.circle((box.x + 6, box.y + 6), 15, theme.GOLD)
    ui.text(str(number), Box(box.x - 9, box.y - 9, 30, 30), 20, theme.INK, bold=True)


def _draw_warning(ui: Widgets, box: Box) -> None:
    words = "The phone will warn you, as the page comes from this computer. Tap:"
    ui.text(words, Box(box.x, box.y, box.w, 30), 22, align="left")
    rows = theme.rows(Box(box.x, box.y + 34, box.w, box.h - 34), 2, 4)
    for (make, taps), row in zip(_WARNING_TAPS.items(), rows, strict=True):
        ui.text(make, Box(row.x, row.y, row.w, 32), theme.BODY, theme.GOLD, "left", bold=True)
        places = theme.columns(Box(row.x + 8, row.y + 44, row.w - 8, row.h - 44), 4, 18)
        for number, (tap, place) in enumerate(zip(taps, places, strict=False), 1):
            _draw_tap(ui, place, number, tap)


def _draw_propping(ui: Widgets, box: Box) -> None:
    ui.text("Aim it down at the table, high enough for everyone to fit.", Box(box.x, box.y, box.w, 44))
    for way, column in zip(WAYS, theme.columns(Box(box.x, box.y + 64, box.w, 400), len(WAYS)), strict=True):
        scale = column.w / SIZE[0]
        ui.panel(Box(column.topleft, (column.w, SIZE[1] * scale + 16)), theme.NIGHT, 10)
        for colour, corners in way.shapes:
            ui.polygon(np.array(corners) * scale + (column.x, column.y + 6), colour)
        ui.paragraph(way.words(), Box(column.x, column.y + SIZE[1] * scale + 24, column.w, 160), 24)


def _draw_checks(ui: Widgets, box: Box) -> None:
    for (heading, words), row in zip(_CHECKS, theme.rows(box, len(_CHECKS)), strict=True):
        ui.text(heading, Box(row.x, row.y, row.w, 38), 28, theme.GOLD, "left", bold=True)
        ui.paragraph(words, Box(row.x, row.y + 38, row.w, 66), 24, align="left")


GUIDES: dict[str, Callable[[Widgets, Box], None]] = {
    "Pass the warning": _draw_warning,
    "Prop it up": _draw_propping,
    "Nothing connects": _draw_checks,
}
