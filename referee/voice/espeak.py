"""The system's eSpeak NG library. Desktops have it for their screen reader, even without the command."""

import ctypes
import threading
from functools import cache

import numpy as np

from referee.arrays import Array

_LIBRARY = "libespeak-ng.so.1"
_SYNCHRONOUS, _DONT_EXIT, _BY_CHARACTER = 2, 0x8000, 1
_UTF8_TEXT = 1  # With neither the flag for SSML nor the one for [[phonemes]].
# Version 1.51's plain Mandarin voice reads each tone as an English number.
_NAMES = {"zh": ("cmn-latn-pinyin", "cmn"), "es_MX": ("es-419",), "es_US": ("es-419",), "en_US": ("en-us",)}

_lock = threading.Lock()  # The library has one state for the whole process.
_chunks: list[bytes] = []


@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
def _collect(samples: int | None, count: int, _events: int) -> int:
    if samples:
        _chunks.append(ctypes.string_at(samples, 2 * count))
    return 0


@cache
def _opened() -> tuple[ctypes.CDLL, int] | None:
    """With its sample rate."""
    try:
        library = ctypes.CDLL(_LIBRARY)
    except OSError:
        return None
    rate = library.espeak_Initialize(_SYNCHRONOUS, 1000, None, _DONT_EXIT)
    library.espeak_SetSynthCallback(_collect)
    return (library, rate) if rate > 0 else None


def voice_for(locale: str) -> str | None:
    language = locale.split("_")[0]
    names = (*_NAMES.get(locale, ()), *_NAMES.get(language, (language,)))
    with _lock:
        if not (opened := _opened()):
            return None
        return next((name for name in names if opened[0].espeak_SetVoiceByName(name.encode()) == 0), None)


def synthesise(words: str, voice: str) -> tuple[Array, int]:
    """16-bit samples with no silence at either end, and their rate. `voice` is one from `voice_for`."""
    text = words.encode()
    with _lock:
        opened = _opened()
        assert opened
        library, rate = opened
        _chunks.clear()
        library.espeak_SetVoiceByName(voice.encode())
        library.espeak_Synth(
            text, ctypes.c_size_t(len(text) + 1), 0, _BY_CHARACTER, 0, _UTF8_TEXT, None, None
        )
        return np.trim_zeros(np.frombuffer(b"".join(_chunks), np.int16)), rate
