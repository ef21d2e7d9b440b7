import csv
import shutil
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from referee.errors import StorageError
from referee.modes.forgetting import forget
from referee.records import tournaments
from referee.records.database import open_for_play
from referee.records.tournaments import (
    FOLDER,
    delete_tournament,
    save_tournament,
    saved_tournament,
)
from referee.records.transfer import export, restore
from referee.results.spreadsheet import as_csv
from referee.rules.tournament import moves
from referee.rules.tournament.standings import champion, points_of
from referee.rules.tournament.state import Format, Mark, Plan
from referee.settings import Settings
from tests.records.test_transfer import rewritten

V1 = Path(__file__).parent / "tournaments-v1"  # Written by commit a01ce1f, each with its CSV file.
NAMES = ("North", "East", "South", "West", "Middle")


@pytest.fixture(autouse=True)
def ticking_clock(monkeypatch):
    """Windows gives two quick saves the same time."""
    moments = iter(range(1_900_000_000, 2_000_000_000))
    monkeypatch.setattr(tournaments, "time", lambda: next(moments))


def kept():
    return tournaments.kept_tournaments(pytest.fail)


def keep(names=NAMES, plan=None, **changes):
    state = moves.begin(names, plan or Plan(), 1)
    heat = state.open_heats[0]
    marks = [Mark(player, place, 9.0) for place, player in enumerate(heat.racers, 1)]
    save_tournament(state := replace(moves.record(state, heat.spot, marks, "Cat", 1.8e9), **changes))
    return state


def put_version_1(name, folder):
    folder.mkdir(exist_ok=True)
    shutil.copy(V1 / f"{name}.json", folder / "tournament.json")


def test_every_tournament_is_kept_until_it_is_deleted_and_the_last_changed_is_the_latest():
    first, second, third = keep(), keep(), keep()
    save_tournament(first)
    assert kept() == [first, third, second] and saved_tournament() == first
    delete_tournament(third)
    assert kept() == [first, second]


def test_a_copy_left_by_a_sync_client_is_not_a_second_tournament(user_folder):
    state = keep()
    shutil.copy(user_folder / FOLDER / f"{state.id}.json", user_folder / FOLDER / "conflicted copy.json")
    save_tournament(state := replace(state, title="Later"))
    assert kept() == [state]
    delete_tournament(state)
    assert kept() == []


@pytest.mark.parametrize(
    ("name", "winner"),
    [("points-with-no-shows", "東"), ("knockout-with-a-late-entry", "East"), ("points-under-way", None)],
)
def test_version_1_opens_with_the_same_results_and_champion(user_folder, name, winner):
    def results(content):
        """Ranks that were shared are now told apart."""
        return sorted(row[1:] for row in csv.reader(content.decode("utf-8-sig").splitlines()))

    put_version_1(name, user_folder)
    (state,) = kept()
    assert results(as_csv(state)) == results((V1 / f"{name}.csv").read_bytes())
    assert champion(state) == (winner and state.names.index(winner))
    assert not (user_folder / "tournament.json").exists()
    assert [keep(), state] == kept()


def test_version_1_is_read_where_it_is_if_it_cannot_be_moved(user_folder):
    put_version_1("points-under-way", user_folder)
    (user_folder / FOLDER).write_text("a file is in the way")
    assert len(saved_tournament().names) == 7 and (user_folder / "tournament.json").exists()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:-40],
        lambda text: "",
        lambda text: text.replace('"seats":4', '"seats":0'),
        lambda text: text.replace('"feeders":[0,1]', '"feeders":[0,7]'),
        lambda text: text.replace('"place":1', '"place":9'),
        lambda text: text.replace(',"Middle"', ""),
        lambda text: text.replace('"id":"', '"id":"../'),
        lambda text: text.replace('"drawn_at":0.0', '"drawn_at":1e300'),
    ],
)
def test_a_damaged_file_is_set_aside_and_the_others_open(user_folder, spoil):
    sound, file = keep(), user_folder / FOLDER / f"{keep().id}.json"
    file.write_text(spoiled := spoil(file.read_text()))
    with pytest.raises(StorageError, match="damaged"):
        saved_tournament()
    assert (kept(), file.with_suffix(".json.damaged-1").read_text()) == ([sound], spoiled)


def test_a_newer_file_is_named_and_never_written_over(user_folder):
    file, told = user_folder / FOLDER / f"{keep().id}.json", []
    older = tournaments.read_tournament(file)
    file.write_text(newer := '{"version": 99}')
    tournaments.take_in([older])
    assert [keep()] == tournaments.kept_tournaments(told.append)
    assert file.read_text() == newer and "newer version" in told[0]


def test_a_forgotten_name_is_in_no_file_and_the_results_stand(user_folder):
    put_version_1("points-with-no-shows", user_folder)
    before = keep(("Guest 1", "SÜD WEST", "East"), Plan(Format.POINTS), title="Süd West's birthday")
    untouched = keep()
    (user_folder / FOLDER / "a.json").write_text('{"names": ["Süd West", ', "utf-8")
    with open_for_play() as database:
        assert forget("süd west", database, Settings()).was_known
    assert not any("süd" in file.read_text("utf-8").casefold() for file in user_folder.rglob("*.json*"))
    latest, after, _ = kept()
    assert (latest, after.names, after.forgotten) == (untouched, ("Guest 1", "Guest 2", "East"), (1,))
    assert points_of(after) == points_of(before)


def test_an_export_carries_them_all_and_a_restore_only_adds(user_folder):
    deleted, changed = keep(), keep()
    with open_for_play() as database:
        path = export(database)
        delete_tournament(deleted)
        save_tournament(changed := replace(changed, title="Since"))
        newer = keep()
        for _ in range(2):
            restore(path, database)
            assert kept() == [newer, changed, deleted]


def test_a_version_1_export_adds_its_tournament_once(user_folder):
    here = keep()
    with open_for_play() as database:
        path = export(database)
        members = {name: None for name in ZipFile(path).namelist() if name.startswith(FOLDER)}
        members["tournament.json"] = (V1 / "points-under-way.json").read_bytes()
        rewritten(path, members | {"tangram-referee.json": '{"version":1}'})
        for _ in range(2):
            restore(path, database)
    assert [len(each.names) for each in kept()] == [5, 7] and kept()[0] == here


def test_an_export_with_a_newer_tournament_changes_nothing_and_a_damaged_one_is_left_out():
    state = keep()
    with open_for_play() as database:
        rewritten(path := export(database), {f"{FOLDER}/z.json": '{"version": 99}'})
        delete_tournament(state)
        with pytest.raises(StorageError, match="newer version"):
            restore(path, database)
        assert kept() == []
        rewritten(path, {f"{FOLDER}/z.json": "{"})
        assert restore(path, database).left_out == (f"Damaged in the export: {FOLDER}/z.json.",)
    assert kept() == [state]
