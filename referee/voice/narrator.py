"""Decides which of a screen's lines to speak, and when. It has no clock and no thread of its own."""

import math
from collections.abc import Iterable
from typing import Protocol

from referee.language import sentences
from referee.settings import Speech
from referee.voice.lines import Line, Urgency

_SETTLING = 0.8  # seconds for which advice must hold, since the camera's findings flicker
_NAGGING = 20.0  # seconds for which a line that waits its turn must be untrue, before it is news again


class Mouth(Protocol):
    @property
    def is_busy(self) -> bool: ...

    def say(self, words: str) -> None:
        """In place of whatever is being said."""

    def hush(self) -> None: ...


class Narrator:
    def __init__(self, mouth: Mouth) -> None:
        self.mouth = mouth
        self._scene: object = None
        self._true_since: dict[Line, float] = {}
        self._spent_until: dict[Line, float] = {}
        self._speech = Speech.OFF

    def follow(self, scene: object, lines: Iterable[Line], now: float, speech: Speech) -> None:
        """Once a frame. What passes while it is off is not caught up on, and a new `scene` starts afresh."""
        if scene is not self._scene:
            self._true_since, self._spent_until = {}, {}
        if (scene is not self._scene or speech is not self._speech) and self.mouth.is_busy:
            self.mouth.hush()
        self._scene, self._speech = scene, speech
        self._true_since = {line: self._true_since.get(line, now) for line in lines if line.words}
        self._age(now)
        news = [line for line in self._true_since if line not in self._spent_until]
        unwanted = [line for line in news if not _is_wanted(line, speech)]
        due = self._due([line for line in news if line not in unwanted], now)
        self._spent_until |= dict.fromkeys(unwanted + due, math.inf)
        if due:
            self.mouth.say(sentences(*(line.words for line in due)))

    def _age(self, now: float) -> None:
        for line, until in list(self._spent_until.items()):
            if line in self._true_since:
                self._spent_until[line] = math.inf
            elif line.urgency is Urgency.CALL or until < now:
                del self._spent_until[line]
            else:
                self._spent_until[line] = min(until, now + _NAGGING)

    def _due(self, news: list[Line], now: float) -> list[Line]:
        if (calls := [line for line in news if line.urgency is Urgency.CALL]) or self.mouth.is_busy:
            return calls
        return [
            line
            for line in news
            if line.urgency is Urgency.REMARK or now >= self._true_since[line] + _SETTLING
        ][:1]


def _is_wanted(line: Line, speech: Speech) -> bool:
    return speech is Speech.EVERYTHING or (speech is Speech.CALLS and line.urgency is not Urgency.ADVICE)
