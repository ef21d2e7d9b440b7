"""The soak: many rendered rounds, shared among processes, and what they add up to."""

import multiprocessing
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal

import cv2
import numpy as np

from referee.diagnostics.soak_table import ROUNDS_A_TABLE, RoundResult, play_table
from referee.table.reports import MAX_SEATS

MOST_MISSED = 0.01
_MEMORY_STEPS = 5


@dataclass(frozen=True)
class Summary:
    """On equal finishes a dead heat is nobody's win, and `fair_wins` is what chance would give each seat.

    `undecided` counts the dead heats between finishes that were not equal.
    `megabytes` is the most that a process held, in each fifth of the run.
    """

    rounds: int
    right_builds: int
    wrong_builds: int
    wrong_awards: int
    missed_finishes: int
    failed_set_ups: int
    undecided: int
    equal_finishes: int
    dead_heats: int
    wins_by_seat: tuple[int, ...]
    fair_wins: tuple[float, ...]
    megabytes: tuple[int, ...]

    @property
    def missed_share(self) -> float:
        return self.missed_finishes / max(self.right_builds, 1)

    @property
    def passed(self) -> bool:
        return self.wrong_awards == 0 and self.missed_share < MOST_MISSED


def summarise(results: Sequence[RoundResult]) -> Summary:
    equal = [result for result in results if result.is_equal]
    won = [result for result in equal if len(result.first) == 1]
    steps = np.array_split([result.megabytes for result in results], min(_MEMORY_STEPS, len(results)))
    return Summary(
        rounds=len(results),
        right_builds=sum(result.right_builds for result in results),
        wrong_builds=sum(result.seats - result.right_builds for result in results),
        wrong_awards=sum(len(result.wrong_awards) for result in results),
        missed_finishes=sum(len(result.misses) for result in results),
        failed_set_ups=sum(result.set_up_failed for result in results),
        undecided=sum(result.is_undecided for result in results),
        equal_finishes=len(equal),
        dead_heats=sum(len(result.first) > 1 for result in equal),
        wins_by_seat=tuple(sum(result.first == (seat,) for result in won) for seat in range(MAX_SEATS)),
        fair_wins=tuple(
            round(sum(1 / r.seats for r in won if seat < r.seats), 1) for seat in range(MAX_SEATS)
        ),
        megabytes=tuple(round(step.max()) for step in steps),
    )


def _start_worker() -> None:
    cv2.setNumThreads(1)
    signal(SIGINT, SIG_IGN)  # Ctrl+C is for the parent, which stops the workers.


def soak(rounds: int, seed: int, jobs: int = 1, save: Path | None = None) -> Iterator[RoundResult]:
    """Each round's result, in order. They do not depend on `jobs`."""
    numbers = range(1, rounds + 1)
    tables = [numbers[start : start + ROUNDS_A_TABLE] for start in range(0, rounds, ROUNDS_A_TABLE)]
    play = partial(play_table, seed, save=save)
    if min(jobs, len(tables)) == 1:
        yield from (result for table in tables for result in play(table))
        return
    # A forked copy of OpenCV's thread pool can hang.
    with multiprocessing.get_context("spawn").Pool(min(jobs, len(tables)), _start_worker) as pool:
        yield from (result for results in pool.imap(play, tables) for result in results)


def replay(number: int, seed: int, save: Path | None = None) -> RoundResult:
    """One round. The earlier ones at its table are played first, since they leave its pieces and light."""
    first = number - (number - 1) % ROUNDS_A_TABLE
    return play_table(seed, range(first, number + 1), save, filmed=number)[-1]
