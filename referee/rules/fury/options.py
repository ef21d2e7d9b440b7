"""What is settled before the first roll: who plays, and by which rules."""

import re
from dataclasses import dataclass, replace
from enum import Enum, StrEnum

from referee.cards.shipped import EDITION
from referee.language import tr

MAX_PLAYERS = 4
WAIT_SECONDS = 10.0
CATCH_UP_SECONDS = 5  # for each card, after the first, by which a player trails
SECTION = "house rules"  # of the settings file
_DEFAULT_NAME = re.compile(r"(Player|Seat) \d", re.IGNORECASE)


class Side(StrEnum):
    FAN = "fan"
    EXPERT = "expert"


class Goal(StrEnum):
    THREE_CARDS = "three-cards"
    FIVE_CARDS = "five-cards"
    SEVEN_CARDS = "seven-cards"
    RAINBOW = "rainbow"

    @property
    def needed(self) -> int:
        """Of cards or, in Rainbow, of colours."""
        return {Goal.THREE_CARDS: 3, Goal.FIVE_CARDS: 5, Goal.SEVEN_CARDS: 7, Goal.RAINBOW: 4}[self]


class Difficulty(StrEnum):
    ALL = "all"
    EASY = "easy"
    HARD = "hard"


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
    """`time_limit` and `cuts_every` are in seconds, and 0 for none."""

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
    difficulty: Difficulty = Difficulty.ALL
    cuts_every: int = 0
    catch_up: bool = False
    hands_free: bool = True
    both_ways: bool = False

    def __post_init__(self) -> None:
        if self.time_limit < 0:
            raise ValueError(tr("write a number of seconds, or 0 for no limit"))
        if self.cuts_every < 0:
            raise ValueError(tr("write a number of seconds, or 0 for never"))


class Preset(Enum):
    GENTLE = HouseRules(
        Goal.THREE_CARDS,
        wrong_call=Penalty.FREE,
        dead_heat=DeadHeat.SHARE,
        mirror_images=True,
        difficulty=Difficulty.EASY,
        cuts_every=20,
    )
    CLASSIC = HouseRules()
    TOUGH = HouseRules(wrong_call=Penalty.LOSE_CARD, strict=True, difficulty=Difficulty.HARD)

    def applied_to(self, rules: HouseRules) -> HouseRules:
        """How the table is equipped and run stays as it is."""
        kept = {name: getattr(rules, name) for name in ("caller", "cards", "hands_free", "both_ways")}
        return replace(self.value, **kept)


@dataclass(frozen=True)
class Handicap:
    """A player may finish `extra_seconds` after a rival, and `looser` than the table, and still win."""

    extra_seconds: int = 0
    looser: bool = False
    fewer_cards: int = 0

    def __bool__(self) -> bool:
        return self != Handicap()

    @property
    def is_little(self) -> bool:
        """Such a player also has a guide, may build the mirror image, and pays nothing for a wrong call."""
        return self.looser


LEVELS = {"Regular": Handicap(), "Learner": Handicap(10, False, 1), "Little": Handicap(20, True, 2)}


def default_name(seat: int) -> str:
    """It is stored alike in every language."""
    return f"Player {seat + 1}"


def is_default_name(name: str) -> bool:
    return _DEFAULT_NAME.fullmatch(name) is not None


@dataclass(frozen=True)
class Player:
    """One set of pieces: a person or, with `members`, a team whose members roll in turn.

    `side` is the one that they last picked.
    """

    name: str
    members: tuple[str, ...] = ()
    handicap: Handicap = Handicap()
    side: Side = Side.FAN


@dataclass(frozen=True)
class Match:
    """The turn passes in the order of `players`. `seed` fixes the die and the shuffle of an `edition`.

    Played `together`, it is the whole table against the clock.
    """

    players: tuple[Player, ...]
    rules: HouseRules
    seed: int
    edition: int = EDITION
    together: bool = False

    def __post_init__(self) -> None:
        if not 1 <= len(self.players) <= MAX_PLAYERS:
            raise ValueError(f"a game has 1 to {MAX_PLAYERS} players")
