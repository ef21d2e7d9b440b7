"""A name holds one place on a day's board, by its best time."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Time = TypeVar("Time")


def best_of_each(best_first: Iterable[Time], who: Callable[[Time], Hashable]) -> list[Time]:
    best: dict[Hashable, Time] = {}
    for time in best_first:
        best.setdefault(who(time), time)
    return list(best.values())
