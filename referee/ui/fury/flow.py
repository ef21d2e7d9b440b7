"""The way through a game at a live table: camera, set-up, scoreboard, and round again."""

import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from referee.errors import StorageError
from referee.language import later, tr
from referee.modes.fury import regulars
from referee.modes.fury.commentary import tally
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.live import LiveGame, NoCamera
from referee.modes.fury.session import GameSession
from referee.modes.fury.transcript import Transcriber, transcript_path
from referee.records.games import GameRecord, SavedGame, unfinished_game, unfinished_games
from referee.records.names import MAX_NAME_LENGTH
from referee.rules.fury.events import Event, RosterChange
from referee.rules.fury.options import MAX_PLAYERS, Match, Player
from referee.rules.fury.state import State
from referee.sources.source import Source
from referee.table.reports import Seat
from referee.table.setup.profile import TableProfile, load_profile, save_profile
from referee.ui.app import App
from referee.ui.camera_owner import CameraOwner
from referee.ui.cameras import CameraPicker
from referee.ui.dialogs import Question
from referee.ui.fury.game import GameScreen
from referee.ui.fury.house_rules import RuleBook
from referee.ui.fury.no_camera import NamesScreen
from referee.ui.fury.saved_games import SavedGamesScreen
from referee.ui.fury.setup import SetupScreen
from referee.ui.kit import Part, Space
from referee.ui.widgets import Action


def has_unfinished_game(app: App) -> bool:
    with app.saving():
        return bool(unfinished_games(app.database))
    return False


class Flow(CameraOwner):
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

    def layout(self) -> Part:
        """It is on top for one frame at most."""
        return Space()


@dataclass(frozen=True)
class _UnderWay:
    state: State
    log: tuple[Event, ...]
    record: GameRecord

    @property
    def players(self) -> dict[int, Player]:
        return {number: self.state.player(number) for number in self.state.seats}


