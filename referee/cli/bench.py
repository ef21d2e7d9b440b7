"""`bench`: measure speed and memory on this computer."""

from __future__ import annotations

import json
import os
import platform
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from referee.diagnostics.bench.measuring import Measurement

JSON_VERSION = 1


@click.command("bench")
@click.argument("names", nargs=-1, metavar="[ROW]...")
@click.option("--video", type=click.Path(path_type=Path), help="For the race row: a video of your own.")
@click.option("--card", metavar="ID|FILE", help="The card that is built in that video.")
@click.option("--seat", "seats", multiple=True, metavar="NAME=X,Y,W,H", help="A seat in it, as for race.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    names: tuple[str, ...], video: Path | None, card: str | None, seats: tuple[str, ...], as_json: bool
) -> None:
    """Measure speed and memory on this computer.

    \b
    Rows with a target: moving, nearly-done, still, race, cold, call, tick, speech, scoreboard, memory,
    solver, phone, phone-hour, cards, records.
    Rows that show growth: seats, sizes.

    With no ROW it runs them all, which takes a few minutes. A baseline is the time to decode the same
    1080p frame from JPEG. Exits 1 if a target is missed.
    """
    from referee.diagnostics.bench.rows import ROWS, run_apart
    from referee.diagnostics.bench.whole_process import Footage, race

    if unknown := [name for name in names if name not in ROWS]:
        raise click.UsageError(f"There is no row '{unknown[0]}'. Choose from {', '.join(ROWS)}.")
    rows = {name: ROWS[name] for name in names or ROWS}
    if video and card and "race" in rows:
        rows["race"] = partial(race, Footage(video, card, seats))
    elif video or card or seats:
        raise click.UsageError("--video and --card go together, and are for the race row.")
    results, computer = {}, _computer()
    click.echo(computer, err=as_json)
    for name, row in rows.items():
        results[name] = run_apart(row)
        for measurement in results[name]:
            click.echo(_line(measurement), err=as_json)
    passed = not any(each.is_missed for row in results.values() for each in row)
    if as_json:
        data = {
            name: [{**asdict(each), "name": each.name.strip()} for each in results[name]] for name in rows
        }
        click.echo(
            json.dumps({"version": JSON_VERSION, "computer": computer, "passed": passed, "rows": data})
        )
    raise SystemExit(0 if passed else 1)


def _computer() -> str:

    import cv2

    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{system}, Python {platform.python_version()}, OpenCV {cv2.__version__}"


def _line(measured: Measurement) -> str:
    target = ""
    for sign, bound in (("<=", measured.at_most), (">=", measured.at_least)):
        if bound is not None:
            target = f"{'MISSED' if measured.is_missed else 'ok'} {sign} {bound:g}"
    value = f"{measured.value:.0f}" if measured.value >= 100 else f"{round(measured.value, 3):.3g}"
    return f"{measured.name:46}{value:>6} {measured.unit:10}{target:15}{measured.note}".rstrip()
