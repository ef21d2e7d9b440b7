"""The sign that stands on a café's table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PIL import Image

from referee.cards.card import OPENING_SQUARE
from referee.cards.drawing import INK, placed
from referee.cards.paper import BOTTOM, GREY, WIDTH, printed
from referee.language import later, sentences, tr
from referee.modes.cafe.options import CafeSettings

if TYPE_CHECKING:
    from referee.cards.printout import Printout

_GOLD = (255, 200, 61)
_SHADES = (
    (255, 200, 61),
    (150, 200, 245),
    (255, 165, 150),
    (170, 225, 180),
    (215, 190, 245),
    (255, 225, 170),
    (160, 230, 230),
)
_STEPS = (
    (later("Build this square"), later("Use all seven pieces, then lift your hands.")),
    (later("Copy the shape on the screen"), later("The camera stops the clock when it is right.")),
    (later("Beat today's best"), later("Each go draws a surprise card. Keep your claim code.")),
)


def pictures_notice(options: CafeSettings) -> str:
    kept = (
        tr("A picture of each finished shape is kept.")
        if options.keep_pictures
        else tr("No pictures are kept.")
    )
    return sentences(tr("The camera watches the table."), kept)


def prize_lines(options: CafeSettings) -> list[str]:
    """Staff's own words stand after a colon, where any wording reads well."""
    if not options.prize:
        return []
    when = [tr("When to claim it: {words}", words=options.claim_when)] if options.claim_when else []
    return [tr("The prize: {words}", words=options.prize), *when]


def table_sign(options: CafeSettings, logo: Image.Image | None) -> bytes:
    def fill(pdf: Printout) -> None:
        left = pdf.left
        if logo:
            pdf.image(logo, left, 14, WIDTH, 26, keep_aspect_ratio=True)
        pdf.put(options.name, (left, 48 if logo else 34, WIDTH), 22, "C", bold=True, colour=GREY)
        pdf.put(tr("Play tangram!"), (left, 66 if logo else 58, WIDTH), 52, "C", bold=True)
        _square(pdf, (pdf.w / 2, 116), 68)
        for number, (title, more) in enumerate(_STEPS):
            middle = 167 + 21 * number
            pdf.set_fill_color(*_GOLD)
            pdf.ellipse(left + 12, middle - 7, 14, 14, "F")
            pdf.put(str(number + 1), (left + 12, middle, 14), 22, "C", bold=True)
            pdf.put(title(), (left + 31, middle - 3.5, 146), 21, bold=True)
            pdf.put(more(), (left + 31, middle + 4.5, 146), 13, colour=GREY)
        for number, line in enumerate(prize_lines(options)):
            pdf.put(line, (left, 229 + 9 * number, WIDTH), 15 if number else 19, "C", bold=not number)
        pdf.put(tr("Two sets on the table? Build two squares for a duel."), (left, 249, WIDTH), 14, "C")
        pdf.put(pictures_notice(options), (left, BOTTOM - 6, WIDTH), 11, "C", colour=GREY)
        advice = tr("Keep this sign out of the camera's view, or its square may pass for a set.")
        pdf.put(advice, (left, BOTTOM, WIDTH), 8, "C", colour=GREY)

    return printed(tr("Table sign"), fill)


def _square(pdf: Printout, centre: tuple[float, float], side: float) -> None:
    shift, scale = placed(OPENING_SQUARE, centre, (side, side))
    pdf.set_draw_color(*INK)
    with pdf.local_context(line_width=0.9, stroke_join_style="round"):
        for pose, shade in zip(OPENING_SQUARE.pieces, _SHADES, strict=True):
            pdf.set_fill_color(*shade)
            pdf.polygon((pose.corners * scale + shift).tolist(), style="DF")
