"""The way through a game at a live table: camera, set-up, scoreboard, and round again."""

import secrets
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from referee.modes.fury.commentary import tally
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.session import GameSession
from referee.modes.fury.transcript import Transcriber, transcript_path
from referee.records.games import GameRecord, SavedGame, unfinished_game
from referee.rules.fury.events import Event
from referee.rules.fury.options import Match
from referee.rules.fury.state import State
from referee.sources.source import Source
from referee.table.setup.profile import TableProfile, load_profile, save_profile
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


@dataclass(frozen=True)
class _UnderWay:
    state: State
    log: tuple[Event, ...]
    record: GameRecord


class FuryFlow(Flow):
    """It offers to resume an unfinished game, unless a `seed` or a `video` to record asks for a new one."""

    def __init__(
        self, app: App, source: Source | None = None, seed: int | None = None, video: Path | None = None
    ) -> None:
        super().__init__(app, source)
        self._seed, self._video = seed, video
        saved = resumable_game(app) if seed is None and video is None else None
        self._game = _UnderWay(saved.state, saved.log, GameRecord(app.database, saved)) if saved else None
        self._lineup = Lineup()

    def begin(self) -> None:
        if self._game:
            answers = [("Resume it", self._find_camera), ("New game", self._start_afresh)]
            self.app.push(Question("A game is unfinished", tally(self._game.state), answers))
        else:
            self._find_camera()

    def _start_afresh(self) -> None:
        self._game = None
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
        if self._game:
            self._lineup.fix(self._game.state.match.players, profile)
        start = partial(self._play, source)
        self.app.push(SetupScreen(self.app, source, self._lineup, start, profile, self._change_camera))

    def _play(self, source: Source) -> None:
        seats, game = self._lineup.seats, self._game or self._new_game()
        with self.app.saving():
            save_profile(TableProfile(*self._lineup.size, seats, source.mirrored, source.name))
        session = GameSession(game.state.match, seats, game.record, game.log)
        step, video = session.step, self._video
        if video:
            with self.app.saving():
                source.record(video)
                step = Transcriber(session, transcript_path(video)).step
        self._game = self._seed = self._video = None
        self._lineup.release()

        def reseat() -> None:
            self._game = _UnderWay(session.state, session.view.log, game.record)
            self._set_up(source)

        again = partial(self._set_up, source)
        # A recording's seats are written once, beside it.
        self.app.push(GameScreen(self.app, source, session, step, again, None if video else reseat))

    def _new_game(self) -> _UnderWay:
        seed = secrets.randbelow(1_000_000) if self._seed is None else self._seed
        match = Match(self._lineup.players, RuleBook(self.app).rules, seed)
        return _UnderWay(State(match), (), GameRecord(self.app.database))
