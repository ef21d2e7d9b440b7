"""One running copy of the program for each data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from referee.errors import StorageError
from referee.paths import set_aside
from referee.records.faults import explained, fault_code


@contextmanager
def sole_copy(folder: Path) -> Iterator[None]:
    """SQLite's lock on an empty file works on every system, and ends with the process however that ends."""
    path = folder / "running.lock"
    with ExitStack() as held:
        with explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size:
                set_aside(path)
            lock = sqlite3.connect(path, 0, isolation_level=None, check_same_thread=False)
            held.callback(lock.close)
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if fault_code(error) != sqlite3.SQLITE_BUSY:
                    raise
                raise StorageError(
                    "Tangram Referee is already running. Use that window, or close it and start again."
                ) from error
        yield
