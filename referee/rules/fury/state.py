"""Where a game stands."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from referee.cards.card import Deck
from referee.language import listed, shown_name
from referee.rules.fury.events import Dealt, FigureMade, WrongCall
from referee.rules.fury.options import (
    CATCH_UP_SECONDS,
    MAX_PLAYERS,
    WAIT_SECONDS,
    Goal,
    Match,
    Penalty,
    Player,
    Side,
)

_FEWEST_TO_WIN = 2  # One lucky card should not end a game.
TABLE = -1  # It holds the cards that are cleared together.
LIVES = 3  # cards that the clock must take, to beat the table
_TOGETHER_SECONDS = (180, 150, 120, 90, 60)  # for a card, by how many have been cleared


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
    """`draw` counts the game's cards from 1.

    `seconds` is None unless the camera timed an unbroken race, and the winner was not `helped`.
    """

    player: int
    draw: int
    card: Dealt
    colour: Deck
    side: Side
    seconds: float | None
    helped: bool = False


@dataclass(frozen=True)
class RaceState:
    """For a card or a Triple. `seconds` is the clock at the latest event; `first` is who won it.

    `leaders` finished at `led_at`, and win unless someone with extra seconds finishes within them.
    In a game played together, they are all who have finished so far.
    """

    seconds: float = 0.0
    paused: bool = False
    was_paused: bool = False
    wrong_calls: tuple[WrongCall, ...] = ()
    first: tuple[int, ...] = ()
    awarded: bool = False
    leaders: tuple[int, ...] = ()
    led_at: float = 0.0
    maker: int | None = None


@dataclass(frozen=True)
class Entrant:
    """Someone at the table. A leaver's `number` goes to the next newcomer; `arrival` is never used twice."""

    number: int
    arrival: int
    player: Player
    sits_out: bool = False
    turns_taken: int = 0


