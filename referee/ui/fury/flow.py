"""The way through a game at a live table: camera, set-up, scoreboard, and round again."""

import secrets
from functools import partial
from pathlib import Path

from referee.game.fury.options import Match
from referee.play.commentary import tally
from referee.play.lineup import Lineup
from referee.play.session import GameSession
from referee.play.transcript import Transcriber, transcript_path
from referee.records.games import GameRecord, SavedGame, unfinished_game
from referee.setup.profile import TableProfile, load_profile, save_profile
from referee.sources.source import Source
from referee.ui.app import App
from referee.ui.cameras import CameraPicker
from referee.ui.dialogs import Question
from referee.ui.fury.game import GameScreen
from referee.ui.fury.house_rules import RuleBook
from referee.ui.fury.setup import SetupScreen
from referee.ui.widgets import Widgets
from referee.ui.window import Screen


def resumable_game(app: App) -> SavedGame | None:
    with app.saving():
        return unfinished_game(app.database)
    return None


class Flow(Screen):
    """Lies under a run of screens and owns their source. It leaves when they have all gone."""

    def __init__(self, app: App, source: Source | None = None) -> None:
        self.app, self.source = app, source
        self._has_begun = False

    def begin(self) -> None:
        """Push the first screen."""
        raise NotImplementedError

    def update(self) -> None:
        if self._has_begun:
            self.app.pop()
        else:
            self._has_begun = True
            self.begin()

    def draw(self, ui: Widgets) -> None:
        """It is on top for one frame at most."""

    def close(self) -> None:
        source, self.source = self.source, None
        if source:
            source.close()


class FuryFlow(Flow):
    """It offers to resume an unfinished game, unless a `seed` or a file to `record` to asks for a new one."""

    def __init__(
        self, app: App, source: Source | None = None, seed: int | None = None, record: Path | None = None
    ) -> None:
        super().__init__(app, source)
        self._seed, self._record = seed, record
        self._saved = resumable_game(app) if seed is None and record is None else None
        self._lineup = Lineup()

    def begin(self) -> None:
        if self._saved:
            answers = [("Resume it", self._find_camera), ("New game", self._start_afresh)]
            self.app.push(Question("A game is unfinished", tally(self._saved.state), answers))
        else:
            self._find_camera()

    def _start_afresh(self) -> None:
        self._saved = None
        self._find_camera()

    def _find_camera(self) -> None:
        if self.source:
            self._set_up(self.source)
        else:
            self.app.push(CameraPicker(self.app, self._set_up))

    def _change_camera(self) -> None:
        self.close()
        self._lineup = Lineup()
        self.app.push(CameraPicker(self.app, self._set_up, ask=True))

    def _set_up(self, source: Source) -> None:
        self.source, profile = source, None
        with self.app.saving():
            profile = load_profile()
        if profile and (profile.camera, profile.mirrored) != (source.name, source.mirrored):
            profile = None
        if self._saved:
            self._lineup.fix(self._saved.state.match.players, profile)
        start = partial(self._play, source)
        self.app.push(SetupScreen(self.app, source, self._lineup, start, profile, self._change_camera))

    def _play(self, source: Source) -> None:
        seats, saved = self._lineup.seats, self._saved
        with self.app.saving():
            save_profile(TableProfile(*self._lineup.size, seats, source.mirrored, source.name))
        seed = secrets.randbelow(1_000_000) if self._seed is None else self._seed
        match = saved.state.match if saved else Match(self._lineup.players, RuleBook(self.app).rules, seed)
        session = GameSession(match, seats, GameRecord(self.app.database, saved), saved.log if saved else ())
        step = session.step
        if self._record:
            with self.app.saving():
                source.record(self._record)
                step = Transcriber(session, transcript_path(self._record)).step
        self._saved = self._seed = self._record = None
        self._lineup.is_fixed = False
        self.app.push(GameScreen(self.app, source, session, step, again=partial(self._set_up, source)))
