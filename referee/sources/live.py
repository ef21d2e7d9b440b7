"""What cameras, streams and phones share: always the newest frame, and a way back after a loss."""

import math
import threading
import time
from abc import abstractmethod
from typing import Generic, Protocol, TypeVar

from referee.arrays import Image
from referee.sources.frame import MOST_MISSED, Frame
from referee.sources.framing import Framing
from referee.sources.settling import Settling
from referee.sources.source import Source

LOST_AFTER = 1.5
LONGEST_STALL = 8.0  # Frames that carry their sender's time lose nothing by coming late.
RETRY_EVERY = 1.0
_READ_WAIT = 0.05
_CLOSE_WAIT = 2.0


class LiveSource(Source):
    """Another thread offers frames as they come, however slow the reader is."""

    is_live = True

    def __init__(self, name: str, is_stamped: bool = False) -> None:
        super().__init__(name)
        self.lost_after = LONGEST_STALL if is_stamped else LOST_AFTER
        self._start = time.perf_counter()  # time.monotonic ticks only every 16 ms on Windows.
        self._heard_at = 0.0
        self._offered_at = -math.inf
        self._settling: Settling | None = Settling()
        self._framing = Framing()
        self._newest: Frame | None = None
        self._arrival = threading.Condition()

    def now(self) -> float:
        return time.perf_counter() - self._start

    @property
    def is_connected(self) -> bool:
        return super().is_connected and self.now() - self._heard_at < self.lost_after

    def _next(self) -> Frame | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest, _READ_WAIT)
            frame, self._newest = self._newest, None
        return frame

    def _offer(self, image: Image, captured_at: float) -> None:
        self._heard_at = self.now()
        if captured_at <= self._offered_at or captured_at < 0:
            return
        if self._settling and not self._settling.is_settled(Frame(image, captured_at)):
            return
        self._settling, self._offered_at = None, captured_at
        if (framed := self._framing.steady(image, captured_at)) is None:
            return
        with self._arrival:
            unread, missed = self._newest, tuple[Frame, ...]()
            if unread and unread.image.shape == framed.shape:
                missed = (*unread.missed[1 - MOST_MISSED :], unread.small())
            self._newest = Frame(framed, captured_at, missed)
            self._arrival.notify()


class Closes(Protocol):
    def close(self) -> None: ...


Link = TypeVar("Link", bound=Closes)


class FetchedSource(LiveSource, Generic[Link]):
    """A thread of its own empties the driver's queue, and connects again whenever the frames stop."""

    def __init__(self, name: str, link: Link, is_stamped: bool = False) -> None:
        super().__init__(name, is_stamped)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(link,), name="camera", daemon=True)
        self._thread.start()

    @abstractmethod
    def _follow(self, link: Link) -> None:
        """Offer frames until they stop."""

    @abstractmethod
    def _reconnect(self) -> Link | None: ...

    def _release(self) -> None:
        self._stop.set()
        # A driver can hang in read(); the thread then closes it when it returns.
        self._thread.join(_CLOSE_WAIT)

    def _run(self, link: Link | None) -> None:
        tried_at = -math.inf
        while True:
            if link:
                try:
                    self._follow(link)
                finally:
                    link.close()
            if self._stop.wait(max(0.0, tried_at + RETRY_EVERY - self.now())):
                return
            link, tried_at = self._reconnect(), self.now()
