"""One card, large: to look at, practise, print or delete, or to name and add."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from referee.card_reading.importing import Imported
from referee.cards.card import Card, Deck
from referee.cards.library import add_own_card, delete_own_card, is_own
from referee.cards.svg import MAX_NAME, one_line
from referee.language import tr
from referee.rules.solo.proof import plays_on_screen
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import card_face
from referee.ui.cards.printouts import save_card
from referee.ui.dialogs import Question
from referee.ui.kit import Button, Child, Chooser, Column, IconButton, Part, Row, Text, buttons, setting
from referee.ui.name_entry import NameEntry
from referee.ui.solo.menu import PracticeOfOne
from referee.ui.window import Screen


def _beside(card: Card, cuts: bool, *side: Child) -> Part:
    return Row(card_face(card, cuts, 0.89), Column(*side, gap=16, width=540), grow=1)


class CardScreen(Screen):
    """It opens on the Expert side, so that browsing spoils nothing. Next goes round the `deck`."""

    def __init__(self, app: App, card: Card, deck: Sequence[Card]) -> None:
        self.app, self.card, self._deck, self._shows_cuts = app, card, deck, False

    def layout(self) -> Part:
        app, card, cuts = self.app, self.card, self._shows_cuts
        level = None if card.difficulty is None else min(int(card.difficulty * 5), 4) + 1
        page = _beside(
            card,
            cuts,
            Text(tr("Difficulty: {level} of 5", level=level), theme.LARGE) if level else None,
            Button(
                tr("Hide the cuts") if cuts else tr("Show the cuts"),
                partial(setattr, self, "_shows_cuts", not cuts),
                primary=True,
            ),
            Button(tr("Practise with real pieces"), partial(self._practise, False)),
            Button(
                tr("Practise on screen"), partial(self._practise, True) if plays_on_screen(card) else None
            ),
            Button(tr("Print"), partial(save_card, app, card), pygame.K_p),
            is_own(card) and Button(tr("Delete"), self._ask_to_delete),
            buttons(
                IconButton(tr("Previous card"), partial(self._step, -1), pygame.K_PAGEUP, icon="left"),
                Button(tr("Next card"), partial(self._step, 1), pygame.K_n, grow=3),
            ),
        )
        return self.titled(card.title, page)

    def _practise(self, on_screen: bool) -> None:
        self.app.push(PracticeOfOne(self.app, self.card, on_screen))

    def _step(self, step: int) -> None:
        self.card = self._deck[(self._deck.index(self.card) + step) % len(self._deck)]
        self._shows_cuts = False

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            with self.app.saving():
                delete_own_card(self.card)
                self.app.pop()

        words = tr(
            "{card} will no longer be dealt. Times set on it stay in the Hall of Fame.", card=self.card.title
        )
        self.app.push(Question.before_deleting(tr("Delete this card?"), words, delete))


class NewCardScreen(Screen):
    """It leaves, then gives `added` the card as it was saved."""

    def __init__(self, app: App, imported: Imported, deck: Deck, added: Callable[[Card], object]) -> None:
        self.app, self._is_rough, self._added = app, imported.is_rough, added
        self.card, self._deck = imported.card, imported.card.deck or deck

    def layout(self) -> Part:
        naming = NameEntry(tr("The card's name"), self.card.name, self._rename, MAX_NAME)
        page = _beside(
            replace(self.card, deck=self._deck),
            True,
            self._is_rough
            and Text(tr("The pieces fit the picture only roughly. Look closely."), 28, theme.GOLD),
            setting(tr("The card's name"), self.card.name, partial(self.app.push, naming)),
            Chooser(
                tr("Deck"),
                [(deck, deck.theme_title) for deck in Deck],
                self._deck,
                partial(setattr, self, "_deck"),
            ),
            Button(tr("Turn the figure"), self._turn, pygame.K_t, icon="clockwise"),
            Button(tr("Add it"), self._add, primary=True, size=theme.LARGE),
        )
        return self.titled(tr("Is this the figure?"), page)

    def _turn(self) -> None:
        self.card = self.card.turned(45)

    def _rename(self, name: str) -> None:
        self.card = replace(self.card, name=one_line(name) or self.card.name)

    def _add(self) -> None:
        with self.app.saving():
            self.leave(partial(self._added, add_own_card(self.card, self._deck)))
