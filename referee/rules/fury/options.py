"""What is settled before the first roll: who plays, and by which rules."""

from dataclasses import dataclass
from enum import StrEnum

CARDS_TO_WIN = 5
MAX_PLAYERS = 4
WAIT_SECONDS = 10.0
SECTION = "house rules"  # of the settings file


class Goal(StrEnum):
    FIVE_CARDS = "five-cards"
    RAINBOW = "rainbow"


class Caller(StrEnum):
    CAMERA = "camera"
    PLAYERS = "players"


class Cards(StrEnum):
    ALL_DECKS = "all-decks"
    SHIPPED = "shipped"
    IMPORTED = "imported"
    PRINTED = "printed"


class Penalty(StrEnum):
    WAIT = "wait"
    SIT_OUT = "sit-out"
    LOSE_CARD = "lose-card"
    FREE = "free"


class DeadHeat(StrEnum):
    NEW_CARD = "new-card"
    SHARE = "share"


class FourthRoll(StrEnum):
    COUNT_AFRESH = "count-afresh"
    TRIPLE_AGAIN = "triple-again"


class EmptyDeck(StrEnum):
    RESHUFFLE = "reshuffle"
    ROLL_AGAIN = "roll-again"


@dataclass(frozen=True)
class HouseRules:
    """`time_limit` is in seconds, and 0 for none."""

    goal: Goal = Goal.FIVE_CARDS
    caller: Caller = Caller.CAMERA
    cards: Cards = Cards.ALL_DECKS
    wrong_call: Penalty = Penalty.WAIT
    dead_heat: DeadHeat = DeadHeat.NEW_CARD
    mirror_images: bool = False
    strict: bool = False
    time_limit: int = 300
    fourth_roll: FourthRoll = FourthRoll.COUNT_AFRESH
    empty_deck: EmptyDeck = EmptyDeck.RESHUFFLE

    def __post_init__(self) -> None:
        if self.time_limit < 0:
            raise ValueError("write a number of seconds, or 0 for no limit")


@dataclass(frozen=True)
class Player:
    """One set of pieces: a person or, with `members`, a team whose members roll in turn."""

    name: str
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class Match:
    """The turn passes in the order of `players`. `seed` fixes the die and the shuffle."""

    players: tuple[Player, ...]
    rules: HouseRules
    seed: int

    def __post_init__(self) -> None:
        if not 1 <= len(self.players) <= MAX_PLAYERS:
            raise ValueError(f"a game has 1 to {MAX_PLAYERS} players")
