"""Cards as a double-sided PDF: each Fan page is followed by its Expert page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import shapely

from referee.cards.card import Card, Deck
from referee.cards.drawing import INK, placed
from referee.cards.paper import printed
from referee.geometry.figure import polygons
from referee.language import tr

if TYPE_CHECKING:
    from referee.cards.printout import Printout

# In millimetres. Nine cards fit either paper, and their white edges hide a back that is a little askew.
CARD_SIZE = (62.0, 85.0)
COLUMNS = ROWS = 3
_EDGE, _FRAME, _TOP_BAND, _NAME_BAND = 2.5, 1.5, 6.0, 12.0
_CLEARANCE = 3.8  # of white round the figure, which a camera needs to tell it from the frame
_CUT_WIDTH = 0.5
_WHITE, _GREY = (255, 255, 255), (110, 110, 110)
_PIPS = 5


def with_covers(cards: Sequence[Card]) -> list[Card | Deck]:
    """Both sides of a card show its figure, so each deck gets a cover to lie on top."""
    covered: list[Card | Deck] = []
    for card in cards:
        covered += [card.deck, card] if card.deck and card.deck not in covered else [card]
    return covered


def cards_pdf(cards: Sequence[Card | Deck], paper: str | None = None) -> bytes:
    """A Deck among the cards is its cover."""
    per_sheet = COLUMNS * ROWS

    def fill(pdf: Printout) -> None:
        for sheet, start in enumerate(range(0, len(cards), per_sheet), 1):
            for fan in (True, False):
                if start or not fan:
                    pdf.add_page()
                _page(pdf, cards[start : start + per_sheet], fan, sheet)

    return printed(tr("Tangram cards"), fill, paper)


def _page(pdf: Printout, cards: Sequence[Card | Deck], fan: bool, sheet: int) -> None:
    width, height = CARD_SIZE
    across = (pdf.w - COLUMNS * width) / 2 + width * np.arange(COLUMNS + 1)
    down = (pdf.h - ROWS * height) / 2 + height * np.arange(ROWS + 1)
    pdf.set_draw_color(*INK)
    pdf.set_line_width(0.15)
    for x in across:
        pdf.line(x, down[0] - 6, x, down[0] - 1)
        pdf.line(x, down[-1] + 1, x, down[-1] + 6)
    for y in down:
        pdf.line(across[0] - 6, y, across[0] - 1, y)
        pdf.line(across[-1] + 1, y, across[-1] + 6, y)
    side = tr("Sheet {sheet}, front", sheet=sheet) if fan else tr("Sheet {sheet}, back", sheet=sheet)
    notes = side, tr("Print on both sides"), tr("Flip on the long edge")
    for left, note in zip(across, notes, strict=False):
        _centred(pdf, note, left + width / 2, down[-1] + 3.5, 7, _GREY)
    for index, card in enumerate(cards):
        row, column = divmod(index, COLUMNS)
        # Turning the sheet over swaps left and right.
        left = across[column if fan else COLUMNS - 1 - column]
        if isinstance(card, Deck):
            _cover(pdf, card, left, down[row])
        else:
            _face(pdf, card, left, down[row], fan)


def _lettering_on(colour: tuple[int, int, int]) -> tuple[int, int, int]:
    return INK if np.dot(colour, (0.3, 0.6, 0.1)) > 150 else _WHITE


def _cover(pdf: Printout, deck: Deck, left: float, top: float) -> None:
    """Words only, so that the camera never takes it for a card."""
    width, height = np.subtract(CARD_SIZE, 2 * _EDGE)
    pdf.set_fill_color(*deck.rgb)
    pdf.rect(left + _EDGE, top + _EDGE, width, height, "F", round_corners=True, corner_radius=3)
    advice = tr("Keep this on top,\nand draw from under it").split("\n")
    lines = (
        (tr("Tangram").upper(), 16, 11),
        (deck.theme_title, 40, 24),
        *((words, 66 + 5 * line, 10) for line, words in enumerate(advice)),
    )
    for words, down, size in lines:
        _centred(pdf, words, left + CARD_SIZE[0] / 2, top + down, size, _lettering_on(deck.rgb))


def _face(pdf: Printout, card: Card, left: float, top: float, fan: bool) -> None:
    colour = card.deck.rgb if card.deck else _GREY
    lettering = _lettering_on(colour)
    left, top, (width, height) = left + _EDGE, top + _EDGE, np.subtract(CARD_SIZE, 2 * _EDGE)
    middle, window = left + width / 2, (width - 2 * _FRAME, height - _TOP_BAND - _NAME_BAND)
    pdf.set_fill_color(*colour)
    pdf.rect(left, top, width, height, "F", round_corners=True, corner_radius=3)
    pdf.set_fill_color(*_WHITE)
    pdf.rect(left + _FRAME, top + _TOP_BAND, *window, "F", round_corners=True, corner_radius=1.5)
    side = tr("Fan") if fan else tr("Expert")
    heading = f"{card.deck.theme_title} · {side}" if card.deck else side
    _centred(pdf, heading.upper(), middle, top + _TOP_BAND / 2, 7, lettering)
    name_at = top + height - _NAME_BAND + 4.6
    _centred(pdf, card.title, middle, name_at, 13, lettering)
    if card.difficulty is not None:
        pdf.set_fill_color(*lettering)
        pdf.set_draw_color(*lettering)
        pdf.set_line_width(0.2)
        for pip in range(_PIPS):
            style = "DF" if pip <= card.difficulty * _PIPS else "D"
            pdf.ellipse(middle + 2.6 * (pip - _PIPS // 2) - 0.75, name_at + 3.9, 1.5, 1.5, style)
    room = window[0] - 2 * _CLEARANCE, window[1] - 2 * _CLEARANCE
    _figure(pdf, card, (middle, top + _TOP_BAND + window[1] / 2), room, fan)


def _figure(
    pdf: Printout, card: Card, centre: tuple[float, float], room: tuple[float, float], fan: bool
) -> None:
    """The Expert side is drawn from the outline: flush pieces would show their seams as hairlines."""
    shift, scale = placed(card, centre, room)
    shapes = [pose.polygon for pose in card.pieces] if fan else polygons(card.silhouette)
    for shape in sorted(shapes, key=lambda shape: -shapely.Polygon(shape.exterior).area):
        drawn = shape.buffer(-_CUT_WIDTH / 2 / scale) if fan else shape
        for index, ring in enumerate(shapely.get_rings(drawn)):
            pdf.set_fill_color(*(_WHITE if index else INK))
            pdf.polygon((shapely.get_coordinates(ring) * scale + shift).tolist(), style="F")


def _centred(pdf: Printout, text: str, x: float, y: float, size: float, colour: tuple[int, int, int]) -> None:
    width = CARD_SIZE[0] - 8
    pdf.put(text, (x - width / 2, y, width), size, "C", bold=True, colour=colour)
