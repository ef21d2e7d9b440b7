"""The Hall of Fame, and the practice times behind personal bests."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import date
from enum import StrEnum

from referee.language import later
from referee.records.database import Database
from referee.records.names import clean_name, name_key
from referee.records.notes import Note


class Board(StrEnum):
    REAL_RUNS = "real-runs"
    SCREEN_RUNS = "screen-runs"
    FURY_WINS = "fury-wins"
    FASTEST_CARDS = "fastest-cards"
    CAFE = "cafe"
    REAL_PRACTICE = "real-practice"
    SCREEN_PRACTICE = "screen-practice"

    @property
    def heading(self) -> str:
        return _HEADINGS[self]()

    @property
    def is_of_runs(self) -> bool:
        return self in (Board.REAL_RUNS, Board.SCREEN_RUNS)

    @property
    def has_ticks(self) -> bool:
        """Whether its players may be shown, live, which of their pieces are in place."""
        return self in (Board.REAL_RUNS, Board.REAL_PRACTICE, Board.CAFE)


_HEADINGS = {
    Board.REAL_RUNS: later("Real-piece runs"),
    Board.SCREEN_RUNS: later("On-screen runs"),
    Board.FURY_WINS: later("Fury wins"),
    Board.FASTEST_CARDS: later("Fastest cards"),
    Board.CAFE: later("Café challenge"),
    Board.REAL_PRACTICE: later("Real-piece practice"),
    Board.SCREEN_PRACTICE: later("On-screen practice"),
}


@dataclass(frozen=True)
class CardTime:
    """One card built. `side` is "fan" or "expert"; `splits` are the seconds at which each piece went in.

    `aided` says that live ticks were on. `daily` is the date, if it was that date's card of the day or is
    ranked on its café board, and `claim` the code with which a café's visitor shows that the time is theirs.
    """

    name: str
    card_id: str
    card_name: str
    seconds: float
    side: str = "expert"
    hinted: bool = False
    splits: tuple[float, ...] = ()
    aided: bool = False
    daily: str | None = None
    claim: str | None = None


@dataclass(frozen=True)
class GameResults:
    """What a game of Fury puts in the records. The `others` played to its end and beat nobody."""

    winners: Sequence[str] = ()
    cards: Sequence[CardTime] = ()
    others: Sequence[str] = ()

    @property
    def lines(self) -> list[tuple[tuple[str, str, str | None, float | None], str | CardTime]]:
        """Each with what tells it from the game's others: a name's key, a board, a card's id, its seconds."""
        return [
            *(((name_key(c.name), Board.FASTEST_CARDS, c.card_id, c.seconds), c) for c in self.cards),
            *(((name_key(name), Board.FURY_WINS, None, None), name) for name in self.winners),
            *(((name_key(name), Note.GAME_PLAYED, None, None), name) for name in self.others),
        ]


@dataclass(frozen=True)
class Entry:
    """A line of a board. On the board of Fury wins, `score` counts a name's wins and `id` is the latest."""

    id: int
    board: Board
    name: str
    played_at: float
    score: int | None = None
    levels: int | None = None
    card_id: str | None = None
    card_name: str | None = None
    seconds: float | None = None
    side: str | None = None
    hinted: bool = False
    splits: tuple[float, ...] = ()
    aided: bool = False
    daily: str | None = None
    claim: str | None = None
    alias: str | None = None
    prize_given: bool = False

    @property
    def public_name(self) -> str:
        """A name that a café's visitor typed has a made-up `alias` until staff allow it."""
        return self.alias or self.name


def _entry(row: sqlite3.Row) -> Entry:
    values = {field.name: row[field.name] for field in fields(Entry)}
    board = Board(row["board"])
    values.update(board=board, hinted=bool(row["hinted"]), aided=board.has_ticks and bool(row["aided"]))
    values.update(splits=tuple(json.loads(row["splits"])), prize_given=bool(row["prize_given"]))
    return Entry(**values)


def _order(board: Board) -> str:
    return "score DESC, id" if board.is_of_runs else "hinted, seconds, id"


def _matching(board: Board, aided: bool | None, daily: date | None) -> tuple[str, list[object]]:
    """A condition and its values. None matches every entry."""
    wanted = {"board": board, "aided": aided if board.has_ticks else None, "daily": daily and str(daily)}
    given = {column: value for column, value in wanted.items() if value is not None}
    return " AND ".join(f"{column} = ?" for column in given), list(given.values())


