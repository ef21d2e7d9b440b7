"""`soak`: referee many rendered rounds, and count the wrong and the missed calls."""

from __future__ import annotations

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from referee.diagnostics.soak import Summary
    from referee.diagnostics.soak_table import RoundResult

JSON_VERSION = 1


@click.command("soak")
@click.option(
    "--rounds", type=click.IntRange(1, 1_000_000), default=1000, show_default=True, help="How many."
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Each gives other rounds.")
@click.option("--jobs", type=click.IntRange(1, 60), help="Processes to use.  [default: one a core, up to 8]")
@click.option("--replay", type=click.IntRange(1), metavar="ROUND", help="Play only this round.")
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for each failed round's last frame and seats and, with --replay, a clip.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    rounds: int, seed: int, jobs: int | None, replay: int | None, save: Path | None, as_json: bool
) -> None:
    """Referee many rendered rounds and count the wrong calls.

    Exits 1 on any wrong award, or if 1% of finishes or more are missed.
    """
    from rich.console import Console
    from rich.progress import track

    from referee.diagnostics import soak

    if replay:
        results = [soak.replay(replay, seed, save)]
    else:
        played, console = (
            soak.soak(rounds, seed, jobs or min(os.cpu_count() or 1, 8), save),
            Console(stderr=True),
        )
        results = list(track(played, "Rounds", rounds, console=console, disable=not console.is_terminal))
    summary, failures = soak.summarise(results), [result for result in results if result.failed]
    if as_json:
        data = {"version": JSON_VERSION, "seed": seed, "passed": summary.passed, **asdict(summary)}
        click.echo(json.dumps({**data, "failures": [asdict(result) for result in failures]}))
    else:
        for result in results if replay else failures:
            click.echo(_story(result))
        if failures and not replay:
            again = f"--seed {seed} --replay {failures[0].number} --save failed"
            click.echo(f"To see one: tangram-referee soak {again}\n")
        _print(summary)
    raise SystemExit(0 if summary.passed else 1)


def _story(result: RoundResult) -> str:
    faults = (
        *result.wrong_awards,
        *result.misses,
        *["a dead heat was called between unequal finishes"] * result.is_undecided,
        *["set-up did not find every seat"] * result.set_up_failed,
    )
    return f"Round {result.number}: {'; '.join(faults) or 'called right'} [{result.story}]"


def _print(summary: Summary) -> None:
    wins = ", ".join(map(str, summary.wins_by_seat))
    lines = {
        "Rounds": summary.rounds,
        "Builds": f"{summary.right_builds} right, {summary.wrong_builds} wrong",
        "Wrong awards": f"{summary.wrong_awards} (target 0)",
        "Missed finishes": f"{summary.missed_finishes}, or {summary.missed_share:.2%} (target under 1%)",
        "Failed set-ups": summary.failed_set_ups,
        "Undecided": f"{summary.undecided} dead heats between unequal finishes",
        "Equal finishes": f"{summary.equal_finishes}, of which {summary.dead_heats} were called dead heats",
        "Wins by seat on those": f"{wins} (chance gives {', '.join(map(str, summary.fair_wins))})",
        "Memory over time": ", ".join(map(str, summary.megabytes)) + " MB",
    }
    for name, value in lines.items():
        click.echo(f"{name:23}{value}")
