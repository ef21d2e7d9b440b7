"""`race`: referee one card, from a camera, a video or a stream."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.cli.options import (
    card_option,
    listen_option,
    mirror_option,
    parse_region,
    strict_option,
    tolerance_for,
)
from referee.errors import PictureError

if TYPE_CHECKING:
    from referee.sources.source import Source
    from referee.table.reports import Seat, TableReport
    from referee.table.table import Table


def _parse_seats(texts: Sequence[str]) -> list[Seat]:
    from referee.table.reports import MAX_SEATS, Seat
    from referee.table.seating import seat_name

    if len(texts) > MAX_SEATS:
        raise PictureError(f"There are {len(texts)} seats. Give at most {MAX_SEATS}.")
    seats: dict[str, Seat] = {}
    for index, text in enumerate(texts):
        name, _, region = text.rpartition("=")
        name = name.strip() or seat_name(index)
        if name in seats:
            raise PictureError(f"Two seats are called '{name}'. Give each its own name.")
        seats[name] = Seat(name, parse_region(region))
    return list(seats.values())


def _run_headless(source: Source, table: Table) -> None:
    """Watch until someone wins or the source ends."""
    from referee.cli.unattended import unattended_frames
    from referee.modes.aiming import AimingHelp

    frames, aiming = unattended_frames(source), AimingHelp(source)
    if first := next(frames, None):
        table.step(first)  # A seat that is off the picture fails here, before the bar is drawn.
    tenths = round(10 * source.duration) if source.duration else None
    with click.progressbar(frames, tenths, "Watching", file=sys.stderr) as bar:
        for frame in frames:
            bar.update(round(10 * table.report.seconds(frame.time)) - bar.pos)
            if table.step(frame).outcome:
                return
            aiming.tell(frame, table.report)
    table.last_call()


def _result(report: TableReport, card_id: str) -> dict[str, object]:
    from referee.cli.verdict_json import JSON_VERSION, verdict_json

    outcome = report.outcome
    return {
        "version": JSON_VERSION,
        "card": card_id,
        "winner": outcome and outcome.winners[0],
        "seconds": outcome and round(report.seconds(outcome.time), 3),
        "called": outcome and round(report.seconds(report.finishes[0].called), 3),
        "dead_heat": outcome.winners if outcome and outcome.is_dead_heat else [],
        "seats": [
            {
                "name": each.seat.name,
                "region": each.seat.region,
                "verdict": each.verdict and verdict_json(each.verdict),
            }
            for each in report.seats
        ],
    }


@click.command("race")
@click.argument("source_name", metavar="SOURCE")
@card_option
@click.option(
    "--seat",
    "seat_texts",
    multiple=True,
    metavar="NAME=X,Y,W,H",
    help="A player's part of the picture, in pixels. Without any, seats are found.",
)
@click.option(
    "--seats",
    "seats_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Take the seats, their sets and their tolerances from a saved wrong call's call.json.",
)
@listen_option
@strict_option
@mirror_option
@click.option("--flip", is_flag=True, help="The picture is mirrored: flip it back.")
@click.option(
    "--record", type=click.Path(path_type=Path), metavar="FILE", help="Save a clip to replay later."
)
@click.option(
    "--trace",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write each frame's tracks and decisions as JSON lines.",
)
@click.option(
    "--json", "as_json", is_flag=True, help="Open no window: run at full speed and print the result."
)
def command(
    source_name: str,
    card_name: str,
    seat_texts: tuple[str, ...],
    seats_file: Path | None,
    strict: bool,
    allow_mirror: bool,
    flip: bool,
    record: Path | None,
    trace: Path | None,
    as_json: bool,
) -> None:
    """Referee a race to build one card. SOURCE is a camera number, phone, a video or a stream."""
    from referee.cards.library import load_card
    from referee.sources.opening import open_source
    from referee.table.table import Table
    from referee.table.trace import tracing

    if seats_file and (seat_texts or strict or allow_mirror):
        raise PictureError("--seats holds the tolerances too. Leave out --seat, --strict and --allow-mirror.")
    seats = _parse_seats(seat_texts)
    if seats_file:
        from referee.records.wrong_calls import read_seats

        seats = read_seats(seats_file)
    card = load_card(card_name)
    with (
        tracing(trace) if trace else nullcontext() as write_trace,
        open_source(source_name, flip, record, progress=lambda text: click.echo(text, err=True)) as source,
    ):
        table = Table(seats or None, tolerance_for(strict, allow_mirror), source.lost_after)
        table.trace = write_trace or table.trace
        table.start_race(card)
        if as_json:
            _run_headless(source, table)
            click.echo(json.dumps(_result(table.report, card.id)))
            return
        from referee.ui.race_screen import run_race_window

        run_race_window(source, table)
    outcome = table.report.outcome
    click.echo(f"{' and '.join(outcome.winners)} finished first." if outcome else "Nobody finished.")
