"""How long a piece that has gone right waits for the coach's tick, in video time."""

import math
from collections.abc import Iterator

import numpy as np

from referee.diagnostics.bench.measuring import Measurement
from referee.diagnostics.bench.tables import FPS, SURFACE, TILT, some_cards
from referee.diagnostics.child import Child, child_table, coached_through


def tick(cards: int = 4, fps: float = FPS) -> Iterator[Measurement]:
    child = Child(child_table("seven-colours", SURFACE, TILT, fps), errs=0)
    list(coached_through(some_cards(cards), child))
    waits = [wait for wait in child.tally.waits if wait < math.inf]
    if waits:
        note = f"median {np.median(waits):.2f} s"
        yield Measurement("A piece at rest to its tick: longest", round(max(waits), 6), "s", 0.5, note=note)
    laid = len(child.tally.waits)
    yield Measurement("  pieces ticked", len(waits), f"of {laid}", at_least=laid)
