"""What a screen has to say. It lists all that is true now, and the narrator speaks what is new."""

import math
import re
import unicodedata
from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto

from referee.language import Text, number, sentences
from referee.language.formats import times_in_words

_PUNCTUATION = ".,:;!?'\u2019-%\u00bf\u00a1\u3002\u3001\uff0c\uff1a\uff1b\uff01\uff1f"
_STOPS = tuple(".!?\u3002\uff01\uff1f")


class Urgency(Enum):
    CALL = auto()
    """At once, cutting off whatever is being said."""
    REMARK = auto()
    """When the voice is free, if it is still true then."""
    ADVICE = auto()
    """Like a remark, once it has held for a moment, and only for those who want everything."""


@dataclass(frozen=True)
class Line:
    """The same words are said again only on another `occasion`."""

    words: str
    urgency: Urgency
    occasion: Hashable = None


def call(*parts: Text, occasion: Hashable = None) -> Line:
    return Line(spoken(*parts), Urgency.CALL, occasion)


def remark(*parts: Text, occasion: Hashable = None) -> Line:
    return Line(spoken(*parts), Urgency.REMARK, occasion)


def advice(*parts: Text, occasion: Hashable = None) -> Line:
    return Line(spoken(*parts), Urgency.ADVICE, occasion)


def count(seconds_left: float) -> Line:
    """Three, two, one, and nothing before."""
    return call(number(max(math.ceil(seconds_left), 1)) if seconds_left <= 3 else "")


def spoken(*parts: Text) -> str:
    """Whole sentences, of letters, digits and punctuation alone: no voice's markup can be made of those."""
    plain = (_plain(times_in_words(str(part))) for part in parts)
    return sentences(*(each if each.endswith(_STOPS) else f"{each}." for each in plain if each))


def _plain(text: str) -> str:
    kept = (each if unicodedata.category(each)[0] in "LMN" or each in _PUNCTUATION else " " for each in text)
    return re.sub(" +", " ", "".join(kept)).strip()
