"""What every camera, video, folder and simulated table offers."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from referee.sources.frame import Frame
from referee.sources.last_pictures import keep_picture
from referee.sources.recording import Recorder


class Source(ABC):
    """Frames in order of capture. Use it as a context manager, or close it.

    A live source keeps its own pace. Any other gives its next frame as soon as it is asked.
    """

    is_live = False
    lost_after = math.inf
    """Seconds without a frame after which it is no longer connected."""

    def __init__(self, name: str, duration: float | None = None) -> None:
        self.name = name
        self.duration = duration
        self.mirrored = False
        self._times: deque[float] = deque(maxlen=30)
        self._recorder: Recorder | None = None
        self._closed = False

    @abstractmethod
    def _next(self) -> Frame | None: ...

    @abstractmethod
    def _release(self) -> None: ...

    @property
    def title(self) -> str:
        """What to show. The `name` is kept with a table's profile, so it is the same in every language."""
        return self.name

    @property
    def is_connected(self) -> bool:
        return not self._closed

    @property
    def frame_rate(self) -> float | None:
        """Frames a second, measured over the latest ones."""
        times = tuple(self._times)
        return (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 else None

    def now(self) -> float:
        """The present on the clock that stamps the frames."""
        return self._times[-1] if self._times else 0.0

    def read(self) -> Frame | None:
        """The next frame. None means the end or, from a live source, nothing new yet."""
        frame = None if self._closed else self._next()
        if frame is None:
            return None
        self._times.extend(each.time for each in (*frame.missed, frame))
        if self.mirrored:
            frame = frame.flipped()
        if self.is_live:
            keep_picture(frame)
        if self._recorder:
            self._recorder.add(frame)
        return frame

    def record(self, path: Path) -> None:
        """Save every frame that is read from now on."""
        self._recorder = Recorder(path, may_skip=self.is_live)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._release()
            if self._recorder:
                self._recorder.close()

    def __iter__(self) -> Iterator[Frame]:
        while not self._closed:
            if frame := self.read():
                yield frame
            elif not self.is_live:
                return

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
