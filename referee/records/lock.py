"""One running copy of the program for each data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from referee.errors import StorageError
from referee.language import tr
from referee.records.faults import explained


@contextmanager
def sole_copy(folder: Path) -> Iterator[None]:
    """The system's lock ends with the process, however that ends."""
    lock = FileLock(folder / "running.lock", blocking=False, thread_local=False)
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            held = lock.acquire()
        except Timeout as error:
            raise StorageError(
                tr("Tangram Referee is already running. Use that window, or close it and start again.")
            ) from error
    with held:
        yield
