"""Measures the shipped decks again, into cards/difficulty.json: `python -m tools.difficulty`."""

import hashlib
import json
from collections.abc import Sequence

from referee.cards.card import Card
from referee.cards.difficulty import measured_difficulty
from referee.cards.shipped import DIFFICULTY_FILE, retired_cards, shipped_cards
from referee.paths import shipped_folder, write_whole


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
    write_whole(
        shipped_folder("cards") / DIFFICULTY_FILE, difficulty_text(shipped_cards() + retired_cards()).encode()
    )