class FuryFlow(Flow):
    """It offers to resume an unfinished game, unless a `seed` or a `video` to record asks for a new one."""

    def __init__(
        self,
        app: App,
        source: Source | None = None,
        seed: int | None = None,
        video: Path | None = None,
        no_camera: bool = False,
        together: bool = False,
    ) -> None:
        super().__init__(app, source)
        self._seed, self._video, self._no_camera = seed, video, no_camera
        self._together = together
        self._game: _UnderWay | None = None
        self._lineup = self._new_lineup()
        self._way_back: Action | None = None
        self._is_interrupted = False

    def begin(self) -> None:
        if self._seed is not None or self._video or not has_unfinished_game(self.app):
            self._find_camera()
            return
        show_all = partial(self.app.push, SavedGamesScreen(self.app, self._take_up))
        with suppress(StorageError):  # The list says why it cannot be read.
            if latest := unfinished_game(self.app.database):
                answers: list[tuple[str, Action]] = [
                    (tr("Resume it"), partial(self._take_up, latest)),
                    (tr("New game"), self._find_camera),
                    (tr("All saved games"), show_all),
                ]
                message = tally(latest.state) + "\n" + tr("It is kept if you start a new one.")
                self.app.push(Question(tr("A game is unfinished"), message, answers))
                return
        show_all()

    def update(self) -> None:
        """Backing out of a detour from a game returns to that game."""
        way_back, self._way_back = self._way_back, None
        (way_back or super().update)()

    def _new_lineup(self) -> Lineup:
        return Lineup(self.app.settings.read(regulars.SECTION, regulars.Regulars()), self._together)

    def _take_up(self, saved: SavedGame | None) -> None:
        if saved:
            self._together = self._lineup.together = saved.state.match.together
        self._game = (
            _UnderWay(saved.state, saved.log, GameRecord(self.app.database, saved)) if saved else None
        )
        self._find_camera()

    def _find_camera(self, ask: bool = False) -> None:
        if self._no_camera:
            self._do_without_camera()
        elif self.source:
            self._set_up(self.source)
        else:
            picker = CameraPicker(self.app, self._set_up, ask)
            if not self._video:
                picker.other_ways[later("Play with no camera")] = partial(
                    picker.leave, self._do_without_camera
                )
            self.app.push(picker)

    def _change_camera(self) -> None:
        self.close()
        self._lineup = self._new_lineup()
        self._way_back = self._find_camera if self._is_interrupted else None
        self._find_camera(ask=True)

    def _do_without_camera(self) -> None:
        self.source = source = NoCamera(lambda: self.app.time)
        if self._game:
            self._play(source, ())
            return
        for name in () if self._lineup.places else self._lineup.regulars.no_camera[:MAX_PLAYERS]:
            self._lineup.add_unseen(name[:MAX_NAME_LENGTH])
        while len(self._lineup.places) < 2:
            self._lineup.add_unseen()
        self.app.push(NamesScreen(self.app, self._lineup, partial(self._play, source, ())))

    def _set_up(self, source: Source, profile: TableProfile | None = None) -> None:
        self.source = source
        with self.app.saving():
            profile = profile or load_profile()
        if profile and (profile.camera, profile.mirrored) != (source.name, source.mirrored):
            profile = None
        if self._game:
            self._lineup.fix(self._game.players, profile)
        lineup, seats, view = self._lineup, self._lineup.seats, (source.mirrored, self._lineup.size)
        if self._is_interrupted:
            self._way_back = lambda: self._play(
                source, seats if (source.mirrored, lineup.size) == view else lineup.seats
            )

        def start() -> None:
            self._play(source, lineup.seats)

        self.app.push(SetupScreen(self.app, source, lineup, start, profile, self._change_camera))

    def _play(self, source: Source, seats: Sequence[Seat]) -> None:
        game = self._game or self._new_game()
        session = GameSession(game.state.match, seats, game.record, game.log)
        step, video = session.step, self._video
        if video:
            with self.app.saving():
                source.record(video)
                step = Transcriber(session, transcript_path(video)).step
        self._game = self._seed = self._video = self._way_back = None
        self._is_interrupted, self.app.has_played = False, True
        self._lineup.release()

        def so_far() -> _UnderWay:
            return _UnderWay(session.view.state, session.view.log, game.record)

        def table() -> TableProfile | None:
            state, (width, height) = session.view.state, session.picture_size or self._lineup.size
            now = session.seats
            named = tuple(replace(now[p], name=state.player(p).name) for p in state.seats if p in now)
            with suppress(ValueError):  # For one frame, a picture that has just changed size fits no seats.
                return TableProfile(width, height, named, source.mirrored, source.name) if seats else None
            return None

        def reseat() -> None:
            self._game, self._is_interrupted = so_far(), True
            self._set_up(source, table())

        def remember() -> None:
            self._remember(so_far().players.values(), table())

        def again() -> None:
            self._play_again(so_far(), table())

        remember()
        live = LiveGame(session, step)
        # A recording's seats are written once, beside it.
        fix = reseat if seats and not video else None
        self.app.push(
            GameScreen(
                self.app, source, session, live.step, live=live, again=again, reseat=fix, remember=remember
            )
        )

    def _remember(self, players: Collection[Player], table: TableProfile | None) -> None:
        known = self._lineup.regulars.knowing(players)
        if isinstance(self.source, NoCamera):
            known = replace(known, no_camera=tuple(player.name for player in players))
        with self.app.saving():
            if table:
                save_profile(table)
            if known != self._lineup.regulars:
                self._lineup.regulars = known
                self.app.settings.write(regulars.SECTION, known)

    def _play_again(self, after: _UnderWay, table: TableProfile | None) -> None:
        """With whoever was at the table in the end."""
        if any(isinstance(event, RosterChange) for event in after.log) or not self._lineup.places:
            self._lineup.fix(after.players, table)
            self._lineup.release()
        self._no_camera = isinstance(self.source, NoCamera)
        self._find_camera()

    def _new_game(self) -> _UnderWay:
        seed = secrets.randbelow(1_000_000) if self._seed is None else self._seed
        match = Match(self._lineup.players, RuleBook(self.app).rules, seed, together=self._together)
        return _UnderWay(State.opening(match), (), GameRecord(self.app.database))
