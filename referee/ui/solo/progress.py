"""The plot of practice times, and the table of splits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.records.export import duration
from referee.records.hall import Entry
from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.icons import draw_icon
from referee.ui.theme import Box

_PLOTTED = 40
_STEPS = (1, 2, 5, 10, 15, 20, 30, 60, 120, 300, 600, 1800)


@dataclass(frozen=True)
class Split:
    """`best` is the same moment in the personal best."""

    label: str
    seconds: float
    best: float | None


def streak_words(days: int) -> str:
    return f"{days} days in a row" if days > 1 else "1 day so far" if days else "No streak yet"


def draw_splits(canvas: Canvas, splits: Sequence[Split], box: Box) -> None:
    for split, row in zip(splits[-7:], theme.rows(box, 7, 4), strict=False):
        canvas.panel(row, theme.DUSK, 8)
        canvas.text(split.label, Box(row.x + 12, row.y, row.w - 210, row.h), 20, theme.MUTED, "left")
        canvas.text(
            duration(split.seconds), Box(row.right - 196, row.y, 96, row.h), 21, align="right", bold=True
        )
        if split.best is not None:
            behind = split.seconds - split.best
            colour = theme.BAD if behind > 0 else theme.GOOD
            canvas.text(f"{behind:+.1f}", Box(row.right - 92, row.y, 80, row.h), 20, colour, "right")


def draw_progress(canvas: Canvas, history: Sequence[Entry], box: Box) -> None:
    """The latest attempts from left to right. Hinted ones are crosses, and stay off the line."""
    entries = history[-_PLOTTED:]
    if not entries:
        canvas.text("Your times will be plotted here.", box, 22, theme.MUTED)
        return
    seconds = np.array([entry.seconds for entry in entries], float)
    step = next((step for step in _STEPS if seconds.max() <= 4 * step), seconds.max() / 4)
    top = step * max(1, np.ceil(seconds.max() / step))
    plot = Box(box.x + 56, box.y + 14, box.w - 70, box.h - 58)
    for level in np.arange(0, top + step / 2, step):
        y = plot.bottom - plot.h * level / top
        canvas.lines([(plot.x, y), (plot.right, y)], theme.RAISED, 1, closed=False)
        canvas.text(f"{level:.0f} s", Box(box.x, y - 12, 48, 24), 16, theme.MUTED, "right")
    across = plot.x + plot.w * (np.arange(len(entries)) + 0.5) / len(entries)
    points = np.stack([across, plot.bottom - plot.h * seconds / top], axis=1)
    unaided = np.array([not entry.hinted for entry in entries])
    canvas.lines(points[unaided], theme.SEAT_COLOURS[1], 3, closed=False)
    for (x, y), is_unaided in zip(points, unaided, strict=True):
        if is_unaided:
            canvas.circle((x, y), 6, theme.SEAT_COLOURS[1])
        else:
            draw_icon(canvas, "cross", (x, y), 16, theme.MUTED)
    if unaided.any():
        draw_icon(canvas, "star", tuple(points[unaided][seconds[unaided].argmin()]), 28, theme.GOLD)
    _draw_key(canvas, len(entries), Box(plot.x, box.bottom - 30, plot.w, 26))


def _draw_key(canvas: Canvas, count: int, row: Box) -> None:
    canvas.text("1 attempt" if count == 1 else f"Last {count} attempts", row, 17, theme.MUTED, "left")
    for icon, word, colour, left in (
        ("star", "fastest", theme.GOLD, 180),
        ("cross", "hinted", theme.MUTED, 76),
    ):
        draw_icon(canvas, icon, (row.right - left, row.centery), 16, colour)
        canvas.text(word, Box(row.right - left + 14, row.y, 66, row.h), 17, theme.MUTED, "left")
