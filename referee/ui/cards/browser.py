"""Every card, a deck at a time, and the ways to add and to print."""

from functools import partial
from pathlib import Path

import pygame

from referee.card_reading.importing import Imported, import_card
from referee.cards.card import Card, Deck
from referee.cards.library import own_cards, own_faults
from referee.cards.shipped import shipped_deck
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import draw_card
from referee.ui.cards.files import FilePicker
from referee.ui.cards.one_card import CardScreen, NewCardScreen
from referee.ui.cards.printouts import PrintScreen
from referee.ui.paging import Pager
from referee.ui.theme import Box
from referee.ui.waiting import Waiting
from referee.ui.widgets import Widgets
from referee.ui.window import Screen


class CardsScreen(Screen):
    """The user's own cards come first in their deck. With no `deck` it shows only those."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.deck: Deck | None = Deck.BLUE
        self._pager = Pager(Box(theme.MARGIN, 156, 1224, 460), 6, 2)
        self._own: list[Card] | None = None

    def enter(self) -> None:
        for deck in Deck if self._own is None else ():
            for fault in own_faults(deck):
                self.app.notify(f"Left out: {fault}")
        self._own = [card for deck in Deck for card in own_cards(deck)]

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self.add_from(Path(event.file))
        return event.type == pygame.DROPFILE

    def add_from(self, file: Path) -> None:
        reading = partial(import_card, file)
        self.app.push(
            Waiting(self.app, "Looking for the figure…", reading, self._offer, "That makes no card")
        )

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Cards")
        for deck, box in zip(
            (*Deck, None), theme.columns(Box(theme.MARGIN, 84, 1224, 58), 5, 10), strict=True
        ):
            fill = (deck.rgb if deck else theme.PAPER) if deck is self.deck else None
            ui.button(deck.theme if deck else "Our own", box, partial(self._show, deck), fill=fill, size=24)
        own = [card for card in self._own or () if self.deck in (None, card.deck)]
        cards = [*own, *(shipped_deck(self.deck) if self.deck else ())]
        for card, cell in self._pager.draw(ui, cards, Box(992, 630, 260, 66)):
            if ui.area(card.name, cell, partial(self.app.push, CardScreen(self.app, card))):
                ui.frame(cell.inflate(8, 8), theme.WHITE, 3, 14)
            draw_card(ui, card, cell, cuts=False)
        if not cards:
            words = (
                "Photograph a figure, from a book or your own pieces, and drop the picture on this window."
            )
            ui.paragraph(words, Box(240, 280, 800, 160), theme.LARGE, theme.MUTED)
        add, printing = theme.columns(Box(theme.MARGIN, 630, 660, 66), 2, 12)
        ui.button("Add from a picture", add, self._pick_file, pygame.K_a, primary=True)
        ui.button("Print", printing, partial(self.app.push, PrintScreen(self.app)), pygame.K_p)

    def _show(self, deck: Deck | None) -> None:
        self.deck, self._pager.page = deck, 0

    def _pick_file(self) -> None:
        self.app.push(FilePicker(self.add_from))

    def _offer(self, imported: Imported) -> None:
        self.app.push(
            NewCardScreen(self.app, imported, self.deck or Deck.RED, lambda card: self._show(card.deck))
        )
