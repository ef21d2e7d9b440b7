"""What release 0.1.0 wrote or read still opens, with nothing lost."""

import csv
import json
import re
import shutil

import pytest

import referee
from tests.release import internals
from tests.release.promises import V1, cut_to, run, run_json

RULES = {
    "goal": "rainbow",
    "caller": "players",
    "cards": "imported",
    "wrong_call": "sit-out",
    "dead_heat": "share",
    "mirror_images": True,
    "strict": True,
    "time_limit": 120,
    "fourth_roll": "triple-again",
    "empty_deck": "roll-again",
}
SETTINGS = {
    "general": {"camera": "2", "mirrored": True, "muted": True, "full_screen": True, "player": "Équipe Nord"},
    "house_rules": RULES,
    "cafe": {"staff_key": "ctrl+f12", "keep_pictures": True, "idle_seconds": 60, "card_seconds": 240},
}
HOUSE_NAME = "Château \u2013 été"  # The dash tells Windows-1252 from Latin-1.
HOUSE = [
    ("large", 0.667, 3.142, 0.0, False),
    ("large", 1.5, 2.003, 45.0, False),
    ("medium", 2.0, 3.142, 45.0, False),
    ("parallelogram", 2.207, 1.061, 90.0, True),
    ("small", 0.667, 4.142, 180.0, False),
    ("small", 2.667, 2.808, 90.0, False),
    ("square", 2.5, 3.975, 0.0, False),
]
CAT = [
    ("large", 1.46, 2.959, 340.5, False),
    ("large", 2.9, 1.034, 250.5, False),
    ("medium", 1.892, 1.598, 160.5, False),
    ("parallelogram", 2.945, 2.1, 160.5, True),
    ("small", 0.517, 3.293, 160.5, False),
    ("small", 4.586, 2.559, 340.5, False),
    ("square", 4.465, 1.717, 70.5, False),
]
ENCODINGS = (
    "utf-8-bom",
    "utf-16-le-bom",
    "utf-16-be-bom",
    "utf-16-le",
    "utf-16-be",
    "utf-32-bom",
    "windows-1252",
)


def poses(card):
    """Turns that leave a piece looking the same count as one."""
    period = {"square": 90, "parallelogram": 180}
    return sorted(
        (
            p.kind,
            round(p.x, 3),
            round(p.y, 3),
            round(round(p.angle, 1) % period.get(p.kind, 360), 1),
            p.flipped,
        )
        for p in card.pieces
    )


def assert_settings(expected):
    found, notices = internals.settings()
    assert cut_to(found, expected) == expected
    assert not notices


def test_every_board_keeps_its_entries(data):
    boards = run_json("scores")["boards"]

    def lines(board, *keys):
        return [tuple(entry[key] for key in ("name", *keys)) for entry in boards[board]]

    assert lines("real-runs", "levels", "score") == [("South", 3, 301420), ("North", 2, 201165)]
    assert lines("screen-runs", "levels", "score") == [("Équipe Nord", 1, 100660), ("=東", 1, 100120)]
    assert lines("fury-wins", "wins") == [("North", 1)]
    assert lines("fastest-cards", "card_id", "seconds", "side") == [
        ("North", "cat", 29.75, "fan"),
        ("North", "swan", 33.0, "fan"),
        ("South", "house", 38.25, "expert"),
        ("North", "shark", 41.5, "fan"),
        ("East & West", "my-café-cat", 45.25, "fan"),
        ("North", "runner", 52.0, "expert"),
        ("North", "cocktail-glass", 58.5, "fan"),
        ("East & West", "cocktail-glass", 58.5, "fan"),
        ("North", "rocket", 64.5, "expert"),
    ]
    assert lines("cafe", "card_name", "seconds") == [("Visitor 1", "Cat", 74.31)]
    assert lines("real-practice", "splits") == [("North", [3, 6, 9, 12, 15, 18, 21.5])]
    assert lines("screen-practice", "seconds", "hinted") == [("East", 35.0, False), ("East", 14.0, True)]


def test_the_json_export_keeps_every_key_and_value(data):
    released = json.loads((V1 / "scores.json").read_bytes())
    assert cut_to(run_json("scores"), released) == released


def test_the_csv_export_keeps_every_column_in_its_place(data, tmp_path):
    assert run("scores", "--out", tmp_path / "scores.csv").exit_code == 0
    released, found = (
        list(csv.reader((folder / "scores.csv").read_text("utf-8").splitlines())) for folder in (V1, tmp_path)
    )
    assert [row[: len(released[0])] for row in found] == released


def test_released_entries_can_be_deleted(data):
    assert run("scores", "--delete-entry", 9).exit_code == 0
    assert run("scores", "--delete-name", "ÉQUIPE NORD").exit_code == 0
    boards = run_json("scores")["boards"]
    assert [entry["name"] for entry in boards["real-runs"] + boards["screen-runs"]] == ["North", "=東"]


