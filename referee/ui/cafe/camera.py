"""A camera that is not there at the start is waited for, so that a café may switch things on in any order."""

import threading
from collections.abc import Callable

from referee.errors import RefereeError
from referee.sources.source import Source

RETRY_SECONDS = 3.0


class AwaitedCamera:
    """`source` is None until it opens, and `trouble` says why."""

    def __init__(self, opener: Callable[[], Source], threaded: bool) -> None:
        self.source: Source | None = None
        self.trouble = "Starting the camera..."
        self._opener, self._threaded = opener, threaded
        self._closing, self._turn = threading.Event(), threading.Lock()
        if threaded:
            threading.Thread(target=self._keep_trying, name="camera opener", daemon=True).start()

    def poll(self) -> Source | None:
        """With no thread, each poll is one try."""
        if self.source is None and not self._threaded:
            self._try()
        return self.source

    def close(self) -> None:
        with self._turn:
            self._closing.set()
            if self.source:
                self.source.close()

    def _keep_trying(self) -> None:
        while not self._try() and not self._closing.wait(RETRY_SECONDS):
            pass

    def _try(self) -> bool:
        try:
            source = self._opener()
        except RefereeError as error:
            self.trouble = str(error)
            return False
        with self._turn:
            self.source = source
            if self._closing.is_set():
                source.close()
        return True
