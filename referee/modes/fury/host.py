"""Makes the moves that people would, for a game that nobody is steering."""

import math
from collections.abc import Callable

from referee.cards.card import Deck
from referee.modes.fury.session import GameSession
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.options import Goal
from referee.rules.fury.state import Phase, State
from referee.sources.frame import Frame

Step = Callable[[Frame], GameView]

_SECONDS_BEFORE_A_MOVE = {
    Phase.BIRTHDAY: 1,
    Phase.ROLL: 0.8,
    Phase.SIDE: 2.2,
    Phase.COLOUR: 3,
    Phase.RESULT: 3,
}
_AWAY = 5.0  # Seconds without a frame after which a wait starts again.


class Host:
    """Rolls, picks Fan and Expert by turns, and moves on, after long enough for a watcher to follow.

    Its next move is `due` at that time on the frames' clock.
    """

    def __init__(self, session: GameSession, step: Step | None = None) -> None:
        self.session, self._step = session, step or session.step
        self.dwell = _SECONDS_BEFORE_A_MOVE
        self.is_held = False
        self.due: float | None = None
        self._events, self._since, self._stepped_at = len(session.view.log), -math.inf, -math.inf

    def step(self, frame: Frame) -> GameView:
        view = self._step(frame)
        for event in view.log[self._events :]:
            # After an undo it would only make the same move again. Any move of the game lets it go on.
            if not isinstance(event, ev.RosterChange):
                self.is_held = isinstance(event, ev.Undone)
        if len(view.log) != self._events or self.is_held or frame.time > self._stepped_at + _AWAY:
            self._since = frame.time
        self._events, self._stepped_at = len(view.log), frame.time
        dwell = None if self.is_held else self.dwell.get(view.state.phase)
        self.due = None if dwell is None else self._since + dwell
        if dwell is not None and frame.time - self._since >= dwell:
            self.due = None
            self.move(view.state)
        return self.session.view

    def hold(self, is_held: bool = True) -> None:
        self.is_held, self._events, self.due = is_held, len(self.session.view.log), None
        self.wait_afresh()

    def wait_afresh(self) -> None:
        self._since = self._stepped_at

    def move(self, state: State) -> None:
        match state.phase:
            case Phase.BIRTHDAY:
                self.session.do(ev.FirstRoller(0))
            case Phase.ROLL:
                self.session.roll()
            case Phase.SIDE:
                self.session.do(ev.SideChosen(list(ev.Side)[state.turn % 2]))
            case Phase.COLOUR:
                self.session.do(ev.ColourPicked(likely_colour(state)))
            case Phase.RESULT:
                self.session.do(ev.MovedOn())


def likely_colour(state: State) -> Deck:
    """What a Triple's winner would pick: in Rainbow a colour that they lack, and otherwise the die's."""
    held = {card.colour for card in state.hand(state.race.first[0])}
    wanted = (deck for deck in (state.colour, *Deck) if deck not in held)
    return next(wanted, state.colour) if state.match.rules.goal is Goal.RAINBOW else state.colour
