"""Players' names: any script, one line, of a bounded length."""

import unicodedata

from referee.errors import RefereeError

MAX_NAME_LENGTH = 100
NAMELESS = "Guest"

# They would reorder whatever is printed after the name. The joiners, which scripts need, stay.
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class BadNameError(RefereeError):
    """A name is too long to keep."""


def clean_name(text: str) -> str:
    """The name as it is stored: composed, single-spaced and without control characters."""
    if len(text) <= 4 * MAX_NAME_LENGTH:
        kept = "".join(
            letter
            for letter in text
            if letter.isspace()
            or (unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _DIRECTION_OVERRIDES)
        )
        text = " ".join(unicodedata.normalize("NFC", kept).split())
    if len(text) > MAX_NAME_LENGTH:
        raise BadNameError(f"That name has {len(text)} characters. Use at most {MAX_NAME_LENGTH}.")
    return text or NAMELESS


def name_key(name: str) -> str:
    """Names that differ only in letter case or character width are one player's."""
    return unicodedata.normalize("NFKC", clean_name(name)).casefold()
