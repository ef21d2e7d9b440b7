"""How hard a figure is, from 0 to 1.

`python -m referee.cards.difficulty` measures the shipped decks again, into cards/difficulty.json.
"""

import hashlib
import json
import math
from collections.abc import Sequence
from itertools import islice

from referee.cards.card import Card
from referee.cards.shipped import DIFFICULTY_FILE, shipped_cards
from referee.geometry.solver.search import EXACT, Search
from referee.paths import shipped_folder, write_whole

_ENOUGH_SOLUTIONS = 12
_EASIEST_TRIES, _HARDEST_TRIES = 4, 120
_LEAST_HIDDEN, _MOST_HIDDEN = 0.15, 0.66  # The square hides the most.


def measured_difficulty(card: Card) -> float:
    """Half is the solver's tries for each solution; half, how much of the pieces' edges the outline hides."""
    search = Search(EXACT)
    found = sum(1 for _ in islice(search.tilings(card.silhouette), _ENOUGH_SOLUTIONS))
    tries = search.steps / max(found, 1)
    hidden = 1 - card.outline.shape.length / sum(pose.polygon.length for pose in card.pieces)
    effort = math.log(max(tries, 1) / _EASIEST_TRIES, _HARDEST_TRIES / _EASIEST_TRIES)
    concealment = (hidden - _LEAST_HIDDEN) / (_MOST_HIDDEN - _LEAST_HIDDEN)
    return round(sum(min(max(part, 0), 1) for part in (effort, concealment)) / 2, 2)


def fingerprint(cards: Sequence[Card]) -> str:
    """It changes when any figure does, which shows that the measurements are out of date."""
    places = [(card.id, [round(1000 * value) for value in _numbers(card)]) for card in cards]
    return hashlib.sha256(json.dumps(sorted(places)).encode()).hexdigest()[:16]


def _numbers(card: Card) -> list[float]:
    # The nudge keeps exact halves away from the point at which rounding could go either way.
    return [float(value) + 1e-7 for pose in card.pieces for value in pose.corners.ravel()]


def difficulty_text(cards: Sequence[Card]) -> str:
    measured = {card.id: measured_difficulty(card) for card in cards}
    return json.dumps({"version": 1, "figures": fingerprint(cards), "cards": measured}, indent=1) + "\n"


if __name__ == "__main__":
    write_whole(shipped_folder("cards") / DIFFICULTY_FILE, difficulty_text(shipped_cards()).encode())
