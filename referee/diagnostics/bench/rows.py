"""The benchmarks by name, each run in a process of its own."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

import psutil

from referee.diagnostics.bench import call, endurance, frames, library, phone, speech, tick, whole_process
from referee.diagnostics.bench.measuring import Measurement

Row = Callable[[], Iterator[Measurement]]

CORES = 2
ROWS: dict[str, Row] = {
    "moving": frames.moving,
    "nearly-done": frames.nearly_done,
    "still": frames.still,
    "race": whole_process.race,
    "cold": frames.cold,
    "call": call.call,
    "tick": tick.tick,
    "speech": speech.speech,
    "scoreboard": endurance.scoreboard,
    "memory": endurance.memory,
    "solver": library.solver,
    "phone": phone.phone,
    "phone-hour": phone.phone_memory,
    "seats": frames.by_seats,
    "sizes": frames.by_size,
    "cards": library.by_cards,
    "records": library.by_records,
}


def _measure(row: Row, home: str) -> list[Measurement]:
    os.environ["TANGRAM_REFEREE_HOME"] = home
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):  # macOS cannot hold a process to some of its cores.
        process.cpu_affinity(process.cpu_affinity()[:CORES])
    return list(row())


def run_apart(row: Row) -> list[Measurement]:
    """On two cores and with an empty user folder, so that no row inherits another's memory or caches."""
    with TemporaryDirectory() as home, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, row, home).result()
