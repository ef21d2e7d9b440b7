"""The attract loop, which is also the whole of the instructions: one picture in three steps."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.pieces import Kind, Pose
from referee.language import tr
from referee.modes.cafe.script import INVITATION, prompt
from referee.modes.cafe.session import CafeSession
from referee.modes.cafe.sign import prize_lines
from referee.ui import theme
from referee.ui.kit import Child, Column, Drawn, Icon, Panel, Part, Row, Text, Title, Token
from referee.ui.logo import Logo
from referee.ui.mirror import camera
from referee.ui.picture import PictureView
from referee.ui.puzzle_area import PuzzleArea, draw_tile
from referee.ui.ranking import ranking
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Widgets

LOOP_SECONDS = 7.0


def attract(session: CafeSession, picture: PictureView, logo: Logo | None, time: float) -> Part:
    name, lost, (loops, moment) = session.options.name, session.lost_pieces, divmod(time, LOOP_SECONDS)
    title = Column(
        name and Title(name, 30),
        Title(INVITATION, 54, theme.GOLD),
        gap=0,
        grow=1,
    )
    steps = [_step(1, tr("Build this square"), Drawn(partial(_draw_square, lost, time)))]
    if session.is_being_tried:
        steps.append(Panel(Title(tr("What the camera sees"), 31), camera(session.table, picture), grow=2))
    else:
        card = session.shown_cards[int(loops) % len(session.shown_cards)]
        steps.append(_step(2, tr("Copy the shape"), Drawn(partial(_draw_building, card, moment))))
        steps.append(_step(3, tr("Beat today's best"), *_best(session)))
    words = Text(prompt(session), 28, theme.INK if lost else theme.WHITE, bold=True)
    line = Panel(words, fill=theme.GOLD if lost else None, pad=(12, 0), height=56)
    return Column(
        Row(logo.part(96, 2.3) if logo else None, title, height=100), Row(*steps, grow=1), line, gap=8, grow=1
    )


def _step(number: int, title: str, *body: Child) -> Part:
    return Panel(
        Row(Token(number, 48), Text(title, 31, align="left", bold=True, grow=1), height=56), *body, grow=1
    )


def _best(session: CafeSession) -> list[Child]:
    lines = [Text(line, 22, theme.INK) for line in prize_lines(session.options)]
    prize = Panel(*lines, fill=theme.PAPER, pad=8, gap=2, height=112) if lines else None
    if session.board.entries:
        return [ranking(session.board.entries, 3 if lines else 5), prize]
    words = Text(tr("Each go draws a surprise card. Set today's first time!"), 28)
    return [Column(Icon("cup", 110, theme.GOLD), words, grow=1), prize]


def _coloured(card: Card) -> list[tuple[Pose, Colour]]:
    return list(zip(sorted(card.pieces, key=lambda pose: pose.kind), theme.PIECE_COLOURS, strict=True))


def _draw_square(lost: Sequence[Kind], time: float, ui: Widgets, box: Box) -> None:
    """A lost piece blinks, for those who do not know it by its name."""
    ui.panel(box, theme.PAPER)
    area, unmarked = PuzzleArea.around(OPENING_SQUARE, box, 0.25), Counter(lost)
    for pose, colour in _coloured(OPENING_SQUARE):
        corners, is_lost = area.to_stage(pose.corners), unmarked[pose.kind] > 0
        unmarked[pose.kind] -= 1
        draw_tile(ui, corners, theme.INK if is_lost and time % 1.4 < 0.9 else colour)
        ui.text("?" * is_lost, Box((corners.mean(axis=0) - 30).tolist(), (60, 60)), 44, bold=True)


def _draw_building(card: Card, moment: float, ui: Widgets, box: Box) -> None:
    """The pieces fly in one by one and fill a silhouette."""
    ui.panel(box, theme.PAPER)
    area = PuzzleArea.around(card, box, 0.3)
    area.draw_silhouette(ui)
    ui.surface.set_clip(ui.pixel_box(box))
    for index, (pose, colour) in enumerate(_coloured(card)):
        if (away := 1 - theme.ease((moment - 1.2 - 0.5 * index) / 0.8)) < 1:
            corners = area.to_stage(replace(pose, angle=pose.angle + 120 * away).corners)
            draw_tile(ui, corners + away * box.h * np.array([index % 3 / 2 - 0.5, 1.2]), colour)
    ui.surface.set_clip(None)
    if moment > 5.2:
        Column(Row(Icon("tick", 56, theme.INK, theme.GOOD), place="end"), place="start", pad=12).draw(ui, box)
