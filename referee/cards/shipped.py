"""The four decks that come with the program."""

import json
from functools import cache
from typing import Any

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
EDITIONS_FILE = "editions.json"
EDITION = 3


def shipped_deck(deck: Deck, edition: int = EDITION) -> tuple[Card, ...]:
    """The cards that are dealt and printed. A game keeps the edition with which it began."""
    absent = {
        card_id
        for change in _editions()
        for card_id in change["retired" if change["edition"] <= edition else "added"]
    }
    return tuple(card for card in every_card(deck) if card.id not in absent)


def shipped_cards() -> tuple[Card, ...]:
    return tuple(card for deck in Deck for card in shipped_deck(deck))


def retired_cards() -> tuple[Card, ...]:
    """They are no longer dealt, but records, saved games and printed decks still hold them."""
    retired = {card_id for change in _editions() for card_id in change["retired"]}
    return tuple(card for deck in Deck for card in every_card(deck) if card.id in retired)


def _read(name: str) -> str:
    return (shipped_folder("cards") / name).read_text("utf-8-sig")


@cache
def _editions() -> list[dict[str, Any]]:
    return json.loads(_read(EDITIONS_FILE))["editions"]


@cache
def every_card(deck: Deck) -> tuple[Card, ...]:
    """A deck file has one card a line: `id | name | figure`, and `| twin's id` if it has a near twin."""
    difficulties = json.loads(_read(DIFFICULTY_FILE))["cards"]
    cards = []
    for line in _read(DECK_FILES[deck]).splitlines():
        if line.strip() and not line.startswith("#"):
            card_id, name, figure, *twin = map(str.strip, line.split("|"))
            difficulty = difficulties.get(card_id)
            cards.append(Card(card_id, name, parse_figure(figure), deck, difficulty, next(iter(twin), None)))
    return tuple(cards)
