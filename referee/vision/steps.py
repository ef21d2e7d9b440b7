"""Work that can pause, so that a live table spreads a long look over several frames."""

import logging
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Result = TypeVar("_Result")
Steps = Generator[None, None, _Result]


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
