"""A made-up language for tests: 40% longer than English, and with no plain letter in it."""

import math
import re
from functools import cache
from string import ascii_lowercase

_LETTERS = "áþçďéфğĥíĵķľмñóрġŕšťúųŵжýž"
_ACCENTED = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _LETTERS + _LETTERS.upper())
_LONGER = 0.4


def accented(text: str) -> str:
    return text.translate(_ACCENTED)


@cache
def pseudo(wording: str) -> str:
    """Every word grows, so that it wraps as a real language would. Fields stay as they are."""
    parts = re.split(r"(\{[^{}]*\})", wording)
    parts[::2] = [accented(_stretched(part)) for part in parts[::2]]
    return "".join(parts)


def untranslated(text: str) -> list[str]:
    """The words, in a text made in the pseudo-language, that came from no catalogue."""
    return re.findall("[A-Za-z]{2,}", text)


def _stretched(text: str) -> str:
    added = 0

    def longer(word: re.Match[str]) -> str:
        nonlocal added
        more = math.ceil(word.end() * _LONGER) - added
        added += more
        return word[0] + (word[0].lower() * more)[:more]

    return re.sub("[A-Za-z]+", longer, text)
