"""A second copy of the records, made only from a checked file and then kept in step with every save."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from referee.paths import drafted, write_whole
from referee.records import schema
from referee.records.transaction import Statement

_BLOCK = 1 << 18


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def copy_whole(source: sqlite3.Connection, draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")  # A draft that is cut short is thrown away.
        source.backup(copy)


class Backup:
    """Its methods are for whoever holds the write lock of the records."""

    def __init__(self, records: Path) -> None:
        self._records = records
        self.path = records.with_suffix(".backup")
        self._seal = records.with_suffix(".checked")

    def is_sealed(self) -> bool:
        """Whether both files are, byte for byte, as they were when last checked: far faster than a check."""
        try:
            return self._seal.read_bytes() == self._checksums()
        except OSError:
            return False

    def refresh(self) -> None:
        """The records must just have been found healthy. If this fails, the older copy stays."""
        with closing(sqlite3.connect(self._records)) as records, drafted(self.path) as draft:
            copy_whole(records, draft)
            journal_of(self.path).unlink(missing_ok=True)
        write_whole(self._seal, self._checksums())

    @contextmanager
    def following(self, last: schema.Save, statements: Sequence[Statement], forgets: bool) -> Iterator[None]:
        """Repeat a transaction here, if the block commits it there. `last` is the one before it.

        A copy that cannot follow is still worth having, unless it holds what was to be forgotten.
        """
        copy = self._having_run(last, statements)
        has_followed = False
        try:
            yield
            with suppress(sqlite3.Error):
                if copy:
                    copy.commit()
                    has_followed = True
        finally:
            if copy:
                copy.close()
        if forgets and not has_followed:
            self.path.unlink(missing_ok=True)
            journal_of(self.path).unlink(missing_ok=True)

    def _having_run(self, last: schema.Save, statements: Sequence[Statement]) -> sqlite3.Connection | None:
        copy = None
        with suppress(sqlite3.Error, UnicodeDecodeError):
            if self.path.is_file():
                copy = schema.connect(self.path)
                schema.be_careful(copy)
                copy.execute("BEGIN IMMEDIATE")
                if schema.last_save(copy) == last:
                    for statement in statements:
                        copy.execute(*statement)
                    return copy
        if copy:
            copy.close()
        return None

    def _checksums(self) -> bytes:
        return f"{schema.VERSION} {_checksum(self.path)} {_checksum(self._records)}\n".encode()


def _checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            value = zlib.crc32(block, value)
    return value
