"""SQLite's and the system's faults, in words that a player can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.errors import StorageError, cause_of
from referee.language import tr

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DamagedError(StorageError):
    """The file is not a sound database of ours."""


class UnwritableError(StorageError):
    """The disk is full, or the folder is not ours to write to."""


def fault_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def damaged(path: Path | None) -> DamagedError:
    return DamagedError(
        tr("{path} is damaged. Start the program again: it will rescue the records.", path=path)
    )


def _full(path: Path | None) -> UnwritableError:
    return UnwritableError(tr("Cannot save to {path}: the disk is full. Free some space.", path=path))


def _unwritable(path: Path | None, cause: object) -> UnwritableError:
    return UnwritableError(
        tr(
            "Cannot save to {path}: {cause}. Set TANGRAM_REFEREE_HOME to a folder that you may write to.",
            path=path,
            cause=cause,
        )
    )


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise _full(path) from error
        raise _unwritable(path, cause_of(error)) from error
    except UnicodeDecodeError as error:  # SQLite's own message quotes a garbled schema.
        raise damaged(path) from error
    except sqlite3.Error as error:
        match fault_code(error):
            case sqlite3.SQLITE_FULL:
                raise _full(path) from error
            case sqlite3.SQLITE_IOERR:
                raise UnwritableError(
                    tr("Cannot save to {path}: the disk is full or failing. Free some space.", path=path)
                ) from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise _unwritable(path, tr("it is read-only")) from error
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise StorageError(
                    tr("Another program is using {path}. Close it and try again.", path=path)
                ) from error
            case code if code in _DAMAGE:
                raise damaged(path) from error
        raise
