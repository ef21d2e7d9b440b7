"""Results that can be posted without giving anyone's surname away."""

from collections import Counter
from dataclasses import replace
from itertools import count

from referee.records.names import name_key
from referee.rules.tournament.state import Tournament


def with_first_names(tournament: Tournament) -> Tournament:
    """Those who share one get their last name's initial, and then a number."""
    parts = [_words(name) for name in tournament.names]
    sharing = Counter(name_key(words[0]) for words in parts)
    names: list[str] = []
    for first, *rest in parts:
        name = first
        if rest and sharing[name_key(first)] > 1:
            name = f"{first} {rest[-1]}" if rest[-1].isdecimal() else f"{first} {rest[-1][0]}."
        choices = (name if number == 1 else f"{name} {number}" for number in count(1))
        names.append(next(each for each in choices if name_key(each) not in map(name_key, names)))
    return replace(tournament, names=tuple(names))


def _words(name: str) -> list[str]:
    """With the first name first. It is "Far" in "West, Far", "WEST Far" and "Far West, Jr." alike."""
    before, _, after = name.partition(",")
    words = (before if after.endswith(".") else f"{after} {before}").split() or [name]
    return sorted(words, key=lambda word: word.isdecimal() or (word.isupper() and len(word) > 2))
