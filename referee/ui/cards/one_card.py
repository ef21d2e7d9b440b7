"""One card, large: to look at, to delete, or to name and add."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from referee.card_reading.importing import Imported
from referee.cards.card import Card, Deck
from referee.cards.library import add_own_card, delete_own_card, is_own
from referee.cards.svg import MAX_NAME, one_line
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import draw_card
from referee.ui.dialogs import Question, TextEntry
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_CARD = Box(100, 84, 548, 616)
_ROWS = theme.rows(Box(700, 120, 480, 544), 6, 16)


class CardScreen(Screen):
    """It opens on the Expert side, so that browsing spoils nothing."""

    def __init__(self, app: App, card: Card) -> None:
        self.app, self.card = app, card
        self._shows_cuts = False

    def draw(self, ui: Widgets) -> None:
        card = self.card
        self.header(ui, card.name)
        draw_card(ui, card, _CARD, self._shows_cuts)
        if card.difficulty is not None:
            ui.text(f"Difficulty: {min(int(card.difficulty * 5), 4) + 1} of 5", _ROWS[1], theme.LARGE)
        label = "Hide the cuts" if self._shows_cuts else "Show the cuts"
        ui.button(label, _ROWS[2], self._turn_over, primary=True, size=theme.LARGE)
        if is_own(card):
            words = f"{card.name} will no longer be dealt. Times set on it stay in the Hall of Fame."
            question = Question("Delete this card?", words, [("Keep it", None), ("Delete it", self._delete)])
            ui.button("Delete", _ROWS[3], partial(self.app.push, question), size=theme.LARGE)

    def _turn_over(self) -> None:
        self._shows_cuts = not self._shows_cuts

    def _delete(self) -> None:
        with self.app.saving():
            delete_own_card(self.card)
            self.app.pop()


class NewCardScreen(Screen):
    """It leaves, then gives the saved card to `added`."""

    def __init__(self, app: App, imported: Imported, deck: Deck, added: Callable[[Card], object]) -> None:
        self.app, self._is_rough, self._added = app, imported.is_rough, added
        self._deck = imported.card.deck or deck
        self.card = replace(imported.card, deck=self._deck)

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Is this the figure?")
        draw_card(ui, self.card, _CARD, cuts=True)
        if self._is_rough:
            ui.paragraph("The pieces fit the picture only roughly. Look closely.", _ROWS[0], 28, theme.GOLD)
        naming = TextEntry("The card's name", self.card.name, self._rename, MAX_NAME)
        ui.button("Change the name", _ROWS[1], partial(self.app.push, naming))
        ui.chooser("Deck", _ROWS[2], [(deck, deck.theme) for deck in Deck], self._deck, self._move_to)
        ui.button("Add it", _ROWS[4], self._add, primary=True, size=theme.LARGE)

    def _rename(self, name: str) -> None:
        self.card = replace(self.card, name=one_line(name) or self.card.name)

    def _move_to(self, deck: Deck) -> None:
        self._deck, self.card = deck, replace(self.card, deck=deck)

    def _add(self) -> None:
        with self.app.saving():
            saved = add_own_card(self.card, self._deck)
            self.app.pop()
            self._added(saved)
