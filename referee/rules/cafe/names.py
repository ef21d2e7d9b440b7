"""A name and a claim code for a visitor who has typed nothing."""

from collections.abc import Container
from itertools import product
from random import Random

_KINDS = "Brave Bright Calm Clever Eager Gentle Happy Jolly Keen Kind Lucky Merry Nimble Quick Sunny Swift"
_CREATURES = """Badger Bee Crane Dolphin Falcon Finch Fox Gecko Hare Heron Koala Lark Lion Llama Lynx Moose
    Otter Owl Panda Puffin Robin Seal Swan Tiger Wombat Wren Yak Zebra"""
_NAMES = tuple(map(" ".join, product(_KINDS.split(), _CREATURES.split())))
# No vowels, so that no code spells a word, and none of the signs that people read as another.
_CODE_SIGNS = "34679CDFHJKMNPRTWX"
_CODE_LENGTH = 4


def friendly_name(chance: Random, taken: Container[str]) -> str:
    """On a day with more visitors than names, they come round again with a number."""
    ending, lap = "", 1
    while not (free := [name + ending for name in _NAMES if name + ending not in taken]):
        lap += 1
        ending = f" {lap}"
    return chance.choice(free)


def is_friendly(name: str) -> bool:
    return name.rstrip("0123456789").rstrip() in _NAMES


def claim_code(chance: Random, taken: Container[str | None]) -> str:
    while (code := "".join(chance.choices(_CODE_SIGNS, k=_CODE_LENGTH))) in taken:
        pass
    return code
