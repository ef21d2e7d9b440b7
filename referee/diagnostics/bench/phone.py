"""A phone's frames, over HTTPS on loopback: from a real browser while vision runs, and an hour's worth."""

import os
import ssl
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPSConnection
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import numpy as np
import psutil

from referee.diagnostics.bench.measuring import Measurement, as_jpeg
from referee.diagnostics.bench.tables import FPS, bench_table, some_cards
from referee.diagnostics.browser import ASK_NOTHING, find_chromium, phone_flags, write_film
from referee.errors import CameraError
from referee.modes.aiming import AimingHelp
from referee.paths import user_folder
from referee.sources.phone.addresses import LISTEN_VARIABLE
from referee.sources.phone.certificate import FILE_NAME
from referee.sources.phone.link import MAX_RATE
from referee.sources.phone.source import PhoneSource
from referee.table.table import Table

_HD = (1280, 720)
_RATE = 20
_FILM_SECONDS = 3
_BROWSER_STARTS_WITHIN = 90
_FLAT_MEGABYTES = 10


def _on_loopback(max_rate: int = MAX_RATE) -> PhoneSource:
    os.environ[LISTEN_VARIABLE] = "127.0.0.1"
    phone = PhoneSource(max_rate)
    phone.link.forget()
    return phone


@contextmanager
def _browser(chromium: str, folder: Path, film: Path, address: str) -> Iterator[None]:
    words = [chromium, "--headless", f"--user-data-dir={folder / 'profile'}", *phone_flags(film), address]
    browser = psutil.Popen(
        [*words, *ASK_NOTHING, "--window-size=390,760"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        yield
    finally:
        processes = [browser, *browser.children(recursive=True)]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        browser.wait()


def phone(seconds: float = 20.0, warm_up: float = 3.0) -> Iterator[Measurement]:
    """The browser shares the two cores, where a phone would bring its own."""
    if (chromium := find_chromium()) is None:
        yield Measurement("Phone: not measured", 0, "", note="install Chromium, which stands in for one")
        return
    table, (card,) = bench_table(size=_HD), some_cards(1)
    for player in table.players:
        player.build(card, _FILM_SECONDS, pieces=6)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, _on_loopback() as source:
        images = (frame.image for frame in islice(table, round(FPS * min(seconds, _FILM_SECONDS))))
        film = write_film(Path(folder) / "table.y4m", images, FPS)
        watcher, aiming, delays, count = Table(table.seats), AimingHelp(source), list[float](), 0
        with _browser(chromium, Path(folder), film, source.address):
            deadline = source.now() + _BROWSER_STARTS_WITHIN
            while (first := source.read()) is None:
                if source.now() > deadline:
                    raise CameraError(
                        f"{chromium} sent no picture. Check that it starts, or leave out this row."
                    )
            watcher.start_race(card, first.time)
            start = source.now() + warm_up
            while source.now() < start + seconds:
                if frame := source.read():
                    if frame.time >= start:
                        delays.append(source.now() - frame.time)
                        count += 1 + len(frame.missed)
                    aiming.tell(frame, watcher.step(frame))
    note = f"vision took {len(delays) / seconds:.0f}"
    yield Measurement("720p from a browser while vision runs", count / seconds, "a second", None, _RATE, note)
    usual, late = np.percentile(delays or [seconds], [50, 99]).tolist()
    yield Measurement(
        "  capture to the watcher: 99th percentile", late, "s", 0.25, note=f"median {usual:.2f} s"
    )


def _own_megabytes() -> float:
    """Without the libraries' pages, where the system tells them apart: dropping those could hide a leak."""
    memory = psutil.Process().memory_info()
    return (memory.rss - getattr(memory, "shared", 0)) / 1e6


def phone_memory(frames: int = _RATE * 3600) -> Iterator[Measurement]:
    """Small frames with the rate limit lifted, so that the hour takes minutes. Half are read."""
    jpeg, held, count = as_jpeg(next(iter(bench_table(1, (320, 180)))).image).tobytes(), [], 0
    with _on_loopback(frames) as source:
        address, trust = (
            urlsplit(source.address),
            ssl.create_default_context(cafile=user_folder() / FILE_NAME),
        )
        with closing(HTTPSConnection(address.netloc, context=trust)) as link:
            for number in range(frames):
                now = 1000 * time.perf_counter()
                query = f"phone=benchphone&run=benchrun&captured={now}&sent={now}"
                link.request("POST", f"{address.path}/frame?{query}", jpeg)
                with link.getresponse() as response:
                    count += bool(response.read()) and response.status == 200
                if number % 2:
                    source.read()
                if number % max(1, frames // 300) == 0:
                    held.append(_own_megabytes())
    thirds = [float(np.median(third)) for third in np.array_split(held, 3)]
    note = f"by thirds: {', '.join(f'{third:.1f}' for third in thirds)} MB"
    yield Measurement(
        f"Memory growth over {count} phone frames", thirds[2] - thirds[1], "MB", _FLAT_MEGABYTES, note=note
    )
