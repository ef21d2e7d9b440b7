"""Games of Fury, saved event by event, and the boards that follow from them."""

from __future__ import annotations

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from referee.errors import StorageError
from referee.records.database import Database
from referee.records.hall import CardTime, HallOfFame
from referee.rules.fury.events import Event
from referee.rules.fury.notation import read_event, read_match, spell
from referee.rules.fury.options import Match
from referee.rules.fury.rules import replay
from referee.rules.fury.state import Phase, State


@dataclass(frozen=True)
class SavedGame:
    id: int
    state: State
    log: tuple[Event, ...]


class GameRecord:
    """One game's rows. After a failed save, the next one that works makes up for it."""

    def __init__(self, database: Database, saved: SavedGame | None = None) -> None:
        self._database = database
        self._id = saved.id if saved else None
        self._events_saved = len(saved.log) if saved else 0

    def save(self, state: State, log: Sequence[Event]) -> None:
        """The events and the Hall of Fame change in one transaction, so a crash never parts them."""
        with self._database.transaction() as change:
            game_id = self._id or self._begin(state.match)
            for number in range(self._events_saved, len(log)):
                event = json.dumps(spell(log[number]))
                change.insert("game_events", {"game_id": game_id, "number": number, "event": event})
            change.execute("UPDATE games SET closed = ? WHERE id = ?", (state.phase is Phase.OVER, game_id))
            HallOfFame(self._database).save_game(game_id, _champions(state), _card_times(state))
        self._id, self._events_saved = game_id, len(log)

    def _begin(self, match: Match) -> int:
        with self._database.transaction() as change:
            # A finished game lives on in the Hall of Fame. Its log would keep names that are deleted there.
            change.execute("DELETE FROM games WHERE closed")
            with suppress(StorageError):  # One that cannot be read is kept.
                if abandoned := unfinished_game(self._database):
                    change.execute("DELETE FROM games WHERE id = ?", (abandoned.id,))
            return change.insert("games", {"started_at": time.time(), "setup": json.dumps(spell(match))})


def unfinished_game(database: Database) -> SavedGame | None:
    """The latest game, unless it was played to the end."""
    games = database.rows("SELECT id, setup, closed FROM games ORDER BY id DESC LIMIT 1")
    if not games or games[0]["closed"]:
        return None
    rows = database.rows("SELECT event FROM game_events WHERE game_id = ? ORDER BY number", (games[0]["id"],))
    try:
        match = read_match(json.loads(games[0]["setup"]))
        log = tuple(read_event(json.loads(row["event"])) for row in rows)
        return SavedGame(games[0]["id"], replay(match, log), log)
    except ValueError as error:
        raise StorageError(f"The last game cannot be resumed: {error}. Start a new one.") from error


def _champions(state: State) -> list[str]:
    """Beating nobody is not a win, and a win with help sets no record."""
    unaided = [player for player in state.winners if not state.was_helped(player)]
    return [state.names((player,)) for player in unaided] if state.arrivals > 1 else []


def _card_times(state: State) -> list[CardTime]:
    held = [*state.taken_away, *((state.names((won.player,)), won) for won in state.won)]
    return [
        CardTime(name, won.card.card_id, won.card.card_name, won.seconds, won.side.value)
        for name, won in sorted(held, key=lambda each: each[1].draw)
        if won.seconds is not None
    ]
