"""A sync client puts back an older copy of the records."""

import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.records.database import FILE_NAME, Database, open_for_play, open_records
from referee.records.games import GameRecord, discard_game, unfinished_game, unfinished_games
from referee.records.hall import Board, HallOfFame
from tests.records.histories import LOG, everything, fill, save
from tests.release.promises import V1


def add(database, *names):
    return [HallOfFame(database).save_run(Board.REAL_RUNS, name, 1, 5) for name in names]


def names(database):
    return sorted(entry.name for entry in HallOfFame(database).top(Board.REAL_RUNS, None))


@pytest.fixture
def file(user_folder):
    return user_folder / FILE_NAME


@pytest.fixture
def older(file):
    with open_for_play() as database:
        add(database, "Ana", "Rude")
    return file.read_bytes()


def test_the_newer_scores_are_kept_the_deleted_stay_deleted_and_it_is_said_once(file, older):
    with open_for_play() as database:
        add(database, "Bo", "Cy", "Di")
        HallOfFame(database).delete_entry(2)
    file.write_bytes(older)
    with open_for_play() as database:
        assert names(database) == ["Ana", "Bo", "Cy", "Di"]
        assert "older copy of the records, with 2 scores" in database.notice and "4 in all" in database.notice
    assert not any(b"rude" in each.read_bytes().lower() for each in file.parent.iterdir())
    with open_for_play() as database:
        assert database.notice is None and len(names(database)) == 4


def test_runs_names_and_games_are_as_they_last_were(file):
    with open_for_play() as database:
        fill(database, 6)
        save(GameRecord(database), LOG[:2])
    older = file.read_bytes()
    with open_for_play() as database:
        HallOfFame(database).save_run(Board.REAL_RUNS, "Player 0", 2, 99, 1)
        HallOfFame(database).rename(2, "Kind")
        discard_game(database, 2)
        save(GameRecord(database, unfinished_game(database)), LOG[:12])
        held = everything(database)
    file.write_bytes(older)
    with open_records() as database:
        assert everything(database) == held and list(unfinished_games(database)) == [1]


@pytest.mark.parametrize("then", [lambda database: HallOfFame(database).delete_entry(1), lambda _: None])
def test_it_may_be_put_back_while_the_program_runs(file, older, then):
    with open_for_play() as database:
        add(database, "Bo", "Cy")
        file.write_bytes(older)
        deleted = then(database)
    with open_records() as database:
        assert names(database) == ["Ana", "Bo", "Cy", "Rude"][bool(deleted) :]


@pytest.mark.skipif(sys.platform == "win32", reason="there an open file cannot be replaced")
def test_saving_goes_on_when_it_is_moved_into_the_place_of_the_open_file(file, older):
    with open_for_play() as database:
        add(database, "Bo")
        (draft := file.with_name("download")).write_bytes(older)
        draft.replace(file)
        add(database, "Cy")
        assert "older copy" in database.notice
    with open_records() as database:
        assert names(database) == ["Ana", "Bo", "Cy", "Rude"]


def test_what_an_earlier_release_deleted_stays_deleted(file):
    file.parent.mkdir()
    shutil.copy(V1 / "data" / FILE_NAME, file)
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("DELETE FROM entries WHERE name = 'South'")
    with open_for_play() as database:
        add(database, "Bo")
        held = everything(database)
    shutil.copy(V1 / "data" / FILE_NAME, file)
    with open_records() as database:
        assert everything(database) == held and names(database) == ["Bo", "North"]


def test_a_backup_that_only_fell_behind_brings_nothing_back_and_needs_no_word(file, older):
    with open_for_play() as database:
        HallOfFame(database).delete_entry(2)
    file.with_suffix(".backup").write_bytes(older)
    with open_records() as database:
        assert names(database) == ["Ana"] and database.notice is None


STEPS = st.lists(st.none() | st.integers(0, 5), max_size=4)


@settings(max_examples=12)
@given(STEPS, STEPS, STEPS)
def test_copies_that_went_their_own_ways_keep_all_that_neither_deleted(shared, here, there):
    """A step adds a score, or deletes the one at that place."""
    clock, alive = count(1), set()

    def play(path, steps):
        with Database(path) as database:
            hall = HallOfFame(database, clock.__next__)
            for step in steps:
                entries = hall.top(Board.REAL_RUNS, None)
                if step is None or not entries:
                    hall.save_run(Board.REAL_RUNS, name := f"Player {next(clock)}", 1, 5)
                    alive.add(name)
                else:
                    hall.delete_entry((entry := entries[step % len(entries)]).id)
                    alive.discard(entry.name)

    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours.sqlite"), Path(folder, "theirs.sqlite")
        play(ours, [None, *shared])
        shutil.copy(ours, theirs)
        play(ours, here)
        play(theirs, there)
        shutil.copy(theirs, ours)
        with Database(ours) as database:
            assert names(database) == sorted(alive)
