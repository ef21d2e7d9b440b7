"""Some faults that looks have seen stand until something moves, since noise may hide them from the next."""

import math

from referee.judging.verdict import Fault
from referee.table.finding import Finding


class StandingFaults:
    """A clear sight of an eighth piece stands, as do two narrow ones.

    Pegs can pass for a stacked piece, so that stands only while its sights outnumber the other close looks.
    """

    def __init__(self) -> None:
        self._of_an_eighth, self._of_stacking, self._moved_at = 0, 0, -math.inf

    def excuse_the_eighth(self) -> None:
        self._of_an_eighth = 0

    def overrule(self, found: Finding, moved_at: float, hides_an_eighth: bool) -> bool:
        """Count that look, and say whether it accepts a seat that has not changed since one was seen there.

        If the past shows that a hand `hides_an_eighth`, it does so in many frames.
        """
        if moved_at > self._moved_at:
            self._of_an_eighth, self._of_stacking, self._moved_at = 0, 0, moved_at
        if hides_an_eighth:
            self._of_an_eighth += 2
        elif found.is_close and found.verdict.faults == {Fault.EXTRA}:
            self._of_an_eighth += found.eighth_in_view
        if found.is_close:
            self._of_stacking = max(0, self._of_stacking + (1 if found.is_plainly_stacked else -1))
        return found.verdict.accepted and max(self._of_an_eighth, self._of_stacking) > 1
