"""A released id keeps its figure. A card may leave the decks, but records name it, so it must still load."""

import referee
from tests.release.promises import V1, digest, run_json

RELEASED = dict(line.split() for line in (V1 / "cards.txt").read_text("utf-8").splitlines())


def test_every_released_id_loads_with_its_figure():
    cards = map(referee.load_card, RELEASED)
    assert len(RELEASED) == 201  # The four decks and the opening square.
    assert {card.id: digest(card) for card in cards} == RELEASED


def test_the_list_of_cards_keeps_its_keys():
    listed = run_json("cards", "list")
    assert listed["version"] == 1
    assert {card["deck"] for card in listed["cards"]} >= {"blue", "red", "yellow", "green"}
    for card in listed["cards"]:
        assert card.keys() >= {"id", "name", "deck", "difficulty", "twin"}
        assert 0 <= card["difficulty"] <= 1
        assert not card["id"].startswith("my-")  # Those ids belong to the user's cards.
