"""The run against the clock: ready, level after level, and the score."""

import math
from collections.abc import Sequence
from random import Random

import pygame

from referee.cards.card import Card
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.run import RunSession, RunStage
from referee.records.hall import Entry
from referee.rules.solo.run import LEVEL_POINTS, seconds_for
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import draw_pieces
from referee.ui.confetti import draw_confetti
from referee.ui.dialogs import Question
from referee.ui.hall import HallScreen, draw_ranking
from referee.ui.icons import draw_icon
from referee.ui.solo import view as layout
from referee.ui.solo.view import PiecesView, SoloScreen
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_HURRY_SECONDS = 10
_RANKS = 5
_RULES = (
    ("pieces", "Fill the dark shape with all seven pieces."),
    ("eye", "Dashed cuts help on the first five levels."),
    ("right", f"Level 1 gives you {seconds_for(1)} seconds, and each level after it 4 fewer."),
    ("cup", f"Score {LEVEL_POINTS:,} a level, and 10 for each second to spare."),
)


class RunScreen(SoloScreen):
    def __init__(
        self, app: App, keeper: Scorekeeper, view: PiecesView, cards: Sequence[Card], chance: Random
    ) -> None:
        super().__init__(app, keeper)
        self.view, self._cards, self._chance = view, cards, chance
        self._ranking: list[Entry] = []
        self._second = 0
        self._deal()

    def enter(self) -> None:
        self._aided = self.view.pieces.aided
        with self.keeper.carefully():
            self._ranking = self.keeper.hall.top(
                self.view.pieces.run_board, max(_RANKS, self.session.rank or 0), aided=self._aided
            )

    def update(self) -> None:
        self.view.update()
        self.session.update()
        if self.session.stage is not self._stage:
            self._announce(self.session.stage)
        elif self._aided != self.view.pieces.aided:
            self.enter()
        second = math.ceil(self.session.seconds_left)
        if self._stage is RunStage.PLAYING and second != self._second and 0 < second <= 5:
            self.app.play(Sound.TICK)
        self._second = second
        super().update()

    def handle(self, event: pygame.Event) -> bool:
        if self.session.stage is RunStage.OVER and self.app.time - self._since < 0.6:
            # A click or key that was meant for a piece must not sweep the score away.
            return event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)
        return self.session.stage is RunStage.PLAYING and self.view.handle(event)

    def back(self) -> None:
        if self.session.stage in (RunStage.READY, RunStage.OVER):
            self.app.pop()
        else:
            answers = (("Play on", None), ("End the run", self.session.end))
            self.app.push(
                Question(
                    "End this run?", "The levels you cleared count. The clock is still running.", answers
                )
            )

    def draw(self, ui: Widgets) -> None:
        if self.session.stage is RunStage.READY:
            self._draw_ready(ui)
        elif self.session.stage is RunStage.OVER:
            self._draw_score(ui)
            if self.session.rank == 1 and self.app.time - self._since < layout.CONFETTI_SECONDS:
                draw_confetti(ui, self.app.time)
        else:
            self._draw_level(ui)

    def _deal(self) -> None:
        self.session = RunSession(self.view.pieces, self._cards, self.keeper, self._chance)
        self._stage, self._since = RunStage.READY, self.app.time

    def _announce(self, stage: RunStage) -> None:
        self._stage, self._since = stage, self.app.time
        if stage is RunStage.OVER:
            self.app.play(Sound.WIN if self.session.rank == 1 else Sound.WRONG)
            self.enter()
        else:
            self.app.play(Sound.DONE if stage is RunStage.CLEARED else Sound.GO)

    def sign(self, name: str) -> None:
        self.session.sign(name)
        self.enter()

    def _draw_ready(self, ui: Widgets) -> None:
        self.header(ui, "Against the clock")
        self.view.draw_before_start(ui)
        for (icon, words), row in zip(_RULES, theme.rows(Box(700, 116, 524, 380), 4), strict=True):
            draw_icon(ui, icon, (row.x + 22, row.centery), 40, theme.GOLD)
            ui.paragraph(words, Box(row.x + 68, row.y, row.w - 68, row.h), 26, align="left")
        best = (
            f"To beat: {self._ranking[0].score:,} by {self._ranking[0].name}"
            if self._ranking
            else "No score to beat yet"
        )
        ui.panel(Box(692, 512, 536, 60), theme.NIGHT)
        ui.text(best, Box(708, 512, 504, 60), 24, theme.GOLD, bold=True)
        self.draw_start(ui, self.session.start)

    def _draw_level(self, ui: Widgets) -> None:
        session, live = self.session, self.session.stage is RunStage.PLAYING
        card, left = session.run.cards[session.level - 1], session.seconds_left
        self.header(ui, f"Level {session.level}")
        ui.text(card.name, Box(250, 18, 280, 46), 24, theme.MUTED, "left")
        colour = theme.GOOD if not live else theme.BAD if left < _HURRY_SECONDS else theme.WHITE
        ui.clock(left, layout.CLOCK, 58, colour)
        layout.draw_time_bar(
            ui, left / seconds_for(session.level), theme.GOLD if colour == theme.WHITE else colour
        )
        layout.draw_figure_label(ui, "SCORE", f"{session.run.score:,}", Box(900, 12, 216, 54))
        self.view.draw(ui, card, live, session.run.cuts if live else ())
        if live:
            ui.paragraph(
                self.view.advice, Box(540, layout.TOOLS.y, 712, layout.TOOLS.h), 22, theme.MUTED, "right"
            )
        else:
            points = LEVEL_POINTS + session.run.tenths_left[-1]
            layout.draw_banner(
                ui, f"Level {session.level} cleared!   +{points:,}", self.app.time - self._since
            )

    def _draw_score(self, ui: Widgets) -> None:
        run, rank = self.session.run, self.session.rank
        self.header(
            ui, "Every level cleared!" if not run.timed_out else f"The run ended on level {run.level}"
        )
        ui.panel(Box(28, 94, 560, 500), radius=20)
        counted = round(run.score * theme.ease((self.app.time - self._since) / 0.9))
        ui.text(f"{counted:,}", Box(48, 112, 520, 104), 88, theme.GOLD, bold=True)
        levels = f"{run.levels_cleared} {'level' if run.levels_cleared == 1 else 'levels'}"
        ui.text(f"{levels} and {sum(run.tenths_left) / 10:.1f} seconds to spare", Box(48, 216, 520, 40), 24)
        ui.panel(Box(52, 276, 512, 296), theme.PAPER)
        draw_pieces(ui, run.card.pieces, Box(76, 294, 464, 222), theme.PAPER)
        caption = f"The solution: {run.card.name}" if run.timed_out else run.card.name
        ui.text(caption, Box(68, 524, 480, 40), 22, theme.INK)
        ui.panel(Box(608, 94, 644, 500), radius=20)
        place = (
            "A new record!"
            if rank == 1
            else f"You are number {rank}"
            if rank
            else "Clear a level to get on the board"
        )
        ui.text(place, Box(628, 108, 604, 64), theme.LARGE, bold=True)
        first = max(1, len(self._ranking) - _RANKS + 1)
        draw_ranking(
            ui, self._ranking[-_RANKS:], Box(628, 184, 604, 390), _RANKS, self.session.entry_id, first
        )
        name, hall, again = theme.columns(Box(28, 616, 1224, 80), 3, 20)
        ui.button("Change name", name, self.ask_name, pygame.K_n)
        board = self.view.pieces.run_board
        ui.button(
            "Hall of Fame",
            hall,
            lambda: self.app.push(HallScreen(self.app, board, self.session.entry_id, self._aided)),
            icon="cup",
        )
        ui.button("Play again", again, self._deal, primary=True)
