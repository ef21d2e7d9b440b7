"""The attract loop, which is also the whole of the instructions: one picture in three steps."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.pieces import FULL_SET, Kind, Pose
from referee.modes.cafe.session import CafeSession
from referee.modes.cafe.sign import prize_lines
from referee.ui import theme
from referee.ui.cafe.branding import Logo
from referee.ui.hall import draw_ranking
from referee.ui.icons import draw_icon
from referee.ui.solo.puzzle_area import PuzzleArea, draw_tile
from referee.ui.solo.table_view import TableView
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

LOOP_SECONDS = 7.0
_NEARLY = 0.8
_STEPS = ("Build this square", "Copy the shape", "Beat today's best")


def draw_attract(ui: Widgets, session: CafeSession, view: TableView, logo: Logo | None, time: float) -> None:
    _draw_title(ui, session.options.name, logo)
    panels = theme.columns(Box(28, 124, 1224, 496), 3, 36)
    lost = session.lost_pieces
    _draw_square(ui, _draw_step(ui, 1, panels[0]), lost, time)
    if session.is_being_tried:
        _draw_camera(ui, view, panels[1].union(panels[2]))
    else:
        loops, moment = divmod(time, LOOP_SECONDS)
        cards = session.shown_cards
        _draw_building(ui, cards[int(loops) % len(cards)], _draw_step(ui, 2, panels[1]), moment)
        _draw_best(ui, session, _draw_step(ui, 3, panels[2]))
    line = Box(28, 630, 1224, 50)
    if lost:
        ui.panel(line, theme.GOLD, 14)
    ui.text(prompt(session), line.inflate(-24, 0), 28, theme.INK if lost else theme.WHITE, bold=True)


def prompt(session: CafeSession) -> str:
    if lost := Counter(session.lost_pieces):
        names = [_named(kind, count) for kind, count in lost.items()]
        return f"Missing: {' and '.join(names)}. Look under the table, or tell the staff."
    if session.is_being_tried and (seat := session.table.seat) and (verdict := seat.verdict):
        if not verdict.accepted and verdict.closeness > _NEARLY and not seat.scene.hands:
            return verdict.message
        if not verdict.accepted:
            return "Keep going! When the square is finished, lift your hands."
    if (seat := session.table.seat) and seat.must_rebuild and seat.verdict and seat.verdict.accepted:
        return "Is the square already there? Mix the pieces up, and build it again."
    return "Use the pieces on the table. When you finish, lift your hands: the camera is the referee."


def _named(kind: Kind, count: int) -> str:
    if count > 1:
        return f"{count} {kind.label}s"
    return (
        "the small square"
        if kind is Kind.SQUARE
        else f"{'a' if FULL_SET.count(kind) > 1 else 'the'} {kind.label}"
    )


def _draw_title(ui: Widgets, name: str, logo: Logo | None) -> None:
    box = Box(28, 16, 1224, 96)
    if logo:
        width = min(max(box.h * logo.picture.width / logo.picture.height, box.h), 220)
        logo.draw(ui, Box(box.topleft, (width, box.h)))
        box = Box(box.x + width + 20, box.y, box.w - width - 20, box.h)
    if name:
        ui.text(name, Box(box.x, box.y - 4, box.w, 38), 30, bold=True)
        box = Box(box.x, box.y + 32, box.w, box.h - 32)
    ui.text("Play tangram! Build the square to start.", box, 54, theme.GOLD, bold=True)


def _draw_step(ui: Widgets, number: int, panel: Box) -> Box:
    """Returns the room under its heading."""
    ui.panel(panel, radius=22)
    ui.circle((panel.x + 42, panel.y + 42), 24, theme.GOLD)
    ui.text(str(number), Box(panel.x + 18, panel.y + 18, 48, 48), 30, theme.INK, bold=True)
    ui.text(
        _STEPS[number - 1], Box(panel.x + 78, panel.y + 18, panel.w - 92, 48), 31, align="left", bold=True
    )
    if number < len(_STEPS):
        draw_icon(ui, "right", (panel.right + 18, panel.centery), 28, theme.GOLD)
    return Box(panel.x + 14, panel.y + 84, panel.w - 28, panel.h - 98)


def _draw_camera(ui: Widgets, view: TableView, panel: Box) -> None:
    ui.panel(panel, radius=22)
    ui.text("What the camera sees", Box(panel.x, panel.y + 18, panel.w, 48), 31, bold=True)
    view.draw_camera(ui, Box(panel.x + 14, panel.y + 84, panel.w - 28, panel.h - 98))


def _draw_best(ui: Widgets, session: CafeSession, box: Box) -> None:
    if lines := prize_lines(session.options):
        box = Box(box.x, box.y, box.w, box.h - 132)
        ui.panel(note := Box(box.x, box.bottom + 8, box.w, 124), theme.PAPER, 12)
        for line, row in zip(lines, theme.rows(note.inflate(-20, -8), len(lines), 0), strict=True):
            ui.paragraph(line, row, 22, theme.INK)
    if session.board.entries:
        draw_ranking(ui, session.board.entries, box, 4 if lines else 5)
    else:
        draw_icon(ui, "cup", (box.centerx, box.y + box.h * 0.3), round(box.h * 0.38), theme.GOLD)
        words = "Each go draws a surprise card. Set today's first time!"
        ui.paragraph(words, Box(box.x + 20, box.y + box.h * 0.58, box.w - 40, box.h * 0.36), 28)


def _in_colour_order(card: Card) -> list[Pose]:
    return sorted(card.pieces, key=lambda pose: pose.kind)


def _draw_square(ui: Widgets, box: Box, lost: Sequence[Kind], time: float) -> None:
    """A lost piece blinks, for those who do not know it by its name."""
    ui.panel(box, theme.PAPER)
    area, unmarked = PuzzleArea.around(OPENING_SQUARE, box, 0.25), list(lost)
    for pose, colour in zip(_in_colour_order(OPENING_SQUARE), theme.PIECE_COLOURS, strict=True):
        corners = area.to_stage(pose.corners)
        if pose.kind in unmarked:
            unmarked.remove(pose.kind)
            draw_tile(ui, corners, theme.INK if time % 1.4 < 0.9 else colour)
            ui.text("?", Box((corners.mean(axis=0) - 30).tolist(), (60, 60)), 44, bold=True)
        else:
            draw_tile(ui, corners, colour)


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
