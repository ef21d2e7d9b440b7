"""Makes the moves that people would, for a game that nobody is steering."""

from collections.abc import Callable, Iterable

from referee.errors import PictureError
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.session import GameSession
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.state import Phase, State
from referee.sources.frame import Frame
from referee.table.setup.session import TableSetup

Step = Callable[[Frame], GameView]

_DWELL = {Phase.BIRTHDAY: 1.0, Phase.ROLL: 0.8, Phase.SIDE: 2.2, Phase.COLOUR: 3.0, Phase.RESULT: 3.0}


class Host:
    """Rolls, picks Fan and Expert by turns, and moves on, after long enough for a watcher to follow."""

    def __init__(self, session: GameSession) -> None:
        self.session = session
        self._events, self._since = -1, 0.0

    def step(self, frame: Frame) -> GameView:
        view = self.session.step(frame)
        if len(view.log) != self._events:
            self._events, self._since = len(view.log), frame.time
        if frame.time - self._since >= _DWELL.get(view.state.phase, float("inf")):
            self.move(view.state)
        return self.session.view

    def move(self, state: State) -> None:
        match state.phase:
            case Phase.BIRTHDAY:
                self.session.do(ev.FirstRoller(0))
            case Phase.ROLL:
                self.session.roll()
            case Phase.SIDE:
                self.session.do(ev.SideChosen(list(ev.Side)[state.turn % 2]))
            case Phase.COLOUR:
                self.session.do(ev.ColourPicked(state.colour))
            case Phase.RESULT:
                self.session.do(ev.MovedOn())


def find_lineup(frames: Iterable[Frame]) -> Lineup:
    """Take frames until the players' squares have been found."""
    setup, lineup = TableSetup(), Lineup()
    for frame in frames:
        lineup.follow(setup.step(frame), frame)
        if lineup.is_complete(frame.time):
            return lineup
    raise no_squares()


def no_squares() -> PictureError:
    return PictureError("A recorded game must open with each player's square. For one card, use `race`.")


def play_through(frames: Iterable[Frame], step: Step, follow: Callable[[GameView], object]) -> None:
    """Until the game or the frames end."""
    for frame in frames:
        view = step(frame)
        follow(view)
        if view.state.phase is Phase.OVER:
            return
