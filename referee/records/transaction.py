"""Changes to the records that are saved together, or not at all."""

import sqlite3
from collections.abc import Mapping, Sequence

Statement = tuple[str, Sequence[object]]


class Transaction:
    """It notes its statements, for the backup to repeat."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.statements: list[Statement] = []
        self.forgets = False

    def rows(self, query: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        return self._connection.execute(query, values).fetchall()

    def execute(self, statement: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        cursor = self._connection.execute(statement, values)
        self.statements.append((statement, values))
        return cursor

    def insert(self, table: str, row: Mapping[str, object]) -> int:
        """Returns the new row's id."""
        names, slots = ", ".join(f'"{name}"' for name in row), ", ".join("?" * len(row))
        return (
            self.execute(f"INSERT INTO {table} ({names}) VALUES ({slots})", tuple(row.values())).lastrowid
            or 0
        )

    def forget(self, statement: str, values: Sequence[object] = ()) -> int:
        """Delete or overwrite rows, such that no backup brings them back. Returns how many."""
        count = self.execute(statement, values).rowcount
        self.forgets |= count > 0
        return count
