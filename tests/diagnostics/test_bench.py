"""Each row is run small, for what it reports. No figure that depends on the clock is held to its target."""

import json
import math

import numpy as np
import pytest
from click.testing import CliRunner

from referee.cli.main import program
from referee.diagnostics.bench import call, endurance, frames, library, measuring, rows, tick, whole_process
from referee.diagnostics.bench.measuring import Baseline, Measurement
from referee.simulator.samples import load_samples


def bench(*arguments):
    return CliRunner().invoke(program, ["bench", *map(str, arguments)])


@pytest.mark.parametrize(
    ("row", "targets"),
    [
        (lambda: frames.moving(rounds=1, seconds=0.1), [1, 2, 10, 0.5] * 4),
        (lambda: frames.nearly_done(seconds=0.1), [0.5, 2]),
        (lambda: frames.still(seconds=0.1), [0.3, None]),
        (lambda: frames.cold(pictures=1), [15, None, 40, None]),
        (lambda: frames.by_seats(seconds=0.04), [None] * 4),
        (lambda: whole_process.race(seconds=1.5, runs=1), [3, None]),
        (lambda: endurance.scoreboard(seconds=0.2), [30, 400]),
        (lambda: endurance.memory(rounds=1, seconds=0.1), [400, 10]),
        (lambda: library.solver(count=2), [0.5, 2]),
        (lambda: library.by_records(records=20), [100] * 2),
    ],
    ids=[
        "moving",
        "nearly-done",
        "still",
        "cold",
        "seats",
        "race",
        "scoreboard",
        "memory",
        "solver",
        "records",
    ],
)
def test_a_row_gives_a_figure_for_each_target(row, targets):
    measured = list(row())
    assert [each.at_most or each.at_least for each in measured] == targets
    assert all(math.isfinite(each.value) for each in measured) and measured[0].value > 0


def test_the_call_comes_within_four_tenths_of_a_second_of_video_time():
    touched, lifted, from_rest, error, called = call.call(rounds=1)
    assert 0 < touched.value <= 0.4 and 0 < lifted.value <= 0.4 and from_rest.value >= lifted.value
    assert error.value <= 2 and called.value == 2


def test_each_piece_is_ticked_within_half_a_second_of_video_time():
    longest, ticked = tick.tick(cards=1, fps=10)
    assert 0 < longest.value <= 0.5 and ticked.value == ticked.at_least >= 5


def test_the_cards_row_really_loads_that_many():
    few, many = (int(each.name.split()[0]) for each in library.by_cards(times=2))
    assert many == 2 * few


def test_work_that_is_quicker_than_a_step_of_windows_clock_is_measured(monkeypatch):
    milliseconds = []
    monkeypatch.setattr(measuring.time, "process_time", lambda: sum(milliseconds) // 16 * 0.016)
    assert measuring.mean_cpu_seconds(milliseconds.append, 3, repeats=5) == pytest.approx(0.003, rel=0.1)


def test_a_baseline_is_the_median_decode(monkeypatch):
    decodes, baseline = iter([0.01, 0.5, 0.02]), Baseline()
    monkeypatch.setattr(measuring, "timed", lambda work, jpeg: (work(jpeg), next(decodes)))
    for _ in range(3):
        baseline.through_jpeg(np.zeros((8, 8, 3), "u1"))
    assert baseline.measure("", 0.1).value == pytest.approx(5)


@pytest.mark.parametrize(
    ("target", "code"), [({"at_most": 2}, 0), ({"at_most": 1}, 1), ({"at_least": 3}, 1), ({}, 0)]
)
def test_a_missed_target_is_marked_and_exits_1(monkeypatch, target, code):
    monkeypatch.setattr(rows, "run_apart", lambda row: [Measurement("  mean", 2, "ms", **target)])
    printed, data = bench("still"), json.loads(bench("still", "--json").stdout)
    assert printed.exit_code == code and ("MISSED" in printed.stdout) == bool(code) != data["passed"]
    assert [(each["name"], each["value"]) for each in data["rows"]["still"]] == [("mean", 2)]


def test_the_help_names_every_row():
    assert all(name in bench("--help").stdout for name in rows.ROWS)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["fast"], "no row 'fast'"),
        (["race", "--video", "clip.mp4"], "go together"),
        (["race", "--video", "absent.mp4", "--card", "cat"], "There is no file"),
        (
            ["race", "--video", load_samples().race.file, "--card", "no-such-card"],
            "There is no card",
        ),
    ],
)
def test_bad_input_gets_one_line(arguments, words):
    result = bench(*arguments)
    assert result.exit_code == 2 and words in result.stderr.splitlines()[-1]
