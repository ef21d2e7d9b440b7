"""Many tests of games and screens film the same seeded table, so each picture is looked at only once.

A look depends on nothing but its arguments. Its costs are replayed too, so it spans the same frames.
"""

import hashlib
from functools import lru_cache

import numpy as np
import pytest

from referee import language
from referee.table import looks, seat_judge
from referee.table.setup import session
from referee.vision.scene import SetProfile

_MOST = 300  # Each holds a few megabytes.


def _key(argument):
    if isinstance(argument, np.ndarray):
        return argument.shape, hashlib.sha1(argument.tobytes()).digest()
    if isinstance(argument, SetProfile):
        return _key(argument.to_image), argument.rim, argument.colours
    return argument


@lru_cache(_MOST)
def _memory(*key):
    return {}


def _remembered(work):
    def steps(*arguments):
        memory = _memory(work, language.current(), *map(_key, arguments))
        if memory:
            yield from memory["costs"]
            return memory["result"]
        costs, running = [], work(*arguments)
        while True:
            try:
                costs.append(next(running))
            except StopIteration as end:
                memory.update(costs=costs, result=end.value)
                return end.value
            yield costs[-1]

    return steps


@pytest.fixture(autouse=True)
def remembered_looks(monkeypatch):
    for module, name in (
        (looks, "glance"),
        (looks, "full_look"),
        (seat_judge, "judging_each"),
        (session, "finding_squares"),
    ):
        monkeypatch.setattr(module, name, _remembered(getattr(module, name)))
