"""Whatever can still be read of damaged records and their backup, combined row by row."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from referee.records import schema

_UNREADABLE = (sqlite3.Error, OSError, MemoryError, ValueError)
_LAST_ROW_ID = 2**62

# Each table, parents first, with how a later copy of a row may differ. In all else the earlier copy is
# trusted, since damage can also change a letter.
_LATER_COPY = {
    "games": "UPDATE SET closed = excluded.closed = 1, played_at = max(played_at, excluded.played_at)",
    "game_events": "NOTHING",
    "entries": """UPDATE SET prize_given = prize_given OR excluded.prize_given = 1,
        levels = CASE WHEN excluded.levels > levels THEN excluded.levels ELSE levels END,
        score = CASE WHEN excluded.levels > levels THEN excluded.score ELSE score END""",
    "visits": """UPDATE SET started = max(started, excluded.started),
        finished = max(finished, excluded.finished)""",
    "deletions": "NOTHING",
}
_KEYS = {
    "games": "id",
    "game_events": "game_id, number",
    "entries": "id",
    "visits": "day",
    "deletions": "kind, made_at, row_id",
}
_JSON = {"games": "setup", "game_events": "event"}


def salvage(files: list[Path], into: sqlite3.Connection) -> None:
    """The oldest copy comes first. Rows keep their ids, which is how one that is in both is known."""
    for file in files:
        with suppress(*_UNREADABLE):
            if file.is_file():
                with closing(schema.connect(file)) as old:
                    _copy_tables(file, old, into)
    into.execute("DELETE FROM entries WHERE (board, played_at, id) IN (SELECT * FROM deletions)")
    into.execute("UPDATE games SET played_at = started_at WHERE played_at = 0")
    into.execute(
        """DELETE FROM games WHERE (started_at, id) IN
        (SELECT made_at, row_id FROM deletions WHERE kind LIKE '% game') OR id NOT IN
        (SELECT game_id FROM game_events GROUP BY game_id HAVING count(*) = max(number) + 1)"""
    )
    # A later game may be given a lost game's id, and would take these for its own.
    into.execute("UPDATE entries SET game_id = NULL WHERE game_id NOT IN (SELECT id FROM games)")


def _copy_tables(file: Path, old: sqlite3.Connection, into: sqlite3.Connection) -> None:
    old.execute("PRAGMA query_only = ON")
    old.execute("PRAGMA writable_schema = ON")  # Lets SQLite read on in a file that was cut short.
    schema.version_of(old, file)
    with suppress(*_UNREADABLE):  # What is rescued is later than either file.
        (saves,) = old.execute("SELECT max(count) FROM saves").fetchone()
        into.execute("UPDATE saves SET count = max(count, CAST(? AS INTEGER) + 1)", (saves or 0,))
    for table, later in _LATER_COPY.items():
        with suppress(*_UNREADABLE):
            held = schema.columns(old, table)  # Older files have fewer.
            columns = [column for column in schema.columns(into, table) if column in held]
            names, slots = ", ".join(columns), ", ".join(f"?{n + 1}" for n in range(len(columns)))
            is_sound = f"json_valid(?{columns.index(_JSON[table]) + 1})" if table in _JSON else "true"
            insert = f"""INSERT OR IGNORE INTO {table} ({names}) SELECT {slots} WHERE {is_sound}
                ON CONFLICT ({_KEYS[table]}) DO {later}"""
            try:
                rows = old.execute(f"SELECT {names} FROM {table} NOT INDEXED").fetchall()
            except _UNREADABLE:
                rows = list(_round_bad_pages(old, table, names))
            for row in rows:
                with suppress(*_UNREADABLE):
                    into.execute(insert, tuple(row)[: len(columns)])


def _round_bad_pages(old: sqlite3.Connection, table: str, names: str) -> Iterator[sqlite3.Row]:
    """Row by row, leaping further each time that a page is bad; then back, for the rows that were leapt."""
    place = 0
    for way, query in ((1, "> ? ORDER BY rowid"), (-1, "< ? ORDER BY rowid DESC")):
        leap = 1
        while 0 <= place <= _LAST_ROW_ID:
            row = None
            with suppress(*_UNREADABLE):
                select = f"SELECT {names}, rowid AS place FROM {table} WHERE rowid {query} LIMIT 1"
                if (row := old.execute(select, (place,)).fetchone()) is None:
                    break
            if row and way * (row["place"] - place) > 0:
                place, leap = row["place"], 1
                yield row
            else:
                place, leap = place + way * leap, 2 * leap
        place = min(place + 1, _LAST_ROW_ID)
