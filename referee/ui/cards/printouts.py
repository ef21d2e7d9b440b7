"""Saving the decks, the pieces and the mat as PDFs."""

from collections.abc import Callable
from functools import partial

from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.library import all_cards, deck_cards
from referee.language import paper as usual_paper
from referee.paths import save_document
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import draw_card_back, draw_pieces
from referee.ui.dialogs import Question
from referee.ui.saved_file import saved
from referee.ui.theme import Box
from referee.ui.waiting import Waiting
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_PAPERS = [("a4", "A4"), ("letter", "Letter")]
_DECKS = [(None, "All four"), *((deck, deck.theme) for deck in Deck)]


def _cards(deck: Deck | None, paper: str) -> bytes:
    from referee.cards.printing import cards_pdf, with_covers  # Slow to import, and seldom wanted.

    return cards_pdf(with_covers(deck_cards(deck) if deck else all_cards()), paper)


def _pieces(paper: str) -> bytes:
    from referee.cards.cut_out import cut_out_pdf

    return cut_out_pdf(paper)


def _mat(paper: str) -> bytes:
    from referee.table.setup.mat_printout import mat_pdf

    return mat_pdf(paper)


class PrintScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self._deck: Deck | None = None
        self._paper = usual_paper()

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Things to print")
        cards, pieces, mat = theme.columns(Box(theme.MARGIN, 84, 1224, 616), 3)
        name = f"cards-{self._deck or 'all'}-{self._paper}.pdf"
        advice = "Print at actual size on both sides, flipped on the long edge."
        self._draw_choice(ui, cards, "cards", name, partial(_cards, self._deck, self._paper), advice)
        draw_card_back(ui, self._deck, Box(cards.centerx - 85, 108, 170, 200))
        deck, paper = theme.rows(Box(cards.x + 8, 474, cards.w - 16, 116), 2, 4)
        ui.chooser("Decks", deck, _DECKS, self._deck, partial(setattr, self, "_deck"))
        ui.chooser("Paper", paper, _PAPERS, self._paper, partial(setattr, self, "_paper"))
        advice = "Two sets on a page. Glue it to card, and cut."
        self._draw_choice(ui, pieces, "pieces", "cut-out-set.pdf", partial(_pieces, self._paper), advice)
        draw_pieces(ui, OPENING_SQUARE.pieces, Box(pieces.centerx - 100, 108, 200, 200), theme.PANEL)
        advice = "Optional. Lay it on the table during set-up, and it answers the mirror check."
        self._draw_choice(ui, mat, "mat", "marker-mat.pdf", partial(_mat, self._paper), advice)
        ui.panel(sheet := Box(mat.centerx - 130, 118, 260, 180), theme.PAPER, 6)
        for row in theme.rows(sheet.inflate(-32, -32), 2, 40):
            for marker in theme.columns(row, 3, 33):
                ui.panel(marker, theme.INK, 0)

    def _draw_choice(
        self, ui: Widgets, box: Box, what: str, name: str, content: Callable[[], bytes], advice: str
    ) -> None:
        def work() -> Question:
            return saved(save_document(f"tangram-{name}", content()), note=advice)

        def save() -> None:
            self.app.push(Waiting(self.app, "Saving…", work, self.app.push, "It was not saved"))

        ui.panel(box)
        ui.text(what.title(), Box(box.x, 316, box.w, 56), 40, theme.GOLD, bold=True)
        ui.paragraph(advice, Box(box.x + 24, 372, box.w - 48, 100), 24, theme.MUTED)
        ui.button(f"Save the {what}", Box(box.x + 24, 604, box.w - 48, 76), save, primary=what == "cards")
