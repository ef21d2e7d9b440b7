"""The plot of practice times, and the table of splits."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from referee.language import number, seconds, tr, tr_n
from referee.records.export import duration
from referee.records.hall import Entry
from referee.ui import theme
from referee.ui.icons import draw_icon
from referee.ui.kit import Column, Drawn, Grid, Icon, Part, Row, Text, Title, aligned
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

Split = tuple[str, float, float | None]  # Its name, its time, and the same moment in the personal best.

_PLOTTED, _SPLITS = 40, 7
_STEPS = (1, 2, 5, 10, 15, 20, 30, 60, 120, 300, 600, 1800)


def streak_words(days: int) -> str:
    return tr_n("Streak: {n} day.", "Streak: {n} days.", days) if days else ""


def splits_table(splits: Sequence[Split]) -> Part:
    return Grid(aligned(_split_row(*split) for split in splits[-_SPLITS:]), 1, _SPLITS, gap=4, grow=1)


def _split_row(name: str, at: float, best: float | None) -> Row:
    sign, colour = ("+", theme.BAD) if best and at > best else ("-", theme.GOOD)
    return Row(
        Text(name, 20, theme.MUTED, "left", grow=1),
        Title(duration(at), 21, align="right"),
        Text("" if best is None else sign + number(abs(at - best), 1), 20, colour, "right"),
        fill=theme.DUSK,
        pad=(12, 0),
        radius=8,
    )


def progress(history: Sequence[Entry]) -> Part:
    """The latest attempts from left to right. Hinted ones are crosses, and stay off the line."""
    if not history:
        return Text(tr("Your times will be plotted here."), 22, theme.MUTED, grow=1)
    shown, note = history[-_PLOTTED:], partial(Text, size=17, colour=theme.MUTED)
    key = Row(
        note(tr_n("{n} attempt", "{n} attempts", len(shown)), align="left", grow=1),
        Icon("star", 16, theme.GOLD),
        note(tr("fastest")),
        Icon("cross", 16, theme.MUTED),
        note(tr("hinted")),
        gap=8,
    )
    return Column(Drawn(partial(_plot, shown)), key, grow=1)


def _plot(entries: Sequence[Entry], ui: Widgets, box: Box) -> None:
    times = np.array([entry.seconds for entry in entries], float)
    step = next((step for step in _STEPS if times.max() <= 4 * step), times.max() / 4)
    top = step * max(1, np.ceil(times.max() / step))
    plot = box.inflate(-64, -28).move_to(right=box.right)
    for level in np.arange(0, top + step / 2, step):
        y = plot.bottom - plot.h * level / top
        ui.lines([(plot.x, y), (plot.right, y)], theme.RAISED, 1, closed=False)
        ui.text(seconds(level, 0), Box(box.x, y - 12, 58, 24), 16, theme.MUTED, "right")
    across = plot.x + plot.w * (np.arange(len(entries)) + 0.5) / len(entries)
    points = np.stack([across, plot.bottom - plot.h * times / top], axis=1)
    unaided = np.array([not entry.hinted for entry in entries])
    ui.lines(points[unaided], theme.SEAT_COLOURS[1], 3, closed=False)
    for x, y in points[unaided]:
        ui.circle((x, y), 6, theme.SEAT_COLOURS[1])
    for x, y in points[~unaided]:
        draw_icon(ui, "cross", (x, y), 16, theme.MUTED)
    if unaided.any():
        draw_icon(ui, "star", tuple(points[unaided][times[unaided].argmin()]), 28, theme.GOLD)
