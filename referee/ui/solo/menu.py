"""Playing alone: choose the pieces, and then the journey, a run, the card of the day or practice."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import pygame

from referee.cards.card import Card, Deck
from referee.cards.library import all_cards, load_card
from referee.language import sentences, tr
from referee.modes.solo.collection import Collection
from referee.rules.solo.daily import card_id_on
from referee.rules.solo.journey import MOST_STARS
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_owner import CameraOwner
from referee.ui.cameras import CameraPicker
from referee.ui.cardface import card_back, card_face, figure
from referee.ui.hall import HallScreen
from referee.ui.kit import Button, Column, Icon, Panel, Part, Row, Text, Title, buttons
from referee.ui.solo.board_view import BoardView
from referee.ui.solo.journey import JourneyScreen, star_row
from referee.ui.solo.picker import CardPicker, solved_words
from referee.ui.solo.practice import PracticeScreen
from referee.ui.solo.progress import streak_words
from referee.ui.solo.run import RunScreen
from referee.ui.solo.table_view import TableView
from referee.ui.solo.view import PiecesView, player_button
from referee.ui.widgets import Action
from referee.ui.window import Screen

Activity = Callable[[PiecesView], Screen]


class SoloMenu(CameraOwner):
    """It owns the camera, from when real pieces are first asked for. `first` runs as soon as it is shown."""

    def __init__(
        self, app: App, source: Source | None = None, seed: int | None = None, record: Path | None = None
    ) -> None:
        app.keeper.read_player()
        self.app, self.cards = app, all_cards()
        self.collection = Collection(self.cards, app.keeper)
        self.first: Action | None = None
        self.source, self._chance, self._record = source, Random(seed), record
        self._view: PiecesView | None = None

    def enter(self) -> None:
        self._close_view()
        self.collection.read()
        first, self.first = self.first, None
        if first:
            first()

    def close(self) -> None:
        self._close_view()
        super().close()

    def run(self, on_screen: bool) -> None:
        self._begin(on_screen, lambda view: RunScreen(self.app, view, self.cards, self._chance))

    def journey(self, on_screen: bool) -> None:
        self._begin(on_screen, lambda view: JourneyScreen(self.app, view, self.cards))

    def practise(self, on_screen: bool, choice: Card | Deck | None = None) -> None:
        if isinstance(choice, Card):
            self._practise_cards(on_screen, [choice])
            return
        picker = CardPicker(self.app, self.collection, on_screen, choice or Deck.BLUE, self._practise_cards)
        self.app.push(picker)
        if choice:
            picker.practise_deck()

    def play_daily(self, on_screen: bool) -> None:
        self._practise_cards(on_screen, [load_card(card_id_on(self.app.hall.today()))])

    def layout(self) -> Part:
        collection, is_solved = self.collection, self.collection.has_solved_today
        first, second, *_, last = self.cards[:: max(1, len(self.cards) // 4)]
        levels = Row(card_face(first, True, 0.87), card_face(second, False, 0.87))
        daily = Icon("tick", 180, theme.INK, theme.GOOD) if is_solved else card_back(None, 0.87)
        today = sentences(
            tr("Solved today.") if is_solved else tr("Not solved yet."), streak_words(collection.streak)
        )
        journey = Column(figure(load_card("swan").pieces), star_row(MOST_STARS, 36))
        tiles = (
            self._tile(
                journey, tr("Journey"), tr("A coach shows each move. No reading, no clock."), self.journey
            ),
            self._tile(levels, tr("Against the clock"), tr("24 levels, and less time for each."), self.run),
            self._tile(daily, tr("Card of the day"), today, self.play_daily),
            self._tile(
                figure(last.pieces), tr("Practice"), tr("Any card, with hints and bests."), self.practise
            ),
        )
        foot = buttons(
            player_button(self.app, collection.sign),
            Button(
                solved_words(collection), partial(self.practise, collection.last_was_on_screen), pygame.K_c
            ),
            Button(tr("Hall of Fame"), lambda: self.app.push(HallScreen(self.app)), pygame.K_h, icon="cup"),
            height=76,
        )
        return self.titled(tr("Play solo"), Row(*tiles, grow=1), foot)

    def _tile(self, picture: Part, title: str, about: str, begin: Callable[[bool], None]) -> Part:
        return Panel(
            buttons(picture, grow=1),
            Title(title, 32, theme.GOLD),
            Text(about, 22, theme.MUTED, lines=3),
            Button(tr("Real pieces"), partial(begin, False), primary=begin == self.run, icon="pieces"),
            Button(tr("On screen"), partial(begin, True), icon="screen"),
            grow=1,
        )

    def _practise_cards(self, on_screen: bool, cards: Sequence[Card]) -> None:
        self._begin(
            on_screen, lambda view: PracticeScreen(self.app, view, cards, self.collection, self._chance)
        )

    def _begin(self, on_screen: bool, activity: Activity) -> None:
        self._close_view()
        if on_screen:
            self._view = BoardView(self.app)
        elif self.source:
            record, self._record = self._record, None  # Only the first camera: a file is never written over.
            if record:
                with self.app.saving():
                    self.source.record(record)
            self._view = TableView(self.app, self.source, partial(self._change_camera, activity))
        else:
            self.app.push(CameraPicker(self.app, partial(self._use_camera, activity)))
            return
        self.app.has_played = True
        self.app.push(activity(self._view))

    def _use_camera(self, activity: Activity, source: Source) -> None:
        self.source = source
        self._begin(False, activity)

    def _change_camera(self, activity: Activity) -> None:
        while self.app.screens[-1] is not self:
            self.app.pop()
        with self.app.saving():
            self.close()
        self.app.push(CameraPicker(self.app, partial(self._use_camera, activity), ask=True))

    def _close_view(self) -> None:
        if self._view:
            self._view.close()
        self._view = None


class PracticeOfOne(SoloMenu):
    """It is never seen: leaving the practice goes back to the page that asked for it."""

    def __init__(self, app: App, card: Card, on_screen: bool) -> None:
        super().__init__(app)
        self.first = partial(self.practise, on_screen, card)

    def update(self) -> None:
        self.app.pop()
