from dataclasses import replace

from PIL import Image

from referee.cards.card import Deck
from referee.cards.library import load_card
from referee.cards.svg import svg_text
from referee.ui.cards.browser import CardsScreen
from tests.ui.driver import action_of, click


def test_cards(app, read, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path)
    (tmp_path / "Nord").mkdir()
    Image.new("RGB", (300, 200), "teal").save(tmp_path / "Zoé.png")
    (tmp_path / "Zoé.svg").write_text(svg_text(replace(load_card("cat"), name="Zoé", deck=Deck.BLUE)))
    app.push(CardsScreen(app))
    read("cards")
    read("no-own-cards", "Our own")
    read("PrintScreen", "Print")
    read("FilePicker", "Back", "Add from a picture", known=["png", "svg"])
    click(app, "Zoé.svg")
    app.tick()
    read("NewCardScreen")
    read("CardScreen", "Add it", "Zoé")
    read("card-delete", make=action_of(app, "Delete"))
