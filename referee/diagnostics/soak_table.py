"""Plays one table's rounds through the real set-up and watcher, and compares each call with the truth."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import psutil

from referee.diagnostics.soak_script import Script, random_table, script_round
from referee.paths import write_whole
from referee.simulator.live import LiveTable
from referee.simulator.set_up import learned_seats
from referee.sources.frame import Frame
from referee.sources.recording import Recorder
from referee.table.reports import TableReport
from referee.table.setup.profile import TableProfile, save_profile
from referee.table.table import Table

ROUNDS_A_TABLE = 10
_LEAST_WATCH, _MOST_WATCH = 0.8, 2.5  # Seconds of quiet table: time for a wrong call, and for a late one.
_ROUNDING = 1e-6  # seconds


@dataclass(frozen=True)
class RoundResult:
    """`number` counts from 1 over the whole soak. `first` holds the seats, from 0, that were called first."""

    number: int
    seats: int
    right_builds: int
    is_equal: bool
    first: tuple[int, ...]
    wrong_awards: tuple[str, ...]
    misses: tuple[str, ...]
    set_up_failed: bool
    story: str
    megabytes: float
    is_undecided: bool = False
    """Whether the first to finish had to share a dead heat with someone later."""

    @property
    def failed(self) -> bool:
        return bool(self.wrong_awards or self.misses or self.set_up_failed)


def _first(report: TableReport) -> tuple[int, ...]:
    return tuple(map(int, report.outcome.winners)) if report.outcome else ()


def _true_places(script: Script) -> tuple[set[int], set[int]]:
    """The seats whose right builds were done first, and those whose were done later."""
    times = {seat: attempt.build.done_at for seat, attempt in enumerate(script.attempts) if attempt.is_right}
    earliest = {seat for seat, time in times.items() if time == min(times.values())}
    return earliest, set(times) - earliest


def is_undecided(script: Script, report: TableReport) -> bool:
    """A dead heat between the first to finish and a later player. It wrongs nobody, but is no answer."""
    return all(seats.intersection(_first(report)) for seats in _true_places(script))


def wrong_awards(script: Script, report: TableReport, fps: float) -> Iterator[str]:
    """A wrong build accepted, a build accepted before it was done, or the card given to a later player."""
    earliest, first = _true_places(script)[0], _first(report)
    for finish in report.finishes:
        seat = int(finish.seat)
        attempt = script.attempts[seat]
        if not attempt.is_right:
            yield f"seat {seat + 1} was accepted with a wrong build ({attempt.way})"
        elif finish.span.by < attempt.build.done_at - max(attempt.build.near_for, 1 / fps) - _ROUNDING:
            yield f"seat {seat + 1} was accepted before it was done"
        elif seat in first and earliest.isdisjoint(first):
            yield f"seat {seat + 1} was called first but finished later"


def misses(script: Script, report: TableReport) -> Iterator[str]:
    called = {int(finish.seat) for finish in report.finishes}
    for seat, attempt in enumerate(script.attempts):
        if attempt.is_right and seat not in called:
            verdict = report.seats[seat].verdict
            yield f"seat {seat + 1} was missed ({verdict.reason if verdict else report.seats[seat].state})"


def _watch(
    table: LiveTable, watcher: Table, script: Script, clip: Recorder | None
) -> tuple[TableReport, Frame]:
    watcher.start_race(script.card, table.now())
    for frame in table:
        report = watcher.step(frame)
        if clip:
            clip.add(frame)
        quiet = frame.time - script.quiet_at
        if quiet >= _MOST_WATCH or (quiet >= _LEAST_WATCH and not any(misses(script, report))):
            break
    watcher.end_race()
    return report, frame


def play_table(
    seed: int, numbers: range, save: Path | None = None, filmed: int | None = None
) -> list[RoundResult]:
    """`numbers` start at a table's first round. A failed round's last frame and seats go in `save`."""
    gc.collect()  # The last table refers to itself, and its pictures would count as this one's memory.
    rng = np.random.default_rng([seed, numbers[0]])
    table, setting = random_table(rng)
    found = learned_seats(table)
    watcher = Table([replace(seat, name=str(index)) for index, seat in enumerate(found or table.seats)])
    results = []
    for number in numbers:
        script = script_round(table, rng)
        stem = f"seed-{seed}-round-{number}"
        clip = Recorder(save / f"{stem}.mkv") if save and number == filmed else None
        report, frame = _watch(table, watcher, script, clip)
        if clip:
            clip.close()
        result = RoundResult(
            number,
            len(table.players),
            sum(attempt.is_right for attempt in script.attempts),
            script.is_equal,
            _first(report),
            tuple(wrong_awards(script, report, table.fps)),
            tuple(misses(script, report)),
            found is None and number == numbers[0],
            "; ".join((script.card.id, setting, *script.upsets)),
            psutil.Process().memory_info().rss / 1e6,
            is_undecided(script, report),
        )
        if save and (result.failed or clip):
            write_whole(save / f"{stem}.png", cv2.imencode(".png", frame.image)[1].tobytes())
            save_profile(
                TableProfile(table.view.width, table.view.height, watcher.seats), save / f"{stem}.json"
            )
        results.append(result)
    return results
