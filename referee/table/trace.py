"""What the table saw and decided in each frame, as JSON lines. docs/api.md describes the format."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from referee.errors import StorageError
from referee.paths import writing
from referee.table.reports import TableReport

VERSION = 1
_OPENING = b'{"version": '


def trace_line(report: TableReport) -> dict[str, Any]:
    """Times are on the frames' clock."""
    return {
        "version": VERSION,
        "time": round(report.time, 3),
        "seats": [
            {"name": each.seat.name, "state": each.state, "reason": each.verdict and each.verdict.reason}
            for each in report.seats
        ],
        "finishes": [{"seat": each.seat, "time": round(each.frame.time, 3)} for each in report.finishes],
    }


def trace_bytes(report: TableReport) -> bytes:
    return json.dumps(trace_line(report)).encode() + b"\n"


@contextmanager
def tracing(path: Path) -> Iterator[Callable[[TableReport], None]]:
    """Yields what writes a report. A second report on one frame, as at a video's end, replaces the first."""
    with writing(path):
        if path.is_file() and not _is_trace(path):
            raise StorageError(f"{path} is already there, and is not a trace. Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("wb")
    latest, line = None, b""

    def write(report: TableReport) -> None:
        nonlocal latest, line
        if report.time != latest:
            with writing(path):
                file.write(line)
        latest, line = report.time, trace_bytes(report)

    try:
        yield write
    finally:
        with writing(path), file:
            file.write(line)


def _is_trace(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_OPENING)) in (b"", _OPENING)
