"""The one SQLite file: opening it, bringing it up to date, and every way in which that goes wrong."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from referee.errors import StorageError
from referee.language import sentences, tr, tr_n
from referee.paths import drafted, set_aside, sweep_drafts, user_folder
from referee.records import schema
from referee.records.backup import Backup, copy_whole, journal_of
from referee.records.faults import DamagedError, UnwritableError, damaged, explained
from referee.records.lock import sole_copy
from referee.records.notes import COUNT_SCORES
from referee.records.rejoining import rejoin
from referee.records.salvage import salvage
from referee.records.transaction import Transaction

FILE_NAME = "records.sqlite"


class Database:
    """Each transaction is on the disk, and in the backup, before it returns. Any thread may use it.

    `notice` is a line for the user when the records had to be rescued, or cannot be kept.
    """

    def __init__(self, path: Path | None = None) -> None:
        """With no path, the records last only as long as this object."""
        self.path = path
        self.notice: str | None = None
        self._backup = Backup(path) if path else None
        self._turn = threading.RLock()
        self._under_way: Transaction | None = None
        self._has_changed = False
        self._saves_seen = 0
        with explained(path), ExitStack() as held:
            if path and self._is_cut_to_nothing(path):
                raise damaged(path)
            self._connection = schema.connect(path or ":memory:")
            self._file_id = self._id_of_file()
            held.callback(lambda: self._connection.close())
            if not (self._backup and self._backup.is_sealed()):
                self._bring_up_to_date()
                self._back_up()
            schema.be_careful(self._connection)
            self._saves_seen = schema.last_save(self._connection).number
            self._held = held.pop_all()

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Changed records are checked now, so that the next start need not wait for it."""
        with self._turn, self._held, suppress(StorageError):
            if self._backup and self._has_changed:
                self._has_changed = False
                self._checked_version()
                self._back_up()

    def rows(self, query: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[sqlite3.Row]:
        with self._turn, explained(self.path):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """All of the block's writes are saved, or none. One inside another joins the outer one."""
        with self._turn, explained(self.path):
            if self._under_way:
                yield self._under_way
                return
            self._catch_up()
            with self._write_lock():
                last, self._under_way = schema.last_save(self._connection), Transaction(self._connection)
                try:
                    self._under_way.execute(*schema.next_save())
                    yield self._under_way
                    statements, forgets = self._under_way.statements, self._under_way.forgets
                    with self._backup.following(last, statements, forgets) if self._backup else nullcontext():
                        self._connection.commit()
                    self._has_changed, self._saves_seen = True, last.number + 1
                finally:
                    self._under_way = None

    def scrub(self) -> None:
        """Write both files afresh, so that no spare corner of a page holds what was deleted."""
        with self._turn, explained(self.path):
            schema.compact(self._connection)
            self._back_up()

    def copy_to(self, draft: Path) -> None:
        with self._turn:
            copy_whole(self._connection, draft)

    @contextmanager
    def _write_lock(self) -> Iterator[None]:
        with explained(self.path):
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    @staticmethod
    def _is_cut_to_nothing(path: Path) -> bool:
        """SQLite would take it for new, and the backup would then be made empty too."""
        size = path.stat().st_size if path.is_file() else 0
        return size == 1 or (size == 0 and Backup(path).path.is_file())

    def _bring_up_to_date(self) -> None:
        if self._checked_version() < schema.VERSION:
            with self._write_lock():  # Asked again under the lock: another program may have got here first.
                schema.bring_up_to_date(self._connection, self._checked_version())
            schema.compact(self._connection)

    def _catch_up(self) -> None:
        """An older copy may be written over the records, or put in their place, while they are open."""
        if self.path and (file_id := self._id_of_file()) not in (None, self._file_id):
            self._connection.close()
            self._connection, self._file_id = schema.connect(self.path), file_id
            schema.be_careful(self._connection)
        is_of_old_version = schema.version_of(self._connection, self.path) < schema.VERSION
        if is_of_old_version or schema.last_save(self._connection).number < self._saves_seen:
            self._bring_up_to_date()
            self._back_up()

    def _id_of_file(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino if self.path else None
        return None

    def _checked_version(self) -> int:
        try:
            with explained(self.path):
                return schema.checked_version(self._connection, self.path)
        except sqlite3.Error as error:  # These questions fail only on a garbled header or schema.
            raise damaged(self.path) from error

    def _back_up(self) -> None:
        if self.path and self._backup:
            try:
                with explained(self.path):
                    self.notice = rejoin(self.path, self._backup.path) or self.notice
                with self._write_lock():
                    self._backup.refresh()
            except StorageError as error:
                self.notice = tr("The backup of the records is not up to date. {error}", error=error)


def open_records() -> Database:
    """For reading or deleting scores, which is safe beside a running game.

    Damaged records are rescued. While the rescue cannot be saved, the files stay as they are, and what it
    found is served with no `path`.
    """
    path = user_folder() / FILE_NAME
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(DamagedError):
        return Database(path)
    rescued = _readable(path)
    count = rescued.rows(COUNT_SCORES)[0][0]
    try:
        with explained(path), drafted(path) as draft:
            rescued.copy_to(draft)
            kept = set_aside(path) if path.exists() else None
            journal_of(path).unlink(missing_ok=True)
    except StorageError as error:
        read = tr_n(
            "The records are damaged, but {n} score was read.",
            "The records are damaged, but {n} scores were read.",
            count,
        )
        cure = tr("Nothing is saved until you do that and start again, which rescues them.")
        rescued.notice = sentences(read, str(error), cure)
        return rescued
    rescued.close()
    database = Database(path)
    if kept:
        database.notice = tr_n(
            "The records were damaged; {n} score was rescued. The old file is kept as {path}.",
            "The records were damaged; {n} scores were rescued. The old file is kept as {path}.",
            count,
            path=kept,
        )
    else:
        database.notice = tr_n(
            "The records were missing; {n} score was rescued from {path}.",
            "The records were missing; {n} scores were rescued from {path}.",
            count,
            path=Backup(path).path,
        )
    return database


def open_for_play() -> Database:
    """Refuses a second copy of the program. Where nothing can be saved, play goes on with a notice."""
    try:
        with ExitStack() as held:
            held.enter_context(sole_copy(user_folder()))
            sweep_drafts(user_folder())
            database = held.enter_context(open_records())
            with database.transaction():  # Better to learn of a full disk before the game.
                pass
            claim = held.pop_all()
    except UnwritableError as error:
        database = _readable(user_folder() / FILE_NAME)
        database.notice = tr("{error} Nothing is saved until you do that and start again.", error=error)
        return database
    database._held.callback(claim.close)
    return database


def _readable(path: Path) -> Database:
    database = Database()
    with database._write_lock():
        salvage([Backup(path).path, path], database._connection)
    return database
