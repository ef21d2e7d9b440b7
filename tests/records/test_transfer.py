import json
import subprocess
import sys
from dataclasses import replace
from random import Random
from zipfile import ZipFile

import pytest
from PIL import Image

from referee.cards.card import Deck
from referee.cards.library import add_own_card, load_card, own_cards
from referee.desktop.shortcuts import shortcut
from referee.errors import StorageError
from referee.modes.cafe import options
from referee.records import archive, schema, tournaments
from referee.records.database import open_for_play
from referee.records.games import GameRecord, unfinished_game, unfinished_games
from referee.records.hall import Board, HallOfFame
from referee.records.transfer import export, restore
from referee.rules.tournament.moves import begin
from referee.rules.tournament.state import Plan
from referee.settings import Settings
from referee.sources.remembered import remember
from referee.table.setup import profile
from tests.records.histories import LOG, everything, fill, save
from tests.release.promises import V1


def own_files(folder):
    skipped = ("records.", "running.", "tangram-referee", "phone")
    files = (file for file in folder.rglob("*") if file.is_file() and not file.name.startswith(skipped))
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.fixture
def old(tmp_path, user_folder, monkeypatch):
    """The old computer's export, records and files. The data folder is then the new computer's."""
    with monkeypatch.context() as there:
        there.setenv("TANGRAM_REFEREE_HOME", str(home := tmp_path / "old"))
        with open_for_play() as database:
            fill(database, 20)
            Settings().prefer(player="Süd", muted=True)
            add_own_card(load_card("cat"), Deck.BLUE)
            add_own_card(replace(load_card("house"), name="家"), Deck.RED)
            tournaments.save_tournament(begin(["North", "East", "South"], Plan(), 1))
            profile.save_profile(profile.TableProfile(640, 480, ()))
            options.keep_logo(Image.new("RGBA", (8, 8)))
            (home / archive.PICTURES).mkdir()
            Image.new("RGB", (8, 8)).save(home / archive.PICTURES / "1.jpg")
            (home / "phone.json").write_text("a secret")
            return export(database), everything(database), own_files(home)


@pytest.fixture
def here(old):
    with open_for_play() as database:
        yield database


def rewritten(path, changes):
    with ZipFile(path) as packed:
        members = {name: packed.read(name) for name in packed.namelist()} | changes
    with ZipFile(path, "w") as packed:
        for name, content in members.items():
            if content is not None:
                packed.writestr(name, content)


def test_a_new_computer_gets_everything_but_the_phones_secret(old, here, user_folder):
    path, records, files = old
    restored = restore(path, here)
    assert (restored.scores, restored.games, restored.cards, restored.left_out) == (21, 1, 2, ())
    assert everything(here) == records and own_files(user_folder) == files and len(files) == 7
    assert not any("phone" in name for name in ZipFile(path).namelist())


def test_restoring_twice_adds_nothing_even_after_a_rename(old, here, user_folder):
    restore(old[0], here)
    HallOfFame(here).rename(2, "Kind")
    held = everything(here)
    again = restore(old[0], here)
    assert (again.scores, again.cards) == (0, 0)
    assert everything(here) == held and own_files(user_folder) == old[2]


def test_what_was_already_here_is_kept_or_can_be_had_back(old, here):
    HallOfFame(here).save_run(Board.SCREEN_RUNS, "Here", 1, 5)
    save(GameRecord(here), LOG[:11])
    add_own_card(replace(load_card("swan"), name="Cat"), Deck.GREEN)
    Settings().prefer(player="Here")
    restored = restore(old[0], here)
    assert len(everything(here)["entries"]) == 3 + 21 and Settings().preferences.player == "Süd"
    assert [card.id for card in own_cards(Deck.GREEN) + own_cards(Deck.BLUE)] == ["my-cat", "my-cat-2"]
    assert [len(unfinished_game(here, each).log) for each in unfinished_games(here)] == [11, 8]
    restore(restored.before, here)
    assert len(unfinished_games(here)) == 2 and Settings().preferences.player == "Here"
    save(GameRecord(here, unfinished_game(here)), LOG[:12])
    assert len(everything(here)["entries"]) == 3 + 21
    assert restore(old[0], here).cards == 0


def test_a_game_that_has_gone_on_since_is_not_wound_back(old, here):
    restore(old[0], here)
    save(GameRecord(here, unfinished_game(here)), LOG[:12])
    restore(old[0], here)
    assert len(unfinished_game(here).log) == 12


def test_a_game_that_has_been_finished_since_does_not_come_back(old, here):
    restore(old[0], here)
    save(GameRecord(here, unfinished_game(here)), LOG)
    save(GameRecord(here), LOG[:1])
    restore(old[0], here)
    assert [len(unfinished_game(here, each).log) for each in unfinished_games(here)] == [1]


def test_an_export_of_older_records_is_brought_up_to_date(old, here):
    rewritten(old[0], {"records.sqlite": (V1 / "data" / "records.sqlite").read_bytes()})
    assert restore(old[0], here).scores == 18 and len(unfinished_game(here).log) == 40


