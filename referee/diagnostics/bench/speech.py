"""From an event to the first sound of its call, in a recording of what the loudspeaker would be sent."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from referee import language
from referee.diagnostics.bench.measuring import Measurement
from referee.language import tr
from referee.voice.lines import Line, call

_PATIENCE = 10.0  # seconds


def recording_into(file: Path) -> dict[str, str]:
    """The environment in which SDL plays into a file, at the pace of a real device."""
    return {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(file)}


def speech(repeats: int = 2) -> Iterator[Measurement]:
    """Only eSpeak NG speaks through the game's own mixer, so only it can be recorded."""
    with TemporaryDirectory() as folder:
        os.environ |= recording_into(recording := Path(folder) / "speech.raw")
        codes = list(language.languages()) * repeats
        delays = list(first_sounds(recording, codes)) if sys.platform == "linux" else []
    if delays:
        note = f"median {median(delays):.2f} s"
        yield Measurement("An event to its first sound: longest", max(delays), "s", 0.3, note=note)
    yield Measurement(
        "  calls recorded", len(delays), f"of {len(codes)}", note="" if delays else "needs eSpeak NG"
    )


def first_sounds(recording: Path, codes: Iterable[str]) -> Iterator[float]:
    """A long call in each language that has a voice. Each event comes just too late for a frame."""
    from referee.ui.kit import Part, Space
    from referee.ui.window import FRAME_RATE, Screen, Window

    class Calling(Screen):
        line = call()

        def layout(self) -> Part:
            return Space()

        def script(self) -> list[Line]:
            return [self.line]

    with Window() as window, recording.open("rb") as played:
        window.push(screen := Calling())
        for occasion, code in enumerate(codes):
            language.use(code)
            words = (
                tr("{name}: wrong call", name="Maximiliane"),
                tr("The pieces lie too loosely. Push them together."),
            )
            window.voice.hush()
            window.tick()
            while window.voice.is_busy:
                time.sleep(0.01)
            if not window.voice.has_voice:
                continue
            time.sleep(0.2)  # The last call drains away.
            played.read()
            began = time.perf_counter()
            screen.line = call(*words, occasion=occasion)
            time.sleep(1 / FRAME_RATE)
            window.tick()
            while not any(played.read()) and time.perf_counter() < began + _PATIENCE:
                time.sleep(0.002)
            yield time.perf_counter() - began
