"""How hard a figure is, from 0 to 1."""

import math
from itertools import islice

from referee.cards.card import Card
from referee.geometry.solver.search import EXACT, Search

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
