import json

import cv2
import pytest
from click.testing import CliRunner

from referee import load_card, read_picture
from referee.cli.main import program
from referee.paths import shipped_folder
from referee.simulator.live import LiveTable

SAMPLES = shipped_folder("sample_footage")
CAT, MIRRORED, CARD = SAMPLES / "cat.jpg", SAMPLES / "cat-mirrored.jpg", SAMPLES / "cat.svg"


def run(*words):
    return CliRunner().invoke(program, list(map(str, words)))


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ([CAT], 0, "right"),
        ([MIRRORED], 1, "mirror image"),
        ([MIRRORED, "--allow-mirror"], 0, "right"),
        ([CAT, MIRRORED], 1, "right"),
        ([CAT, "--region", "0,0,60,60"], 1, "No pieces"),
    ],
)
def test_check_exits_with_the_verdict(words, status, said):
    result = run("check", *words, "--card", CARD)
    assert result.exit_code == status and said in result.stdout


def test_check_explains_its_call_and_leaves_json_clean(tmp_path):
    plain, explained = tmp_path / "plain.png", tmp_path / "explained.png"
    run("check", CAT, "--card", CARD, "--overlay", plain)
    result = run("check", CAT, "--card", CARD, "--json", "--explain", "--overlay", explained)
    assert json.loads(result.stdout)["accepted"]
    assert "chosen  seven pieces: margin +" in result.stderr and "widest gap" in result.stderr
    assert plain.read_bytes() != explained.read_bytes()


def test_a_fault_in_the_program_is_never_reported_as_a_wrong_build(monkeypatch, caplog):
    monkeypatch.setattr("referee.vision.reading.find_sets", lambda *_: 1 / 0)
    assert run("check", CAT, "--card", CARD).exit_code == 3
    assert "ZeroDivisionError" in caplog.text


def test_check_prints_json_and_draws_an_overlay(tmp_path):
    overlay = tmp_path / "größe.png"
    result = json.loads(run("check", CAT, "--card", CARD, "--json", "--overlay", overlay).stdout)
    assert (result["version"], result["accepted"], result["reason"]) == (1, True, "correct")
    assert [set(piece) for piece in result["pieces"]] == [
        {"kind", "x", "y", "angle", "flipped", "corners"}
    ] * 7
    assert (read_picture(overlay) != read_picture(CAT)).any()


@pytest.fixture
def bad_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "cut.jpg").write_bytes(CAT.read_bytes()[:9000])
    (tmp_path / "words.jpg").write_text("not a picture")
    lines = CARD.read_text().splitlines()
    lines.remove(next(line for line in lines if "<polygon" in line))
    (tmp_path / "six.svg").write_text("\n".join(lines))


@pytest.mark.parametrize(
    "words",
    [
        *(["check", name, "--card", CARD] for name in ("gone.jpg", "empty.jpg", "cut.jpg", "words.jpg")),
        *(["race", name, "--card", CARD, "--json"] for name in ("gone.avi", "empty.jpg", "words.jpg")),
        ["check", CAT, "--card", "six.svg"],
        ["check", CAT, "--card", "no-such-card"],
        ["check", CAT, "--card", CARD, "--region", "0,0,9000,10"],
        ["check", CAT, "--card", CARD, "--region", "left"],
        ["check", CAT, "--card", CARD, "--overlay", "out.txt"],
        ["check", "cut.jpg", "--card", CARD, "--overlay", "cut.jpg"],
        ["race", SAMPLES / "race.mp4", "--card", CARD, "--json", "--seat", "far=9000,0,10,10"],
        [
            "race",
            SAMPLES / "race.mp4",
            "--card",
            CARD,
            "--json",
            "--seat",
            "a=0,0,9,9",
            "--seat",
            "a=9,9,9,9",
        ],
    ],
)
def test_bad_input_gets_one_line_and_exit_2(bad_files, words):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: ") and result.stderr.count("\n") == 1


@pytest.mark.parametrize(("card", "winner", "seconds"), [("cat", "right", 0.6), ("house", None, None)])
def test_race_prints_the_winner_and_the_video_time(tmp_path, card, winner, seconds):
    table, video = LiveTable(2, (960, 540), fps=10, duration=1.3), tmp_path / "race.avi"
    table.players[1].place(load_card("cat"), at=0.6)
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), 10, (960, 540))
    for frame in table:
        writer.write(frame.image)
    writer.release()
    seats = ["--seat=left=0,0,480,540", "--seat=right=480,0,480,540"]
    trace = tmp_path / "new" / "trace.jsonl"
    result = json.loads(run("race", video, "--card", card, "--json", *seats, "--trace", trace).stdout)
    assert (result["winner"], result["seconds"]) == (winner, seconds)
    lines = [json.loads(line) for line in trace.read_text().splitlines()]
    assert [line["time"] for line in lines] == [n / 10 for n in range(len(lines))] and len(lines) > 8
    assert [(each["seat"], each["time"]) for each in lines[-1]["finishes"]] == [(winner, seconds)] * bool(
        winner
    )


@pytest.mark.parametrize(
    ("option", "name", "content", "said"),
    [
        ("--trace", "", None, "Cannot write"),
        ("--trace", "precious.mkv", "a video", "is not a trace"),
        ("--seats", "absent.json", None, "Cannot read"),
        ("--seats", "call.json", "[1]", "is not a saved call"),
        ("--seats", "call.json", '{"version": 1, "seats": []}', "is not a saved call"),
        ("--seats", "call.json", '{"version": 2}', "newer version"),
    ],
)
def test_race_refuses_a_file_that_it_cannot_use_and_leaves_it_alone(tmp_path, option, name, content, said):
    if content:
        (tmp_path / name).write_text(content)
    result = run("race", CAT, "--card", "cat", "--json", option, tmp_path / name)
    assert result.exit_code == 2 and said in result.stderr and str(tmp_path / name) in result.stderr
    assert not content or (tmp_path / name).read_text() == content
