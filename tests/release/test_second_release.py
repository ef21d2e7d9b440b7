"""What commit a01ce1f wrote still opens, with nothing lost."""

import csv
import json
import shutil
from datetime import date

import pytest

import referee
from tests.release import internals
from tests.release.promises import V1, V2, cut_to, digest, run, run_json

DAY = date(2026, 12, 1)
RULES = {
    "goal": "seven-cards",
    "difficulty": "easy",
    "cuts_every": 30,
    "catch_up": True,
    "hands_free": False,
    "both_ways": True,
}
SETTINGS = {
    "general": {"camera": "phone", "mirrored": True, "muted": True, "full_screen": True, "player": "Süd"},
    "house_rules": RULES,
    "players": {"learner": ("East & West",), "little": ("Süd",), "expert_side": ("East & West",)},
    "solo": {"ticks": False},
    "cafe": {"staff_key": "f12", "keep_pictures": True, "idle_seconds": 60, "name": "Café #1; Nord"},
    "tournament": {"format": "points", "seats": 2, "rounds": 2},
}


@pytest.fixture
def opened(user_folder):
    return shutil.copytree(V2 / "data", user_folder)


@pytest.fixture(params=["opened", "restored"])
def folder(request, user_folder):
    if request.param == "restored":
        phone, log_in = internals.restore(V2 / "export.zip")
        assert "phone" in phone and "Café mode at log-in" in log_in
        return user_folder
    return request.getfixturevalue("opened")


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_the_scores_are_exported_as_they_were(folder, tmp_path):
    released = json.loads((V2 / "scores.json").read_bytes())
    assert all(released["boards"].values()) and cut_to(run_json("scores"), released) == released
    assert run("scores", "--out", tmp_path / "scores.csv").exit_code == 0
    rows = rows_of(V2 / "scores.csv")
    assert [row[: len(rows[0])] for row in rows_of(tmp_path / "scores.csv")] == rows
    assert internals.visits(DAY) == (3, 1)


def test_the_unfinished_game_resumes_with_those_who_were_left(folder):
    expected = {"seated": [("East & West", 0), ("Süd", 1)], "rules": RULES, "seed": 7, "events": 17}
    assert cut_to(internals.game_to_resume(), expected) == expected


def test_every_setting_is_read_and_a_given_up_cameras_password_goes(folder):
    found, notices = internals.settings()
    assert cut_to(found, SETTINGS) == SETTINGS and not notices
    assert b"made-up" not in (folder / "settings.ini").read_bytes()


def test_the_tournament_keeps_every_result_in_its_column(folder, tmp_path):
    """Only the ranks may differ, where a tie is now broken."""
    assert run("tournament", "--out", tmp_path / "results.csv").exit_code == 0
    released, found = rows_of(V2 / "tournament.csv"), rows_of(tmp_path / "results.csv")
    assert [row[1 : len(released[0])] for row in found] == [row[1:] for row in released]
    assert [row[0] for row in found] == ["rank", "1", "1", "2", "2", "3", "3", "4", "4"]


def test_the_table_the_card_and_the_cafes_pictures_are_there(folder):
    assert [seat["name"] for seat in internals.table()["seats"]] == ["North", "East & West"]
    card = referee.load_card("my-кот")
    assert (card.name, card.deck, digest(card)) == ("Кот", "blue", digest(referee.load_card("cat")))
    assert internals.logo_size() == (12, 8) and len(list((folder / "cafe-pictures").iterdir())) == 1


def test_the_phone_is_still_paired(opened):
    expected = {"secret": "abcdefghjkmnpq", "phone": "made-up-token", "host": "192.0.2.7", "port": 8444}
    assert cut_to(internals.phone(), expected) == expected


def test_its_own_export_adds_nothing(opened):
    before = run_json("scores"), internals.game_to_resume()
    internals.restore(V2 / "export.zip")
    assert (run_json("scores"), internals.game_to_resume()) == before


def test_a_person_is_forgotten_from_all_of_it(opened):
    assert run("scores", "--delete-name", "SÜD").stdout == "Deleted 3 entries.\n"
    held = b"".join(file.read_bytes() for file in opened.rglob("*") if file.is_file()).lower()
    assert "süd".encode() not in held and rb"s\u00fcd" not in held
    assert internals.game_to_resume()["seated"] == [("East & West", 0), ("Guest 1", 1)]
    assert not list((opened / "cafe-pictures").iterdir())


def test_a_recordings_moves_read_the_same_in_both_versions():
    name = "game.mkv.game.json"
    match, seats, moves = internals.recorded_game(V2 / name)
    assert moves and (match, seats, moves) == internals.recorded_game(V1 / "recording" / name)


def test_records_of_version_2_open_whole(user_folder):
    user_folder.mkdir()
    shutil.copy(V2 / "records-version-2.sqlite", user_folder / "records.sqlite")
    found, released = run_json("scores"), json.loads((V1 / "scores.json").read_bytes())
    added = found["boards"]["cafe"].pop(0)
    assert (added["name"], added["seconds"], added["daily"], added["claim"]) == (
        "Süd",
        61.5,
        str(DAY),
        "K7QM",
    )
    found["boards"]["cafe"][0]["rank"] -= 1
    assert cut_to(found, released) == released
    assert internals.visits(DAY) == (3, 1) and internals.game_to_resume()["events"] == 40
