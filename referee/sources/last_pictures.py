"""The camera's last few pictures, for the report of a problem. They are held in memory only."""

from collections import deque

from referee.arrays import Image
from referee.sources.frame import Frame

_SECONDS_APART = 2.0
_kept: deque[tuple[float, Image]] = deque(maxlen=3)


def keep_picture(frame: Frame) -> None:
    # Each source has a clock of its own, so time may also go back.
    if not _kept or abs(frame.time - _kept[-1][0]) >= _SECONDS_APART:
        _kept.append((frame.time, frame.image))


def last_pictures() -> list[Image]:
    return [image for _, image in _kept.copy()]
