"""Games of Fury, saved event by event, and the boards that follow from them."""

from __future__ import annotations

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass

from referee.errors import StorageError
from referee.language import tr
from referee.records.database import Database
from referee.records.hall import CardTime, GameResults, HallOfFame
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
        self._results = _results(saved.state) if saved else GameResults()

    def save(self, state: State, log: Sequence[Event]) -> None:
        """The events and the Hall of Fame change in one transaction, so a crash never parts them."""
        with self._database.transaction() as change:
            game_id = self._id or self._begin(state.match)
            for number in range(self._events_saved, len(log)):
                event = json.dumps(spell(log[number]))
                change.insert("game_events", {"game_id": game_id, "number": number, "event": event})
            update = "UPDATE games SET closed = ?, played_at = ? WHERE id = ?"
            change.execute(update, (state.phase is Phase.OVER, time.time(), game_id))
            HallOfFame(self._database).save_game(game_id, results := _results(state), self._results)
        self._id, self._events_saved, self._results = game_id, len(log), results

    def _begin(self, match: Match) -> int:
        with self._database.transaction() as change:
            change.execute("DELETE FROM games WHERE closed")  # It lives on in the Hall of Fame.
            now, setup = time.time(), json.dumps(spell(match))
            return change.insert("games", {"started_at": now, "played_at": now, "setup": setup})


def unfinished_games(database: Database) -> dict[int, float]:
    """Each one's id, and when it was last played. The latest is first."""
    query = "SELECT id, played_at FROM games WHERE NOT closed ORDER BY played_at DESC, id DESC"
    return dict(map(tuple, database.rows(query)))


def unfinished_game(database: Database, game_id: int | None = None) -> SavedGame | None:
    """With no id, the one that was played last."""
    game_id = game_id or next(iter(unfinished_games(database)), None)
    if not (games := database.rows("SELECT id, setup FROM games WHERE id = ?", (game_id,))):
        return None
    rows = database.rows("SELECT event FROM game_events WHERE game_id = ? ORDER BY number", (game_id,))
    try:
        match = read_match(json.loads(games[0]["setup"]))
        log = tuple(read_event(json.loads(row["event"])) for row in rows)
        return SavedGame(games[0]["id"], replay(match, log), log)
    except ValueError as error:
        raise StorageError(tr("This game cannot be resumed: {error}.", error=error)) from error


def discard_game(database: Database, game_id: int) -> None:
    """Its cards' times stay in the Hall of Fame."""
    with database.transaction() as change:
        change.forget("DELETE FROM games WHERE id = ?", (game_id,))


def _results(state: State) -> GameResults:
    """Beating nobody is not a win. A win with help is one."""
    winners = state.winners if state.arrivals > 1 and not state.match.together else ()
    others = [state.player(each).name for each in state.seats if state.is_decided and each not in winners]
    return GameResults([state.player(each).name for each in winners], _card_times(state), others)


def _card_times(state: State) -> list[CardTime]:
    held = [*state.taken_away, *((state.player(p).name, won) for p in state.seats for won in state.hand(p))]
    return [
        CardTime(name, won.card.card_id, won.card.card_name, won.seconds, won.side.value)
        for name, won in sorted(held, key=lambda each: each[1].draw)
        if won.seconds is not None
    ]