@dataclass(frozen=True)
class State:
    """`streak` is how many times running the die has shown `rolled`; `colour` is the deck to draw from.

    `entrants` are in the order in which the turn passes. `taken_away` holds leavers' names and cards,
    and `lost` the draws that the clock has taken from a table that plays together.
    """

    match: Match
    entrants: tuple[Entrant, ...]
    arrivals: int
    phase: Phase = Phase.BIRTHDAY
    roller: int = 0
    turn: int = 0
    rolled: Deck | None = None
    streak: int = 0
    triple_open: bool = False
    colour: Deck = Deck.BLUE
    side: Side = Side.FAN
    faces_roller: bool = False
    drawn: tuple[Dealt, ...] = ()
    race: RaceState = RaceState()
    won: tuple[WonCard, ...] = ()
    taken_away: tuple[tuple[str, WonCard], ...] = ()
    made: FigureMade | None = None
    lost: tuple[int, ...] = ()

    @classmethod
    def opening(cls, match: Match) -> "State":
        entrants = tuple(Entrant(number, number, player) for number, player in enumerate(match.players))
        return cls(match, entrants, len(entrants))

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(sorted(entrant.number for entrant in self.entrants))

    @property
    def racers(self) -> tuple[int, ...]:
        return tuple(player for player in self.seats if not self.entrant(player).sits_out)

    @property
    def builders(self) -> tuple[int, ...]:
        """Those who are not out of this race."""
        return tuple(player for player in self.racers if self.barred_until(player) < math.inf)

    @property
    def chasers(self) -> tuple[int, ...]:
        """Those with extra seconds in which to beat the leaders."""
        return tuple(p for p in self.builders if self.race.led_at < self.deadline(p) < math.inf)

    @property
    def free_seat(self) -> int | None:
        return next((number for number in range(MAX_PLAYERS) if number not in self.seats), None)

    @property
    def roller_name(self) -> str:
        entrant = self.entrant(self.roller)
        names = entrant.player.members or (entrant.player.name,)
        return shown_name(names[entrant.turns_taken % len(names)])

    @property
    def is_racing(self) -> bool:
        return self.phase in (Phase.RACE, Phase.TRIPLE)

    @property
    def is_between_cards(self) -> bool:
        return self.phase in (Phase.BIRTHDAY, Phase.ROLL, Phase.SIDE)

    @property
    def is_lull(self) -> bool:
        """Between cards, or with a result on show and more to play."""
        return self.is_between_cards or (self.phase is Phase.RESULT and not self.is_decided)

    @property
    def is_decided(self) -> bool:
        return bool(self.winners) or len(self.lost) >= LIVES

    @property
    def time_limit(self) -> float:
        """For this card; 0 is none. Together, the table has the extra seconds of whoever has the most."""
        if not self.match.together:
            return self.match.rules.time_limit
        extra = max(self.player(player).handicap.extra_seconds for player in self.racers)
        return _TOGETHER_SECONDS[min(len(self.won), len(_TOGETHER_SECONDS) - 1)] + extra

    @property
    def takers(self) -> tuple[int, ...]:
        """Who holds the latest card."""
        holders = tuple(card.player for card in self.won if card.draw == len(self.drawn))
        return self.race.first if TABLE in holders else holders

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(player for player in self.seats if self.still_needs(player) <= 0)

    def entrant(self, player: int) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.number == player)

    def player(self, player: int) -> Player:
        return self.entrant(player).player

    def names(self, players: tuple[int, ...]) -> str:
        return listed(shown_name(self.player(player).name) for player in players)

    def hand(self, player: int) -> tuple[WonCard, ...]:
        return tuple(card for card in self.won if card.player in (player, TABLE))

    def target(self, player: int) -> int:
        """How many cards or, in Rainbow, colours win the game for this player."""
        side = self.seats if self.match.together else (player,)
        fewer = max(self.player(each).handicap.fewer_cards for each in side)
        return max(self.match.rules.goal.needed - fewer, _FEWEST_TO_WIN)

    def still_needs(self, player: int) -> int:
        hand, is_rainbow = self.hand(player), self.match.rules.goal is Goal.RAINBOW
        return self.target(player) - len({card.colour for card in hand} if is_rainbow else hand)

    def extra_seconds(self, player: int) -> float:
        """How long after a rival this player may finish and still win. The card at stake does not count."""
        if self.match.together:
            return 0
        at_stake = len(self.drawn) if self.phase is Phase.RESULT else None
        held = {each: sum(card.draw != at_stake for card in self.hand(each)) for each in self.seats}
        behind = max(held[each] for each in self.racers) - held[player] if self.match.rules.catch_up else 0
        return self.player(player).handicap.extra_seconds + CATCH_UP_SECONDS * max(behind - 1, 0)

    def deadline(self, player: int) -> float:
        """The time on the race's clock by which a player must finish to beat its leaders."""
        if self.match.together or not self.race.leaders:
            return math.inf
        return self.race.led_at + (self.extra_seconds(player) - self.extra_seconds(self.race.leaders[0]))

    def may_mirror(self, player: int) -> bool:
        return self.match.rules.mirror_images or self.player(player).handicap.is_little

    def errs_freely(self, player: int) -> bool:
        return self.match.together or self.player(player).handicap.is_little

    def cuts_shown(self, seconds: float) -> int:
        """How many pieces have been drawn in on an Expert card by that time."""
        every = self.match.rules.cuts_every
        return int(seconds // every) if every and self.side is Side.EXPERT else 0

    def barred_until(self, player: int) -> float:
        """The time on the race's clock before which a player cannot finish."""
        if player not in self.racers or player == self.race.maker:
            return math.inf
        calls = [call.seconds for call in self.race.wrong_calls if call.player == player and not call.is_free]
        cost = {Penalty.WAIT: WAIT_SECONDS, Penalty.SIT_OUT: math.inf}.get(self.match.rules.wrong_call)
        return calls[-1] + cost if calls and cost else 0.0
