"""Who won a race."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

DEAD_HEAT = 0.01  # Less than a frame: builds tie in the same frame, and keys in the same turn of the loop.

Who = TypeVar("Who")


@dataclass(frozen=True)
class Outcome(Generic[Who]):
    winners: tuple[Who, ...]
    """Whoever finished first: more than one in a dead heat."""
    time: float
    """When they did, on the clock of the times that were compared."""

    @property
    def is_dead_heat(self) -> bool:
        return len(self.winners) > 1


def outcome_of(times: Mapping[Who, float]) -> Outcome[Who] | None:
    """Winners keep the order in which they are given."""
    if not times:
        return None
    first = min(times.values())
    return Outcome(tuple(who for who, time in times.items() if time <= first + DEAD_HEAT), first)
