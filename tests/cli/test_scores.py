import csv
import json

import pytest
from click.testing import CliRunner

from referee.cli.main import program
from referee.records.database import open_records
from referee.records.hall import Board, CardTime, GameResults, HallOfFame


def scores(*arguments):
    return CliRunner().invoke(program, ["scores", *map(str, arguments)])


def exported():
    return json.loads(scores("--json").stdout)


@pytest.fixture
def filled():
    with open_records() as database:
        hall = HallOfFame(database, clock=lambda: 1_700_000_000)
        hall.save_run(Board.REAL_RUNS, "北", 2, 201_234)
        hall.save_run(Board.SCREEN_RUNS, "[red]:star:", 1, 100_010)
        hall.save_game(1, GameResults(["=1+1"], [CardTime("北", "cat", "Cat", 12.34, "fan")]))
        hall.save_time(
            Board.SCREEN_PRACTICE, CardTime('a,"b"', "cat", "Cat", 75.0, hinted=True, splits=(1.0, 75.0))
        )


def test_empty_boards_say_how_to_start():
    assert "No scores yet" in scores().stdout


def test_the_boards_are_printed_with_names_as_typed(filled):
    printed = scores().stdout
    for words in (
        "Real-piece runs",
        "北",
        "201,234",
        "[red]:star:",
        "Fury wins",
        "12.3 s",
        "Cat (hinted)",
        "1:15.0",
    ):
        assert words in printed
    assert "北" not in scores("--board", "Screen-Runs").stdout


def test_json_has_a_version_and_every_board(filled):
    assert exported()["version"] == 1
    assert list(exported()["boards"]) == list(Board)
    assert exported()["boards"]["real-runs"] == [
        {
            "rank": 1,
            "id": 1,
            "name": "北",
            "played_at": "2023-11-14T22:13:20+00:00",
            "levels": 2,
            "score": 201_234,
            "aided": False,
        }
    ]


def test_csv_opens_in_a_spreadsheet_and_runs_no_formula(filled, tmp_path):
    assert scores("--out", tmp_path / "all.CSV").exit_code == 0
    content = (tmp_path / "all.CSV").read_bytes()
    assert content == b"\xef\xbb\xbf" + scores("--csv").stdout_bytes
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["北", "[red]:star:", "'=1+1", "北", 'a,"b"']
    assert (rows[2]["wins"], rows[4]["hinted"], rows[4]["splits"]) == ("1", "yes", "1.0 75.0")


def test_a_name_or_an_entry_is_deleted(filled):
    assert scores("--delete-name", "北").stdout == "Deleted 2 entries.\n"
    assert scores("--delete-entry", 2).exit_code == 0
    assert [board for board, entries in exported()["boards"].items() if entries] == [
        "fury-wins",
        "screen-practice",
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ("--delete-entry", 99),
        ("--delete-name", "Nobody"),
        ("--delete-name", ""),
        ("--delete-name", "x" * 500),
        ("--delete-name", "北", "--board", "cafe"),
        ("--delete-name", "Nobody", "--delete-entry", 1),
        ("--json", "--csv"),
        ("--out", "scores.txt"),
        ("--json", "--out", "records.sqlite"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(filled, arguments):
    before, result = exported(), scores(*arguments)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert exported() == before


def test_every_entry_is_one_line_and_wide_letters_keep_the_columns_straight():
    with open_records() as database, database.transaction():
        for score in range(12):
            HallOfFame(database).save_run(Board.SCREEN_RUNS, "北" * score or "x" * 100, 1, score)
    heading, *lines = scores("--all").stdout.strip().splitlines()
    assert heading == "On-screen runs" and len(lines) == 1 + 12
    assert lines[1].split()[:4] == ["1", "北" * 11, "1", "11"]
    assert len({len(line) + line.count("北") for line in lines}) == 1
    assert len(scores().stdout.strip().splitlines()) == 2 + 10
