"""A voice on a thread of its own, so that a slow or stuck one holds nothing up."""

import logging
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from referee.language.choice import spoken_locale
from referee.voice.voices import Voice

STALE = 1.0  # seconds after which a call that has not begun is no longer worth making
_POLL = 0.02
_STARTING = 0.25  # A system's voice may not own to speaking until it has begun.
_LONGEST = 30.0  # for one that never owns to having finished


class _Request(NamedTuple):
    """With no words, it asks for silence."""

    words: str
    locale: str
    at: float


class SpeechThread:
    """`find` gives the voice for a locale such as fr_CA, if there is one. Times are `clock`'s."""

    def __init__(
        self, find: Callable[[str], Voice | None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._find, self._clock = find, clock
        self._voice: Voice | None = None
        self._locale = ""
        self._request: _Request | None = None
        self._began_at: float | None = None
        self._changed, self._is_closed = threading.Condition(), False
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)
        self.hush()  # The voice is ready by the first call.
        self._thread.start()

    @property
    def has_voice(self) -> bool:
        return self._voice is not None

    @property
    def is_busy(self) -> bool:
        return self._request is not None or self._is_speaking

    def say(self, words: str) -> None:
        request = _Request(words, str(spoken_locale()), self._clock())
        with self._changed:
            self._request = request
            self._changed.notify()

    def hush(self) -> None:
        self.say("")

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self.hush()
        self._thread.join(0.5)

    @property
    def _is_speaking(self) -> bool:
        return self._began_at is not None

    def _run(self) -> None:
        while self._request or not self._is_closed:
            with self._changed:
                self._changed.wait_for(lambda: self._request, _POLL if self._is_speaking else None)
                request = self._request
            try:
                if request:
                    self._serve(request)
                elif self._began_at is not None and self._has_finished(self._clock() - self._began_at):
                    self._began_at = None
            except Exception:  # As when a headset is unplugged. The next call looks for a voice afresh.
                logging.getLogger(__name__).warning("The voice failed.", exc_info=True)
                self._voice, self._locale, self._began_at = None, "", None
            with self._changed:
                if self._request is request:
                    self._request = None

    def _serve(self, request: _Request) -> None:
        if self._voice and self._is_speaking:
            self._voice.stop()
            self._began_at = None
        if request.locale != self._locale and not self._is_closed:
            self._voice, self._locale = self._find(request.locale), request.locale
        is_fresh = request is self._request and self._clock() <= request.at + STALE
        if self._voice and request.words and is_fresh:
            self._began_at = self._clock()
            self._voice.say(request.words)

    def _has_finished(self, age: float) -> bool:
        return age > _LONGEST or (age > _STARTING and not (self._voice and self._voice.is_speaking))
