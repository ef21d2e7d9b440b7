"""Taking a person out of the records: their scores go, and a guest takes their place in teams and games."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from referee.records.database import Database
from referee.records.names import StandIns, may_mention, name_key
from referee.records.notes import COUNT_SCORES
from referee.records.transaction import Transaction

# Each table of JSON, with that column and the one that gives its game.
_LOGS = (("games", "setup", "id"), ("game_events", "event", "game_id"))


def erase(database: Database, name: str) -> tuple[int, bool]:
    """Returns how many scores went, and whether anything at all held the name."""
    with database.transaction() as change:
        scores = change.rows(f"{COUNT_SCORES} AND name_key = ?", (name_key(name),))[0][0]
        change.forget("DELETE FROM entries WHERE name_key = ?", (name_key(name),))
        logs = list(_logs(change, name))
        stand_ins = StandIns(name, (each for *_, written in logs for each in _names_in(written)))
        for (team,) in change.rows("SELECT DISTINCT name FROM entries WHERE instr(name, '&')"):
            if (renamed := stand_ins(team)) != team:
                update = "UPDATE entries SET name = ?, name_key = ? WHERE name = ?"
                change.forget(update, (renamed, name_key(renamed), team))
        for update, text, written in logs:
            if (renamed := _renamed(written, stand_ins)) != written:
                change.forget(update, (json.dumps(renamed), text))
    if change.forgets:
        database.scrub()
    return scores, change.forgets


def _logs(change: Transaction, name: str) -> Iterator[tuple[str, str, Any]]:
    """Each part of each game, as plain JSON, after the statement that replaces it and its text.

    A game that is not even JSON can never be resumed, and is deleted if it holds the name.
    """
    for table, column, game in _LOGS:
        for game_id, text in change.rows(f"SELECT {game}, {column} FROM {table}"):
            try:
                yield f"UPDATE {table} SET {column} = ? WHERE {column} = ?", text, json.loads(text)
            except ValueError:
                if may_mention(text, name):
                    change.forget("DELETE FROM games WHERE id = ?", (game_id,))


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
