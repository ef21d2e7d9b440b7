"""The on-screen pieces under a mouse, a finger or the keyboard. SDL reports a touch as the left button."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
import pygame

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.figure import Figure
from referee.geometry.pieces import Kind
from referee.language import later, tr
from referee.modes.solo.coach import Coach
from referee.modes.solo.pieces import ScreenPieces
from referee.rules.solo.board import FIELD_PIXELS, SNAP_PIXELS, TURN, PieceBoard
from referee.rules.solo.hints import Hint
from referee.ui import theme
from referee.ui.canvas import Spot
from referee.ui.guide import draw_move, draw_places, draw_ticks
from referee.ui.kit import Button, Child, Drawn, Icon, IconButton, Part, Row, Space, Text
from referee.ui.puzzle_area import PuzzleArea, draw_tile
from referee.ui.race_page import solution
from referee.ui.solo.view import PiecesView, advice_line
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import ARROWS, Window

_TAP_WOBBLE = {False: 5, True: 12}  # A finger wanders further than a mouse does.
_SPIN_SECONDS = 0.14
_KEY_STEP = SNAP_PIXELS + 2  # Any less, and a snapped piece would click straight back.
_GLIDE_AFTER, _GLIDE_SPEED = 0.25, 420
_SHADE = theme.mix(theme.PAPER, theme.INK, 0.07)
_MOVES = {
    "hand": later("Drag a piece to move it."),
    "clockwise": later("Tap it to turn it clockwise."),
    "turn": later("Turn takes it the other way."),
    "mirror": later("Mirror flips it over."),
}


class BoardView(PiecesView):
    pieces: ScreenPieces

    def __init__(self, window: Window) -> None:
        self.window, self._box = window, theme.PAGE
        self.pieces = ScreenPieces(lambda: window.time, [rgb[::-1] for rgb in theme.PIECE_COLOURS])
        self._pressed_at: Spot | None = None
        self._spin = (0, -math.inf)
        self._arrows_down: dict[int, float] = {}
        self._updated_at = 0.0

    @property
    def board(self) -> PieceBoard:
        return self.pieces.board

    @property
    def area(self) -> PuzzleArea:
        return PuzzleArea(self.board.card, self._box, self.board.unit)

    def handle(self, event: pygame.Event) -> bool:
        is_holding, by_touch = self.board.is_holding, getattr(event, "touch", False)
        if event.type == pygame.MOUSEBUTTONDOWN and self._box.collidepoint(event.pos):
            self._press(event.pos, event.button)
        elif event.type == pygame.MOUSEMOTION and is_holding:
            self._move(event.pos, by_touch)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and is_holding:
            self._move(event.pos, by_touch)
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

    def field(self, card: Card, cuts: Figure = (), hint: Hint | None = None) -> Part:
        return Drawn(partial(self._draw, cuts, hint, None), height=FIELD_PIXELS[1])

    def coached(self, coach: Coach) -> Part:
        return Drawn(partial(self._draw, (), None, coach), height=FIELD_PIXELS[1])

    def coached_tools(self, coach: Coach) -> list[Child]:
        """They bear the coach's signs. The one that it shows lights up, and acts on the piece that pulses."""
        slot = coach.guide.next if coach.is_pointing else None
        flips, steps = bool(slot and slot.needs_flip), round(slot.turn / TURN) if slot else 0
        chosen = self.board.selected
        if slot and slot.piece in self.board.pieces:
            chosen = self.board.pieces.index(slot.piece) if steps else None
        turn = IconButton(
            tr("Turn", context="a piece"),
            None if chosen is None else partial(self._turn_piece, chosen, 1 if steps > 0 else -1),
            pygame.K_t,
            fill=theme.GOLD if steps and not flips else None,
            icon="clockwise" if steps > 0 else "turn",
            width=120,
        )
        mirror = IconButton(
            tr("Mirror", context="a piece"),
            self._flip,
            pygame.K_f,
            fill=theme.GOLD if flips else None,
            icon="mirror",
            width=120,
        )
        return [Space(), turn, mirror, Space()]

    def tools(self, hint: Hint | None = None) -> list[Child]:
        chosen = self.board.selected is not None
        return [
            Button(
                tr("Turn", context="a piece"),
                partial(self._turn, -1) if chosen else None,
                pygame.K_t,
                icon="turn",
                size=20,
            ),
            Button(
                tr("Mirror", context="a piece"),
                self.board.mirror if chosen else None,
                pygame.K_f,
                icon="mirror",
                size=20,
            ),
            Button(tr("Clear", context="the pieces"), self.board.reset, size=20),
            advice_line(tr("Drag to move, tap to turn. Keys: 1 to 7, arrows, Space."), hint),
        ]

    def preview(self) -> Part:
        lines = (
            Row(Icon(icon, 30, theme.RAISED), Text(words, 24, theme.INK, "left", grow=1), width=460, gap=20)
            for icon, words in _MOVES.items()
        )
        return solution(OPENING_SQUARE, *lines)

    def _draw(self, cuts: Figure, hint: Hint | None, coach: Coach | None, ui: Widgets, box: Box) -> None:
        self._box = box
        ui.panel(box, _SHADE, 20)
        ui.panel(box.inflate(-6.6 * self.board.unit, 0), theme.PAPER, 0)
        if coach:
            draw_places(ui, self.area, coach.guide, coach.step)
        else:
            self.area.draw_silhouette(ui, cuts)
        ui.surface.set_clip(ui.pixel_box(box))
        for index in self.board.order:
            self._draw_piece(ui, index, index == self.board.selected and not self.pieces.is_finished)
        if hint:
            self.area.draw_hint(ui, hint, self.window.time)
        if coach:
            draw_ticks(ui, self.area, coach.guide)
        if coach and coach.is_pointing:
            draw_move(ui, self.area, coach.guide, self.window.time)
        ui.surface.set_clip(None)

    def _draw_piece(self, ui: Widgets, index: int, is_selected: bool) -> None:
        pose, (degrees, since) = self.board.pieces[index], self._spin
        if is_selected:
            to_go = 1 - theme.ease((self.window.time - since) / _SPIN_SECONDS)
            pose = replace(pose, angle=pose.angle - degrees * to_go)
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
        elif key in ARROWS:
            self._arrows_down[key] = self.window.time
            self._nudge(key, _KEY_STEP)
        elif key == pygame.K_SPACE:
            self._turn(1)
        else:
            return False
        return True

    def _nudge(self, key: int, pixels: float) -> None:
        self.board.nudge(*np.multiply(ARROWS[key], pixels / self.board.unit))

    def _turn(self, steps: int) -> None:
        self.board.turn(steps)
        self._spin = (steps * TURN, self.window.time)

    def _turn_piece(self, index: int, steps: int) -> None:
        self.board.select(index)
        self._turn(steps)

    def _flip(self) -> None:
        """Only one piece ever needs it, so a child need not pick that first."""
        self.board.select([pose.kind for pose in self.board.pieces].index(Kind.PARALLELOGRAM))
        self.board.mirror()

    def _click_if(self, has_snapped: bool) -> None:
        if has_snapped:
            self.window.play(Sound.CLICK)
