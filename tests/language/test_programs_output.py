"""What programs read is the same in every language."""

import json

import pytest
from click.testing import CliRunner

from referee.cli.main import program
from referee.paths import shipped_folder
from referee.records.database import open_records
from referee.records.hall import Board, CardTime, HallOfFame
from referee.records.tournaments import save_tournament
from referee.rules.tournament import moves
from referee.rules.tournament.state import Mark, Plan

SAMPLES = shipped_folder("sample_footage")


@pytest.fixture
def run(system):
    def run(locale, *words):
        system(LANG=f"{locale}.UTF-8")
        return CliRunner().invoke(program, list(map(str, words)))

    return run


@pytest.mark.parametrize("words", ["scores --json", "scores --csv", "scores", "cards list --json"])
def test_scores_and_cards(run, words):
    with open_records() as database:
        HallOfFame(database).save_time(Board.SCREEN_PRACTICE, CardTime("Guest", "cat", "Cat", 12.5))
    english, french = (run(locale, *words.split()).stdout for locale in ("en_US", "fr_FR"))
    assert "Cat" in english and french == english


def test_a_tournaments_csv(run, tmp_path):
    state = moves.begin(["North", "South", "Guest 1"], Plan(), 1)
    save_tournament(moves.record(state, (0, 0), [Mark(1, 1, 9.5), Mark(0), Mark(2)], "Cat", 1.8e9))
    for locale in ("en_US", "de_DE"):
        run(locale, "tournament", "--out", tmp_path / f"{locale}.csv")
    english = (tmp_path / "en_US.csv").read_bytes()
    assert b",Cat,Won,1,9.5," in english and (tmp_path / "de_DE.csv").read_bytes() == english


def test_of_a_verdict_only_the_message_changes(run):
    words = "check", SAMPLES / "cat-mirrored.jpg", "--card", SAMPLES / "cat.svg", "--json"
    results = [run(locale, *words) for locale in ("en_US", "es_ES")]
    english, spanish = (
        json.loads(each.stdout, object_hook=lambda fields: fields | {"message": ""}) for each in results
    )
    assert spanish == english and spanish["reason"] == "mirrored"
    assert "espejo" in json.loads(results[1].stdout)["message"]
    assert [each.exit_code for each in results] == [1, 1]


def test_an_error_is_translated_and_keeps_its_exit_code(run, tmp_path):
    result = run("de_DE", "check", tmp_path / "none.jpg", "--card", SAMPLES / "cat.svg")
    assert result.exit_code == 2 and result.stderr.startswith("Fehler: Die Datei")
