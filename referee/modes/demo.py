"""Four simulated players at a rendered table. They are told what to build; the referee sees only pixels."""

import random
from collections.abc import Callable
from functools import partial

from referee.cards.card import Card, Deck
from referee.cards.library import load_card
from referee.language import ENGLISH, later, speaking
from referee.modes.fury.host import Host
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.recorded import call_game
from referee.modes.fury.session import GameSession
from referee.modes.fury.view import GameView
from referee.records.export import terminal_duration
from referee.rules.fury import events as ev
from referee.rules.fury.options import Cards, HouseRules, Match, Player
from referee.rules.fury.state import Phase, State
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.simulator.samples import load_samples
from referee.sources.frame import Frame
from referee.sources.opening import open_source
from referee.sources.source import Source
from referee.table.clock import RaceClock
from referee.table.table import Table

SEED = 66  # Its second, third and fourth rolls are of one colour.
_NAMES = (later("North"), later("East"), later("South"), later("West"))
_CLOCKWISE = (0, 1, 3, 2)
_QUICKEST = (0, 2, 3, 2, 2, 2, 2)  # Whose hands move fastest, card by card. One leads, to keep it short.
_HASTY_PLAYER, _HASTY_CARD = 1, 2


def demo_table(fps: float = 15) -> LiveTable:
    looks = ("seven-colours", "pegs", "repeated-colours", "one-colour")
    return LiveTable(seats=4, fps=fps, look=looks, surface="cloth", tilt=10, seed=SEED)


def sample_race() -> tuple[Source, Table]:
    race, table = load_samples().race, Table()
    table.start_race(load_card(race.card))
    return open_source(race.file), table


class DemoGame(Host):
    def __init__(self, table: LiveTable, lineup: Lineup) -> None:
        players = tuple(Player(name()) for name in _NAMES[: len(lineup.places)])
        super().__init__(GameSession(Match(players, HouseRules(cards=Cards.SHIPPED), SEED), lineup.seats))
        self._builders = [table.players[seat] for seat in _CLOCKWISE]
        self._luck = random.Random(SEED)
        self._race: RaceClock | None = None
        self._shout_at: float | None = None

    def step(self, frame: Frame) -> GameView:
        view = super().step(frame)
        if view.card and view.running and view.running is not self._race:
            self._race = view.running
            self._build(view.card, view.state)
        if self._shout_at is not None and frame.time >= self._shout_at:
            self._shout_at = None
            self.session.claim(_HASTY_PLAYER, frame.time)
        return view

    def move(self, state: State) -> None:
        if state.phase is Phase.SIDE and state.triple_open:
            self.session.do(ev.TripleCalled())
        elif state.phase is Phase.COLOUR:
            held = [card.colour for card in state.hand(state.race.first[0])]
            self.session.do(ev.ColourPicked(min(Deck, key=held.count)))
        else:
            super().move(state)

    def _build(self, card: Card, state: State) -> None:
        quickest = _QUICKEST[(len(state.drawn) - 1) % len(_QUICKEST)]
        for player, builder in enumerate(self._builders):
            seconds = 3.0 + self._luck.random() + (player != quickest) * self._luck.uniform(1.2, 2.4)
            if state.phase is Phase.RACE and len(state.drawn) == _HASTY_CARD:
                if player == _HASTY_PLAYER:
                    self._shout_at = builder.build(card, 2.4, mistake=Mistake.MOVED).clear_at
                    continue
                seconds += 2.0
            builder.build(card, seconds)


def call_sample_race(say: Callable[[str], object]) -> None:
    source, table = sample_race()
    say(f"A race on the sample footage, for the card {table.race and table.race.card.name}.")
    with source:
        for frame in source:
            table.step(frame)
    report = table.last_call()
    calls = [
        f"  {each.seat} finishes in {terminal_duration(report.seconds(each.frame.time))}."
        for each in report.finishes
    ]
    say("\n".join(calls) or "  Nobody finishes.")


@speaking(ENGLISH)
def call_demo_game(say: Callable[[str], object], fps: float = 10) -> GameSession:
    say("A game of four simulated players, refereed from rendered pictures.")
    with demo_table(fps) as table:
        return call_game(table, partial(DemoGame, table), say)
