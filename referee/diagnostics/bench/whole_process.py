"""`race --json` as a whole process, against a process that only decodes the same video."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from referee.desktop.program import is_app
from referee.diagnostics.bench.measuring import Measurement, timed
from referee.diagnostics.bench.tables import FPS, FULL_HD, bench_table, frames_until, some_cards
from referee.errors import PictureError
from referee.simulator.renderer import expose
from referee.sources.recording import FixedRateWriter
from referee.sources.video import VideoFile

_CHANGES_A_SECOND = 2
_DECODE = """
import sys, time, cv2
start, video = time.perf_counter(), cv2.VideoCapture(sys.argv[1])
while video.read()[0]:
    pass
print(time.perf_counter() - start)
"""


@dataclass(frozen=True)
class Footage:
    """`card` and `seats` are spelled as for `race`."""

    video: Path
    card: str
    seats: tuple[str, ...] = ()


def _rendered(video: Path, seconds: float) -> Footage:
    """It is won at its very end, so that the referee has to watch all of it, and find the seats too."""
    table, (card,), sensor = bench_table(2, fps=_CHANGES_A_SECOND), some_cards(1), np.random.default_rng(0)
    noise, table.noise = table.noise, 0
    table.players[0].build(card, 1.5 * seconds)
    table.players[1].build(card, seconds - 1.4)
    with closing(FixedRateWriter(video, *FULL_HD, FPS)) as writer:
        for frame in frames_until(table, seconds - 1 / _CHANGES_A_SECOND):
            for repeat in range(FPS // _CHANGES_A_SECOND):
                expose(image := frame.image.copy(), np.ones(3), noise, sensor)
                writer.write(image, frame.time + repeat / FPS)
    return Footage(video, card.id)


def _python(*arguments: str) -> str:
    run = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)
    if run.returncode:
        last_words = run.stderr.strip().rpartition("\n")[2].removeprefix("Error: ")
        raise PictureError(last_words or "The race stopped short. Run `tangram-referee doctor`.")
    return run.stdout


def _measure(footage: Footage, kind: str, runs: int) -> Iterator[Measurement]:
    VideoFile(footage.video).close()
    video, seats = str(footage.video.absolute()), [f"--seat={seat}" for seat in footage.seats]
    races, decodes = [], []
    for _ in range(runs):
        races.append(
            timed(_python, "-m", "referee", "race", video, "--json", f"--card={footage.card}", *seats)
        )
        decodes.append(timed(_python, "-c", _DECODE, video))
    raced, decoding = (median(seconds for _, seconds in each) for each in (races, decodes))
    result, loop = json.loads(races[0][0]), median(float(printed) for printed, _ in decodes)
    outcome = f"won at {result['seconds']:.1f} s" if result["winner"] else "nobody won"
    note = f"{raced:.1f} s against {decoding:.1f} s; {outcome}"
    yield Measurement(f"race --json on {kind}", raced / decoding, "decodes", 3, note=note)
    yield Measurement("  with the decoder's start-up left out", raced / loop, "decodes")


def race(footage: Footage | None = None, seconds: float = 15, runs: int = 3) -> Iterator[Measurement]:
    if is_app():
        yield Measurement("race --json: not measured", 0, "", note="its baseline needs Python")
    elif footage:
        yield from _measure(footage, footage.video.name, runs)
    else:
        with TemporaryDirectory() as folder:
            yield from _measure(_rendered(Path(folder) / "race.avi", seconds), "rendered video", runs)
