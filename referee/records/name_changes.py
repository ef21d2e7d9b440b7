"""Changing a person's name throughout the records, or taking them out."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from referee.records.database import Database
from referee.records.hall import Board
from referee.records.names import Renaming, may_mention, name_key
from referee.records.notes import COUNT_SCORES
from referee.records.transaction import Transaction

# Each table of JSON, with that column and the one that gives its game.
_LOGS = (("games", "setup", "id"), ("game_events", "event", "game_id"))


def rename(database: Database, renaming: Renaming) -> None:
    """A café's visitor of the same name is somebody else."""
    with database.transaction() as change:
        _rename(change, renaming, Board.CAFE)


def erase(database: Database, name: str) -> tuple[int, bool]:
    """Their entries go, and a guest takes their place in teams and games.

    Returns how many scores went, and whether anything at all held the name.
    """
    with database.transaction() as change:
        scores = change.rows(f"{COUNT_SCORES} AND name_key = ?", (name_key(name),))[0][0]
        change.forget("DELETE FROM entries WHERE name_key = ?", (name_key(name),))
        for table, column, game in _LOGS:  # A game that is not even JSON can never be resumed.
            for game_id, text in change.rows(f"SELECT {game}, {column} FROM {table}"):
                if _parsed(text) is None and may_mention(text, name):
                    change.forget("DELETE FROM games WHERE id = ?", (game_id,))
        taken = (each for *_, written in _logs(change) for each in _names_in(written))
        _rename(change, Renaming.to_a_guest(name, taken))
    if change.forgets:
        database.scrub()
    return scores, change.forgets


def _rename(change: Transaction, renaming: Renaming, spared_board: str = "") -> None:
    for (name,) in change.rows("SELECT DISTINCT name FROM entries"):
        if (renamed := renaming(name)) != name:
            update = "UPDATE entries SET name = ?, name_key = ? WHERE name = ? AND board != ?"
            change.forget(update, (renamed, name_key(renamed), name, spared_board))
    for update, text, written in _logs(change):
        if (renamed := _renamed(written, renaming)) != written:
            change.forget(update, (json.dumps(renamed), text))


def _logs(change: Transaction) -> Iterator[tuple[str, str, Any]]:
    """Each part of each game, as plain JSON, after the statement that replaces it and its text."""
    for table, column, _ in _LOGS:
        for (text,) in change.rows(f"SELECT {column} FROM {table}"):
            yield f"UPDATE {table} SET {column} = ? WHERE {column} = ?", text, _parsed(text)


def _parsed(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return None


def _names_in(written: Any) -> list[str]:
    names: list[str] = []
    _renamed(written, names.append)
    return names


def _renamed(value: Any, rename: Callable[[str], object], key: str = "") -> Any:
    match value:
        case dict():
            return {its_key: _renamed(each, rename, its_key) for its_key, each in value.items()}
        case list():
            return [_renamed(each, rename, key) for each in value]
        case str() if key in ("name", "members"):
            return rename(value)
    return value
