"""Runs vision beside the window's loop, so that the screen keeps drawing however long a look takes."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from referee.modes.aiming import AimingHelp
from referee.sources.frame import Frame
from referee.sources.source import Source

Result = TypeVar("Result")

_IDLE = 0.005


class VisionThread(Generic[Result]):
    """Gives each frame of a source to `step`, and calls `lose_camera` while none can come.

    Whatever `step` uses belongs to the thread: change it only through `call`. A recording plays at its own
    speed. With `threaded=False` there is no thread, and each `poll` takes exactly one frame. The source
    stays open when it stops.
    """

    def __init__(
        self,
        source: Source,
        step: Callable[[Frame], Result],
        lose_camera: Callable[[], None] = lambda: None,
        threaded: bool = True,
    ) -> None:
        self.source = source
        self.frame: Frame | None = None
        self.result: Result | None = None
        self.ended = False
        self._step, self._lose_camera, self.aiming = step, lose_camera, AimingHelp(source)
        self._calls: deque[Callable[[], object]] = deque()
        self._failure: Exception | None = None
        self._stopping = threading.Event()
        self._lag: float | None = None
        self._thread = threading.Thread(target=self._run, name="vision", daemon=True) if threaded else None
        if self._thread:
            self._thread.start()

    def call(self, action: Callable[[], object]) -> None:
        """Run something between two frames, in the order asked."""
        if self._thread:
            self._calls.append(action)
        else:
            action()

    def poll(self) -> Result | None:
        """The newest result. Call it once a frame: it raises whatever stopped the thread."""
        if not self._thread:
            self._take_frame()
        if self._failure:
            raise self._failure
        return self.result

    def stop(self) -> None:
        """Returns once every call has run."""
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        try:
            while not self._stopping.is_set():
                self._run_calls()
                if not self._take_frame():
                    self._stopping.wait(_IDLE)
            self._run_calls()
        except Exception as error:
            self._failure = error

    def _run_calls(self) -> None:
        while self._calls:
            self._calls.popleft()()

    def _take_frame(self) -> bool:
        frame = None if self.ended else self.source.read()
        if frame is None:
            self.ended = not self.source.is_live
            if not self.source.is_connected:
                self._lose_camera()
            return False
        if self._thread and not self.source.is_live:
            self._wait_for(frame)
        self.frame = frame
        self.result = self._step(frame)
        self.aiming.tell(frame, self.result)
        return True

    def _wait_for(self, frame: Frame) -> None:
        """A recording that has fallen behind goes on from there, and does not rush to catch up."""
        lag = time.monotonic() - frame.time
        if self._lag is None or lag > self._lag + 0.25:
            self._lag = lag
        self._stopping.wait(max(0.0, self._lag - lag))
