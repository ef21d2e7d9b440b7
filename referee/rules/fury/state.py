"""Where a game stands."""

from dataclasses import dataclass
from enum import Enum, auto

from referee.cards.card import Deck
from referee.rules.fury.events import Dealt, Side, WrongCall
from referee.rules.fury.options import CARDS_TO_WIN, WAIT_SECONDS, Goal, Match, Penalty


class Phase(Enum):
    """Named for what the game waits for."""

    BIRTHDAY = auto()
    ROLL = auto()
    SIDE = auto()
    TRIPLE = auto()
    COLOUR = auto()
    DEAL = auto()
    RACE = auto()
    RESULT = auto()
    OVER = auto()


@dataclass(frozen=True)
class WonCard:
    """`draw` counts the game's cards from 1. `seconds` is None unless an unbroken race was timed."""

    player: int
    draw: int
    card: Dealt
    colour: Deck
    side: Side
    seconds: float | None


@dataclass(frozen=True)
class Race:
    """For a card or a Triple. `seconds` is the clock at the latest event; `first` is who finished first."""

    seconds: float = 0.0
    paused: bool = False
    was_paused: bool = False
    wrong_calls: tuple[WrongCall, ...] = ()
    first: tuple[int, ...] = ()
    awarded: bool = False


@dataclass(frozen=True)
class State:
    """`streak` is how many times running the die has shown `rolled`; `colour` is the deck to draw from."""

    match: Match
    phase: Phase = Phase.BIRTHDAY
    first_roller: int = 0
    turn: int = 0
    rolled: Deck | None = None
    streak: int = 0
    triple_open: bool = False
    colour: Deck = Deck.BLUE
    side: Side = Side.FAN
    faces_roller: bool = False
    drawn: tuple[Dealt, ...] = ()
    race: Race = Race()
    won: tuple[WonCard, ...] = ()

    @property
    def seats(self) -> range:
        return range(len(self.match.players))

    @property
    def roller(self) -> int:
        return (self.first_roller + self.turn) % len(self.seats)

    @property
    def roller_name(self) -> str:
        player = self.match.players[self.roller]
        names = player.members or (player.name,)
        return names[self.turn // len(self.seats) % len(names)]

    @property
    def is_racing(self) -> bool:
        return self.phase in (Phase.RACE, Phase.TRIPLE)

    @property
    def takers(self) -> tuple[int, ...]:
        """Who holds the latest card."""
        return tuple(card.player for card in self.won if card.draw == len(self.drawn))

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(player for player in self.seats if self.still_needs(player) == 0)

    def names(self, players: tuple[int, ...]) -> str:
        return " and ".join(self.match.players[player].name for player in players)

    def hand(self, player: int) -> tuple[WonCard, ...]:
        return tuple(card for card in self.won if card.player == player)

    def still_needs(self, player: int) -> int:
        if self.match.rules.goal is Goal.RAINBOW:
            return len(Deck) - len({card.colour for card in self.hand(player)})
        return CARDS_TO_WIN - len(self.hand(player))

    def barred_until(self, player: int) -> float:
        """The time on the race's clock before which a player cannot finish."""
        calls = [call.seconds for call in self.race.wrong_calls if call.player == player]
        cost = {Penalty.WAIT: WAIT_SECONDS, Penalty.SIT_OUT: float("inf")}.get(self.match.rules.wrong_call)
        return calls[-1] + cost if calls and cost else 0.0
