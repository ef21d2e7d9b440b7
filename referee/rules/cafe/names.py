"""A name and a claim code for a visitor who has typed nothing."""

from collections.abc import Container
from functools import cache
from itertools import product
from random import Random

from referee.language import current, languages, later, speaking

# A language's lists are its own, and may be of any length.
_QUALITIES = later(
    "Brave Bright Calm Clever Eager Gentle Happy Jolly Keen Kind Lucky Merry Nimble Quick Sunny Swift",
    context="made-up names: any one of these must go with any creature",
)
_CREATURES = later(
    "Badger Bee Crane Dolphin Falcon Finch Fox Gecko Hare Heron Koala Lark Lion Llama Lynx Moose "
    "Otter Owl Panda Puffin Robin Seal Swan Tiger Wombat Wren Yak Zebra",
    context="made-up names: the creatures",
)
_NAME = later("{quality} {creature}", context="made-up names")
# No vowels, so that no code spells a word, and none of the signs that people read as another.
_CODE_SIGNS = "34679CDFHJKMNPRTWX"
_CODE_LENGTH = 4


def friendly_name(chance: Random, taken: Container[str]) -> str:
    """On a day with more visitors than names, they come round again with a number."""
    names, ending, lap = _names_in(current()), "", 1
    while not (free := [name + ending for name in names if name + ending not in taken]):
        lap += 1
        ending = f" {lap}"
    return chance.choice(free)


def is_friendly(name: str) -> bool:
    """In any language, since visitors may switch."""
    return any(name.rstrip("0123456789").rstrip() in _names_in(code) for code in (current(), *languages()))


@cache
def _names_in(code: str) -> tuple[str, ...]:
    with speaking(code):
        pairs = product(_QUALITIES().split(), _CREATURES().split())
        return tuple(_NAME(quality=quality, creature=creature) for quality, creature in pairs)


def claim_code(chance: Random, taken: Container[str | None]) -> str:
    while (code := "".join(chance.choices(_CODE_SIGNS, k=_CODE_LENGTH))) in taken:
        pass
    return code
