"""A language's letters: their order, and their places on the touch keyboard. Both are in its catalogue."""

import re
import unicodedata

from referee.language.choice import ENGLISH, PSEUDO, current, speaking
from referee.language.messages import Message, later

_KEYS = later("1234567890 QWERTYUIOP ASDFGHJKL' ZXCVBNM-.&", context="the touch keyboard's rows")
_ALPHABET = later("abcdefghijklmnopqrstuvwxyz", context="the alphabet, in order")
_UNDECOMPOSED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i"})


def keyboard_rows() -> list[str]:
    return _as_written(_KEYS).split()


def sort_key(text: str) -> tuple[list[tuple[int, int]], str]:
    """Case and accents only break ties, unless the alphabet has the accented letter. 2 comes before 10."""
    alphabet = _as_written(_ALPHABET)
    folded = unicodedata.normalize("NFKC", text).casefold()
    plain = "".join(letter if letter in alphabet else _unaccented(letter) for letter in folded)
    return [_place(part, alphabet) for part in re.findall(r"\d{1,9}|.", plain)], text


def _unaccented(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter).translate(_UNDECOMPOSED)
    return "".join(part for part in parts if not unicodedata.combining(part))


def _place(part: str, alphabet: str) -> tuple[int, int]:
    if part.isdecimal():
        return 1, int(part)
    if part in alphabet:
        return 2, alphabet.index(part)
    if "\u4e00" <= part <= "\u9fff":  # GB 2312 has the common characters in the order of their pinyin.
        code = part.encode("gb2312", "ignore")
        return (4, int.from_bytes(code)) if code else (5, ord(part))
    return (3 if part.isalpha() else 0), ord(part)


def _as_written(message: Message) -> str:
    with speaking(ENGLISH if current() == PSEUDO else current()):
        return message()
