"""Work that can pause, so that a live table spreads a long look over several frames.

Before each step, the work yields roughly what that step will cost, in decodes of a 1080p JPEG. Costs are
reckoned, never timed, so a recording always replays alike.
"""

import logging
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Result = TypeVar("_Result")
Steps = Generator[float, None, _Result]


@contextmanager
def survivable() -> Iterator[None]:
    """A fault in one look costs that look, and never the game."""
    try:
        yield
    except Exception:
        logging.getLogger("referee").exception("A look at the table failed, and was skipped.")


def run_through(steps: Steps[_Result]) -> _Result:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: _Result = end.value
            return result


class Job:
    """Work under way, or none. `next_cost` is its next step's."""

    def __init__(self, steps: Steps[None] | None = None) -> None:
        self._steps, self.next_cost = steps, 0.0

    def __bool__(self) -> bool:
        return self._steps is not None

    def advance(self) -> None:
        steps, self._steps = self._steps, None
        with survivable():
            if steps and (cost := next(steps, None)) is not None:
                self._steps, self.next_cost = steps, cost

    def finish(self) -> None:
        while self:
            self.advance()
