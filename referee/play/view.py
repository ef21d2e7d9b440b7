"""What a screen or a commentator needs to know of a game. Each view is a snapshot that never changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.cards.card import Card
from referee.game.fury.events import Event
from referee.game.fury.state import State
from referee.judging.reports import Finish, TableReport


@dataclass(frozen=True)
class PhotoFinish:
    """`closeness` is the share of the card that each player had covered at the call.

    `behind` has the seconds by which each later finisher lost, and grows while the result is on show.
    """

    finish: Finish
    closeness: Mapping[int, float]
    behind: Mapping[int, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Remark:
    """Something for the players to read, which is not an event of the game."""

    text: str
    at: float


@dataclass(frozen=True)
class GameView:
    """Times are on the frames' clock: the running race's clock read zero at `origin`."""

    state: State
    log: tuple[Event, ...]
    report: TableReport
    card: Card | None = None
    origin: float | None = None
    reveal_at: float | None = None
    claims: Mapping[int, float] = field(default_factory=dict)
    photo: PhotoFinish | None = None
    remark: Remark | None = None
    camera_lost: bool = False
    save_fault: str | None = None

    def clock(self, now: float) -> float:
        return self.state.race.seconds if self.origin is None else max(now - self.origin, 0.0)
