"""Damage to either file loses nothing, and brings back nothing that was deleted."""

import errno
import shutil
import sqlite3
from contextlib import contextmanager
from pathlib import PosixPath, WindowsPath

import pytest
from click.testing import CliRunner

from referee.cli.main import program
from referee.records import backup, database, schema
from referee.records.database import FILE_NAME, open_for_play, open_records
from referee.records.games import GameRecord, unfinished_game
from referee.records.hall import Board, HallOfFame
from referee.records.name_changes import erase
from tests.records.histories import LOG, everything, fill, save

PAGE = 4096
BACKUP = "records.backup"


def zero(path, page):
    with path.open("r+b") as file:
        file.seek(page * PAGE)
        file.write(bytes(PAGE))


def pages(path):
    return range(path.stat().st_size // PAGE)


@contextmanager
def copied_back(folder):
    files = {file: file.read_bytes() for file in folder.iterdir()}
    yield
    shutil.rmtree(folder)
    folder.mkdir()
    for file, content in files.items():
        file.write_bytes(content)


def kill(opened):
    """No last check, and no fresh backup."""
    opened._has_changed = False
    opened.close()


@pytest.fixture
def held(user_folder):
    with open_for_play() as opened:
        fill(opened, 120)
        return everything(opened)


@pytest.mark.parametrize(("scores", "end"), [(250, database.Database.close), (20, kill)])
def test_each_page_is_zeroed_in_turn_and_nothing_is_lost(user_folder, scores, end):
    fill(opened := open_for_play(), scores)
    held = everything(opened)
    end(opened)
    assert held["game"].log == tuple(LOG[:8]) and len(held["entries"]) > scores
    for page in pages(user_folder / FILE_NAME):
        with copied_back(user_folder):
            zero(user_folder / FILE_NAME, page)
            with open_records() as opened:
                assert everything(opened) == held, page
                assert f"{len(held['entries'])} scores were rescued" in opened.notice


def test_a_damaged_backup_is_made_afresh(user_folder, held):
    for page in pages(user_folder / BACKUP):
        zero(user_folder / BACKUP, page)
        open_records().close()
        assert (user_folder / BACKUP).read_bytes()[100:] == (user_folder / FILE_NAME).read_bytes()[100:]


def test_two_files_that_are_damaged_in_different_pages_make_one_whole(user_folder, held):
    content = (user_folder / FILE_NAME).read_bytes()
    first, last = (content.rindex(name) // PAGE for name in (b"Player 10p", b"Player 119p"))
    zero(user_folder / BACKUP, first)
    zero(user_folder / FILE_NAME, last)
    with open_records() as opened:
        assert first != last and everything(opened) == held and opened.notice


def test_with_no_backup_only_the_scores_on_the_bad_page_are_lost(user_folder, held):
    (user_folder / BACKUP).unlink()
    content = (user_folder / FILE_NAME).read_bytes()
    page = content.index(b"Player 60") // PAGE
    zero(user_folder / FILE_NAME, page)
    lost = content[page * PAGE :][:PAGE]
    with open_records() as opened:
        found = everything(opened)
    kept = [entry for entry in held["entries"] if (entry["name"] + entry["name_key"]).encode() not in lost]
    assert found == held | {"entries": kept} and 0 < len(kept) < len(held["entries"])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [(lambda path: path.write_bytes(b""), "damaged"), (lambda path: path.unlink(), "missing")],
)
def test_an_emptied_or_missing_file_comes_back(user_folder, held, spoil, words):
    spoil(user_folder / FILE_NAME)
    with open_for_play() as opened:
        assert everything(opened) == held and words in opened.notice


def test_a_rescued_game_plays_on_without_doubling_its_scores(user_folder, held):
    zero(user_folder / FILE_NAME, 0)
    with open_for_play() as opened:
        save(GameRecord(opened, unfinished_game(opened)), LOG)
        times = [each.seconds for each in HallOfFame(opened).top(Board.FASTEST_CARDS)]
    assert times == [9.5, 10.5, 11.5, 12.5]


@pytest.mark.parametrize("backup_is", ["in step", "behind", "damaged"])
@pytest.mark.parametrize(
    "forget",
    [
        lambda hall, entry: erase(hall.database, "Rude"),
        lambda hall, entry: hall.delete_entry(entry),
        lambda hall, entry: hall.rename(entry, "Kind"),
    ],
)
def test_a_deleted_name_never_comes_back(user_folder, forget, backup_is):
    with open_for_play() as opened:
        entry = HallOfFame(opened).save_run(Board.REAL_RUNS, "Rude", 1, 5)
    older = (user_folder / BACKUP).read_bytes()
    hall = HallOfFame(opened := open_for_play())
    hall.save_run(Board.REAL_RUNS, "North", 1, 5)
    if backup_is != "in step":
        (user_folder / BACKUP).write_bytes(older if backup_is == "behind" else bytes(PAGE) + older[PAGE:])
    forget(hall, entry)
    kill(opened)
    assert not any(b"rude" in file.read_bytes().lower() for file in user_folder.iterdir())
    zero(user_folder / FILE_NAME, 0 if backup_is == "in step" else 1)
    with open_records() as opened:
        assert {each["name"] for each in everything(opened)["entries"]} - {"Kind"} == {"North"}


def test_a_backup_that_fell_behind_is_combined_with_the_newer_scores(user_folder):
    with open_for_play() as opened:
        fill(opened, 10)
        run = HallOfFame(opened).save_run(Board.REAL_RUNS, "North", 1, 5)
    older = (user_folder / BACKUP).read_bytes()
    with open_for_play() as opened:
        HallOfFame(opened).save_run(Board.REAL_RUNS, "North", 2, 9, run)
        save(GameRecord(opened, unfinished_game(opened)), LOG[:12])
        held = everything(opened)
    (user_folder / BACKUP).write_bytes(older)
    zero(user_folder / FILE_NAME, 1)  # The games' page.
    with open_records() as opened:
        assert everything(opened) == held


def test_a_save_that_fails_is_in_neither_file(user_folder, held):
    opened = open_for_play()
    with pytest.raises(KeyboardInterrupt), opened.transaction():
        HallOfFame(opened).delete_entry(4)
        raise KeyboardInterrupt
    kill(opened)
    zero(user_folder / FILE_NAME, 0)
    with open_records() as opened:
        assert everything(opened) == held


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(source, draft):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill_it():
        for module in (backup, database):
            monkeypatch.setattr(module, "copy_whole", refuse)

    def free_it():
        for module in (backup, database):
            monkeypatch.setattr(module, "copy_whole", original)

    original = backup.copy_whole
    return fill_it, free_it


def test_damage_on_a_full_disk_is_told_and_rescued_once_there_is_room(user_folder, held, full_disk):
    fill_it, free_it = full_disk
    zero(user_folder / FILE_NAME, 0)
    before = {file.name: file.read_bytes() for file in user_folder.glob("*records*")}
    fill_it()
    for opener in (open_for_play, open_records):
        with opener() as opened:
            assert everything(opened) == held
            assert "damaged" in opened.notice and "Free some space" in opened.notice
    assert CliRunner().invoke(program, ["scores", "--delete-name", "Player 3"]).exit_code == 2
    assert {file.name: file.read_bytes() for file in user_folder.glob("*records*")} == before
    free_it()
    with open_for_play() as opened:
        assert everything(opened) == held and "were rescued" in opened.notice


def test_a_backup_that_cannot_be_made_is_told_and_scores_are_still_saved(user_folder, held, full_disk):
    (user_folder / BACKUP).unlink()
    full_disk[0]()
    with open_for_play() as opened:
        assert "backup" in opened.notice and "Free some space" in opened.notice
        HallOfFame(opened).save_run(Board.REAL_RUNS, "North", 1, 5)
    with open_records() as opened:
        assert len(everything(opened)["entries"]) == len(held["entries"]) + 1


def test_a_home_folder_on_a_network_share_is_rescued(user_folder, held, monkeypatch):
    """There, a path's URI names a host, which SQLite refuses."""
    for kind in (PosixPath, WindowsPath):
        monkeypatch.setattr(kind, "as_uri", lambda path: f"file://server/share/{path.name}")
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(user_folder.as_uri(), uri=True)
    zero(user_folder / FILE_NAME, 0)
    with open_records() as opened:
        assert everything(opened) == held


def test_records_are_checked_again_only_if_a_byte_has_changed(user_folder, held, monkeypatch):
    checks, check = [], schema.checked_version
    monkeypatch.setattr(schema, "checked_version", lambda *given: checks.append(1) or check(*given))
    open_records().close()
    assert not checks
    zero(user_folder / BACKUP, 3)
    open_records().close()
    assert checks


def test_starting_sweeps_away_what_a_killed_program_left(user_folder, held):
    (user_folder / ".table.json.999999999.part").touch()
    open_for_play().close()
    assert not list(user_folder.glob("*.part"))
