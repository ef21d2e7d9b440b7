"""The four decks that come with the program."""

import json
from functools import cache

from referee.cards.card import Card, Deck
from referee.cards.notation import parse_figure
from referee.paths import shipped_folder

DECK_FILES = {
    Deck.BLUE: "fish-and-birds.txt",
    Deck.RED: "objects-and-shapes.txt",
    Deck.YELLOW: "people.txt",
    Deck.GREEN: "animals.txt",
}
DIFFICULTY_FILE = "difficulty.json"


@cache
def shipped_deck(deck: Deck) -> tuple[Card, ...]:
    """A deck file has one card a line: `id | name | figure`, and `| twin's id` if it has a near twin."""
    folder = shipped_folder("cards")
    difficulties = json.loads((folder / DIFFICULTY_FILE).read_text("utf-8-sig"))["cards"]
    cards = []
    for line in (folder / DECK_FILES[deck]).read_text("utf-8-sig").splitlines():
        if line.strip() and not line.startswith("#"):
            card_id, name, figure, *twin = map(str.strip, line.split("|"))
            difficulty = difficulties.get(card_id)
            cards.append(Card(card_id, name, parse_figure(figure), deck, difficulty, next(iter(twin), None)))
    return tuple(cards)


def shipped_cards() -> tuple[Card, ...]:
    return tuple(card for deck in Deck for card in shipped_deck(deck))
