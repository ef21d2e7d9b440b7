import os

import pytest

from referee.cards import cache
from referee.cards.card import Deck
from referee.cards.library import add_own_card, delete_own_card, load_card, own_cards, own_faults, own_folder


@pytest.fixture
def cards():
    added = [add_own_card(load_card(name), Deck.BLUE) for name in ("cat", "house")]
    return tuple(load_card(card.id) for card in added)


def test_a_card_is_read_once_and_comes_back_exactly(cards, monkeypatch):
    assert own_cards(Deck.BLUE) == cards
    monkeypatch.setattr(cache, "read_svg", lambda file: pytest.fail(f"{file} was read again"))
    assert own_cards(Deck.BLUE) == cards


def test_an_edit_is_seen_even_if_it_keeps_the_size_and_date(cards):
    own_cards(Deck.BLUE)
    before = (file := own_folder(Deck.BLUE) / "my-cat.svg").stat()
    file.write_bytes(file.read_bytes().replace(b">Cat<", b">Kit<"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert own_cards(Deck.BLUE)[0].name == "Kit"
    file.write_text("spoiled")
    assert own_cards(Deck.BLUE) == cards[1:] and "my-cat.svg" in str(*own_faults(Deck.BLUE))


def test_a_deleted_card_leaves_the_cache(cards, user_folder):
    own_cards(Deck.BLUE)
    delete_own_card(cards[1])
    assert own_cards(Deck.BLUE) == cards[:1]
    assert not any(b"House" in file.read_bytes() for file in (user_folder / "cache").iterdir())


@pytest.mark.parametrize(
    "spoil", [lambda old: old[:50], lambda old: old.replace(b"Cat", b"Rat"), lambda old: b""]
)
def test_a_damaged_cache_changes_no_card(cards, user_folder, spoil):
    own_cards(Deck.BLUE)
    (file,) = (user_folder / "cache").iterdir()
    file.write_bytes(spoil(file.read_bytes()))
    assert own_cards(Deck.BLUE) == cards


def test_cards_load_where_no_cache_can_be_written(cards, user_folder):
    (user_folder / "cache").write_text("in the way")
    assert own_cards(Deck.BLUE) == cards
