"""The attract loop, which is also the whole of the instructions: one picture in three steps."""

from dataclasses import replace

import numpy as np

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.pieces import Pose
from referee.modes.cafe.session import CafeSession
from referee.ui import theme
from referee.ui.hall import draw_ranking
from referee.ui.icons import draw_icon
from referee.ui.solo.puzzle_area import PuzzleArea, draw_tile
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

LOOP_SECONDS = 7.0
_STEPS = ("Build this square", "Copy the shape", "Beat today's best")


def draw_attract(ui: Widgets, session: CafeSession, time: float) -> None:
    ui.text("Play tangram! Build the square to start.", Box(28, 22, 1224, 84), 58, theme.GOLD, bold=True)
    panels = theme.columns(Box(28, 124, 1224, 496), 3, 36)
    for number, (words, panel) in enumerate(zip(_STEPS, panels, strict=True), 1):
        ui.panel(panel, radius=22)
        ui.circle((panel.x + 42, panel.y + 42), 24, theme.GOLD)
        ui.text(str(number), Box(panel.x + 18, panel.y + 18, 48, 48), 30, theme.INK, bold=True)
        ui.text(words, Box(panel.x + 78, panel.y + 18, panel.w - 92, 48), 31, align="left", bold=True)
        if number < len(_STEPS):
            draw_icon(ui, "right", (panel.right + 18, panel.centery), 28, theme.GOLD)
    square, shape, best = (Box(panel.x + 14, panel.y + 84, panel.w - 28, panel.h - 98) for panel in panels)
    _draw_square(ui, square)
    loops, moment = divmod(time, LOOP_SECONDS)
    _draw_building(ui, session.cards[int(loops) * 7 % len(session.cards)], shape, moment)
    if session.today:
        draw_ranking(ui, session.today, best, 5)
    else:
        draw_icon(ui, "cup", (best.centerx, best.y + 140), 150, theme.GOLD)
        ui.paragraph(
            "Nobody has set a time today. Be the first!", Box(best.x + 20, best.y + 250, best.w - 40, 110), 28
        )
    ui.text(_prompt(session), Box(28, 630, 1224, 44), 28, bold=True)


def _prompt(session: CafeSession) -> str:
    if any(seat.verdict and seat.verdict.accepted for seat in session.table.look.report.seats):
        return "Is the square already there? Mix the pieces up, and build it again."
    return "Use the pieces on the table. When you finish, lift your hands: the camera is the referee."


def _in_colour_order(card: Card) -> list[Pose]:
    return sorted(card.pieces, key=lambda pose: pose.kind)


def _draw_square(ui: Widgets, box: Box) -> None:
    ui.panel(box, theme.PAPER)
    area = PuzzleArea.around(OPENING_SQUARE, box, 0.25)
    for pose, colour in zip(_in_colour_order(OPENING_SQUARE), theme.PIECE_COLOURS, strict=True):
        draw_tile(ui, area.to_stage(pose.corners), colour)


def _draw_building(ui: Widgets, card: Card, box: Box, moment: float) -> None:
    """The pieces fly in one by one and fill a silhouette."""
    ui.panel(box, theme.PAPER)
    area = PuzzleArea.around(card, box, 0.3)
    area.draw_silhouette(ui)
    ui.surface.set_clip(ui.pixel_box(box))
    for index, (pose, colour) in enumerate(zip(_in_colour_order(card), theme.PIECE_COLOURS, strict=True)):
        away = 1 - theme.ease((moment - 1.2 - 0.5 * index) / 0.8)
        if away < 1:
            corners = area.to_stage(replace(pose, angle=pose.angle + 120 * away).corners)
            draw_tile(ui, corners + away * box.h * np.array([index % 3 / 2 - 0.5, 1.2]), colour)
    ui.surface.set_clip(None)
    if moment > 5.2:
        ui.circle((box.right - 40, box.y + 40), 28, theme.GOOD)
        draw_icon(ui, "tick", (box.right - 40, box.y + 40), 32, theme.INK)
