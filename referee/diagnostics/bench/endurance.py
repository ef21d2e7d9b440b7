"""The scoreboard's rate while vision runs, and memory from round to round."""

import gc
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from referee.diagnostics.bench.measuring import Measurement, as_jpeg, decoded
from referee.diagnostics.bench.tables import FPS, bench_table, frames_until, seats_of, some_cards
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.table.reports import Seat
from referee.table.table import Table

_MOST_MEGABYTES = 400
_FLAT_MEGABYTES = 10


def megabytes() -> float:
    return float(psutil.Process().memory_info().rss) / 1e6


class _Replay(Source):
    """Frames rendered beforehand, round and round. Each is decoded as it is read, as a webcam's is."""

    def __init__(self, folder: Path) -> None:
        super().__init__("Rendered table")
        self._files, self.count, self.most_megabytes = cycle(sorted(folder.iterdir())), 0, 0.0

    def _next(self) -> Frame:
        self.count += 1
        self.most_megabytes = max(self.most_megabytes, megabytes())
        return Frame(decoded(np.fromfile(next(self._files), np.uint8)), self.count / FPS)

    def _release(self) -> None:
        """Nothing is open."""


def _film(folder: Path, seconds: float) -> tuple[Seat, ...]:
    table, (card,) = bench_table(), some_cards(1)
    seats = seats_of(table)
    for player in table.players:
        player.build(card, seconds, pieces=6)
    for number, frame in enumerate(frames_until(table, seconds)):
        as_jpeg(frame.image).tofile(folder / f"{number:06}.jpg")
    return seats


def scoreboard(seconds: float = 6.0) -> Iterator[Measurement]:
    from referee.ui.pace import scoreboard_frame_rate

    with TemporaryDirectory() as folder:
        seats, source = _film(Path(folder), seconds), _Replay(Path(folder))
        gc.collect()  # The simulator's pictures are no part of a game's memory.
        rate = scoreboard_frame_rate(source, seats, seconds)
    note = f"vision took {source.count / seconds:.0f} of {FPS} frames a second"
    yield Measurement("1080p scoreboard while vision runs", rate, "a second", at_least=30, note=note)
    yield Measurement("  memory, with the window", source.most_megabytes, "MB", _MOST_MEGABYTES)


def memory(rounds: int = 24, seconds: float = 1.5) -> Iterator[Measurement]:
    """The simulator is in the same process, so a real table needs less."""
    table, held = bench_table(), []
    watcher = Table(seats_of(table))
    for card in some_cards(rounds):
        clear_at = max(player.build(card, seconds).clear_at for player in table.players)
        watcher.start_race(card, table.now())
        for frame in frames_until(table, clear_at + seconds / 2):
            watcher.step(frame)
            held.append(megabytes())
    thirds = [float(np.median(third)) for third in np.array_split(held, 3)]
    yield Measurement(f"Memory over {rounds} rounds: most", max(held), "MB", _MOST_MEGABYTES)
    note = f"by thirds: {', '.join(f'{third:.0f}' for third in thirds)} MB"
    yield Measurement("  growth once warm", thirds[2] - thirds[1], "MB", _FLAT_MEGABYTES, note=note)
