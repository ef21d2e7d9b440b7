"""Every unfinished game, to resume or to discard."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from referee.errors import StorageError
from referee.modes.fury.commentary import tally
from referee.records.games import SavedGame, discard_game, unfinished_game, unfinished_games
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.paging import Pager
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen


class SavedGamesScreen(Screen):
    """It leaves the stack and gives `chosen` the game to resume, or None for a new one."""

    def __init__(self, app: App, chosen: Callable[[SavedGame | None], object]) -> None:
        self.app, self._chosen = app, chosen
        self._pager = Pager(Box(44, 100, 1192, 520), 1, 5)
        self._played_at: dict[int, float] = {}
        self._read: dict[int, tuple[SavedGame | None, str]] = {}

    def enter(self) -> None:
        with self.app.saving():
            self._played_at = unfinished_games(self.app.database)

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Unfinished games")
        ui.panel(Box(28, 84, 1224, 552), radius=20)
        if not self._played_at:
            ui.text("None is left", Box(28, 320, 1224, 70), theme.LARGE, bold=True)
        for game_id, row in self._pager.draw(ui, list(self._played_at), Box(28, 650, 230, 56)):
            self._draw_game(ui, game_id, row)
        ui.button("New game", Box(952, 650, 300, 56), partial(self._choose, None), primary=True)

    def _draw_game(self, ui: Widgets, game_id: int, row: Box) -> None:
        game, words = self._described(game_id)
        when = datetime.fromtimestamp(self._played_at[game_id])
        ui.panel(row, theme.DUSK, 12)
        ui.text(words, Box(row.x + 20, row.y + 10, 810, 42), 26, align="left", bold=True)
        day = f"Last played on {when.day} {when:%B %Y}, at {when:%H:%M}"
        ui.text(day, Box(row.x + 20, row.y + 54, 810, 30), 21, theme.MUTED, "left")
        resume, discard = theme.columns(Box(row.right - 340, row.y + 18, 326, row.h - 36), 2, 10)
        ui.button("Resume", resume, partial(self._choose, game) if game else None, size=24)
        ui.button("Discard", discard, partial(self._ask, game_id), size=24)

    def _described(self, game_id: int) -> tuple[SavedGame | None, str]:
        if game_id not in self._read:
            try:
                game = unfinished_game(self.app.database, game_id)
                self._read[game_id] = game, tally(game.state) if game else ""
            except StorageError as error:
                self._read[game_id] = None, str(error)
        return self._read[game_id]

    def _choose(self, game: SavedGame | None) -> None:
        self.app.pop()
        self._chosen(game)

    def _ask(self, game_id: int) -> None:
        message = f"{self._described(game_id)[1]}\nIts times stay in the Hall of Fame."
        answers = (("Keep", None), ("Discard it", partial(self._discard, game_id)))
        self.app.push(Question("Discard this game?", message, answers))

    def _discard(self, game_id: int) -> None:
        with self.app.saving():
            discard_game(self.app.database, game_id)
        self.enter()
