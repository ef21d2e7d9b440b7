"""Saving the decks, the pieces and the mat as PDFs."""

from collections.abc import Callable
from functools import partial

from referee import language
from referee.cards.card import OPENING_SQUARE, Card, Deck
from referee.cards.cut_out import cut_out_pdf
from referee.cards.library import all_cards, deck_cards
from referee.cards.printing import cards_pdf, with_covers
from referee.language import later, tr
from referee.paths import save_document
from referee.table.setup.mat_printout import mat_pdf
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import card_back, figure
from referee.ui.kit import Button, Child, Chooser, Grid, Panel, Part, Row, Text, Title, Words
from referee.ui.saved_file import saved
from referee.ui.waiting import Waiting
from referee.ui.window import Screen

_PAPERS = ("a4", "A4"), ("letter", later("Letter", context="a size of paper"))
_CARDS = later("Print at actual size on both sides, flipped on the long edge.")
_PIECES = later("Two sets on a page. Glue it to card, and cut.")
_MAT = later("Optional. Lay it on the table during set-up, and it answers the mirror check.")


def save_card(app: App, card: Card) -> None:
    _save(app, f"card-{card.id}", partial(cards_pdf, [card]), _CARDS)


def _save(app: App, name: str, content: Callable[[], bytes], advice: Words) -> None:
    def work() -> Screen:
        return saved(save_document(f"tangram-{name}.pdf", content()), note=str(advice))

    app.push(Waiting(app, tr("Saving…"), work, app.push, tr("It was not saved")))


class PrintScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app, self._paper = app, language.paper()
        self._deck: Deck | None = None

    def layout(self) -> Part:
        deck, paper, save = self._deck, self._paper, partial(_save, self.app)
        decks = [(None, tr("All four", context="decks")), *((each, each.theme_title) for each in Deck)]
        cards = (
            Chooser(tr("Decks"), decks, deck, partial(setattr, self, "_deck")),
            Button(tr("Save the cards"), self._save_cards, primary=True),
        )
        pieces = Button(
            tr("Save the pieces"), lambda: save("cut-out-set", partial(cut_out_pdf, paper), _PIECES)
        )
        mat = Button(tr("Save the mat"), lambda: save("marker-mat", partial(mat_pdf, paper), _MAT))
        markers = Grid([Row(fill=theme.INK, radius=0)] * 6, 3, fill=theme.PAPER, pad=20, gap=40, width=290)
        choices = (
            _choice(card_back(self._deck, 0.85), tr("Cards"), _CARDS, *cards),
            _choice(figure(OPENING_SQUARE.pieces), tr("Pieces"), _PIECES, pieces),
            _choice(markers, tr("Mat"), _MAT, mat),
        )
        size = Chooser(tr("Paper"), _PAPERS, paper, partial(setattr, self, "_paper"), width=300)
        return self.titled(tr("Things to print"), Row(*choices, grow=1), tools=[size])

    def _save_cards(self) -> None:
        content = partial(
            cards_pdf, with_covers(deck_cards(self._deck) if self._deck else all_cards()), self._paper
        )
        _save(self.app, f"cards-{self._deck or 'all'}-{self._paper}", content, _CARDS)


def _choice(picture: Part, title: str, advice: Words, *controls: Child) -> Part:
    words = Title(title, 40, theme.GOLD), Text(advice, 24, theme.MUTED, grow=1)
    return Panel(Row(picture, height=190), *words, *controls, gap=8, grow=1)