class HallOfFame:
    """Every method raises StorageError if the records cannot be read or written."""

    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.database = database
        self.clock = clock

    def today(self) -> date:
        return date.fromtimestamp(self.clock())

    def save_run(
        self,
        board: Board,
        name: str,
        levels: int,
        score: int,
        entry_id: int | None = None,
        aided: bool = False,
    ) -> int:
        """Called after each level, with the id that it returned before, so that a crash loses no score."""
        with self.database.transaction() as change:
            update = "UPDATE entries SET levels = ?, score = ? WHERE id = ?"
            if entry_id is not None and change.execute(update, (levels, score, entry_id)).rowcount:
                return entry_id
            return self.add(board, name, levels=levels, score=score, aided=aided)

    def save_time(self, board: Board, built: CardTime, game_id: int | None = None) -> int:
        return self.add(board, **{**asdict(built), "splits": json.dumps(built.splits)}, game_id=game_id)

    def save_game(self, game_id: int, now: GameResults, before: GameResults | None = None) -> None:
        """Follow what was won, undone or renamed since `before`. An entry that was deleted stays so."""
        earlier, later = dict(before.lines if before else ()), dict(now.lines)
        with self.database.transaction():
            query = "SELECT id, name_key, board, card_id, seconds FROM entries WHERE game_id = ?"
            held = {tuple(row[1:]): row["id"] for row in self.database.rows(query, (game_id,))}
            began = self.database.rows("SELECT max(started_at) FROM games WHERE id = ?", (game_id,))[0][0]
            deleted_and_renamed = Counter(key[1:] for key in earlier.keys() - later.keys() - held.keys())
            for key in (earlier.keys() - later.keys()) & held.keys():
                self.delete_entry(held[key])
            for key, line in later.items():
                if key in earlier or key in held:
                    continue
                if deleted_and_renamed[key[1:]]:
                    deleted_and_renamed[key[1:]] -= 1
                elif isinstance(line, CardTime):
                    self.save_time(Board.FASTEST_CARDS, line, game_id)
                else:
                    self.add(
                        key[1], line, score=int(key[1] == Board.FURY_WINS), game_id=game_id, occasion=began
                    )

    def top(
        self, board: Board, limit: int | None = 10, *, aided: bool | None = None, daily: date | None = None
    ) -> list[Entry]:
        """Best first, and the earlier of two equals first. Hinted times come after all the others."""
        where, values = _matching(board, aided, daily)
        if board is Board.FURY_WINS:
            query = f"""SELECT wins AS score, entries.* FROM entries JOIN (
                SELECT count(*) AS wins, max(id) AS latest FROM entries WHERE {where} GROUP BY name_key
            ) ON id = latest ORDER BY wins DESC, id LIMIT ?"""
        else:
            query = f"SELECT * FROM entries WHERE {where} ORDER BY {_order(board)} LIMIT ?"
        return [_entry(row) for row in self.database.rows(query, (*values, limit or -1))]

    def rank(
        self, board: Board, entry_id: int, *, aided: bool | None = None, daily: date | None = None
    ) -> int | None:
        """An entry's place on its board, from 1."""
        if board is Board.FURY_WINS:
            ids = [entry.id for entry in self.top(board, None)]
        else:
            where, values = _matching(board, aided, daily)
            query = f"SELECT id FROM entries WHERE {where} ORDER BY {_order(board)}"
            ids = [row[0] for row in self.database.rows(query, values)]
        return ids.index(entry_id) + 1 if entry_id in ids else None

    def history(self, board: Board, name: str) -> list[Entry]:
        """One player's entries, oldest first."""
        query = "SELECT * FROM entries WHERE name_key = ? AND board = ? ORDER BY id"
        return [_entry(row) for row in self.database.rows(query, (name_key(name), board))]

    def rename(self, entry_id: int, name: str, alias: str | None = None) -> None:
        with self.database.transaction() as change:
            update = "UPDATE entries SET name = ?, name_key = ?, alias = ? WHERE id = ?"
            change.forget(update, (clean_name(name), name_key(name), alias, entry_id))

    def delete_entry(self, entry_id: int) -> bool:
        with self.database.transaction() as change:
            return bool(change.forget("DELETE FROM entries WHERE id = ?", (entry_id,)))

    def add(self, board: str, name: str, **more: object) -> int:
        values = {"board": board, "name": clean_name(name), "name_key": name_key(name), **more}
        with self.database.transaction() as change:
            return change.insert("entries", {**values, "played_at": self.clock()})
