"""Wrong PINs earn a wait, so that trying them all takes weeks."""

from dataclasses import dataclass

FREE_TRIES = 5
_FIRST_WAIT, _LONGEST_WAIT = 30.0, 300.0


@dataclass(frozen=True)
class Lockout:
    """A right PIN starts a new one."""

    misses: int = 0
    until: float = 0.0

    def after_miss(self, now: float) -> "Lockout":
        over = self.misses + 1 - FREE_TRIES
        return Lockout(self.misses + 1, now + min(_FIRST_WAIT * max(over + 1, 0), _LONGEST_WAIT))

    def wait_at(self, now: float) -> float:
        return max(0.0, self.until - now)
