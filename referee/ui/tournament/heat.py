"""A heat on screen: who sits where, the countdown, the card, and the places."""

import math
from functools import partial

import pygame

from referee.modes.tournament.evening import Evening
from referee.modes.tournament.heat import COUNTDOWN, HeatSession, HeatStage
from referee.records.export import duration
from referee.results.wording import place_words
from referee.rules.tournament.state import HeatView
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_lost import CAMERA_LOST, draw_camera_lost
from referee.ui.cardface import draw_card_back, draw_pieces
from referee.ui.dialogs import Question
from referee.ui.picture import PictureView
from referee.ui.solo import view as layout
from referee.ui.solo.puzzle_area import PuzzleArea
from referee.ui.solo.table_view import flip_picture, near_miss
from referee.ui.sounds import Sound
from referee.ui.theme import Box, Colour
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action, Widgets

_STAGE, _SIDE = Box(24, 94, 740, 510), Box(780, 94, 476, 510)
_SOUNDS = {HeatStage.COUNTDOWN: Sound.READY, HeatStage.RACE: Sound.GO, HeatStage.OVER: Sound.DONE}
_RESULT_HELD = 1.0  # seconds in which a press that was meant for the race cannot sweep the result away


class HeatScreen(layout.SoloScreen):
    def __init__(
        self, app: App, evening: Evening, heat: HeatView, source: Source, change_camera: Action
    ) -> None:
        super().__init__(app, evening.keeper)
        self.session = HeatSession(evening, heat, source, partial(VisionThread, threaded=app.threaded))
        self._names, self._title = evening.state.names, evening.state.heat_name(heat.spot)
        self._change_camera, self._picture = change_camera, PictureView()
        self._stage, self._since = self.session.stage, app.time

    def close(self) -> None:
        self.session.table.close()

    def update(self) -> None:
        finished = len(self.session.times)
        self.session.update()
        if self.session.stage is not self._stage:
            self._stage, self._since = self.session.stage, self.app.time
            self.app.play(_SOUNDS[self._stage])
        elif len(self.session.times) > finished:
            self.app.play(Sound.READY)
        super().update()

    def back(self) -> None:
        if self.session.stage is HeatStage.RACE:
            if not self.session.is_paused:
                self.session.switch_pause()
            answers = (("Stay", None), ("Abandon it", self.app.pop))
            message = "It will be played again with another card."
            self.app.push(Question("Abandon this heat?", message, answers))
        else:
            self.app.pop()

    def draw(self, ui: Widgets) -> None:
        session = self.session
        if session.stage is HeatStage.SEATING:
            self._draw_seating(ui)
        elif session.stage is HeatStage.OVER:
            self._draw_result(ui)
        elif session.table.is_lost:
            self.header(ui, self._title)
            draw_camera_lost(ui, layout.FIELD)
        elif session.stage is HeatStage.COUNTDOWN:
            self.header(ui, self._title)
            draw_card_back(ui, None, _STAGE.inflate(-280, 0))
            ui.text(str(max(1, math.ceil(COUNTDOWN - session.seconds))), _SIDE, 280, theme.GOLD, bold=True)
        elif session.is_paused:
            self._draw_pause(ui)
        else:
            self._draw_race(ui)

    def _draw_seating(self, ui: Widgets) -> None:
        session = self.session
        self.header(ui, f"{self._title}: everyone, build the square")
        ui.panel(_STAGE, radius=20)
        if session.table.feed.frame:
            self._picture.draw(ui, session.table.feed.frame.image, Box(38, 108, 712, 400))
            for player, seat in session.seating:
                if seat and player is not None:
                    self._draw_name_on(ui, self._picture.box_of(seat.region), player)
        ui.paragraph(
            self._advice(), Box(44, 516, 700, 80), 27, theme.GOLD if session.is_ready else theme.WHITE
        )
        for player, row in self._rows():
            is_seated = any(each == player and seat for each, seat in session.seating)
            ui.area(self._names[player], row, partial(session.move_on, player))
            self._draw_player(ui, player, row, "Ready" if is_seated else "No square yet")
        flip, other = theme.columns(Box(24, 620, 740, 80), 2)
        ui.button("Flip picture", flip, self._flip, pygame.K_f, icon="mirror")
        ui.button("Other camera", other, self._change_camera, pygame.K_o, icon="eye")
        label = "Go!" if session.is_ready else "Start anyway"
        ui.button(label, Box(780, 620, 476, 80), session.start, primary=session.is_ready, size=theme.LARGE)

    def _advice(self) -> str:
        if self.session.table.is_lost:
            return CAMERA_LOST
        if self.session.is_ready:
            return "Sit where your name is. Pressing a name on the right moves it to the next seat."
        advice = self.session.setup.advice
        return advice[0].text if advice else "Build your square, and lift your hands."

    def _draw_name_on(self, ui: Widgets, seat: Box, player: int) -> None:
        box, colour = seat.clip(self._picture.box).inflate(-4, -4), self._colour(player)
        label = Box(box.topleft, (min(box.w, ui.width_of(self._names[player], 28, bold=True) + 28), 42))
        ui.frame(box, colour, 4, 10)
        ui.panel(label, colour, 10)
        ui.text(self._names[player], label.inflate(-20, 0), 28, theme.INK, bold=True)

    def _draw_race(self, ui: Widgets) -> None:
        """The table is not shown: a rival's half-built figure is half a solution."""
        session = self.session
        self.header(ui, session.card.name)
        ui.clock(min(session.seconds, session.plan.heat_seconds), Box(580, 8, 200, 64), 58)
        layout.draw_time_bar(ui, 1 - session.seconds / session.plan.heat_seconds, theme.GOLD)
        paper = Box(_STAGE.topleft, (_STAGE.w, 606))
        ui.panel(paper, theme.PAPER, 20)
        PuzzleArea.around(session.card, paper, 0.3, 150).draw_silhouette(ui, session.cuts)
        for player, row in self._rows():
            if player in session.times:
                self._draw_player(ui, player, row, duration(session.times[player]))
            else:
                self._draw_builder(ui, player, row)
        pause, end = theme.columns(Box(780, 620, 476, 80), 2)
        ui.button("Pause", pause, session.switch_pause, pygame.K_p)
        ui.button("End the heat now", end, session.end)

    def _draw_builder(self, ui: Widgets, player: int, row: Box) -> None:
        session = self.session
        fault = "".join(
            near_miss(each) for each in session.table.report.seats if each.seat.name == str(player)
        )
        if player in session.built_in_a_pause:
            fault = "Finished during the pause. Staff decide."
        ui.panel(row, radius=20)
        ui.text(
            self._names[player], Box(row.x + 20, row.y + 6, 280, 56), 42, self._colour(player), "left", True
        )
        ui.button(
            "Mark done", Box(row.right - 162, row.y + 10, 148, 52), partial(session.call, player), size=21
        )
        ui.paragraph(fault, Box(row.x + 20, row.y + 62, row.w - 36, row.h - 66), 21, theme.GOLD, "left")

    def _draw_pause(self, ui: Widgets) -> None:
        """The card is covered, so that a stopped clock is no time to think."""
        self.header(ui, self._title)
        draw_card_back(ui, None, _STAGE.inflate(-280, 0))
        ui.paragraph("Paused. Hands off the pieces!", _SIDE, theme.TITLE, theme.GOLD, bold=True)
        ui.button("Play on", Box(780, 620, 476, 80), self.session.switch_pause, pygame.K_p, primary=True)

    def _draw_result(self, ui: Widgets) -> None:
        session = self.session
        leaders = [self._names[mark.player] for mark in session.marks if mark.place == 1]
        words = (
            f"{leaders[0]} wins!" if len(leaders) == 1 else "A dead heat!" if leaders else "Nobody finished."
        )
        if not session.evening.state.view(session.heat.spot).is_settled:
            words += " Again, with a new card."
        ui.text(words, Box(28, 10, 1224, 76), 58, theme.GOLD, bold=True)
        if session.photo:
            ui.panel(_STAGE, radius=20)
            self._picture.draw(ui, session.photo.frame.image, _STAGE.inflate(-28, -28))
            self._picture.outline(ui, session.photo.verdict.outline, theme.GOLD, 6)
        else:
            ui.panel(_STAGE, theme.PAPER, 20)
            draw_pieces(ui, session.card.pieces, _STAGE.inflate(-80, -70), theme.PAPER)
        for mark, row in zip(session.marks, theme.rows(_SIDE, 4), strict=False):
            words = f"{place_words(mark.place)}, {duration(mark.seconds or 0)}" if mark.place else ""
            self._draw_player(ui, mark.player, row, words)
        go_on = (
            self.app.pop
            if self.app.time - self._since > _RESULT_HELD and self._stage is HeatStage.OVER
            else None
        )
        ui.button("Continue", Box(780, 620, 476, 80), go_on, primary=True, size=theme.LARGE)

    def _rows(self) -> list[tuple[int, Box]]:
        return list(zip(self.session.heat.racers, theme.rows(_SIDE, 4), strict=False))

    def _draw_player(self, ui: Widgets, player: int, row: Box, words: str) -> None:
        ui.panel(row, radius=20)
        ui.text(
            self._names[player], Box(row.x + 20, row.y, 280, row.h), 42, self._colour(player), "left", True
        )
        ui.text(words, Box(row.right - 170, row.y, 154, row.h), 26, align="right", bold=True)

    def _colour(self, player: int) -> Colour:
        return theme.SEAT_COLOURS[self.session.heat.racers.index(player)]

    def _flip(self) -> None:
        flip_picture(self.app, self.session.table.source)
        self.session.look_afresh()
