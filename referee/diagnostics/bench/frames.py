"""What one frame costs: with hands moving, on a still table, from nothing, and as the table grows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from referee.arrays import Image, Region
from referee.cards.card import Card
from referee.diagnostics.bench.measuring import Baseline, Measurement, timed
from referee.diagnostics.bench.tables import (
    FULL_HD,
    HARD_SURFACE,
    HARD_TILT,
    SETS,
    SURFACE,
    TILT,
    bench_table,
    frames_until,
    seats_of,
    some_cards,
)
from referee.geometry.pieces import FULL_SET
from referee.judging.judge import judge
from referee.judging.verdict import Verdict
from referee.simulator.live import LiveTable
from referee.simulator.still import table as still_table
from referee.sources.frame import Frame
from referee.table.table import Table
from referee.vision.observe import observe

_BUILD_SECONDS = 4.0
_SIZES = {"720p": (1280, 720), "1080p": FULL_HD, "4K": (3840, 2160)}


def _step_times(watcher: Table, frames: Iterable[Frame], baseline: Baseline) -> list[float]:
    return [timed(watcher.step, Frame(baseline.through_jpeg(each.image), each.time))[1] for each in frames]


def _racing_times(
    table: LiveTable, rounds: int, seconds: float, baseline: Baseline, is_seated: bool = True
) -> list[float]:
    """Every player builds without a pause, from each reveal to the next."""
    watcher, times = Table(seats_of(table) if is_seated else None), []
    watcher.step(next(iter(table)))
    for card in some_cards(rounds):
        for player in table.players:
            player.build(card, seconds)
        watcher.start_race(card, table.now())
        times += _step_times(watcher, frames_until(table, table.now() + seconds), baseline)
    return times


def moving(rounds: int = 3, seconds: float = _BUILD_SECONDS) -> Iterator[Measurement]:
    for surface, tilt in ((SURFACE, TILT), (HARD_SURFACE, HARD_TILT)):
        for is_seated in (True, False):
            baseline = Baseline()
            times = _racing_times(
                bench_table(surface=surface, tilt=tilt), rounds, seconds, baseline, is_seated
            )
            name = f"Four moving seats, {'given' if is_seated else 'found'}, {surface} at {tilt} degrees"
            yield baseline.measure(f"{name}: median frame", float(np.median(times)), 1)
            yield baseline.measure("  99th percentile", float(np.percentile(times, 99)), 2)
            yield baseline.measure("  longest", max(times), 10)
            # Many frames get no look, so the median alone would hide what the looks cost.
            yield baseline.measure("  mean", float(np.mean(times)), 0.5)


def nearly_done(seconds: float = _BUILD_SECONDS) -> Iterator[Measurement]:
    """One player has a single piece to go, so every frame is followed, while the others build."""
    table, (card,), baseline = bench_table(), some_cards(1), Baseline()
    watcher, (leader, *others) = Table(seats_of(table)), table.players
    watcher.start_race(card, 0.0)
    for frame in frames_until(table, leader.build(card, 0.2, pieces=len(FULL_SET) - 1).clear_at + 1):
        watcher.step(frame)
    for player in others:
        player.build(card, seconds)
    times = _step_times(watcher, frames_until(table, table.now() + seconds), baseline)
    yield baseline.measure("Three moving seats and one nearly done: mean frame", float(np.mean(times)), 0.5)
    yield baseline.measure("  99th percentile", float(np.percentile(times, 99)), 2)


def still(seconds: float = 6.0) -> Iterator[Measurement]:
    """Mid-race, with every player sitting back from a half-built figure."""
    table, (card,), baseline = bench_table(), some_cards(1), Baseline()
    watcher = Table(seats_of(table))
    watcher.start_race(card, 0.0)
    for frame in frames_until(table, max(p.build(card, 0.2, pieces=4).clear_at for p in table.players)):
        watcher.step(frame)
    times = _step_times(watcher, frames_until(table, table.now() + seconds), baseline)
    yield baseline.measure("Four seats, still table: median frame", float(np.median(times)), 0.3)
    yield baseline.measure("  mean", float(np.mean(times)))


def _from_nothing(image: Image, region: Region, card: Card) -> Verdict:
    return judge(observe(image, region), card)


def cold(pictures: int = 6) -> Iterator[Measurement]:
    """Each seat of a full table in turn, with nothing known of the set, the table or the card."""
    for surface, tilt, target in ((SURFACE, TILT, 15), (HARD_SURFACE, HARD_TILT, 40)):
        baseline, looks = Baseline(), []
        for seed, card in enumerate(some_cards(pictures)):
            shown = still_table([card] * len(SETS), look=SETS, surface=surface, tilt=tilt, seed=seed)
            for seat in shown.seats:
                looks.append(
                    timed(_from_nothing, baseline.through_jpeg(shown.image), seat.region, replace(card))
                )
        verdicts, times = zip(*looks, strict=True)
        name = f"One seat from nothing, {surface} at {tilt} degrees: median"
        yield baseline.measure(name, float(np.median(times)), target)
        accepted = sum(verdict.accepted for verdict in verdicts)
        yield Measurement("  right builds accepted", accepted, f"of {len(verdicts)}")


def _growth(name: str, seats: int, size: tuple[int, int], seconds: float) -> Measurement:
    baseline = Baseline()
    times = 1000 * np.array(_racing_times(bench_table(seats, size), 2, seconds, baseline))
    note = f"median {np.median(times):.1f} ms; decoding it {1000 * baseline.seconds:.1f} ms"
    return Measurement(f"{name}, hands moving: mean frame", float(times.mean()), "ms", note=note)


def by_seats(seconds: float = _BUILD_SECONDS) -> Iterator[Measurement]:
    for seats in range(1, len(SETS) + 1):
        yield _growth(f"{seats} seat{'s' * (seats > 1)}", seats, FULL_HD, seconds)


def by_size(seconds: float = _BUILD_SECONDS) -> Iterator[Measurement]:
    for name, size in _SIZES.items():
        yield _growth(f"Four seats at {name}", len(SETS), size, seconds)
