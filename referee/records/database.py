"""The one SQLite file: opening it, bringing it up to date, and every way in which that goes wrong."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from referee.errors import StorageError
from referee.paths import set_aside, user_folder
from referee.records import schema
from referee.records.faults import DamagedError, UnwritableError, damaged, explained
from referee.records.lock import sole_copy

FILE_NAME = "records.sqlite"
_BUSY_SECONDS = 2.0


class Database:
    """Each transaction is on the disk before it returns. Any thread may use it.

    `notice` is a line for the user when the records had to be set aside, or cannot be kept.
    """

    def __init__(self, path: Path | None = None) -> None:
        """With no path, the records last only as long as this object."""
        self.path = path
        self.notice: str | None = None
        self._turn = threading.RLock()
        with explained(path), ExitStack() as held:
            if path and path.is_file() and path.stat().st_size == 1:  # SQLite would take it for empty.
                raise damaged(path)
            self._connection = sqlite3.connect(
                path or ":memory:", _BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            held.callback(self._connection.close)
            self._connection.row_factory = sqlite3.Row
            self._connection.text_factory = _lenient_text
            self._prepare()
            self._held = held.pop_all()

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._held.close()

    def rows(self, query: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[sqlite3.Row]:
        with self._turn, explained(self.path):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block's writes are saved, or none. One inside another joins the outer one."""
        with self._turn, explained(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield self._connection

    def _prepare(self) -> None:
        try:
            for setting in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
                self.rows(f"PRAGMA {setting}")
            if self._checked_version() == schema.VERSION:
                return
        except sqlite3.Error as error:  # These questions fail only on a garbled header or schema.
            raise damaged(self.path) from error
        with self.transaction() as connection:
            # Asked again under the write lock: another program may have got here first.
            schema.upgrade(connection, self._checked_version(), schema.VERSION)
            connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {schema.VERSION}")

    def _checked_version(self) -> int:
        version, owner, tables = self.rows(
            "SELECT user_version, application_id,"
            " (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        )[0]
        if version > schema.VERSION and owner == schema.APPLICATION_ID:
            raise StorageError(
                f"{self.path} was saved by a newer version. Update tangram-referee to use these records."
            )
        if not (version or owner or tables):
            return 0
        is_ours = owner == schema.APPLICATION_ID and version > 0 and schema.fits(self._connection, version)
        if not (is_ours and self.rows("PRAGMA integrity_check(1)")[0][0] == "ok"):
            raise damaged(self.path)
        return int(version)


def open_records() -> Database:
    """For reading or deleting scores, which is safe beside a running game."""
    path = user_folder() / FILE_NAME
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        return Database(path)
    except DamagedError:
        kept = set_aside(path)
    database = Database(path)
    rescued = _copy_scores(kept, database)
    database.notice = (
        f"The records were damaged; {rescued} scores were rescued. The old file is kept as {kept}."
    )
    return database


def open_for_play() -> Database:
    """Refuses a second copy of the program. Where nothing can be saved, play goes on with a notice."""
    try:
        with ExitStack() as held:
            held.enter_context(sole_copy(user_folder()))
            database = held.enter_context(open_records())
            with database.transaction() as connection:  # Better to learn of a full disk before the game.
                connection.execute(f"PRAGMA user_version = {schema.VERSION}")
            claim = held.pop_all()
    except UnwritableError as error:
        database = Database()
        _copy_scores(user_folder() / FILE_NAME, database)
        database.notice = f"{error} Nothing is saved until you do that and start again."
        return database
    database._held.callback(claim.close)
    return database


def _copy_scores(path: Path, database: Database) -> int:
    """Copy every sound entry that can be read from a file, without changing it. Returns how many."""
    with (
        database.transaction() as new,
        suppress(sqlite3.Error, UnicodeDecodeError),
        closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as old,
    ):
        old.text_factory = _lenient_text
        old.execute("PRAGMA writable_schema = ON")  # Lets SQLite read on in a file that was cut short.
        held = {column[1] for column in old.execute("PRAGMA table_info(entries)")}  # Older files have fewer.
        columns = [column for column in schema.SCORE_COLUMNS if column in held]
        names, slots = ", ".join(columns), ", ".join("?" * len(columns))
        new.executemany(
            f"INSERT OR IGNORE INTO entries ({names}) VALUES ({slots})",
            old.execute(f"SELECT {names} FROM entries NOT INDEXED"),
        )
    return int(database.rows("SELECT count(*) FROM entries")[0][0])


def _lenient_text(stored: bytes) -> str:
    return stored.decode(errors="replace")
