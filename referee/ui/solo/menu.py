"""Playing alone: choose the pieces, and then a run, the card of the day or practice."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import pygame

from referee.cards.card import Card, Deck
from referee.cards.library import all_cards, load_card
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.collection import SECTION, Collection, SoloSettings
from referee.rules.solo.daily import card_id_on
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cameras import CameraPicker
from referee.ui.cardface import draw_card, draw_card_back, draw_pieces
from referee.ui.hall import HallScreen
from referee.ui.icons import draw_icon
from referee.ui.solo.board_view import BoardView
from referee.ui.solo.picker import CardPicker
from referee.ui.solo.practice import PracticeScreen
from referee.ui.solo.progress import streak_words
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
        self.collection = Collection(self.cards, self.keeper)
        self.first: Action | None = None
        self._source, self._chance, self._record = source, Random(seed), record
        self._view: PiecesView | None = None

    def enter(self) -> None:
        self._close_view()
        self.collection.read()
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
        if isinstance(choice, Card):
            self._practise_cards(on_screen, [choice], choice.name)
            return
        picker = CardPicker(self.app, self.collection, on_screen, choice or Deck.BLUE, self._practise_cards)
        self.app.push(picker)
        if choice:
            picker.practise_deck()

    def play_daily(self, on_screen: bool) -> None:
        self._practise_cards(on_screen, [load_card(card_id_on(self.app.hall.today()))], "the card of the day")

    def sign(self, name: str) -> None:
        super().sign(name)
        self.collection.read()

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Play solo")
        run, daily, practice = theme.columns(Box(28, 94, 1224, 500), 3, 18)
        collection, samples = self.collection, self.cards[:: max(1, len(self.cards) // 4)]
        self._draw_tile(ui, run, "Against the clock", "24 levels, and less time for each", self.run)
        state = "Solved today" if collection.has_solved_today else "Not solved yet"
        about = f"{state}. {streak_words(collection.streak)}."
        self._draw_tile(ui, daily, "Card of the day", about, self.play_daily)
        self._draw_tile(ui, practice, "Practice", "Any card, with hints and bests", self.practise)
        for index, card in enumerate(samples[:2]):
            draw_card(ui, card, Box(run.x + 22 + index * 182, run.y + 56 - 20 * index, 170, 196), not index)
        draw_card_back(ui, None, Box(daily.centerx - 95, daily.y + 34, 190, 220))
        if collection.has_solved_today:
            ui.circle((daily.centerx + 88, daily.y + 52), 30, theme.GOOD)
            draw_icon(ui, "tick", (daily.centerx + 88, daily.y + 52), 34, theme.INK)
        draw_pieces(
            ui, samples[-1].pieces, Box(practice.x + 40, practice.y + 30, practice.w - 80, 232), theme.PANEL
        )
        name, cards, hall = theme.columns(Box(28, 616, 1224, 80), 3, 18)
        ui.button(f"Playing as {self.keeper.player}", name, self.ask_name, pygame.K_n)
        ui.button(
            "{} of {} solved".format(*collection.count()),
            cards,
            partial(self.practise, collection.last_was_on_screen),
            pygame.K_c,
        )
        ui.button("Hall of Fame", hall, lambda: self.app.push(HallScreen(self.app)), pygame.K_h, icon="cup")

    def _draw_tile(
        self, ui: Widgets, box: Box, title: str, about: str, begin: Callable[[bool], None]
    ) -> None:
        ui.panel(box, radius=20)
        ui.text(title, Box(box.x + 16, box.y + 278, box.w - 32, 60), 40, theme.GOLD, bold=True)
        ui.text(about, Box(box.x + 16, box.y + 338, box.w - 32, 36), 22, theme.MUTED)
        real, on_screen = theme.columns(Box(box.x + 16, box.bottom - 94, box.w - 32, 76), 2, 10)
        ui.button("Real pieces", real, partial(begin, False), primary=begin == self.run, size=24)
        ui.button("On screen", on_screen, partial(begin, True), size=24)

    def _begin(self, on_screen: bool, activity: Activity) -> None:
        self._close_view()
        if on_screen:
            self._view = BoardView(self.app)
        elif self._source:
            self._start_recording(self._source)
            self._view = TableView(self.app, self._source, partial(self._change_camera, activity))
            self._view.pieces.aided = self.app.settings.read(SECTION, SoloSettings()).ticks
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

    def _practise_cards(self, on_screen: bool, cards: Sequence[Card], title: str) -> None:
        self._begin(
            on_screen,
            lambda view: self.app.push(
                PracticeScreen(self.app, self.collection, view, cards, title, self._chance)
            ),
        )

    def _close_view(self) -> None:
        if self._view:
            self._view.close()
            self._view = None
