"""What stands in for a name. It is stored in English, so that its scores outlast a change of language."""

import re

from referee.language.messages import later, tr

NAMELESS = "Guest"
_NUMBERED = {
    NAMELESS: later("Guest {number}"),
    "Player": later("Player {number}"),
    "Seat": later("Seat {number}"),
}


def is_stand_in(name: str) -> bool:
    return re.fullmatch(rf"{NAMELESS}|({'|'.join(_NUMBERED)}) [0-9]+", name) is not None


def shown_name(name: str) -> str:
    if name == NAMELESS:
        return tr("Guest")
    found = re.fullmatch(r"(\w+) ([0-9]+)", name)
    return _NUMBERED[found[1]](number=found[2]) if found and found[1] in _NUMBERED else name
