"""The sign that stands on a café's table."""

from PIL import Image

from referee.cards.card import OPENING_SQUARE
from referee.cards.drawing import INK, placed
from referee.cards.printout import BOTTOM, GREY, MARGIN, WIDTH, Printout, printed
from referee.modes.cafe.options import CafeSettings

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
    ("Build this square", "Use all seven pieces, then lift your hands."),
    ("Copy the shape on the screen", "The camera stops the clock when it is right."),
    ("Beat today's best", "Each go draws a surprise card. Keep your claim code."),
)


def pictures_notice(options: CafeSettings) -> str:
    kept = "A picture of each finished shape is kept." if options.keep_pictures else "No pictures are kept."
    return f"The camera watches the table. {kept}"


def prize_lines(options: CafeSettings) -> list[str]:
    """Staff's own words stand after a colon, where any wording reads well."""
    said = (("The prize", options.prize), ("When to claim it", options.prize and options.claim_when))
    return [f"{label}: {words}" for label, words in said if words]


def table_sign(options: CafeSettings, logo: Image.Image | None) -> bytes:
    def fill(pdf: Printout) -> None:
        if logo:
            pdf.image(logo, MARGIN, 14, WIDTH, 26, keep_aspect_ratio=True)
        pdf.put(options.name, (MARGIN, 48 if logo else 34, WIDTH), 22, "C", bold=True, colour=GREY)
        pdf.put("Play tangram!", (MARGIN, 66 if logo else 58, WIDTH), 52, "C", bold=True)
        _square(pdf, (pdf.w / 2, 116), 68)
        for number, (title, more) in enumerate(_STEPS):
            middle = 167 + 21 * number
            pdf.set_fill_color(*_GOLD)
            pdf.ellipse(28, middle - 7, 14, 14, "F")
            pdf.put(str(number + 1), (28, middle, 14), 22, "C", bold=True)
            pdf.put(title, (47, middle - 3.5, 146), 21, bold=True)
            pdf.put(more, (47, middle + 4.5, 146), 13, colour=GREY)
        for number, line in enumerate(prize_lines(options)):
            pdf.put(line, (MARGIN, 229 + 9 * number, WIDTH), 15 if number else 19, "C", bold=not number)
        pdf.put("Two sets on the table? Build two squares for a duel.", (MARGIN, 249, WIDTH), 14, "C")
        pdf.put(pictures_notice(options), (MARGIN, BOTTOM - 6, WIDTH), 11, "C", colour=GREY)
        advice = "Keep this sign out of the camera's view, or its square may pass for a set."
        pdf.put(advice, (MARGIN, BOTTOM, WIDTH), 8, "C", colour=GREY)

    return printed("Table sign", fill)


def _square(pdf: Printout, centre: tuple[float, float], side: float) -> None:
    shift, scale = placed(OPENING_SQUARE, centre, (side, side))
    pdf.set_draw_color(*INK)
    with pdf.local_context(line_width=0.9, stroke_join_style="round"):
        for pose, shade in zip(OPENING_SQUARE.pieces, _SHADES, strict=True):
            pdf.set_fill_color(*shade)
            pdf.polygon((pose.corners * scale + shift).tolist(), style="DF")
