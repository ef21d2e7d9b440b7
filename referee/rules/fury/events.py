"""Everything that can happen in a game. Players are numbered from 0; `seconds` is the race's clock.

Saved games hold these class and field names.
"""

from dataclasses import dataclass

from referee.cards.card import Deck
from referee.rules.fury.options import Handicap, Player, Side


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
class FigureMade:
    """It is the next card, whatever the die says, and its maker does not race for it."""

    player: int
    card_id: str
    colour: Deck


@dataclass(frozen=True)
class SideChosen:
    side: Side
    faces_roller: bool = False


@dataclass(frozen=True)
class Dealt:
    card_id: str
    card_name: str


UNREAD_CARD = Dealt("unread", "A printed card")


@dataclass(frozen=True)
class DeckRanOut:
    pass


@dataclass(frozen=True)
class TookLead:
    """They have finished, but someone with extra seconds may yet win."""

    players: tuple[int, ...]
    seconds: float


@dataclass(frozen=True)
class Finished:
    """More than one player is a dead heat. `by_eye` is the players' own call, with no camera.

    If the camera `was_away` for a while, so was the clock, and `seconds` is no record.
    """

    players: tuple[int, ...]
    seconds: float
    by_eye: bool = False
    was_away: bool = False


RULED_WRONG = "ruled-wrong"


@dataclass(frozen=True)
class WrongCall:
    """`reason` is a verdict's, or RULED_WRONG from a table with no camera."""

    player: int
    seconds: float
    reason: str
    is_free: bool = False


@dataclass(frozen=True)
class Unclaimed:
    """Time ran out, or every player is sitting out."""

    seconds: float


@dataclass(frozen=True)
class Paused:
    seconds: float


@dataclass(frozen=True)
class Resumed:
    """With `rebuild`, a figure that is standing counts only once it has been taken apart."""

    rebuild: bool = False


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


@dataclass(frozen=True)
class Joined:
    """The newcomer's turn comes after that of `player`."""

    player: int
    newcomer: Player


@dataclass(frozen=True)
class Left:
    player: int


@dataclass(frozen=True)
class SatOut:
    player: int


@dataclass(frozen=True)
class CameBack:
    player: int


@dataclass(frozen=True)
class Renamed:
    player: int
    name: str


@dataclass(frozen=True)
class Handicapped:
    player: int
    handicap: Handicap


RosterChange = Joined | Left | SatOut | CameBack | Renamed | Handicapped
Event = (
    FirstRoller
    | Rolled
    | TripleCalled
    | ColourPicked
    | FigureMade
    | SideChosen
    | Dealt
    | DeckRanOut
    | TookLead
    | Finished
    | WrongCall
    | Unclaimed
    | Paused
    | Resumed
    | Skipped
    | Awarded
    | MovedOn
    | Undone
    | RosterChange
)
