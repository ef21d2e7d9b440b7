"""What cards and decks are called, in the user's language. Files and programs keep the English."""

from referee.cards.card import Deck, card_title
from referee.geometry.piece_names import piece_count, piece_name
from referee.language import later

__all__ = ["card_title", "deck_title", "piece_count", "piece_name", "theme_title"]

_COLOURS = {
    Deck.BLUE: later("Blue"),
    Deck.RED: later("Red"),
    Deck.YELLOW: later("Yellow"),
    Deck.GREEN: later("Green"),
}


def deck_title(deck: Deck) -> str:
    """Its colour."""
    return _COLOURS[deck]()


def theme_title(deck: Deck | str) -> str:
    """Of a deck, or of its `theme`."""
    return next(each for each in Deck if deck in (each, each.theme)).theme_title
