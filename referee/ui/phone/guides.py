"""The pictures and advice beside the code."""

from collections.abc import Callable
from functools import partial

import numpy as np

from referee.language import Message, later, tr
from referee.sources.phone.propping import SIZE, WAYS, Way
from referee.ui import theme
from referee.ui.kit import Column, Drawn, Grid, Part, Row, Text, Title, Token, Words
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_LINK = (20, 90, 210)

# Each page on the phone: what it says, and the words to tap.
_WARNING_TAPS = {
    "iPhone": (
        (later("This Connection Is Not Private", context="Safari"), later("Show Details", context="Safari")),
        (later("…you can", context="Safari"), later("visit this website", context="Safari")),
        (later("Are you sure?", context="Safari"), later("Visit Website", context="Safari")),
        (later("Use the camera?", context="Safari"), later("Allow", context="Safari")),
    ),
    "Android": (
        (later("Your connection is not private", context="Chrome"), later("Advanced", context="Chrome")),
        (later("…may be caused by…", context="Chrome"), later("Proceed to … (unsafe)", context="Chrome")),
        (later("Use your camera?", context="Chrome"), later("Allow", context="Chrome")),
    ),
}
_CHECKS = {
    later("Same Wi-Fi"): later("Put the phone and this computer on the same network, and turn off any VPN."),
    later("Guest network"): later(
        "Guest and café Wi-Fi keep devices apart. Use the main one, or the phone's hotspot."
    ),
    later("Firewall"): later(
        "If this computer asks whether this program or Python may accept connections, allow it."
    ),
    later("Another address"): later("This computer may have several. Press Another address, and scan again."),
}
_WAKING = {
    later("Is it asleep?"): later("Unlock it, and go back to the page in its browser."),
    later("Does it ask for the camera?"): later(
        "Tap Allow. An iPhone asks again after a reload, or a minute's sleep."
    ),
    later("Does it warn you again?"): later("Pass the warning as before. Chrome forgets after a week."),
    later("Is the page gone?"): later("Scan the code again. Another phone can do so too."),
}


def _tap(step: int, heading: Words, link: Words) -> Part:
    button = Row(Text(link, 22, _LINK, bold=True), fill=theme.GOLD, pad=4, radius=12, height=64)
    page = (Token(step, 28), Text(heading, 18, theme.INK, grow=1), button)
    return Column(*page, fill=theme.PAPER, frame=theme.INK, pad=10, gap=4)


def _warning() -> Part:
    parts: list[Part] = [
        Text(
            tr("The phone will warn you, as the page comes from this computer. Tap:"),
            22,
            align="left",
            lines=1,
        )
    ]
    for make, taps in _WARNING_TAPS.items():
        pages = Grid((_tap(step, *tap) for step, tap in enumerate(taps, 1)), 4, height=188)
        parts += [Title(make, theme.BODY, theme.GOLD, "left"), pages]
    return Column(*parts, gap=8)


def _way(way: Way) -> Part:
    def paint(ui: Widgets, box: Box) -> None:
        ui.panel(box, theme.NIGHT, 10)
        for colour, corners in way.shapes:
            ui.polygon(np.array(corners) * box.w / SIZE[0] + box.topleft, colour)

    return Column(Drawn(paint, SIZE[0] / SIZE[1], height=200), Text(way.words, 24), place="start")


def _propping() -> Part:
    aim = Text(tr("Aim it down at the table, high enough for everyone to fit."))
    return Column(aim, Grid(map(_way, WAYS), len(WAYS)), gap=24)


def _list(points: dict[Message, Message]) -> Part:
    checks = (
        Column(Title(heading, 28, theme.GOLD, "left"), Text(words, 24, align="left"), gap=4)
        for heading, words in points.items()
    )
    return Column(*checks, gap=24)


_WARNING, _NOTHING = later("Pass the warning"), later("Nothing connects")
GUIDES: dict[Message, Callable[[], Part]] = {
    _WARNING: _warning,
    later("Prop it up"): _propping,
    _NOTHING: partial(_list, _CHECKS),
}
FOR_A_KNOWN_PHONE: dict[Message, Callable[[], Part]] = {
    later("Wake the phone"): partial(_list, _WAKING),
    **{name: GUIDES[name] for name in (_WARNING, _NOTHING)},
}
