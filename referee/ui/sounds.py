"""Sounds, synthesised on first use. With no audio device the game plays on in silence."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path

import numpy as np
import pygame

from referee.arrays import Array
from referee.voice.voices import Voice, find_voice

_RATE = 44100
_PLAYER_PITCHES = (-9, -2, 3, 10)
_PIP = 0.17
_UNDER_A_VOICE = 0.3


class Sound(Enum):
    """Notes as (semitones above A4, start, length), in seconds."""

    CLICK = ((7, 0, 0.05),)
    TICK = ((12, 0, 0.09),)
    ROLL = tuple(((index * 5) % 9 - 12, 0.9 * (index / 10) ** 1.6, 0.05) for index in range(11))
    GO = ((3, 0, 0.12), (15, 0.08, 0.4))
    READY = ((10, 0, 0.15), (15, 0.09, 0.25))
    DONE = ((3, 0, 0.2), (7, 0.08, 0.2), (10, 0.16, 0.2), (15, 0.24, 0.6))
    WRONG = ((-14, 0, 0.25), (-19, 0.18, 0.5))
    NOT_QUITE = ((2, 0, 0.2), (-1, 0.16, 0.4))
    MIRROR = ((0, 0, 0.14), (7, 0.12, 0.14), (7, 0.3, 0.14), (0, 0.42, 0.3))
    TRIPLE = ((10, 0, 0.14), (10, 0.14, 0.14), (10, 0.28, 0.14), (17, 0.42, 0.5))
    WIN = ((-2, 0, 0.2), (3, 0.15, 0.2), (7, 0.3, 0.2), (10, 0.45, 0.4), (7, 0.75, 0.2), (15, 0.9, 1.2))


def waveform(sound: Sound, player: int | None = None) -> Array:
    """16-bit samples of notes that are struck and die away, like a xylophone's.

    A player's sound opens with as many pips as their number, at a pitch of their own.
    """
    notes: list[tuple[float, float, float]] = list(sound.value)
    if player is not None:
        pips = [(_PLAYER_PITCHES[player], pip * _PIP, 0.8 * _PIP) for pip in range(player + 1)]
        notes = [*pips, *((pitch, start + (player + 2) * _PIP, length) for pitch, start, length in notes)]
    wave = np.zeros(round(max(start + length for _, start, length in notes) * _RATE) + 2)
    for semitones, start, length in notes:
        time = np.arange(round(length * _RATE)) / _RATE
        phase = 2 * np.pi * 440 * 2 ** (semitones / 12) * time
        loudness = np.minimum(time / 0.004, 1) * (1 - time / length) ** 2
        first = round(start * _RATE)
        wave[first : first + len(time)] += loudness * (np.sin(phase) + 0.3 * np.sin(3 * phase))
    return (np.tanh(wave * 0.4) * 32767).astype(np.int16)


@contextmanager
def _alsa_hushed() -> Iterator[None]:
    """With no sound card, Linux's sound library writes a page of complaints straight to the terminal."""
    if sys.platform != "linux" or sys.__stderr__ is None:
        yield
        return
    terminal = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


class Speaker:
    def __init__(self) -> None:
        self.muted = False
        self._made: dict[tuple[Sound, int | None], pygame.mixer.Sound] = {}
        try:
            with _alsa_hushed():
                pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self.is_present = False
        else:
            self.is_present = True
            pygame.mixer.set_reserved(1)  # for speech
        # The system's voices find the loudspeaker by themselves, even where SDL has been given none.
        self._is_heard = self.is_present and pygame.mixer.get_driver() != "dummy"

    def voice_for(self, locale: str) -> Voice | None:
        try:
            return find_voice(self, locale) if self._is_heard else None
        except (ImportError, OSError):  # `doctor` says why.
            return None

    @property
    def is_speaking(self) -> bool:
        return pygame.mixer.Channel(0).get_busy()

    def speak(self, samples: Array, rate: int) -> None:
        if len(samples):
            at = np.arange(0, len(samples), rate / _RATE)
            wave = np.interp(at, np.arange(len(samples)), samples).astype(np.int16)
            pygame.mixer.Channel(0).play(pygame.mixer.Sound(buffer=wave.tobytes()))

    def stop_speaking(self) -> None:
        pygame.mixer.Channel(0).stop()

    def play(self, sound: Sound, player: int | None = None, softly: bool = False) -> None:
        if self.is_present and not self.muted:
            if (sound, player) not in self._made:
                self._made[sound, player] = pygame.mixer.Sound(buffer=waveform(sound, player).tobytes())
            self._made[sound, player].set_volume(_UNDER_A_VOICE if softly else 1)
            self._made[sound, player].play()

    def close(self) -> None:
        if self.is_present:
            pygame.mixer.quit()