def newer_records(path):
    content = ZipFile(path).read("records.sqlite")
    rewritten(path, {"records.sqlite": content[:63] + bytes([schema.VERSION + 1]) + content[64:]})


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.unlink(), "not an export"),
        (lambda path: path.write_text("a letter"), "not an export"),
        (lambda path: rewritten(path, {"tangram-referee.json": None}), "not an export"),
        (lambda path: path.write_bytes(path.read_bytes()[:-200]), "damaged or incomplete"),
        (lambda path: rewritten(path, {"tangram-referee.json": "[]"}), "damaged"),
        (lambda path: rewritten(path, {"records.sqlite": None}), "damaged"),
        (lambda path: rewritten(path, {"records.sqlite": bytes(9000)}), "damaged"),
        (
            lambda path: rewritten(path, {"tangram-referee.json": json.dumps({"version": 99})}),
            "newer version",
        ),
        (lambda path: rewritten(path, {"settings.ini": "version = 9"}), "newer version"),
        (lambda path: rewritten(path, {"table.json": '{"version": 9}'}), "newer version"),
        (newer_records, "newer version"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(old, here, user_folder, spoil, words):
    spoil(old[0])
    with pytest.raises(StorageError, match=f"^{old[0].name} .*{words}"):
        restore(old[0], here)
    assert not everything(here)["entries"] and not own_files(user_folder)


def test_a_changed_byte_is_refused_or_does_no_harm(old, here, user_folder):
    path, records, files = old
    whole, chance = path.read_bytes(), Random(1)
    for place in chance.sample(range(len(whole) - 1500, len(whole)), 25):
        path.write_bytes(
            whole[:place] + bytes([whole[place] ^ 1 << chance.randrange(8)]) + whole[place + 1 :]
        )
        try:
            restored = restore(path, here)
        except StorageError as error:
            assert str(error).startswith(path.name)
        else:
            assert everything(here) == records and own_files(user_folder) == files
            for file in (restored.before, *(user_folder / name for name in files)):
                file.unlink()


def test_only_the_places_of_an_export_are_written_to(old, here, user_folder, tmp_path):
    rewritten(old[0], dict.fromkeys(("../out.txt", "decks/blue/../../../out.txt", "phone.json"), "x"))
    restore(old[0], here)
    assert own_files(user_folder) == old[2]
    assert not list(tmp_path.rglob("out.txt")) and not (user_folder / "phone.json").exists()


def test_a_file_past_the_limit_is_refused_unopened(old, here, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    with pytest.raises(StorageError, match="holds over"):
        restore(old[0], here)


@pytest.mark.parametrize("start", ["settings", "table", "cafe-logo", "cafe-pictures", "decks", "tournaments"])
def test_a_damaged_member_is_named_and_the_good_one_here_stays(old, here, user_folder, start):
    restore(old[0], here)
    name, content = next((n.as_posix(), each) for n, each in old[2].items() if str(n).startswith(start))
    rewritten(old[0], {name: b"\0?" if start == "settings" else content[: len(content) * 2 // 3]})
    assert restore(old[0], here).left_out == (f"Damaged in the export: {name}.",)
    assert own_files(user_folder) == old[2]


def test_a_cameras_password_is_in_no_export_and_outlasts_a_restore_on_its_own_computer(here):
    remember(Settings(), address := "http://cam:Wren77@camera.invalid/v", False)
    restored = restore(path := export(here), here)
    for packed in map(ZipFile, (path, restored.before)):
        assert not any(b"Wren77" in packed.read(name) for name in packed.namelist())
    assert Settings().preferences.camera == address and not restored.left_out
    remember(Settings(), "1", False)
    assert ["Type it in again" in line for line in restore(path, here).left_out] == [True]


def test_what_belongs_to_one_computer_is_named(here):
    Settings().prefer(camera="phone")
    shortcut(at_log_in=True).add(Image.new("RGBA", (32, 32)))
    path = export(here)
    assert len(restore(path, here).left_out) == 1
    shortcut(at_log_in=True).remove()
    assert restore(path, here).left_out == (
        "The link to the phone. Scan the code again.",
        "“Café mode at log-in”. Switch it on under Settings.",
    )


KILLED = """
import os, pathlib, sys
from referee.records import database, transfer
os.fsync = lambda _: list(pathlib.Path(sys.argv[2]).glob(".*zip*.part")) and os._exit(1)
transfer.restore(pathlib.Path(sys.argv[1]), database.open_for_play())
"""


def test_the_next_start_sweeps_up_after_a_killed_restore(old, user_folder, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    assert subprocess.run([sys.executable, "-c", KILLED, old[0], user_folder]).returncode == 1
    assert list(user_folder.glob(".*.part/settings.ini")) and not list(temporary.iterdir())
    open_for_play().close()
    assert not list(user_folder.glob(".*"))
