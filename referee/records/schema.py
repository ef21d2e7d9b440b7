"""The tables. A released step is never edited: a change is a new step at the end."""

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
            game_id INTEGER
        )""",
        "CREATE INDEX entries_by_score ON entries (board, score DESC)",
        "CREATE INDEX entries_by_time ON entries (board, seconds)",
        "CREATE INDEX entries_by_name ON entries (name_key, board, card_id)",
        "CREATE INDEX entries_by_game ON entries (game_id)",
    ),
)

VERSION = len(STEPS)
TABLES = frozenset({"games", "game_events", "entries"})
