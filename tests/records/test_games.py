import json
from itertools import count
from types import SimpleNamespace

import pytest

from referee.errors import StorageError
from referee.records.database import Database
from referee.records.games import GameRecord, discard_game, unfinished_game, unfinished_games
from referee.records.hall import Board, HallOfFame
from referee.rules.fury import events as ev
from referee.rules.fury.notation import VERSION
from referee.rules.fury.rules import replay
from tests.records.histories import LOG, MATCH, save


def test_a_game_cut_off_after_any_event_comes_back_whole(tmp_path):
    saved = None
    for cut in range(1, len(LOG) + 1):
        with Database(tmp_path / "records.sqlite") as database:
            saved = unfinished_game(database)
            assert cut == 1 or (saved.state, list(saved.log)) == (
                replay(MATCH, LOG[: cut - 1]),
                LOG[: cut - 1],
            )
            save(GameRecord(database, saved), LOG[:cut])
    with Database(tmp_path / "records.sqlite") as database:
        assert unfinished_game(database) is None


def test_the_hall_of_fame_follows_wins_and_undos():
    hall = HallOfFame(database := Database())
    save(record := GameRecord(database), LOG)
    assert [(entry.name, entry.score) for entry in hall.top(Board.FURY_WINS)] == [("O'Neil; --", 1)]
    assert [entry.seconds for entry in hall.top(Board.FASTEST_CARDS)] == [9.5, 10.5, 11.5, 12.5]
    save(record, [*LOG, ev.Undone(), ev.Undone()])
    assert (hall.top(Board.FURY_WINS), len(hall.top(Board.FASTEST_CARDS))) == ([], 3)
    assert unfinished_game(database) is not None


def test_a_new_game_keeps_the_unfinished_ones_and_only_the_log_of_a_finished_one_goes(monkeypatch):
    monkeypatch.setattr("referee.records.games.time", SimpleNamespace(time=count(1).__next__))
    save(first := GameRecord(database := Database()), LOG[:3])
    save(GameRecord(database), LOG)
    save(GameRecord(database), LOG[:1])
    assert list(unfinished_games(database)) == [3, 1] and len(database.rows("SELECT * FROM games")) == 2
    save(first, LOG[:8])
    assert [len(unfinished_game(database, each).log) for each in unfinished_games(database)] == [8, 1]
    discard_game(database, 1)
    assert len(unfinished_game(database).log) == 1 and HallOfFame(database).top(Board.FASTEST_CARDS)


@pytest.mark.parametrize("changes", [[], [ev.Renamed(0, "Nord")]])
def test_a_deleted_time_stays_deleted_as_its_game_goes_on(changes):
    hall = HallOfFame(database := Database())
    save(GameRecord(database), LOG[:11])
    hall.delete_entry(hall.top(Board.FASTEST_CARDS)[0].id)
    record, log = GameRecord(database, unfinished_game(database)), LOG[:11]
    for event in (*changes, *LOG[11:]):
        save(record, log := [*log, event])
    name = "Nord" if changes else "O'Neil; --"
    assert [(each.name, each.seconds) for each in hall.top(Board.FASTEST_CARDS)] == [
        (name, seconds) for seconds in (10.5, 11.5, 12.5)
    ]


def test_a_save_that_fails_is_made_up_for_by_the_next():
    record = GameRecord(database := Database())
    database.rows("PRAGMA query_only = ON")
    with pytest.raises(StorageError):
        save(record, LOG[:3])
    database.rows("PRAGMA query_only = OFF")
    save(record, LOG[:5])
    assert list(unfinished_game(database).log) == LOG[:5]


@pytest.mark.parametrize(
    ("table", "column", "text", "complaint"),
    [
        ("games", "setup", json.dumps({"version": VERSION + 1}), "newer version"),
        ("games", "setup", "[", "cannot be resumed"),
        ("game_events", "event", '{"event": "MovedOn"}', "cannot be resumed"),
    ],
)
def test_a_game_that_cannot_be_read_is_refused_and_kept(table, column, text, complaint):
    save(GameRecord(database := Database()), LOG[:1])
    database.rows(f"UPDATE {table} SET {column} = ?", (text,))
    with pytest.raises(StorageError, match=complaint):
        unfinished_game(database)
    save(GameRecord(database), LOG[:1])
    assert database.rows(f"SELECT {column} FROM {table}")[0][0] == text
