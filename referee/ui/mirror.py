"""Real pieces on screen: what the camera sees, and the same pieces laid on the card."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from referee.arrays import Points
from referee.cards.card import Card
from referee.geometry.figure import rings
from referee.geometry.pieces import FULL_SET
from referee.language import tr_n
from referee.modes.solo.card_view import PiecesOnCard
from referee.modes.solo.table import TablePieces
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.icons import draw_icon
from referee.ui.kit import Column, Drawn, Icon, Panel, Part, Row, Text
from referee.ui.picture import PictureView
from referee.ui.puzzle_area import PuzzleArea, draw_tile
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Widgets

_TRAY_HEIGHT = 76
_LONGEST_PIECE = 2.9  # units


def flip_picture(app: App, source: Source) -> None:
    source.mirrored = not source.mirrored
    if source.is_live:
        app.prefer(mirrored=source.mirrored)


def camera(table: TablePieces, picture: PictureView) -> Part:
    def outline(ui: Widgets) -> None:
        for seat in table.report.seats:
            picture.pieces(ui, seat, colour=theme.GOOD)

    return picture.part(table.feed.frame.image if table.feed.frame else None, outline)


def pips(count: int, colour: Colour = theme.GOLD) -> Part:
    lit, unlit = Icon("tick", 32, theme.INK, colour), Icon("tick", 32, theme.NIGHT, theme.NIGHT)
    return Row(*[lit] * count, *[unlit] * (len(FULL_SET) - count), gap=5)


def mirror(table: TablePieces, picture: PictureView, card: Card) -> Part:
    """For a player who wants no ticks it is only the camera's picture."""
    if not table.aided:
        return Panel(camera(table, picture), grow=1)
    count = len(FULL_SET) if table.is_finished else sum(table.on_card.lit)
    words = Text(tr_n("{n} piece in place", "{n} pieces in place", count), 28, theme.GOLD, bold=True)
    below = Row(camera(table, picture), Column(words, pips(count), width=260), height=130)
    return Panel(Drawn(partial(_reflect, card, table.on_card)), below, grow=1)


def laid_out(pieces: Sequence[Points], mat: Box, tray: Box, unit: float) -> list[Points]:
    """A piece that lies beyond the `mat` gets a place of its own in the `tray`, by its turn in the list."""
    step, laid = tray.w / max(len(pieces), len(FULL_SET)), []
    for index, corners in enumerate(pieces):
        low, high = corners.min(axis=0), corners.max(axis=0)
        small = (corners - (low + high) / 2) * min(step, tray.h) / (_LONGEST_PIECE * unit)
        slot = np.array([tray.x + step * (index + 0.5), tray.centery])
        laid.append(corners if mat.contains(Box(*low, *(high - low))) else small + slot)
    return laid


def _reflect(card: Card, on_card: PiecesOnCard, ui: Widgets, box: Box) -> None:
    mat = Box(box.topleft, (box.w, box.h - _TRAY_HEIGHT))
    area, tray = PuzzleArea.around(card, mat, 0.6), Box(mat.bottomleft, (box.w, _TRAY_HEIGHT))
    ui.panel(box, theme.NIGHT)
    ui.shape([area.to_stage(ring) for ring in rings(card.silhouette)], theme.RAISED)
    ui.surface.set_clip(ui.pixel_box(mat))
    for patch in on_card.patches:
        ui.shape([area.to_stage(loop) for loop in patch], theme.MUTED, 0.7)
    ui.surface.set_clip(None)
    laid = laid_out([area.to_stage(pose.corners) for pose in on_card.poses], mat, tray, area.unit)
    for corners, (blue, green, red), lit in zip(laid, on_card.colours, on_card.lit, strict=True):
        if lit:
            draw_tile(ui, corners, theme.GOLD)
            draw_icon(ui, "tick", tuple(corners.mean(axis=0)), 22, theme.INK)
        else:
            ui.shape([corners], theme.mix((red, green, blue), theme.MUTED, 0.35), 0.72)
            ui.lines(corners, theme.MUTED, 2)
