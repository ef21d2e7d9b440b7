"""Colours, type sizes and the stage. Screens lay out in 1280 x 720 units, drawn at any real size."""

from pygame import FRect

Colour = tuple[int, int, int]
Box = FRect

STAGE = Box(0, 0, 1280, 720)
MARGIN, GAP, RADIUS = 24, 12, 18
PAGE = STAGE.inflate(-2 * MARGIN, -28)

NIGHT = (20, 22, 48)
DUSK = (26, 29, 60)
PANEL = (40, 45, 88)
RAISED = (66, 73, 130)
PAPER = (252, 246, 232)
INK = (24, 24, 44)
WHITE = (255, 255, 255)
MUTED = (178, 184, 220)
GOLD = (255, 200, 61)
GOOD = (84, 222, 150)
BAD = (255, 120, 112)

# None of these is a deck's colour, so that a player is never mistaken for a deck. They differ in
# lightness and in blue against yellow, which is what is left to the colour-blind.
SEAT_COLOURS = ((255, 146, 44), (186, 252, 244), (232, 108, 150), (156, 138, 255))
PIECE_COLOURS = (
    (232, 76, 72),
    (52, 134, 230),
    (250, 196, 48),
    (170, 120, 240),
    (255, 146, 60),
    (56, 184, 110),
    (70, 206, 220),
)

SMALL, BODY, LARGE, TITLE, HUGE = 20, 26, 34, 48, 96


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def ink_on(fill: Colour) -> Colour:
    return INK if 0.3 * fill[0] + 0.59 * fill[1] + 0.11 * fill[2] > 145 else WHITE


def ease(share: float) -> float:
    """From 0 to 1, slowing as it arrives."""
    return 1 - (1 - min(max(share, 0.0), 1.0)) ** 3
