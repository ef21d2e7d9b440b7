"""The first screen."""

from collections.abc import Callable
from pathlib import Path

from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.shipped import shipped_deck
from referee.language import tr
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe.screen import cafe_doorway
from referee.ui.cardface import draw_pieces
from referee.ui.cards.browser import CardsScreen
from referee.ui.fury.flow import FuryFlow, has_unfinished_game
from referee.ui.fury.watching import DemoFlow
from referee.ui.hall import HallScreen
from referee.ui.how_to_play import HowToPlayScreen
from referee.ui.kit import Button, Column, Drawn, Grid, Part, Row, Text, Title, buttons, tile
from referee.ui.languages import LanguageScreen, language_button
from referee.ui.preferences import SettingsScreen
from referee.ui.shortcut_offer import offer_shortcut
from referee.ui.solo.menu import SoloMenu
from referee.ui.tournament.board import TournamentScreen
from referee.ui.window import Screen

_FIGURE_SECONDS = 4


def _opener(app: App, label: str, screen: Callable[[App], Screen], icon: str | None = None) -> Button:
    return Button(label, lambda: app.push(screen(app)), size=24, icon=icon)


def open_home(app: App) -> None:
    """The very first start goes on to play: the language, and then the camera."""
    app.push(HomeScreen(app))
    if not app.settings.path.exists():
        app.push(FuryFlow(app))
        app.push(LanguageScreen(app))


class HomeScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        decks = (shipped_deck(deck) for deck in Deck)
        self._parade = [OPENING_SQUARE, *(card for cards in zip(*decks, strict=False) for card in cards)]
        self._can_resume = False

    def enter(self) -> None:
        self._can_resume = has_unfinished_game(self.app)
        if self.app.has_played:
            self.app.has_played = False
            offer_shortcut(self.app)

    def drop(self, file: Path) -> None:
        self.app.push(cards := CardsScreen(self.app))
        cards.drop(file)

    def back(self) -> None:
        """One Escape too many must not close the program."""

    def layout(self) -> Part:
        app = self.app
        card = self._parade[int(app.time / _FIGURE_SECONDS) % len(self._parade)]
        size = 0.8 + 0.1 * theme.ease(app.time % _FIGURE_SECONDS * 2.5)
        figure = Drawn(lambda ui, box: draw_pieces(ui, card.pieces, box.scale_by(size)))
        play = tr("Resume or start a game") if self._can_resume else tr("Play Tangram Fury")
        ways = (
            _opener(app, tr("Solo and practice"), SoloMenu, "star"),
            _opener(app, tr("How to play"), lambda app: HowToPlayScreen()),
            _opener(app, tr("Hall of Fame"), HallScreen, "cup"),
            _opener(app, tr("Watch a demo"), DemoFlow),
            _opener(app, tr("Cards"), CardsScreen),
            _opener(app, tr("Settings"), SettingsScreen),
            _opener(app, tr("More"), MoreScreen),
            Button(tr("Quit"), app.quit, size=24),
        )
        menu = Column(
            Column(Title("Tangram", 84, height=84), Title("Referee", 84, theme.GOLD, height=84), gap=0),
            Text(tr("Real pieces. The camera calls it."), colour=theme.MUTED),
            Button(play, lambda: app.push(FuryFlow(app)), primary=True, size=38, height=92),
            Button(
                tr("Together against the clock"),
                lambda: app.push(FuryFlow(app, together=True)),
                fill=theme.GOOD,
                icon="heart",
            ),
            Grid(ways, 2, gap=10),
            width=580,
        )
        parade = Column(figure, Text(card.title, colour=theme.MUTED), grow=1)
        return self.titled(
            "", Row(parade, menu, gap=24, pad=(16, 0), grow=1), tools=[language_button(app)], back=False
        )


class MoreScreen(Screen):
    """The ways to play that someone must organise."""

    def __init__(self, app: App) -> None:
        self.app = app

    def layout(self) -> Part:
        tiles = buttons(
            tile(
                "cup",
                tr("Tournament"),
                tr("Heats at one table, for 3 to 64 players."),
                lambda: self.app.push(TournamentScreen(self.app)),
            ),
            tile(
                "eye",
                tr("Café mode"),
                tr("For visitors, with nobody in charge. It locks the screen."),
                lambda: self.app.push(cafe_doorway(self.app)),
            ),
            gap=24,
            height=460,
        )
        return self.titled(tr("More"), tiles)
