"""The on-screen pieces under a mouse, a finger or the keyboard. SDL reports a touch as the left button."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
import pygame

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.figure import Figure
from referee.modes.solo.pieces import ScreenPieces
from referee.rules.solo.board import SNAP_PIXELS, TURN, PieceBoard
from referee.rules.solo.hints import Hint
from referee.ui import theme
from referee.ui.canvas import Spot
from referee.ui.cardface import draw_pieces
from referee.ui.icons import draw_icon
from referee.ui.solo.puzzle_area import SHADE, PuzzleArea, draw_tile
from referee.ui.solo.view import FIELD, TOOLS, PiecesView
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Window

_TAP_WOBBLE = {False: 5, True: 12}  # A finger wanders further than a mouse does.
_SPIN_SECONDS = 0.14
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_KEY_STEP = SNAP_PIXELS + 2  # Any less, and a snapped piece would click straight back.
_GLIDE_AFTER, _GLIDE_SPEED = 0.25, 420
_MOVES = (
    ("hand", "Drag a piece to move it"),
    ("tick", "Tap it to turn it clockwise"),
    ("turn", "Turn takes it the other way"),
    ("mirror", "Mirror flips it over"),
)


class BoardView(PiecesView):
    pieces: ScreenPieces

    def __init__(self, window: Window) -> None:
        self.window = window
        self.pieces = ScreenPieces(lambda: window.time)
        self._pressed_at: Spot | None = None
        self._spin = (0, -math.inf)
        self._arrows_down: dict[int, float] = {}
        self._updated_at = 0.0

    @property
    def board(self) -> PieceBoard:
        return self.pieces.board

    @property
    def area(self) -> PuzzleArea:
        return PuzzleArea(self.board.card, FIELD, self.board.unit)

    @property
    def advice(self) -> str:
        return "Drag to move, tap to turn. Keys: 1 to 7, arrows, Space."

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and FIELD.collidepoint(event.pos):
            self._press(event.pos, event.button)
        elif event.type == pygame.MOUSEMOTION and self.board.is_holding:
            self._move(event.pos, getattr(event, "touch", False))
        elif (
            event.type == pygame.MOUSEBUTTONUP
            and event.button == pygame.BUTTON_LEFT
            and self.board.is_holding
        ):
            self._move(event.pos, getattr(event, "touch", False))
            self._let_go()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._arrows_down.clear()
            self.board.release()
        elif event.type == pygame.KEYUP and event.key in self._arrows_down:
            del self._arrows_down[event.key]
            self._click_if(not self._arrows_down and self.board.snap())
        elif event.type == pygame.KEYDOWN:
            return self._key(event.key)
        return False

    def update(self) -> None:
        now = self.window.time
        step, self._updated_at = (now - self._updated_at) * _GLIDE_SPEED, now
        if self.board.selected is None or self.pieces.is_finished:
            self._arrows_down.clear()
        for key, since in self._arrows_down.items():
            if now - since > _GLIDE_AFTER:
                self._nudge(key, step)

    def close(self) -> None:
        self._arrows_down.clear()

    def draw(self, ui: Widgets, card: Card, live: bool, cuts: Figure = (), hint: Hint | None = None) -> None:
        ui.panel(FIELD, SHADE, 20)
        ui.panel(FIELD.inflate(-6.6 * self.board.unit, 0), theme.PAPER, 0)
        self.area.draw_silhouette(ui, cuts)
        ui.surface.set_clip(ui.pixel_box(FIELD))
        for index in self.board.order:
            self._draw_piece(ui, index, live and index == self.board.selected)
        if hint and live:
            self.area.draw_hint(ui, hint, self.window.time)
        ui.surface.set_clip(None)
        if live:
            chosen = self.board.selected is not None
            turn, mirror, tidy = theme.columns(Box(TOOLS.x, TOOLS.y, 500, TOOLS.h), 3, 10)
            ui.button(
                "Turn", turn, partial(self._turn, -1) if chosen else None, pygame.K_t, icon="turn", size=22
            )
            ui.button(
                "Mirror", mirror, self.board.mirror if chosen else None, pygame.K_f, icon="mirror", size=22
            )
            ui.button("Clear", tidy, self.board.reset, icon="cross", size=22)

    def draw_preview(self, ui: Widgets, box: Box) -> None:
        ui.panel(box, theme.PAPER, 20)
        draw_pieces(ui, OPENING_SQUARE.pieces, Box(box.centerx - 105, box.y + 30, 210, 210), theme.PAPER)
        lines = theme.rows(Box(box.centerx - 200, box.y + 262, 420, box.h - 284), len(_MOVES), 0)
        for (icon, words), line in zip(_MOVES, lines, strict=True):
            draw_icon(ui, icon, (line.x + 16, line.centery), 30, theme.RAISED)
            ui.text(words, Box(line.x + 50, line.y, line.w - 50, line.h), 24, theme.INK, "left")

    def _draw_piece(self, ui: Widgets, index: int, is_selected: bool) -> None:
        pose = self.board.pieces[index]
        if is_selected:
            degrees, since = self._spin
            pose = replace(
                pose,
                angle=pose.angle - degrees * (1 - theme.ease((self.window.time - since) / _SPIN_SECONDS)),
            )
        corners = self.area.to_stage(pose.corners)
        if is_selected and self.board.is_holding:
            ui.shape([corners + np.array([4, 7])], theme.INK, 0.3)
        draw_tile(ui, corners, theme.PIECE_COLOURS[index])
        if is_selected:
            x, y = self.area.to_stage((pose.x, pose.y))
            ui.circle((x, y), 9, theme.INK)
            ui.circle((x, y), 6, theme.WHITE)

    def _press(self, spot: Spot, button: int) -> None:
        point = self.area.to_card(spot)
        if button == pygame.BUTTON_LEFT and self.board.grab(point):
            self._pressed_at, self._spin = spot, (0, -math.inf)
        elif button == pygame.BUTTON_RIGHT and self.board.is_holding:
            self._turn(-1)
        elif button == pygame.BUTTON_RIGHT and (index := self.board.piece_at(point)) is not None:
            self.board.select(index)
            self._turn(-1)

    def _move(self, spot: Spot, by_touch: bool) -> None:
        if self._pressed_at is None or math.dist(spot, self._pressed_at) > _TAP_WOBBLE[bool(by_touch)]:
            self._pressed_at = None
            self.board.drag(self.area.to_card(spot))

    def _let_go(self) -> None:
        was_a_tap = self._pressed_at is not None
        self._click_if(self.board.release() and not was_a_tap)
        if was_a_tap:
            self._turn(1)

    def _key(self, key: int) -> bool:
        if pygame.K_1 <= key <= pygame.K_7:
            self.board.select(key - pygame.K_1)
            self._spin, self.window.ui.focus_shown = (0, -math.inf), False
        elif self.board.selected is None or self.window.ui.focus_shown:
            return False
        elif key in _ARROWS:
            self._arrows_down[key] = self.window.time
            self._nudge(key, _KEY_STEP)
        elif key == pygame.K_SPACE:
            self._turn(1)
        else:
            return False
        return True

    def _nudge(self, key: int, pixels: float) -> None:
        self.board.nudge(*np.multiply(_ARROWS[key], pixels / self.board.unit))

    def _turn(self, steps: int) -> None:
        self.board.turn(steps)
        self._spin = (steps * TURN, self.window.time)

    def _click_if(self, has_snapped: bool) -> None:
        if has_snapped:
            self.window.play(Sound.CLICK)
