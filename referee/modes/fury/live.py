"""A game at a live table: the session, the host that moves it on, and the lookout for newcomers."""

from collections.abc import Callable

import numpy as np

from referee.modes.fury.host import Host, Step
from referee.modes.fury.newcomers import Lookout, Offer
from referee.modes.fury.session import GameSession
from referee.modes.fury.view import GameView
from referee.rules.fury import chance
from referee.rules.fury import events as ev
from referee.rules.fury.options import Player, default_name
from referee.rules.fury.state import Phase, State
from referee.sources.frame import Frame
from referee.sources.source import Source

_LEISURELY = {Phase.BIRTHDAY: 6.0, Phase.ROLL: 3.0, Phase.SIDE: 5.0, Phase.COLOUR: 7.0, Phase.RESULT: 8.0}
_OFFER_SECONDS = 15.0  # for which the game waits for an answer to an offer of a seat


class LiveGame(Host):
    """By the hands-free rule it starts a Triple and picks the roller's last side, with time to interrupt."""

    def __init__(self, session: GameSession, step: Step | None = None) -> None:
        super().__init__(session, step)
        self.lookout, self.faces_roller = Lookout(session.table), False
        self.dwell = _LEISURELY if session.state.match.rules.hands_free else {}

    def step(self, frame: Frame) -> GameView:
        self.lookout.step(frame, self.session.view)
        if (offer := self.lookout.offer) and frame.time < offer.since + _OFFER_SECONDS:
            self.wait_afresh()
        return super().step(frame)

    def move(self, state: State) -> None:
        match state.phase:
            case Phase.BIRTHDAY:
                self.session.do(ev.FirstRoller(chance.first_roller(state)))
            case Phase.SIDE if state.triple_open:
                self.session.do(ev.TripleCalled())
            case Phase.SIDE:
                self.session.do(ev.SideChosen(state.player(state.roller).side, self.faces_roller))
            case _:
                super().move(state)

    def open_table(self) -> None:
        """People come and go between cards, so a result that is on show is put away."""
        state = self.session.state
        if state.is_lull and not state.is_between_cards:
            self.session.do(ev.MovedOn())

    def admit(self, offer: Offer | None) -> None:
        """Seat the builder of an offer's square or, with no camera, anyone."""
        self.open_table()
        state = self.session.state
        if (number := state.free_seat) is None or (offer and not self.lookout.offer):
            return
        neighbour = offer.neighbour if offer else state.entrants[-1].number
        self.session.do(ev.Joined(neighbour, Player(default_name(number))))
        if offer and number in self.session.state.seats:
            self.session.move_seats({**offer.seats, number: offer.seat})
        self.lookout.offer = None


class NoCamera(Source):
    """Blank frames, which only carry the time."""

    is_live = True

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__("No camera")
        self._clock = clock

    def now(self) -> float:
        return self._clock()

    def _next(self) -> Frame:
        return Frame(np.zeros((1, 1, 3), np.uint8), self._clock())

    def _release(self) -> None:
        """Nothing is open."""
