"""Playing alone: choose the pieces, and then a run or practice."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import pygame

from referee.cards.card import Card, Deck
from referee.cards.library import all_cards
from referee.modes.scorekeeper import Scorekeeper
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cameras import CameraPicker
from referee.ui.cardface import draw_card, draw_pieces
from referee.ui.hall import HallScreen
from referee.ui.solo.board_view import BoardView
from referee.ui.solo.picker import CardPicker
from referee.ui.solo.practice import PracticeScreen
from referee.ui.solo.run import RunScreen
from referee.ui.solo.table_view import TableView
from referee.ui.solo.view import PiecesView, SoloScreen
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets

Activity = Callable[[PiecesView], None]


class SoloMenu(SoloScreen):
    """It owns the camera, from when real pieces are first asked for. `first` runs as soon as it is shown."""

    def __init__(
        self, app: App, source: Source | None = None, seed: int | None = None, record: Path | None = None
    ) -> None:
        super().__init__(app, Scorekeeper(app.hall, app.settings))
        self.cards = all_cards()
        self.first: Action | None = None
        self._source, self._chance, self._record = source, Random(seed), record
        self._view: PiecesView | None = None

    def enter(self) -> None:
        self._close_view()
        first, self.first = self.first, None
        if first:
            first()

    def close(self) -> None:
        self._close_view()
        if self._source:
            source, self._source = self._source, None
            source.close()

    def run(self, on_screen: bool) -> None:
        self._begin(
            on_screen,
            lambda view: self.app.push(RunScreen(self.app, self.keeper, view, self.cards, self._chance)),
        )

    def practise(self, on_screen: bool, choice: Card | Deck | None = None) -> None:
        self._begin(on_screen, partial(self._open_practice, choice))

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Play solo")
        run, practice = theme.columns(Box(28, 94, 1224, 500), 2, 20)
        self._draw_tile(ui, run, "Against the clock", "24 levels, and less time for each.", self.run)
        self._draw_tile(
            ui, practice, "Practice", "Any card or deck, with hints and personal bests.", self.practise
        )
        samples = self.cards[:: max(1, len(self.cards) // 4)]
        for index, card in enumerate(samples[:3]):
            draw_card(
                ui,
                card,
                Box(run.x + 36 + index * 180, run.y + 56 - 20 * (index == 1), 170, 196),
                cuts=not index,
            )
        draw_pieces(
            ui, samples[-1].pieces, Box(practice.x + 60, practice.y + 30, practice.w - 120, 232), theme.PANEL
        )
        name, hall = theme.columns(Box(28, 616, 1224, 80), 2, 20)
        ui.button(f"Playing as {self.keeper.player}", name, self.ask_name, pygame.K_n)
        ui.button("Hall of Fame", hall, lambda: self.app.push(HallScreen(self.app)), pygame.K_h, icon="cup")

    def _draw_tile(
        self, ui: Widgets, box: Box, title: str, about: str, begin: Callable[[bool], None]
    ) -> None:
        ui.panel(box, radius=20)
        ui.text(title, Box(box.x + 20, box.y + 278, box.w - 40, 60), theme.TITLE, theme.GOLD, bold=True)
        ui.text(about, Box(box.x + 20, box.y + 338, box.w - 40, 36), 23, theme.MUTED)
        real, on_screen = theme.columns(Box(box.x + 24, box.bottom - 100, box.w - 48, 76), 2)
        ui.button("Real pieces", real, partial(begin, False), primary=begin == self.run, icon="eye")
        ui.button("On screen", on_screen, partial(begin, True), icon="hand")

    def _begin(self, on_screen: bool, activity: Activity) -> None:
        if on_screen:
            self._view = BoardView(self.app)
        elif self._source:
            self._start_recording(self._source)
            self._view = TableView(self.app, self._source, partial(self._change_camera, activity))
        else:
            self.app.push(CameraPicker(self.app, partial(self._use_camera, activity)))
            return
        activity(self._view)

    def _change_camera(self, activity: Activity) -> None:
        while self.app.screens[-1] is not self:
            self.app.pop()
        with self.app.saving():
            self.close()
        self.app.push(CameraPicker(self.app, partial(self._use_camera, activity), ask=True))

    def _start_recording(self, source: Source) -> None:
        """Only the first camera is recorded: the file is never written over."""
        record, self._record = self._record, None
        if record:
            with self.app.saving():
                source.record(record)

    def _use_camera(self, activity: Activity, source: Source) -> None:
        self._source = source
        self._begin(False, activity)

    def _open_practice(self, choice: Card | Deck | None, view: PiecesView) -> None:
        if isinstance(choice, Card):
            self.app.push(PracticeScreen(self.app, self.keeper, view, [choice], choice.name))
            return
        picker = CardPicker(self.app, self.keeper, view, self.cards, choice or Deck.BLUE)
        self.app.push(picker)
        if choice:
            picker.practise_deck()

    def _close_view(self) -> None:
        if self._view:
            self._view.close()
            self._view = None
