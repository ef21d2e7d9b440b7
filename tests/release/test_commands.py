"""Every command, flag, exit code and JSON key of release 0.1.0."""

import json

import click
import pytest

from tests.release.internals import BENCH_ROWS, program
from tests.release.promises import V1, cut_to, run, run_json

# Each command with all of its flags, and values that it must still take.
DECKS = "--deck blue --deck red --deck yellow --deck green"
BOARDS = "real-runs screen-runs fury-wins fastest-cards cafe real-practice screen-practice"
COMMAND_LINES = [
    "play",
    "play --source game.mkv --seed 7 --record new.mkv",
    "solo",
    "solo --screen --practice",
    "solo --practice cat --source 0 --seed 7 --record new.mkv",
    "cafe",
    "cafe --source 0 --staff-key f12 --keep-pictures",
    "cafe --no-keep-pictures",
    "cafe --reset-pin",
    "demo",
    "race 0 --card cat --json --seat A=0,0,9,9 --seat B=9,0,9,9",
    "race 0 --card cat --strict --allow-mirror --flip --record new.mkv",
    "check a.jpg b.jpg --card cat --json --overlay out.png --region 0,0,9,9 --strict --allow-mirror",
    f"cards list {DECKS} --own --json",
    "cards show cat --fan --out cat.svg",
    f"cards sheet cat swan {DECKS} --own --fan --no-names --out cards.png",
    f"cards print cat swan {DECKS} --own --paper letter --out cards.pdf",
    "cards print --paper a4",
    "cards import heron.jpg --name Heron --deck blue --out heron.svg",
    "scores --all --json --out scores.json",
    "scores --csv",
    "scores --delete-name North --delete-entry 12",
    *(f"scores --board {board}" for board in BOARDS.split()),
    "doctor",
    "bench",
    "bench moving race --video race.mkv --card cat --seat A=0,0,9,9 --seat B=9,0,9,9 --json",
    "soak",
    "soak --rounds 10 --seed 7 --jobs 2 --replay 3 --save failed --json",
]
VERDICT_KEYS = {"accepted", "reason", "message", "where", "gap", "closeness", "pieces"}
PIECE_KEYS = {"kind", "x", "y", "angle", "flipped", "corners"}
RIGHT, MIRRORED, MISSING = (V1 / "photos" / f"{name}.jpg" for name in ("right", "mirrored", "missing"))


def assert_verdict_keys(verdict):
    assert verdict.keys() >= VERDICT_KEYS
    assert verdict["pieces"] and all(piece.keys() >= PIECE_KEYS for piece in verdict["pieces"])


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_released_command_line_still_parses(line):
    command, words = program, line.split()
    while isinstance(command, click.Group):
        command = command.get_command(click.Context(command), words.pop(0))
    command.make_context("tangram-referee", words)


@pytest.mark.parametrize("flag", ["-h", "--help", "--version"])
def test_help_and_version_exit_0(flag):
    assert run(flag).exit_code == 0


def test_bench_keeps_its_rows():
    rows = "moving still race cold call scoreboard memory solver seats sizes cards records"
    assert set(BENCH_ROWS) >= set(rows.split())


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ((RIGHT, "--strict"), 0),
        ((MIRRORED, "--allow-mirror"), 0),
        ((MIRRORED,), 1),
        ((RIGHT, "--region", "0,0,100,100"), 1),
        ((RIGHT, "--region", "left"), 2),
        ((MISSING, V1 / "cards.txt"), 2),
    ],
)
def test_check_keeps_its_exit_codes(words, code):
    assert run("check", *words, "--card", "cat").exit_code == code


@pytest.mark.parametrize(
    "words",
    [
        ("check", RIGHT, "--card", "no-such-card"),
        ("race", V1 / "no-such-video.mkv", "--card", "cat", "--json"),
        ("cards", "import", V1 / "cards.txt"),
        ("scores", "--delete-entry", 12),
        ("no-such-command",),
    ],
)
def test_bad_input_exits_2(words):
    assert run(*words).exit_code == 2


