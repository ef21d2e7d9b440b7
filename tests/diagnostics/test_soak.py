import json
from collections import Counter
from dataclasses import asdict, replace

import numpy as np
import pytest
from click.testing import CliRunner

from referee.cards.card import OPENING_SQUARE
from referee.cli.main import program
from referee.diagnostics import soak, soak_table
from referee.diagnostics.soak_script import Attempt, Script, random_table, script_round
from referee.diagnostics.soak_table import RoundResult, is_undecided, wrong_awards
from referee.judging.verdict import Reason, Verdict
from referee.simulator.looks import LOOKS
from referee.simulator.player import Timing
from referee.simulator.surfaces import SURFACES
from referee.simulator.troubles import Troubles
from referee.sources.frame import Frame
from referee.sources.opening import open_source
from referee.table import seat_judge
from referee.table.reports import Finish, TableReport
from referee.table.setup.profile import load_profile
from referee.table.tracking.track import Span

SEED = 33  # Its first round has a right build and a wrong one.
CLEAN = RoundResult(1, 2, 1, False, (0,), (), (), False, "", 100.0)


def run(*arguments):
    return CliRunner().invoke(program, ["soak", f"--seed={SEED}", *map(str, arguments)])


def test_a_round_is_called_right_and_replays_the_same_with_its_pictures(tmp_path):
    result = run("--rounds", 1, "--json")
    summary = json.loads(result.stdout)
    assert result.exit_code == 0 and summary["rounds"] == 1 and summary["right_builds"] > 0
    assert (summary["wrong_awards"], summary["missed_finishes"], summary["failed_set_ups"]) == (0, 0, 0)
    assert "Round 2: called right" in run("--replay", 2, "--save", tmp_path).stdout
    profile = load_profile(tmp_path / f"seed-{SEED}-round-2.json")
    with open_source(tmp_path / f"seed-{SEED}-round-2.mkv") as clip:
        assert clip.duration > 2 and clip.read().image.shape[:2] == (profile.height, profile.width)


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (lambda verdict: Verdict(Reason.MISSING, ""), "was missed"),
        (lambda verdict: replace(verdict, reason=Reason.CORRECT) if verdict.outline else verdict, "accepted"),
    ],
    ids=["never accepts", "always accepts"],
)
def test_a_broken_referee_fails_the_soak(monkeypatch, tmp_path, broken, words):
    judge = seat_judge.best_of
    monkeypatch.setattr(seat_judge, "best_of", lambda *arguments: broken(judge(*arguments)))
    result = run("--rounds", 1, "--save", tmp_path)
    assert result.exit_code == 1 and words in result.stdout and "--replay 1" in result.stdout
    assert (tmp_path / f"seed-{SEED}-round-1.png").exists()


@pytest.mark.parametrize(
    ("calls", "words", "undecided"),
    [
        ([(0, 2.1), (1, 3.1)], [], False),
        ([(0, 1.9), (1, 2.85)], [], False),
        ([(0, 3.1), (1, 3.1)], [], True),
        ([(2, 2.1)], ["wrong build (stacked)"], False),
        ([(0, 1.85)], ["before it was done"], False),
        ([(0, 2), (1, 2.8)], ["before it was done"], False),
        ([(1, 3.1), (0, 3.2)], ["finished later"], False),
        ([(1, 3.1)], ["finished later"], False),
        ([(1, 3.1), (3, 3.1)], ["finished later"] * 2, False),
    ],
)
def test_what_counts_as_a_wrong_award(calls, words, undecided):
    builds = ("right", 2, 0), ("right", 3, 0.15), ("stacked", 1, 0), ("right", 3, 0)
    attempts = tuple(Attempt(way, Timing(at, at, near_for)) for way, at, near_for in builds)
    script = Script(OPENING_SQUARE, attempts, False, (), 3)
    report = TableReport(
        4,
        finishes=tuple(Finish(str(seat), Frame(None, time), None, Span(0, time), 4) for seat, time in calls),
    )
    found = list(wrong_awards(script, report, fps=10))
    assert all(word in fault for word, fault in zip(words, found, strict=True))
    assert is_undecided(script, report) is undecided


def test_tables_vary_in_set_surface_seats_and_light():
    stories = " ".join(random_table(np.random.default_rng(seed))[1] for seed in range(16))
    troubles = (*asdict(Troubles()), "flicker", "table-coloured", "10 frames", "30 frames")
    assert [word for word in (*LOOKS, *SURFACES, *troubles) if word not in stories] == []


def test_rounds_hold_every_trap():
    rng, seen = np.random.default_rng(4), Counter()
    table = random_table(rng)[0]
    for _ in range(30):
        script = script_round(table, rng)
        seen.update(
            [attempt.way for attempt in script.attempts] + [each.split()[0] for each in script.upsets]
        )
        seen["equal"] += script.is_equal
    traps = (
        "twin",
        "stacked",
        "moved",
        "missing",
        "mirrored",
        "stray",
        "arm",
        "bump",
        "light",
        "equal",
        "turned",
        "extra",
        *("close", "slid through", "hidden extra", "hovering", "resting", "focus"),
    )
    assert [trap for trap in traps if not seen[trap]] == []


def test_the_summary_counts_wins_on_equal_finishes_and_memory_over_time():
    firsts = [(0,), (1,), (1,), (0, 1), ()]
    results = [
        replace(CLEAN, is_equal=True, first=first, megabytes=100 + n) for n, first in enumerate(firsts)
    ]
    summary = soak.summarise(results)
    assert (summary.wins_by_seat, summary.fair_wins, summary.dead_heats) == (
        (1, 2, 0, 0),
        (1.5, 1.5, 0, 0),
        1,
    )
    assert summary.megabytes == (100, 101, 102, 103, 104)


def test_a_dead_heat_between_unequal_finishes_is_counted_but_is_no_failure():
    summary = soak.summarise([replace(CLEAN, first=(0, 1), is_undecided=True), CLEAN])
    assert (summary.undecided, summary.dead_heats, summary.passed) == (1, 0, True)


@pytest.mark.parametrize(
    ("fault", "rounds", "passed"),
    [("misses", 100, False), ("misses", 101, True), ("wrong_awards", 999, False)],
)
def test_it_passes_with_no_wrong_award_and_under_one_miss_in_a_hundred(fault, rounds, passed):
    assert soak.summarise([replace(CLEAN, **{fault: ("x",)})] + [CLEAN] * (rounds - 1)).passed is passed


def test_processes_do_not_change_the_results(monkeypatch):
    monkeypatch.setattr(soak, "ROUNDS_A_TABLE", 1)
    shared = list(soak.soak(2, SEED, jobs=2))
    alone = soak_table.play_table(SEED, range(1, 2))[0]
    assert [result.number for result in shared] == [1, 2]
    assert replace(shared[0], megabytes=0) == replace(alone, megabytes=0)
