import json
from dataclasses import replace
from random import Random
from zipfile import ZipFile

import pytest

from referee.cards.card import Deck
from referee.cards.library import add_own_card, load_card, own_cards
from referee.errors import StorageError
from referee.modes.cafe import options, session
from referee.records import schema, tournaments, transfer
from referee.records.database import open_for_play
from referee.records.games import GameRecord, unfinished_game, unfinished_games
from referee.records.hall import Board, HallOfFame
from referee.records.transfer import export, restore
from referee.rules.tournament.moves import begin
from referee.rules.tournament.state import Plan
from referee.settings import Settings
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
            (home / session.PICTURES).mkdir()
            named = (profile.FILE_NAME, f"{session.PICTURES}/1.jpg", "phone.json")
            for file in (options._logo_file(), *(home / name for name in named)):
                file.write_text(file.name)
            return export(database), everything(database), own_files(home)


@pytest.fixture
def here(old):
    with open_for_play() as database:
        yield database


def rewritten(path, changes):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    with ZipFile(path, "w") as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)


def test_a_new_computer_gets_everything_but_the_phones_secret(old, here, user_folder):
    path, records, files = old
    restored = restore(path, here)
    assert (restored.scores, restored.cards) == (21, 2)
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
    monkeypatch.setattr(transfer, "MAX_BYTES", 1000)
    with pytest.raises(StorageError, match="holds over"):
        restore(old[0], here)
