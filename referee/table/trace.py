"""What the table saw and decided in each frame, as JSON lines. docs/api.md describes the format."""

import json
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from referee.errors import StorageError
from referee.paths import writing
from referee.table.reports import SeatReport, TableReport

VERSION = 1
_OPENING = b'{"version": '


def _time(seconds: float) -> float | None:
    return round(seconds, 3) if math.isfinite(seconds) else None


def _seat_data(seat: SeatReport) -> dict[str, Any]:
    return {
        "name": seat.seat.name,
        "state": seat.state,
        "reason": seat.verdict and seat.verdict.reason,
        "looked_at": _time(seat.seen_at),
        "moved_at": _time(seat.moved_at),
        "unfinished_at": _time(seat.unfinished_at),
        "tracks": [
            {
                "kind": piece.kind,
                "state": piece.state,
                "corners": piece.corners.round(1).tolist(),
                "arrival": list(map(_time, piece.arrival)),
            }
            for piece in seat.pieces
        ],
    }


def trace_bytes(report: TableReport) -> bytes:
    """One line. Times are on the frames' clock."""
    finishes = [
        {
            "seat": each.seat,
            "time": _time(each.frame.time),
            "span": list(map(_time, each.span)),
            "called": _time(each.called),
        }
        for each in report.finishes
    ]
    seats = list(map(_seat_data, report.seats))
    line = {"version": VERSION, "time": _time(report.time), "seats": seats, "finishes": finishes}
    return json.dumps(line).encode() + b"\n"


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
