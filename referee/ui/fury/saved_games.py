"""Every unfinished game, to resume or to discard."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from referee.errors import StorageError
from referee.language import date_text, time_text, tr
from referee.modes.fury.commentary import tally
from referee.records.games import SavedGame, discard_game, unfinished_game, unfinished_games
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.kit import Button, Column, Pages, Panel, Part, Row, Space, Text, Title
from referee.ui.window import Screen


class SavedGamesScreen(Screen):
    """It leaves the stack and gives `chosen` the game to resume, or None for a new one."""

    def __init__(self, app: App, chosen: Callable[[SavedGame | None], object]) -> None:
        self.app, self._chosen = app, chosen
        self._pages = Pages(5)
        self._played_at: dict[int, float] = {}
        self._read: dict[int, SavedGame | str] = {}

    def enter(self) -> None:
        with self.app.saving():
            self._played_at = unfinished_games(self.app.database)

    def layout(self) -> Part:
        games = list(self._played_at)
        new = Button(tr("New game"), partial(self._choose, None), primary=True)
        listing = Panel(self._pages.grid(games, self._row, empty=tr("None is left")), grow=1)
        return self.titled(tr("Unfinished games"), listing, Row(self._pages.turner(games), Space(), new))

    def _row(self, game_id: int) -> Part:
        game, words = self._described(game_id)
        when = datetime.fromtimestamp(self._played_at[game_id])
        day = tr("Last played on {date}, at {time}", date=date_text(when), time=time_text(when))
        return Row(
            Column(Title(words, 26, align="left"), Text(day, 21, theme.MUTED, "left"), gap=4, grow=1),
            Button(tr("Resume"), partial(self._choose, game) if game else None, size=24),
            Button(tr("Discard"), partial(self._ask, game_id), size=24),
            fill=theme.DUSK,
            pad=(18, 14),
        )

    def _described(self, game_id: int) -> tuple[SavedGame | None, str]:
        if game_id not in self._read:
            try:
                self._read[game_id] = unfinished_game(self.app.database, game_id) or ""
            except StorageError as error:
                self._read[game_id] = str(error)
        game = self._read[game_id]
        return (None, game) if isinstance(game, str) else (game, tally(game.state))

    def _choose(self, game: SavedGame | None) -> None:
        self.leave(partial(self._chosen, game))

    def _ask(self, game_id: int) -> None:
        message = self._described(game_id)[1] + "\n" + tr("Its times stay in the Hall of Fame.")
        answers = ((tr("Keep"), None), (tr("Discard it"), partial(self._discard, game_id)))
        self.app.push(Question(tr("Discard this game?"), message, answers))

    def _discard(self, game_id: int) -> None:
        with self.app.saving():
            discard_game(self.app.database, game_id)
        self.enter()
