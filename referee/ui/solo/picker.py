"""Choose a card, or a whole deck, to practise."""

from collections.abc import Sequence
from functools import partial

import pygame

from referee.cards.card import Card, Deck
from referee.geometry.figure import rings
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.practice import personal_bests
from referee.records.export import duration
from referee.records.hall import Entry
from referee.rules.solo.run import easiest_first
from referee.ui import theme
from referee.ui.app import App
from referee.ui.canvas import Canvas
from referee.ui.cardface import fit_into
from referee.ui.solo.practice import PracticeScreen
from referee.ui.solo.view import PiecesView, SoloScreen
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_COLUMNS, _ROWS = 7, 3
_PAGE = _COLUMNS * _ROWS


class CardPicker(SoloScreen):
    """Lists only the cards that these pieces can finish, easiest first."""

    def __init__(
        self, app: App, keeper: Scorekeeper, view: PiecesView, cards: Sequence[Card], deck: Deck
    ) -> None:
        super().__init__(app, keeper)
        self.view, self._all = view, cards
        self._bests: dict[str | None, Entry] = {}
        self._show(deck)

    def enter(self) -> None:
        with self.keeper.carefully():
            self._bests = personal_bests(
                self.keeper.hall.history(self.view.pieces.practice_board, self.keeper.player)
            )

    def practise_deck(self) -> None:
        if self.cards:
            self._practise(self.cards, self.deck.theme)

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Practice: pick a card")
        for deck, box in zip(Deck, theme.columns(Box(28, 84, 1224, 56), len(Deck), 10), strict=True):
            fill = deck.rgb if deck is self.deck else None
            ui.button(deck.theme, box, partial(self._show, deck), fill=fill, icon=deck, size=23)
        cells = [
            cell
            for row in theme.rows(Box(28, 154, 1224, 488), _ROWS)
            for cell in theme.columns(row, _COLUMNS, 12)
        ]
        for card, cell in zip(self.cards[self.page * _PAGE :], cells, strict=False):
            self._draw_card(ui, card, cell)
        pages = max(1, -(-len(self.cards) // _PAGE))
        earlier = partial(self._turn_page, -1) if self.page else None
        later = partial(self._turn_page, 1) if self.page + 1 < pages else None
        ui.button("Easier", Box(28, 656, 220, 52), earlier, pygame.K_PAGEUP, size=22)
        ui.text(f"{self.page + 1} of {pages}", Box(248, 654, 110, 52), 22, theme.MUTED)
        ui.button("Harder", Box(358, 656, 250, 52), later, pygame.K_PAGEDOWN, size=22)
        ui.button(
            "Race the whole deck",
            Box(872, 656, 380, 52),
            self.practise_deck if self.cards else None,
            primary=True,
            size=23,
        )

    def _draw_card(self, ui: Widgets, card: Card, cell: Box) -> None:
        hovered = ui.area(card.name, cell, partial(self._practise, [card], card.name))
        ui.panel(cell, theme.WHITE if hovered else theme.PAPER, 12)
        room = Box(cell.x + 12, cell.y + 9, cell.w - 24, cell.h - 58)

        def paint(sprite: Canvas) -> None:
            sprite.shape(fit_into(rings(card.silhouette), Box((0, 0), room.size).inflate(-2, -2)), theme.INK)

        ui.place(ui.sprite(card, room.size, paint), room.center)
        ui.text(card.name, Box(cell.x + 6, cell.bottom - 47, cell.w - 12, 22), 18, theme.INK, bold=True)
        best = self._bests.get(card.id)
        words = f"Best {duration(best.seconds or 0)}" if best else "No best yet"
        ink = theme.mix(theme.GOOD, theme.INK, 0.55) if best else theme.mix(theme.PAPER, theme.INK, 0.55)
        ui.text(words, Box(cell.x + 6, cell.bottom - 26, cell.w - 12, 20), 15, ink, bold=best is not None)

    def _show(self, deck: Deck) -> None:
        self.deck, self.page = deck, 0
        self.cards = easiest_first(
            [card for card in self._all if card.deck is deck and self.view.pieces.may_deal(card)]
        )

    def _turn_page(self, step: int) -> None:
        self.page += step

    def _practise(self, cards: Sequence[Card], title: str) -> None:
        self.app.push(PracticeScreen(self.app, self.keeper, self.view, cards, title))
