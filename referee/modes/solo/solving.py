"""Every solution of a card, worked out in the background so that no card is late on screen."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from referee.cards.card import Card
from referee.geometry import solver
from referee.rules.solo.matching import Solutions

_SECONDS = 4.0
_MOST = 1000
_worker = ThreadPoolExecutor(1, "solver")


def all_solutions(card: Card) -> Solutions:
    """Waits for the search. The card's own arrangement comes first, so that a hint prefers it."""
    return _search(card)[1].result()


def known_solutions(card: Card) -> Solutions:
    """Never waits: until the search ends, this is the card's own arrangement alone."""
    own, search = _search(card)
    return search.result() if search.done() else own


@lru_cache(maxsize=8)
def _search(card: Card) -> tuple[Solutions, Future[Solutions]]:
    shape = card.silhouette
    search = _worker.submit(lambda: Solutions([card.pieces, *solver.solutions(shape, _SECONDS, _MOST)]))
    return Solutions([card.pieces]), search
