"""The last seconds of a source, held in memory as JPEG: for stepping back through, or saving when asked."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import cv2

from referee.arrays import Image
from referee.sources.frame import Frame
from referee.sources.matroska import MatroskaWriter, small_jpeg
from referee.sources.pictures import decode_frame

CLIP_SECONDS = 10.0
KEPT_SECONDS = 2 * CLIP_SECONDS  # As far as the bytes allow, since a clip may be asked for late.
_MOST_BYTES = 30_000_000
_MOST_WIDTH = 1280
_BEST_QUALITY, _WORST_QUALITY, _QUALITY_STEP = 90, 30, 5
_GROWTH_A_STEP = 1.3  # The most by which a step of quality enlarges a frame.
_MOST_WAITING = 3


@dataclass(frozen=True, eq=False)
class FilmFrame:
    """`missed` holds the time and the small JPEG of each frame that was skipped before it."""

    time: float
    size: tuple[int, int]
    jpeg: bytes
    missed: tuple[tuple[float, bytes], ...]

    @property
    def byte_count(self) -> int:
        return len(self.jpeg) + sum(len(small) for _, small in self.missed)

    def decode(self) -> Image:
        return decode_frame(self.jpeg, max(self.size))


class Film:
    """It encodes on a thread of its own, at the best quality at which a clip fits in `most_bytes`.

    One thread must drive it. A picture of another size starts it afresh.
    """

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._most_bytes, self._quality = most_bytes, _BEST_QUALITY
        self._frames: deque[FilmFrame] = deque()
        self._byte_count = 0
        self._shape: tuple[int, ...] = ()
        self._encoder = ThreadPoolExecutor(1, "film")
        self._waiting: deque[Future[None]] = deque()

    def add(self, frame: Frame) -> None:
        self._waiting.append(self._encoder.submit(self._keep, frame))
        self._wait_for_all_but(_MOST_WAITING)

    def between(self, start: float, end: float, step: float = 0.0) -> tuple[FilmFrame, ...]:
        """The frames from `start` to `end`, both included, that are at least `step` seconds apart."""
        self._wait_for_all_but(0)
        chosen: list[FilmFrame] = []
        for frame in self._frames:
            if (chosen[-1].time + step if chosen else start) <= frame.time <= end:
                chosen.append(frame)
        return tuple(chosen)

    def _wait_for_all_but(self, count: int) -> None:
        while len(self._waiting) > count:
            self._waiting.popleft().result()

    def _keep(self, frame: Frame) -> None:
        if frame.image.shape != self._shape:
            self._shape, self._byte_count = frame.image.shape, 0
            self._frames.clear()
        kept = self._encoded(frame)
        if self._frames:
            # A tenth is left over for the frames that pass while the quality comes down.
            share = 0.9 * self._most_bytes * (kept.time - self._frames[-1].time) / CLIP_SECONDS
            if kept.byte_count > share:
                self._quality = max(self._quality - _QUALITY_STEP, _WORST_QUALITY)
            elif kept.byte_count * _GROWTH_A_STEP < share:
                self._quality = min(self._quality + _QUALITY_STEP, _BEST_QUALITY)
        self._frames.append(kept)
        self._byte_count += kept.byte_count
        while self._frames and (
            self._byte_count > self._most_bytes or self._frames[0].time < kept.time - KEPT_SECONDS
        ):
            self._byte_count -= self._frames.popleft().byte_count

    def _encoded(self, frame: Frame) -> FilmFrame:
        image, scale = frame.image, _MOST_WIDTH / frame.image.shape[1]
        if scale < 1:
            method = cv2.INTER_LINEAR if scale >= 0.5 else cv2.INTER_AREA  # The first is quicker by far.
            image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=method)
        jpeg = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, self._quality))[1].tobytes()
        missed = tuple((each.time, small_jpeg(each.image)) for each in frame.missed)
        return FilmFrame(frame.time, (image.shape[1], image.shape[0]), jpeg, missed)


def write_clip(frames: Sequence[FilmFrame], path: Path) -> None:
    """As Matroska, timed from the first frame, and with no further loss."""
    start = frames[0].time
    with closing(MatroskaWriter(path, *frames[0].size)) as writer:
        for frame in frames:
            missed = [(time - start, small) for time, small in frame.missed if time > start]
            writer.write_jpeg(frame.jpeg, frame.time - start, missed)
