"""Games that run by themselves: a recording, and the demo."""

from collections.abc import Callable
from functools import partial

from referee.language import later
from referee.modes.demo import DemoGame, demo_table, sample_race
from referee.modes.fury.host import Host
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.transcript import Replayer
from referee.sources.source import Source
from referee.ui.app import App
from referee.ui.fury.flow import Flow
from referee.ui.fury.game import GameScreen
from referee.ui.fury.squares import SquaresScreen
from referee.ui.kit import Words
from referee.ui.race_screen import RaceScreen


def _watch(app: App, source: Source, steward: Replayer | Callable[[Lineup], Host], title: Words) -> None:
    def show(driver: Replayer | Host) -> None:
        app.push(GameScreen(app, source, driver.session, driver.step, title=title))

    if isinstance(steward, Replayer):
        show(steward)
    else:
        lineup = Lineup()
        app.push(SquaresScreen(app, source, lineup, lambda: show(steward(lineup))))


class RecordingFlow(Flow):
    def __init__(self, app: App, source: Source, steward: Replayer | Callable[[Lineup], Host]) -> None:
        super().__init__(app, source)
        self._steward = steward

    def begin(self) -> None:
        assert self.source is not None
        _watch(self.app, self.source, self._steward, later("Replay: {name}", name=self.source.name))


class DemoFlow(Flow):
    """The sample race, and then a whole game. Nothing of either is saved."""

    def begin(self) -> None:
        self.source, table = sample_race()
        self.app.push(RaceScreen(self.source, table, self.app.threaded, then=self._play))

    def _play(self) -> None:
        self.close()
        self.source = table = demo_table()
        _watch(self.app, table, partial(DemoGame, table), later("Demo: a rendered table"))
