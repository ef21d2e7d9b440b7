"""A tournament's results for the wall."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PIL import Image

from referee.cards.paper import BOTTOM, GREY, MARGIN, WIDTH, printed
from referee.language import shown_name, tr, tr_n
from referee.records.export import duration
from referee.results.wording import TIE_RULE, card_words, day_words, in_order, outcome_words, title_of
from referee.rules.tournament.standings import champion, standings
from referee.rules.tournament.state import Format, HeatView, Tournament

if TYPE_CHECKING:
    from referee.cards.printout import Printout

_LINE, _LOGO = 6.6, 26
_STRIPE = (243, 243, 247)


def as_pdf(tournament: Tournament, venue: str, logo: Image.Image | None = None) -> bytes:
    title, best, aside = title_of(tournament), champion(tournament), _LOGO + 2 if logo else 0

    def fill(pdf: Printout) -> None:
        if logo:
            pdf.image(logo, pdf.left, 14, _LOGO, _LOGO, keep_aspect_ratio=True)
        pdf.put(
            title, (pdf.left + aside, 22, WIDTH - 2 * aside), 28 if len(title) < 32 else 17, "C", bold=True
        )
        # On one line, a name that reads leftwards would reorder the date.
        for line, words in enumerate(filter(None, (venue, day_words(tournament)))):
            pdf.put(words, (pdf.left + aside, 32 + 6 * line, WIDTH - 2 * aside), 13, "C", colour=GREY)
        state = tr("Nobody won") if tournament.is_over else tr("Not finished yet")
        pdf.put(
            state if best is None else tr("Winner: {name}", name=shown_name(tournament.names[best])),
            (pdf.left, 48, WIDTH),
            20,
            "C",
            True,
        )
        sheet = _Sheet(pdf, 55)
        _standings(sheet, tournament)
        for number, heats in enumerate(tournament.views):
            _round(sheet, tournament, number, heats)

    return printed(title, fill)


class _Sheet:
    """Hands out room down the page, and turns it when that runs out."""

    def __init__(self, pdf: Printout, top: float) -> None:
        self.pdf, self._top = pdf, top

    def take(self, lines: float, with_next: float = 0) -> float:
        """The middle of the first of that many lines."""
        if self._top + (lines + with_next) * _LINE > BOTTOM:
            self.pdf.add_page()
            self._top = MARGIN
        self._top += lines * _LINE
        return self._top - (lines - 0.5) * _LINE

    def heading(self, words: str) -> None:
        self.pdf.put(words, (self.pdf.left, self.take(1.8, 5.5) + 4, WIDTH), 15, bold=True)

    def stripe(self, left: float, middle: float, width: float) -> None:
        self.pdf.set_fill_color(*_STRIPE)
        self.pdf.rect(left, middle - _LINE / 2, width, _LINE, "F")


def _standings(sheet: _Sheet, tournament: Tournament) -> None:
    sheet.heading(tr("Standings"))
    is_on_points, left = tournament.plan.format is Format.POINTS, sheet.pdf.left
    for index, line in enumerate(standings(tournament)):
        middle = sheet.take(1)
        if index % 2 == 0:
            sheet.stripe(left, middle, WIDTH)
        score = tr_n("{n} point", "{n} points", line.points) if is_on_points else ""
        wins = tr_n("{n} won", "{n} won", line.wins, context="heats")
        sheet.pdf.put(str(line.rank), (left, middle, 10), 11, "R")
        sheet.pdf.put(shown_name(tournament.names[line.player]), (left + 14, middle, 84), 11, bold=True)
        sheet.pdf.put(line.note, (left + 100, middle, 28), 10, colour=GREY)
        sheet.pdf.put(wins, (left + 128, middle, 20), 10, "R", colour=GREY)
        sheet.pdf.put(score, (left + 150, middle, 26), 11, "R")
    sheet.pdf.put(TIE_RULE(), (left, sheet.take(1), WIDTH), 9, colour=GREY)


def _round(sheet: _Sheet, tournament: Tournament, number: int, heats: tuple[HeatView, ...]) -> None:
    shown, width = [heat for heat in heats if heat.field], WIDTH / 2 - 3
    if shown:
        sheet.heading(tournament.round_name(number))
    for first in range(0, len(shown), 2):
        pair = shown[first : first + 2]
        top = sheet.take(1.4 + max(len(heat.field) for heat in pair))
        for heat, left in zip(pair, (sheet.pdf.left, sheet.pdf.left + width + 6), strict=False):
            sheet.stripe(left, top, width)
            sheet.pdf.put(tr("Heat {number}", number=heat.spot[1] + 1), (left, top, 24), 10, bold=True)
            sheet.pdf.put(card_words(heat), (left + 24, top, width - 24), 10, "R")
            for row, player in enumerate(in_order(heat), 1):
                mark, middle = heat.mark_of(player), top + row * _LINE
                time = duration(mark.seconds) if mark and mark.seconds is not None else ""
                sheet.pdf.put(
                    shown_name(tournament.names[player]), (left, middle, 48), 10, bold=player in heat.winners
                )
                sheet.pdf.put(
                    outcome_words(tournament, heat, player), (left + 48, middle, 22), 9, colour=GREY
                )
                sheet.pdf.put(time, (left + 68, middle, width - 68), 10, "R")
