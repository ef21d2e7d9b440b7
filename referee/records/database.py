"""The one SQLite file: opening it, bringing it up to date, and every way in which that goes wrong."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from referee.errors import StorageError
from referee.paths import set_aside, user_folder
from referee.records import schema

FILE_NAME = "records.sqlite"
_BUSY_SECONDS = 2.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DamagedError(StorageError):
    """The file is not a sound database of ours."""


class UnwritableError(StorageError):
    """The disk is full, or the folder is not ours to write to."""


class Database:
    """Each transaction is on the disk before it returns. Any thread may use it.

    `notice` is a line for the user when the records had to be set aside, or cannot be kept.
    """

    def __init__(self, path: Path | None = None) -> None:
        """With no path, the records last only as long as this object."""
        self.path = path
        self.notice: str | None = None
        self._turn = threading.RLock()
        with _explained(path), ExitStack() as held:
            self._connection = sqlite3.connect(
                path or ":memory:", _BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            held.callback(self._connection.close)
            self._connection.row_factory = sqlite3.Row
            self._prepare()
            self._held = held.pop_all()

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._held.close()

    def rows(self, query: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[sqlite3.Row]:
        with self._turn, _explained(self.path):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block's writes are saved, or none. One inside another joins the outer one."""
        with self._turn, _explained(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield self._connection

    def _prepare(self) -> None:
        for setting in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            self.rows(f"PRAGMA {setting}")
        if self._checked_version() == schema.VERSION:
            return
        with self.transaction() as connection:
            # Asked again under the write lock: another program may have got here first.
            for step in schema.STEPS[self._checked_version() :]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {schema.VERSION}")

    def _checked_version(self) -> int:
        version, owner, tables = self.rows(
            "SELECT user_version, application_id,"
            " (SELECT group_concat(name) FROM sqlite_master WHERE type = 'table')"
            " FROM pragma_user_version, pragma_application_id"
        )[0]
        if version > schema.VERSION and owner == schema.APPLICATION_ID:
            raise StorageError(
                f"{self.path} was saved by a newer version. Update tangram-referee to use these records."
            )
        if not (version or owner or tables):
            return 0
        is_whole = version < schema.VERSION or schema.TABLES.issubset((tables or "").split(","))
        is_ours = owner == schema.APPLICATION_ID and version > 0
        if not (is_ours and is_whole and self.rows("PRAGMA integrity_check(1)")[0][0] == "ok"):
            raise _damaged(self.path)
        return int(version)


def open_records() -> Database:
    """For reading or deleting scores, which is safe beside a running game."""
    path = user_folder() / FILE_NAME
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        return Database(path)
    except DamagedError:
        kept = set_aside(path)
    database = Database(path)
    database.notice = f"The records were damaged, so new ones were begun. The old file is kept as {kept}."
    return database


def open_for_play() -> Database:
    """Refuses a second copy of the program. Where nothing can be saved, play goes on with a notice."""
    try:
        with ExitStack() as held:
            held.enter_context(_sole_copy(user_folder()))
            database = held.enter_context(open_records())
            with database.transaction() as connection:  # Better to learn of a full disk before the game.
                connection.execute(f"PRAGMA user_version = {schema.VERSION}")
            claim = held.pop_all()
    except UnwritableError as error:
        database = Database()
        database.notice = f"{error} Until then, games and scores are not kept."
        return database
    database._held.callback(claim.close)
    return database


@contextmanager
def _sole_copy(folder: Path) -> Iterator[None]:
    """SQLite's lock on an empty file works on every system, and ends with the process however that ends."""
    path = folder / "running.lock"
    with ExitStack() as held:
        with _explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size:
                set_aside(path)
            lock = sqlite3.connect(path, 0, isolation_level=None, check_same_thread=False)
            held.callback(lock.close)
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
                raise StorageError(
                    "Tangram Referee is already running. Use that window, or close it and start again."
                ) from error
        yield


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _damaged(path: Path | None) -> DamagedError:
    return DamagedError(f"{path} is damaged. Start the program again: it will set the file aside.")


def _unwritable(path: Path | None, cause: object) -> UnwritableError:
    return UnwritableError(
        f"Cannot save to {path}: {cause}. Set TANGRAM_REFEREE_HOME to a folder that you may write to."
    )


@contextmanager
def _explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _unwritable(path, error.strerror) from error
    except UnicodeDecodeError as error:  # SQLite's own message quotes a garbled schema.
        raise _damaged(path) from error
    except sqlite3.Error as error:
        match _code(error):
            case sqlite3.SQLITE_FULL:
                raise UnwritableError(f"Cannot save to {path}: the disk is full. Free some space.") from error
            case sqlite3.SQLITE_IOERR:
                raise UnwritableError(
                    f"Cannot save to {path}: the disk is full or failing. Free some space."
                ) from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise _unwritable(path, "it is read-only") from error
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise StorageError(f"Another program is using {path}. Close it and try again.") from error
            case code if code in _DAMAGE or "unsupported file format" in str(error):
                raise _damaged(path) from error
        raise
