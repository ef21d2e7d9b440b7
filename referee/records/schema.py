"""The tables. A released step is never edited: a change is a new step at the end."""

import sqlite3
from contextlib import closing

APPLICATION_ID = 0x54414E47  # "TANG"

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
)

VERSION = len(STEPS)

# What an entry takes with it to another file, where its game's id would mean nothing.
SCORE_COLUMNS = (
    *("board", "name", "name_key", "played_at", "score", "levels"),
    *("card_id", "card_name", "seconds", "side", "hinted", "splits"),
    *("aided", "daily", "claim"),
)


def upgrade(connection: sqlite3.Connection, version: int, wanted: int) -> None:
    for step in STEPS[version:wanted]:
        for statement in step:
            connection.execute(statement)


def fits(connection: sqlite3.Connection, version: int) -> bool:
    """Whether every table and column of that version is there."""
    with closing(sqlite3.connect(":memory:")) as model:
        upgrade(model, 0, version)
        return _columns(model) <= _columns(connection)


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT m.name, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c"
    return {(table, column) for table, column in connection.execute(query)}
