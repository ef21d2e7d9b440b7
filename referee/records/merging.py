"""Adding one computer's records to another's. Doing it twice adds nothing more."""

import sqlite3

from referee.records.database import Database, Transaction
from referee.records.hall import Board


def merge(theirs: Database, ours: Database) -> int:
    """Returns how many scores were new. Their unfinished game takes the place of ours."""
    with ours.transaction() as change:
        games = _take_game(theirs, ours, change)
        held = {_identity(row): row["id"] for row in ours.rows("SELECT * FROM entries")}
        last_id = ours.rows("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'entries'")[0][0]
        added = 0
        for row in theirs.rows("SELECT * FROM entries"):
            game_id = games.get(row["game_id"])
            if (known := held.get(_identity(row))) is None:
                change.insert("entries", {**row, "id": last_id + row["id"], "game_id": game_id})
                added += 1
            elif game_id:
                change.execute("UPDATE entries SET game_id = ? WHERE id = ?", (game_id, known))
        for row in theirs.rows("SELECT day, started, finished FROM visits"):
            change.execute(
                """INSERT INTO visits VALUES (?, ?, ?) ON CONFLICT (day) DO UPDATE
                SET started = max(started, excluded.started), finished = max(finished, excluded.finished)""",
                tuple(row),
            )
    return added


def _identity(entry: sqlite3.Row) -> tuple[object, ...]:
    """An entry can be renamed, so its name counts only where two may be made in one instant."""
    is_of_fury = entry["board"] in (Board.FURY_WINS, Board.FASTEST_CARDS)
    result = entry["name_key"] if is_of_fury else entry["score"]
    return entry["board"], entry["played_at"], entry["card_id"], entry["seconds"], result


def _take_game(theirs: Database, ours: Database, change: Transaction) -> dict[int, int]:
    """Its id there and here; or nothing, if there is none, or it has been played as far here."""
    latest = theirs.rows("SELECT * FROM games ORDER BY id DESC LIMIT 1")
    if not latest or (game := latest[0])["closed"]:
        return {}
    events = theirs.rows("SELECT * FROM game_events WHERE game_id = ?", (game["id"],))
    played = "SELECT count(*) FROM games JOIN game_events ON game_id = id WHERE started_at = ?"
    if ours.rows(played, (game["started_at"],))[0][0] >= len(events):
        return {}
    change.forget("DELETE FROM games")
    game_id = change.insert("games", {**game, "id": None})
    for event in events:
        change.insert("game_events", {**event, "game_id": game_id})
    return {game["id"]: game_id}
