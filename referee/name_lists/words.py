"""The vocabulary in `words.ini`."""

import re
from configparser import ConfigParser
from pathlib import Path

_WORDS = ConfigParser(interpolation=None)
_WORDS.read(Path(__file__).with_suffix(".ini"), "utf-8")


def listed(kind: str, section: str = "words") -> list[str]:
    return [each.strip() for each in _WORDS[section][kind].split(",")]


def any_of(kind: str) -> str:
    """As a regular expression."""
    return f"(?:{'|'.join(map(re.escape, listed(kind)))})"
