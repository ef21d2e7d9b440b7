"""Adding one copy of the records to another. Doing it twice adds nothing more."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from referee.records.notes import Note
from referee.records.transaction import Transaction

_FINISHED_GAME = "finished game"
_GAMES = ("unfinished game", _FINISHED_GAME)  # The other kinds of deletion are boards.
_IsUnwanted = Callable[[str, sqlite3.Row], bool]  # Given a table's name, and a row that only they have.


@dataclass(frozen=True)
class Added:
    scores: int
    games: int


def merge_export(theirs: Transaction, ours: Transaction) -> Added:
    """What was deleted here comes back, since that is what a restore is for."""
    finished = {made_at for kind, made_at, _ in _deletions(ours) if kind == _FINISHED_GAME}
    return _merge(
        theirs, ours, lambda table, row: table == "games" and (row["closed"] or row["started_at"] in finished)
    )


def merge_twin(theirs: Transaction, ours: Transaction) -> Added:
    """For two copies of one file, of which ours was saved more often. What either has deleted stays so."""
    deleted = _deletions(ours)
    for deletion in _deletions(theirs) - deleted:
        _repeat_deletion(ours, *deletion)
    gone = {(kind, made_at) for kind, made_at, _ in deleted}
    untracked = dict(map(tuple, ours.rows("SELECT name, seq FROM last_untracked_ids")))

    def was_deleted(table: str, row: sqlite3.Row) -> bool:
        if row["id"] <= untracked.get(table, 0):
            return not ours.rows(f"SELECT 1 FROM {table} WHERE id = ?", (row["id"],))
        if table == "games":
            return any((kind, row["started_at"]) in gone for kind in _GAMES)
        return (row["board"], row["played_at"]) in gone

    return _merge(theirs, ours, was_deleted)


def _deletions(records: Transaction) -> set[tuple[str, float, int]]:
    return set(map(tuple, records.rows("SELECT kind, made_at, row_id FROM deletions")))


def _repeat_deletion(ours: Transaction, kind: str, made_at: float, row_id: int) -> None:
    table, column = ("games", "started_at") if kind in _GAMES else ("entries", "played_at")
    ours.forget(f"DELETE FROM {table} WHERE id = ? AND {column} = ?", (row_id, made_at))
    ours.execute("INSERT OR IGNORE INTO deletions VALUES (?, ?, ?)", (kind, made_at, row_id))


def _merge(theirs: Transaction, ours: Transaction, is_unwanted: _IsUnwanted) -> Added:
    game_ids, games = dict[int, int](), 0
    for game in theirs.rows("SELECT * FROM games ORDER BY id"):
        if here := ours.rows("SELECT id FROM games WHERE started_at = ?", (game["started_at"],)):
            game_ids[game["id"]] = here[0]["id"]
        elif is_unwanted("games", game):
            continue
        else:
            game_ids[game["id"]] = ours.insert("games", {**game, "id": None})
        games += _play_on(theirs, game, ours, game_ids[game["id"]])
    scores = _merge_entries(theirs, ours, game_ids, is_unwanted)
    for row in theirs.rows("SELECT day, started, finished FROM visits"):
        ours.execute(
            """INSERT INTO visits VALUES (?, ?, ?) ON CONFLICT (day) DO UPDATE
            SET started = max(started, excluded.started), finished = max(finished, excluded.finished)
            WHERE excluded.started > started OR excluded.finished > finished""",
            tuple(row),
        )
    return Added(scores, games)


def _play_on(theirs: Transaction, game: sqlite3.Row, ours: Transaction, game_id: int) -> bool:
    """Add the events by which their log goes on from ours, and say whether there were any."""
    query = "SELECT event FROM game_events WHERE game_id = ? ORDER BY number"
    their_log = [row[0] for row in theirs.rows(query, (game["id"],))]
    our_log = [row[0] for row in ours.rows(query, (game_id,))]
    if len(their_log) <= len(our_log) or their_log[: len(our_log)] != our_log:
        return False
    for number in range(len(our_log), len(their_log)):
        ours.insert("game_events", {"game_id": game_id, "number": number, "event": their_log[number]})
    update = "UPDATE games SET closed = ?, played_at = ? WHERE id = ?"
    ours.execute(update, (game["closed"], game["played_at"], game_id))
    return True


def _merge_entries(
    theirs: Transaction, ours: Transaction, game_ids: dict[int, int], is_unwanted: _IsUnwanted
) -> int:
    """Returns how many scores were added."""
    last_id = ours.rows("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'entries'")[0][0]
    added = 0
    for row, here in _paired(*(each.rows("SELECT * FROM entries ORDER BY id") for each in (theirs, ours))):
        game_id = game_ids.get(row["game_id"])
        if here is None:
            if not is_unwanted("entries", row):
                ours.insert("entries", {**row, "id": last_id + row["id"], "game_id": game_id})
                added += row["board"] not in list(Note)
        elif game_id and game_id != here["game_id"]:
            ours.execute("UPDATE entries SET game_id = ? WHERE id = ?", (game_id, here["id"]))
        elif (row["levels"] or 0) > (here["levels"] or 0):
            update = "UPDATE entries SET levels = ?, score = ? WHERE id = ?"
            ours.execute(update, (row["levels"], row["score"], here["id"]))
        elif row["prize_given"] and not here["prize_given"]:  # Or it could be claimed twice.
            ours.execute("UPDATE entries SET prize_given = 1 WHERE id = ?", (here["id"],))
    return added


def _paired(
    theirs: list[sqlite3.Row], ours: list[sqlite3.Row]
) -> list[tuple[sqlite3.Row, sqlite3.Row | None]]:
    """An entry can be renamed, so its name counts only among those that were made in one instant."""
    free = defaultdict[tuple[object, ...], list[sqlite3.Row]](list)
    for row in ours:
        free[_identity(row)].append(row)
    partners = {}
    for by_name in (True, False):
        for row in (each for each in theirs if each["id"] not in partners):
            alike = free[_identity(row)]
            for place, here in enumerate(alike):
                if not by_name or here["name_key"] == row["name_key"]:
                    partners[row["id"]] = alike.pop(place)
                    break
    return [(row, partners.get(row["id"])) for row in theirs]


def _identity(entry: sqlite3.Row) -> tuple[object, ...]:
    return entry["board"], entry["played_at"], entry["card_id"], entry["seconds"]
