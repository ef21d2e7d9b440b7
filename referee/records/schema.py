"""The tables. A released step is never edited: a change is a new step at the end."""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from referee.errors import StorageError
from referee.language import tr
from referee.records.faults import damaged

APPLICATION_ID = 0x54414E47  # "TANG"
_BUSY_SECONDS = 2.0

STEPS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            started_at REAL NOT NULL,
            setup TEXT NOT NULL,
            closed INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE game_events (
            game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            event TEXT NOT NULL,
            PRIMARY KEY (game_id, number)
        )""",
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            board TEXT NOT NULL,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            played_at REAL NOT NULL,
            score INTEGER,
            levels INTEGER,
            card_id TEXT,
            card_name TEXT,
            seconds REAL,
            side TEXT,
            hinted INTEGER NOT NULL DEFAULT 0,
            splits TEXT NOT NULL DEFAULT '[]',
            game_id INTEGER,
            CHECK (typeof(name) = 'text' AND played_at BETWEEN 0 AND 3e10),
            CHECK (typeof(score) = 'integer' OR typeof(card_name) = 'text' AND seconds BETWEEN 0 AND 1e9),
            CHECK (typeof(splits) = 'text' AND splits LIKE '[%]' AND json_valid(splits))
        )""",
        "CREATE INDEX entries_by_score ON entries (board, score DESC)",
        "CREATE INDEX entries_by_time ON entries (board, seconds)",
        "CREATE INDEX entries_by_name ON entries (name_key, board, card_id)",
        "CREATE INDEX entries_by_game ON entries (game_id)",
    ),
    (
        # Before this step the live ticks could not be turned off.
        "ALTER TABLE entries ADD COLUMN aided INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE entries ADD COLUMN daily TEXT",
        "ALTER TABLE entries ADD COLUMN claim TEXT",
        "CREATE INDEX entries_by_day ON entries (daily)",
        """CREATE TABLE visits (
            day TEXT PRIMARY KEY,
            started INTEGER NOT NULL,
            finished INTEGER NOT NULL
        )""",
    ),
    (
        # The backup is in step while it has the same count.
        "CREATE TABLE saves (count INTEGER NOT NULL)",
        "INSERT INTO saves VALUES (0)",
        # Each board is read in the order of an index.
        "DROP INDEX entries_by_time",
        "DROP INDEX entries_by_day",
        "DROP INDEX entries_by_name",
        "CREATE INDEX entries_by_time ON entries (board, hinted, seconds)",
        "CREATE INDEX entries_by_day ON entries (daily, board, hinted, seconds) WHERE daily IS NOT NULL",
        "CREATE INDEX entries_by_name ON entries (board, name_key)",
    ),
    (
        # Two copies that have parted may reach the same count.
        "ALTER TABLE saves ADD COLUMN stamp TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN played_at REAL NOT NULL DEFAULT 0",
        "UPDATE games SET played_at = started_at",
        # What was deleted, by when it was made and never by name, so that no older copy brings it back.
        """CREATE TABLE deletions (
            kind TEXT NOT NULL,
            made_at REAL NOT NULL,
            row_id INTEGER NOT NULL,
            UNIQUE (kind, made_at, row_id)
        )""",
        """CREATE TRIGGER entry_deleted AFTER DELETE ON entries BEGIN
            INSERT OR IGNORE INTO deletions VALUES (old.board, old.played_at, old.id);
        END""",
        """CREATE TRIGGER game_deleted AFTER DELETE ON games BEGIN
            INSERT OR IGNORE INTO deletions VALUES (
                CASE WHEN old.closed THEN 'finished game' ELSE 'unfinished game' END, old.started_at, old.id
            );
        END""",
        # Up to these ids, a row that is absent was deleted before there was such a list.
        "CREATE TABLE last_untracked_ids AS SELECT name, seq FROM sqlite_sequence",
        # The made-up name that a café's public sees, until staff allow the one that was typed.
        "ALTER TABLE entries ADD COLUMN alias TEXT",
        "ALTER TABLE entries ADD COLUMN prize_given INTEGER NOT NULL DEFAULT 0",
    ),
    (
        # When its game began, which ties rivals' results together after the game's own row has gone.
        "ALTER TABLE entries ADD COLUMN occasion REAL",
        "ALTER TABLE entries ADD COLUMN stars INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE entries ADD COLUMN step INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE entries ADD COLUMN avatar TEXT",
        "ALTER TABLE entries ADD COLUMN colour INTEGER NOT NULL DEFAULT 0",
    ),
)

VERSION = len(STEPS)


class Save(NamedTuple):
    number: int
    stamp: str


def connect(path: Path | str) -> sqlite3.Connection:
    """By its plain path: SQLite refuses the URI of a file on a network share."""
    connection = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    return connection


def be_careful(connection: sqlite3.Connection) -> None:
    for setting in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
        connection.execute(f"PRAGMA {setting}")


def upgrade(connection: sqlite3.Connection, version: int, wanted: int) -> None:
    for step in STEPS[version:wanted]:
        for statement in step:
            connection.execute(statement)


def bring_up_to_date(connection: sqlite3.Connection, version: int) -> None:
    upgrade(connection, version, VERSION)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def compact(connection: sqlite3.Connection) -> None:
    """An upgrade leaves spare pages, in which a name would outlast its deletion."""
    with suppress(sqlite3.OperationalError):  # It needs room on the disk, and no other reader.
        connection.execute("VACUUM")


def last_save(connection: sqlite3.Connection) -> Save:
    return Save(*connection.execute("SELECT coalesce(max(count), 0), stamp FROM saves").fetchone())


def next_save() -> tuple[str, tuple[str]]:
    return "UPDATE saves SET count = count + 1, stamp = ?", (secrets.token_hex(8),)


def columns(connection: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def version_of(connection: sqlite3.Connection, path: Path | None) -> int:
    """0 for a file that is empty, or not ours. A newer one is refused."""
    version, owner = connection.execute("SELECT * FROM pragma_user_version, pragma_application_id").fetchone()
    if owner == APPLICATION_ID and version > VERSION:
        raise StorageError(
            tr("{path} was saved by a newer version. Update tangram-referee to use these records.", path=path)
        )
    return max(version, 0) if owner == APPLICATION_ID else 0


def checked_version(connection: sqlite3.Connection, path: Path | None) -> int:
    """Reads every page, and raises DamagedError unless the file is sound or empty."""
    version = version_of(connection, path)
    if not (_is_sound(connection, version) if version else not _layout(connection)):
        raise damaged(path)
    return version


def _is_sound(connection: sqlite3.Connection, version: int) -> bool:
    with closing(sqlite3.connect(":memory:")) as model:
        upgrade(model, 0, version)
        if not _layout(model) <= _layout(connection):
            return False
    # SQLite's own check does not notice zeros in the last page of a long text.
    zeros = "SELECT 1 FROM games WHERE instr(CAST(setup AS BLOB), x'00')"
    is_whole = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    return is_whole and not connection.execute(zeros).fetchall()


def _layout(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT m.name, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c"
    return {(table, column) for table, column in connection.execute(query)}
