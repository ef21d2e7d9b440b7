from dataclasses import replace

import pygame
import pytest

from referee.cards.card import Deck
from referee.cards.library import load_card, own_cards
from referee.cards.shipped import shipped_deck
from referee.cards.svg import svg_text
from referee.paths import documents_folder
from referee.ui.home import HomeScreen
from tests.card_reading.books import difference
from tests.ui.driver import click, labels, type_text

CAT = load_card("cat")


@pytest.fixture
def app(app):
    app.display.window.size = (480, 270)
    app.push(HomeScreen(app))
    return app


def drop(app, file):
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(file)))
    app.tick()


def test_every_card_of_a_deck_is_on_some_page(app):
    for label in ("Cards", "People"):
        click(app, label)
    seen = set(labels(app))
    while "Next page" in labels(app):
        click(app, "Next page")
        seen |= set(labels(app))
    assert {card.name for card in shipped_deck(Deck.YELLOW)} <= seen
    click(app, shipped_deck(Deck.YELLOW)[-1].name)
    assert "Delete" not in labels(app)


def test_a_cards_page_leads_to_the_next_card_to_its_printout_and_to_practice_and_back(app):
    first, second, *_ = shipped_deck(Deck.BLUE)
    for label in ("Cards", first.name, "Show the cuts", "Next card", "Print", "OK"):
        click(app, label)
    page = app.screens[-1]
    assert page.card == second and "Show the cuts" in labels(app)
    assert b"/Count 2" in (documents_folder() / f"tangram-card-{second.id}.pdf").read_bytes()
    click(app, "Practise on screen")
    assert app.screens[-1].session.cards == (second,)
    click(app, "Back")
    assert app.screens[-1] is page


def test_a_picture_is_chosen_named_added_and_deleted(app, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path)
    (tmp_path / "Scans").mkdir()
    (tmp_path / "Scans" / "page.SVG").write_text(svg_text(replace(CAT, deck=None)))
    for label in ("Cards", "Add from a picture", "Scans/", "page.SVG", "The card's name"):
        click(app, label)
    type_text(app, "Tom")
    for label in ("Done", "Deck", "Add it"):
        click(app, label)
    (card,) = own_cards(Deck.RED)
    assert (card.id, difference(card.pieces, CAT.pieces) < 0.02) == ("my-tom", True)
    for label in ("Tom", "Delete", "Delete it"):
        click(app, label)
    assert not own_cards(Deck.RED)
    assert "Tom" not in labels(app)


def test_a_dropped_file_is_offered_and_a_bad_one_is_explained(app, tmp_path):
    (tmp_path / "cat.svg").write_text(svg_text(CAT))
    drop(app, tmp_path / "cat.svg")
    click(app, "Add it")
    assert [card.name for card in own_cards(Deck.GREEN)] == ["Cat"]
    (tmp_path / "notes.txt").write_text("milk")
    for bad in (tmp_path / "notes.txt", tmp_path / "gone.png", tmp_path):
        drop(app, bad)
        assert bad.name in app.screens[-1].message
        click(app, "OK")


def test_the_decks_the_pieces_and_the_mat_are_saved_as_pdfs(app):
    for label in ("Cards", "Print", "Decks", "Paper"):
        click(app, label)
    for what in ("cards", "pieces", "mat"):
        click(app, f"Save the {what}")
        assert str(documents_folder()) in app.screens[-1].message and "Open to print" in labels(app)
        click(app, "OK")
    assert b"/Count 12" in (documents_folder() / "tangram-cards-blue-letter.pdf").read_bytes()
    for name, title in (("cut-out-set.pdf", b"Two tangram sets"), ("marker-mat.pdf", b"Marker mat")):
        saved = (documents_folder() / f"tangram-{name}").read_bytes()
        assert title in saved and b"/MediaBox [0 0 612 792]" in saved
