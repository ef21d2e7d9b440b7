"""Find where the seven pieces go, given only an outline."""

import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from shapely.geometry.base import BaseGeometry

from referee.geometry.figure import Figure
from referee.geometry.pieces import Pose
from referee.geometry.solver.search import EXACT, OutOfTime, Search
from referee.geometry.solver.traced import tile_traced

__all__ = ["OutOfTime", "solutions", "solve", "tile_traced"]


def solve(shape: BaseGeometry, seconds: float = 10, placed: Sequence[Pose] = ()) -> Figure | None:
    """A tiling of an exact outline that starts with the `placed` pieces, or None if there is none.

    Raises OutOfTime if neither is known in time.
    """
    return next(Search(EXACT, time.monotonic() + seconds).tilings(shape, placed), None)


def solutions(shape: BaseGeometry, seconds: float = 10, limit: int = 200) -> list[Figure]:
    """The tilings found in time, symmetric ones included. Swapping two equal pieces makes no new one."""
    found = []
    with suppress(OutOfTime):
        for figure in islice(Search(EXACT, time.monotonic() + seconds).tilings(shape), limit):
            found.append(figure)
    return found
