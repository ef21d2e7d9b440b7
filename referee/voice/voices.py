"""The system's own voices: Windows' and macOS's through Prism, and eSpeak NG elsewhere."""

import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Protocol

from referee.arrays import Array
from referee.voice import espeak

_OTHER_CHINESE = {"hk", "mo"}  # Their voices speak Cantonese.
_CURES = {
    "win32": "Add one in Settings > Time & language > Speech > Add voices.",
    "darwin": "Add one in System Settings > Accessibility > Spoken Content > System voice.",
}
NEEDS = "Speech needs Windows 10 or macOS 11, or later. On those, install tangram-referee again."
CURE = _CURES.get(sys.platform, "Install eSpeak NG: sudo apt install espeak-ng, or your system's like.")


class Voice(Protocol):
    name: str

    @property
    def is_speaking(self) -> bool: ...

    def say(self, words: str) -> None:
        """Start, and return."""

    def stop(self) -> None: ...


class Loudspeaker(Protocol):
    """For a voice that only makes samples."""

    @property
    def is_speaking(self) -> bool: ...

    def speak(self, samples: Array, rate: int) -> None: ...

    def stop_speaking(self) -> None: ...


def find_voice(loudspeaker: Loudspeaker, locale: str) -> Voice | None:
    """Never one of another language, which would make nonsense of the words.

    Raises ImportError or OSError on a system that is too old for Prism.
    """
    if sys.platform in _CURES:
        return _prism_voice(locale)
    name = espeak.voice_for(locale)
    return _EspeakVoice(name, loudspeaker) if name else None


def nearest(locale: str, tags: Sequence[str]) -> int | None:
    """Which of the voices' language tags suits best: the same country's, or else the first."""
    language, *wanted = locale.lower().split("_")
    shared = {}
    for index, tag in enumerate(tags):
        its_language, *rest = tag.lower().replace("_", "-").split("-")
        if its_language == language and not (language == "zh" and _OTHER_CHINESE & {*rest}):
            shared[index] = len({*wanted} & {*rest})
    return max(shared, key=shared.__getitem__, default=None)


class _EspeakVoice:
    def __init__(self, voice: str, loudspeaker: Loudspeaker) -> None:
        self.name, self._voice, self._loudspeaker = f"eSpeak NG, {voice}", voice, loudspeaker

    @property
    def is_speaking(self) -> bool:
        return self._loudspeaker.is_speaking

    def say(self, words: str) -> None:
        self._loudspeaker.speak(*espeak.synthesise(words, self._voice))

    def stop(self) -> None:
        self._loudspeaker.stop_speaking()


class _PrismVoice:
    def __init__(self, backend: Any, index: int) -> None:
        self._backend = backend
        backend.voice, backend.volume = index, 1.0
        self.name = f"{backend.name}, {backend.get_voice_name(index)}"

    @property
    def is_speaking(self) -> bool:
        return bool(self._backend.speaking)

    def say(self, words: str) -> None:
        self._backend.speak(words, interrupt=True)

    def stop(self) -> None:
        if self.is_speaking:
            self._backend.stop()


@cache
def _prism_context(_: threading.Thread) -> Any:
    """Windows needs one on each thread, and it must outlive its voices."""
    import prism

    return prism.Context()


def _prism_voice(locale: str) -> Voice | None:
    """Prism's own first choice would be a screen reader, which takes no orders about language."""
    import prism

    context = _prism_context(threading.current_thread())
    for kind in (prism.BackendId.AV_SPEECH, prism.BackendId.ONE_CORE, prism.BackendId.SAPI):
        with suppress(ValueError, prism.PrismError):
            backend = context.create(kind)
            # The user's own voice comes first, to win a tie: a Mac's list opens with joke voices.
            voices = [backend.voice, *range(backend.voices_count)]
            if (best := nearest(locale, list(map(backend.get_voice_language, voices)))) is not None:
                return _PrismVoice(backend, voices[best])
    return None
