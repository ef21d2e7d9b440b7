import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from referee.errors import StorageError
from referee.records import schema
from referee.records.database import FILE_NAME, open_for_play, open_records
from referee.records.hall import Board, HallOfFame
from tests.release.promises import V1

WRITER = """
from referee.records.database import open_for_play
from referee.records.hall import Board, HallOfFame
hall = HallOfFame(open_for_play())
while True:
    print(hall.save_run(Board.REAL_RUNS, "North", 1, 100_000), flush=True)
"""


def runs(database):
    return HallOfFame(database).top(Board.REAL_RUNS, None)


def add_runs(database, count):
    with database.transaction():
        for _ in range(count):
            HallOfFame(database).save_run(Board.REAL_RUNS, "North", 1, 100_000)


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA ignore_check_constraints = ON; {statement}")


@pytest.fixture
def saved(user_folder):
    with open_for_play() as database:
        add_runs(database, 300)
    return user_folder / FILE_NAME


@pytest.mark.parametrize("saves", [1, 4, 11])
def test_a_killed_program_loses_no_score_and_leaves_no_lock(saves):
    with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as writer:
        try:
            confirmed = [writer.stdout.readline() for _ in range(saves)]
            with pytest.raises(StorageError, match="already running"):
                open_for_play()
        finally:
            writer.kill()
        confirmed += writer.stdout.readlines()
    with open_for_play() as database:
        assert database.notice is None
        assert set(map(int, confirmed)) <= {entry.id for entry in runs(database)}


def test_scores_can_be_read_beside_a_running_game(saved):
    with open_for_play(), open_records() as reader:
        assert len(runs(reader)) == 300


def test_a_failed_transaction_saves_nothing(saved):
    with open_records() as database:
        with pytest.raises(KeyboardInterrupt), database.transaction():
            add_runs(database, 1)
            raise KeyboardInterrupt
        assert len(runs(database)) == 300


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b"not a database at all" * 50),
        lambda path: path.write_bytes(b"x"),
        lambda path: path.write_bytes(path.read_bytes()[:9000]),
        lambda path: path.write_bytes(path.read_bytes()[:-4096] + bytes(4096)),
        lambda path: path.write_bytes(path.read_bytes().replace(b"CREATE TABLE", b"CR\xffATE TABLE")),
        lambda path: path.write_bytes(path.read_bytes().replace(b"card_name TEXT", b"card_nome TEXT")),
        lambda path: tamper(path, "DROP TABLE entries"),
        lambda path: tamper(path, "PRAGMA application_id = 7"),
        lambda path: tamper(path, "UPDATE entries SET splits = '[1,' WHERE id = 5"),
    ],
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(saved, spoil):
    earlier = saved.with_name(f"{FILE_NAME}.damaged-1")
    earlier.write_bytes(b"earlier")
    spoil(saved)
    spoiled = saved.read_bytes()
    with open_for_play() as database:
        assert f"{FILE_NAME}.damaged-2" in database.notice
        add_runs(database, 1)
        assert runs(database)
    assert saved.with_name(f"{FILE_NAME}.damaged-2").read_bytes() == spoiled
    assert earlier.read_bytes() == b"earlier"


def test_what_can_still_be_read_of_a_damaged_file_is_carried_over(saved):
    tamper(saved, "UPDATE entries SET splits = '[1,' WHERE id = 5")
    saved.with_suffix(".backup").unlink()
    with open_for_play() as database:
        assert len(runs(database)) == 299
        assert "299 scores" in database.notice


def test_no_flipped_bytes_give_a_traceback(saved):
    whole, chance = saved.read_bytes(), Random(1)
    for _ in range(60):
        spoiled = bytearray(whole)
        for _ in range(4):
            spoiled[chance.randrange(100, len(whole))] = chance.randrange(256)
        saved.write_bytes(spoiled)
        with open_records() as database:
            assert len(runs(database)) >= 300


def test_newer_records_are_refused_and_left_alone(saved):
    tamper(saved, f"PRAGMA user_version = {schema.VERSION + 1}")
    before = saved.read_bytes()
    for _ in range(2):
        with pytest.raises(StorageError, match="newer version"):
            open_for_play()
    assert saved.read_bytes() == before


def test_older_records_are_brought_up_to_date(saved, monkeypatch):
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, ("ALTER TABLE entries ADD COLUMN note TEXT",)))
    monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)
    with open_for_play() as database:
        assert database.notice is None
        assert len(database.rows("SELECT note FROM entries")) == 300


def test_a_full_disk_is_named_and_loses_nothing(saved):
    with open_for_play() as database:
        database.rows("PRAGMA max_page_count = 1")
        with pytest.raises(StorageError, match="disk is full"):
            add_runs(database, 300)
        assert len(runs(database)) == 300
        database.rows("PRAGMA max_page_count = 100000")
        add_runs(database, 1)
        assert len(runs(database)) == 301


def test_read_only_records_are_still_shown_and_play_goes_on(saved, monkeypatch):
    connect, before = sqlite3.connect, saved.read_bytes()

    def read_only(path, *more, **options):  # File modes do not bind an administrator, so ask SQLite itself.
        if path == saved:
            return connect(f"{saved.as_uri()}?mode=ro", *more, **options, uri=True)
        return connect(path, *more, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    with open_for_play() as database:
        assert "read-only" in database.notice
        add_runs(database, 1)
        assert len(runs(database)) == 301
    assert saved.read_bytes() == before


def test_a_folder_that_cannot_be_made_gets_a_notice(user_folder):
    user_folder.write_text("a file is in the way")
    with open_for_play() as database:
        assert "TANGRAM_REFEREE_HOME" in database.notice
        add_runs(database, 1)
        assert len(runs(database)) == 1


@pytest.mark.parametrize("is_damaged", [False, True])
def test_the_first_releases_times_with_real_pieces_stay_as_aided(user_folder, is_damaged):
    user_folder.mkdir()
    (user_folder / FILE_NAME).write_bytes((V1 / "data" / FILE_NAME).read_bytes())
    if is_damaged:
        tamper(user_folder / FILE_NAME, "DROP TABLE game_events")
    with open_for_play() as database:
        hall = HallOfFame(database)
        assert bool(database.notice) == is_damaged
        assert [entry.seconds for entry in hall.top(Board.REAL_PRACTICE, aided=True)] == [21.5]
        assert hall.top(Board.REAL_RUNS, aided=False) == []
        assert [entry.aided for entry in hall.top(Board.SCREEN_PRACTICE)] == [False, False]
