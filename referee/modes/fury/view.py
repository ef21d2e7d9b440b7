"""What a screen or a commentator needs to know of a game. Each view is a snapshot that never changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from referee.cards.card import Card
from referee.modes.fury.guides import Guidance
from referee.modes.fury.photos import FinishPhotos, Shot
from referee.rules.fury.events import Event
from referee.rules.fury.state import State
from referee.table.clock import RaceClock
from referee.table.reports import SeatReport


@dataclass(frozen=True)
class GameView:
    """Times are on the frames' clock. `seats` is what the camera saw of each player at `time`."""

    state: State
    log: tuple[Event, ...]
    time: float
    seats: Mapping[int, SeatReport]
    has_camera: bool
    card: Card | None = None
    running: RaceClock | None = None
    """The clock of a race that is neither paused nor over."""
    reveal_at: float | None = None
    claims: Mapping[int, float] = field(default_factory=dict)
    photos: FinishPhotos = field(default_factory=FinishPhotos)
    wrong_call: Shot | None = None
    guides: Mapping[int, Guidance] = field(default_factory=dict)
    remarks: tuple[str, ...] = ()
    """All that the players have been told so far, apart from the events of the game."""

    def named_seats(self) -> list[SeatReport]:
        return [
            replace(each, seat=replace(each.seat, name=self.state.player(player).name))
            for player, each in self.seats.items()
        ]

    def clock(self, now: float) -> float:
        return self.running.reading(now) if self.running else self.state.race.seconds