def test_a_newer_file_fails_doctor_and_is_left_as_it_is(data, no_cameras):
    newer = "[general]\nversion = 9999\n"
    (data / "settings.ini").write_text(newer)
    assert run("doctor").exit_code == 1
    assert (data / "settings.ini").read_text() == newer


def test_check_prints_one_object_a_photo():
    result = run("check", RIGHT, MISSING, "--card", "cat", "--json")
    right, missing = found = list(map(json.loads, result.stdout.splitlines()))
    expected = [
        {"version": 1, "photo": str(RIGHT), "card": "cat", "accepted": True, "reason": "correct"},
        {"version": 1, "photo": str(MISSING), "card": "cat", "accepted": False, "reason": "missing"},
    ]
    assert (result.exit_code, cut_to(found, expected)) == (1, expected)
    assert (right["where"], len(missing["where"]), len(right["builds"])) == (None, 2, 1)
    for verdict in (right, missing, *right["builds"]):
        assert_verdict_keys(verdict)
    (medium,) = (piece for piece in right["pieces"] if piece["kind"] == "medium")
    assert (medium["x"], medium["y"]) == pytest.approx((297.5, 190.1), abs=3)
    assert [len(corner) for corner in medium["corners"]] == [2, 2, 2]


def test_race_prints_the_winner_and_every_seat():
    seats = ("--seat", "North=0,0,380,320", "--seat", "East=380,0,340,320")
    found = run_json("race", V1 / "recording" / "game.mkv", "--card", "candle", *seats)
    expected = {
        "version": 1,
        "card": "candle",
        "winner": "East",
        "seconds": 4.75,
        "dead_heat": [],
        "seats": [
            {"name": "North", "region": [0, 0, 380, 320], "verdict": {"accepted": False}},
            {"name": "East", "region": [380, 0, 340, 320], "verdict": {"accepted": True}},
        ],
    }
    assert cut_to(found, expected) == expected
    for seat in found["seats"]:
        assert_verdict_keys(seat["verdict"])


def test_race_names_a_dead_heat():
    found = run_json("race", V1 / "recording" / "game.mkv", "--card", "opening-square")
    assert sorted(found["dead_heat"]) == ["Seat 1", "Seat 2"]
    assert found["winner"] in found["dead_heat"]


def test_race_gives_nulls_and_exits_0_if_nobody_finishes():
    found = run_json("race", V1 / "recording" / "game.mkv", "--card", "cat", "--seat", "North=0,0,380,320")
    assert (found["winner"], found["seconds"], found["dead_heat"]) == (None, None, [])


@pytest.mark.parametrize(
    ("words", "name", "start"),
    [
        (("cards", "show", "cat", "--out"), "cat.svg", b"<"),
        (("cards", "show", "cat", "--fan", "--out"), "cat.png", b"\x89PNG"),
        (("cards", "sheet", "cat", "swan", "--no-names", "--out"), "sheet.png", b"\x89PNG"),
        (("cards", "print", "cat", "--paper", "letter", "--out"), "cards.pdf", b"%PDF"),
        (("check", RIGHT, "--card", "cat", "--overlay"), "why.png", b"\x89PNG"),
    ],
)
def test_commands_write_the_files_that_they_are_asked_for(tmp_path, words, name, start):
    assert run(*words, tmp_path / name).exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_an_imported_card_gets_the_documented_id_and_file(user_folder):
    card = V1 / "data" / "decks" / "yellow" / "Old House.svg"
    assert run("cards", "import", card, "--name", "Grey Heron", "--deck", "blue").exit_code == 0
    assert (user_folder / "decks" / "blue" / "my-grey-heron.svg").is_file()


def test_soak_keeps_its_keys_and_exits_0_on_right_calls():
    found = run_json("soak", "--replay", 1)
    keys = """version seed passed rounds right_builds wrong_builds wrong_awards missed_finishes failed_set_ups
        equal_finishes dead_heats wins_by_seat fair_wins megabytes failures"""
    assert found.keys() >= set(keys.split())
    assert (found["version"], found["passed"]) == (1, True)
