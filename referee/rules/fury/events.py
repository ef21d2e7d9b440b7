"""Everything that can happen in a game. Players are numbered from 0; `seconds` is the race's clock.

Saved games hold these class and field names.
"""

from dataclasses import dataclass
from enum import StrEnum

from referee.cards.card import Deck


class Side(StrEnum):
    FAN = "fan"
    EXPERT = "expert"


@dataclass(frozen=True)
class FirstRoller:
    player: int


@dataclass(frozen=True)
class Rolled:
    colour: Deck


@dataclass(frozen=True)
class TripleCalled:
    pass


@dataclass(frozen=True)
class ColourPicked:
    colour: Deck


@dataclass(frozen=True)
class SideChosen:
    side: Side
    faces_roller: bool = False


@dataclass(frozen=True)
class Dealt:
    card_id: str
    card_name: str


@dataclass(frozen=True)
class DeckRanOut:
    pass


@dataclass(frozen=True)
class Finished:
    """More than one player is a dead heat."""

    players: tuple[int, ...]
    seconds: float


@dataclass(frozen=True)
class WrongCall:
    player: int
    seconds: float
    reason: str


@dataclass(frozen=True)
class Unclaimed:
    """Time ran out, or every player is sitting out."""

    seconds: float


@dataclass(frozen=True)
class Paused:
    seconds: float


@dataclass(frozen=True)
class Resumed:
    pass


@dataclass(frozen=True)
class Skipped:
    pass


@dataclass(frozen=True)
class Awarded:
    player: int


@dataclass(frozen=True)
class MovedOn:
    pass


@dataclass(frozen=True)
class Undone:
    pass


Event = (
    FirstRoller
    | Rolled
    | TripleCalled
    | ColourPicked
    | SideChosen
    | Dealt
    | DeckRanOut
    | Finished
    | WrongCall
    | Unclaimed
    | Paused
    | Resumed
    | Skipped
    | Awarded
    | MovedOn
    | Undone
)