def test_the_unfinished_game_resumes_where_it_stood(data):
    expected = {
        "players": [("North", ()), ("East & West", ("East", "West"))],
        "rules": RULES | {"goal": "five-cards"},
        "seed": 7,
        "events": 40,
        "roller": "East",
        "dealt": ["my-café-cat", "camel", "giraffe", "fir-tree", "cocktail-glass", "my-old house"],
        "won": [
            (1, "my-café-cat", "blue", "fan", 45.25),
            (0, "giraffe", "green", "expert", None),
            (0, "cocktail-glass", "red", "fan", 58.5),
            (1, "cocktail-glass", "red", "fan", 58.5),
        ],
        "card": ("yellow", "expert", True),
        "racing": True,
        "paused": True,
        "clock": 17.5,
    }
    assert cut_to(internals.game_to_resume(), expected) == expected


def test_a_finished_game_keeps_its_results_and_is_not_resumed(v1, data):
    shutil.copy(v1 / "finished-game.sqlite", data / "records.sqlite")
    assert internals.game_to_resume() is None
    boards = run_json("scores")["boards"]
    assert [(entry["name"], entry["wins"]) for entry in boards["fury-wins"]] == [("North", 1)]
    assert [entry["seconds"] for entry in boards["fastest-cards"]] == [29.75, 33.0, 38.25, 41.5, 52.0, 64.5]


def test_every_setting_is_read_and_outlasts_a_save(data):
    assert_settings(SETTINGS)
    internals.prefer(muted=False)
    assert_settings(SETTINGS | {"general": SETTINGS["general"] | {"muted": False}})


@pytest.mark.parametrize("form", [*ENCODINGS, "edited"])
def test_settings_are_read_as_editors_save_them(v1, data, form):
    shutil.copy(v1 / "saved-by-editors" / f"settings-{form}.ini", data / "settings.ini")
    assert_settings(SETTINGS)


@pytest.mark.parametrize(
    ("rule", "choices"),
    {
        "goal": "five-cards rainbow",
        "caller": "camera players",
        "cards": "all-decks shipped imported printed",
        "wrong_call": "wait sit-out lose-card free",
        "dead_heat": "new-card share",
        "fourth_roll": "count-afresh triple-again",
        "empty_deck": "reshuffle roll-again",
    }.items(),
)
def test_every_choice_of_house_rule_keeps_its_spelling(user_folder, rule, choices):
    user_folder.mkdir()
    for choice in choices.split():
        (user_folder / "settings.ini").write_text(f"[house_rules]\n{rule} = {choice}\n")
        assert_settings({"house_rules": {rule: choice}})


def test_the_table_keeps_its_seats_and_sets(data):
    north = {
        "name": "North",
        "region": (0, 0, 380, 320),
        "homography": pytest.approx(
            [35.7017, -0.576744, 170.447, -0.371268, 35.3045, 172.053, -0.00183155, -0.00305432, 1], rel=1e-5
        ),
        "rim": pytest.approx(-0.000566431),
        "colours": [
            *[(200, 118, 40), (52, 48, 214), (42, 127, 241), (167, 72, 127)],
            *[(48, 207, 243), (175, 135, 241), (83, 166, 65)],
        ],
    }
    team = {"name": "East & West", "region": (380, 0, 340, 320), "rim": pytest.approx(0.00344811)}
    expected = {"camera": "2", "mirrored": True, "size": (720, 320), "seats": [north, team]}
    assert cut_to(internals.table(), expected) == expected


def test_the_users_cards_stay_in_their_decks(data):
    expected = [
        {"id": "my-café-cat", "name": "Café cat", "deck": "blue", "difficulty": 0.66, "twin": None},
        {"id": "my-old house", "name": HOUSE_NAME, "deck": "yellow", "difficulty": 0.25, "twin": None},
    ]
    assert cut_to(run_json("cards", "list", "--own")["cards"], expected) == expected
    assert poses(referee.load_card("my-café-cat")) == CAT
    assert poses(referee.load_card("my-old house")) == HOUSE


@pytest.mark.parametrize(
    "name",
    [
        *(f"{encoding}.svg" for encoding in ENCODINGS),
        "windows-1252-declared.svg",
        "windows-1252-declared-as-utf-8.svg",
        "utf-16-declared-as-utf-8.svg",
        "upper-case-tags.svg",
        "compressed.svgz",
    ],
)
def test_a_card_is_read_as_editors_save_it(v1, name):
    card = referee.load_card(v1 / "saved-by-editors" / f"card-{name}")
    assert (card.name, poses(card)) == (HOUSE_NAME, HOUSE)


def test_doctor_finds_nothing_wrong_and_sets_nothing_aside(data, no_cameras):
    before = set(data.rglob("*"))
    result = run("doctor")
    assert result.exit_code == 0, result.output
    assert before <= set(data.rglob("*"))
    assert not list(data.rglob("*.damaged-*"))


def test_the_recording_replays_with_the_same_cards_and_calls(v1, data):
    """The moves name no cards, so this also holds the order in which a released seed deals them."""
    result = run("play", "--source", v1 / "recording" / "game.mkv")
    assert result.exit_code == 0, result.output
    # The sentence that explains a wrong call may change.
    assert re.sub(r"(Wrong call .*? s\.).*", r"\1", result.stdout).splitlines() == [
        "East rolls red: Objects & Shapes.",
        "  The card is Candle, Fan side.",
        "  Wrong call by North at 0.5 s.",
        "  East & West win the card in 1.5 s.",
        "North rolls green: Animals.",
        "  The card is Donkey, Expert side.",
        "  Paused.",
        "  Resumed.",
        "  North wins the card in 1.0 s.",
        "North: 1 card, East & West: 1 card",
    ]
