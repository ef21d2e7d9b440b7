"""A game at a small rendered table. The players are told what to build, and the referee sees pixels."""

from referee.cards.card import Deck
from referee.cards.shipped import EDITION
from referee.modes.fury.session import GameSession
from referee.rules.fury import events as ev
from referee.rules.fury.options import HouseRules, Match, Player
from referee.rules.fury.state import Phase
from referee.simulator.live import LiveTable
from referee.simulator.set_up import learned_seats

PAIR = (Player("Left"), Player("Right"))


def small_table(**details):
    return LiveTable(**{"seats": 2, "size": (800, 360), "fps": 4, "seed": 1, "noise": 0.5} | details)


class Party:
    def __init__(self, table=None, players=PAIR, record=None, log=(), seats=None, edition=EDITION, **rules):
        self.table = table or small_table()
        self.session = GameSession(
            Match(players, HouseRules(**rules), 1, edition), seats or learned_seats(self.table), record, log
        )
        self.step, self.do, self.players = self.session.step, self.session.do, self.table.players
        self.wait(0.25)
        self.do(ev.FirstRoller(0))

    @property
    def state(self):
        return self.session.state

    @property
    def view(self):
        return self.session.view

    def wait(self, seconds):
        for _ in range(round(seconds * self.table.fps)):
            if frame := self.table.read():
                self.step(frame)
            else:
                self.session.table.outages.lose_camera()

    def until(self, phase, seconds=8):
        deadline = self.table.now() + seconds
        while self.state.phase is not phase:
            assert self.table.now() < deadline, [seat.verdict for seat in self.view.seats.values()]
            self.wait(1 / self.table.fps)

    def choose(self, colour=Deck.BLUE, side=ev.Side.FAN):
        self.do(ev.Rolled(colour))
        self.do(ev.SideChosen(side))

    def deal(self, colour=Deck.BLUE):
        self.choose(colour)
        self.until(Phase.RACE)
        return self.view.card

    def win(self, player, colour=Deck.BLUE):
        self.players[player].place(self.deal(colour))
        self.until(Phase.RESULT)
        assert self.state.takers == (player,)
        self.do(ev.MovedOn())

    def call_done(self, player):
        self.session.claim(player, self.table.now())
