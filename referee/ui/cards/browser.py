"""Every card, a deck at a time, and the ways to add and to print."""

from functools import partial
from pathlib import Path

import pygame

from referee.card_reading.importing import Imported, import_card
from referee.cards.card import Card, Deck
from referee.cards.library import own_cards, own_faults
from referee.cards.shipped import shipped_deck
from referee.language import later, tr
from referee.ui.app import App
from referee.ui.cardface import card_face
from referee.ui.cards.files import FilePicker
from referee.ui.cards.one_card import CardScreen, NewCardScreen
from referee.ui.cards.printouts import PrintScreen
from referee.ui.kit import Button, Pages, Part, Pressable, Row, Space, tabs
from referee.ui.waiting import Waiting
from referee.ui.window import Screen

_HOW_TO_ADD = later(
    "Photograph a figure, from a book or your own pieces, and drop the picture on this window."
)


class CardsScreen(Screen):
    """The user's own cards come first in their deck. With no `deck` it shows only those."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._show(Deck.BLUE)
        for fault in (fault for deck in Deck for fault in own_faults(deck)):
            app.notify(tr("Left out: {fault}", fault=fault))

    def enter(self) -> None:
        own = [card for deck in Deck if self.deck in (None, deck) for card in own_cards(deck)]
        self._cards = [*own, *(shipped_deck(self.deck) if self.deck else ())]

    def drop(self, file: Path) -> None:
        reading, words = partial(import_card, file), tr("Looking for the figure…")
        self.app.push(Waiting(self.app, words, reading, self._offer, tr("That makes no card")))

    def layout(self) -> Part:
        app = self.app
        decks = [*((deck, deck.theme_title) for deck in Deck), (None, tr("Our own", context="cards"))]
        foot = Row(
            Button(
                tr("Add from a picture"),
                lambda: app.push(FilePicker(self.drop)),
                pygame.K_a,
                primary=True,
            ),
            Button(tr("Print"), lambda: app.push(PrintScreen(app)), pygame.K_p),
            Space(),
            self._pages.turner(self._cards),
        )
        cards = self._pages.grid(self._cards, self._card, 6, _HOW_TO_ADD)
        return self.titled(tr("Cards"), tabs(decks, self.deck, self._show), cards, foot)

    def _card(self, card: Card) -> Part:
        return Pressable(
            card.title,
            lambda: self.app.push(CardScreen(self.app, card, self._cards)),
            card_face(card, False),
            pad=3,
        )

    def _show(self, deck: Deck | None) -> None:
        self.deck, self._pages = deck, Pages(12)
        self.enter()

    def _offer(self, imported: Imported) -> None:
        self.app.push(
            NewCardScreen(self.app, imported, self.deck or Deck.RED, lambda card: self._show(card.deck))
        )
