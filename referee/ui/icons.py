"""Small signs made of straight lines. With them, no deck or state is told by colour alone."""

import numpy as np

from referee.arrays import Points
from referee.cards.card import Deck
from referee.ui.canvas import Canvas, Spot
from referee.ui.theme import Box, Colour

_SPEAKER = "0,3.5 2.2,3.5 5,1 5,9 2.2,6.5 0,6.5"
# Polygons on a 10 x 10 grid, parted by semicolons.
_ICONS = {
    Deck.BLUE: "2.4,5 6.2,1.4 10,5 6.2,8.6; 0,2.2 2.8,5 0,7.8; 7,4 7.7,4.6 7,5.2 6.3,4.6",
    Deck.RED: "0,5 5,0.3 10,5; 1.6,5.6 8.4,5.6 8.4,9.7 6,9.7 6,7 4,7 4,9.7 1.6,9.7",
    Deck.YELLOW: "5,0 6.7,1.7 5,3.4 3.3,1.7; 0.8,3.8 9.2,3.8 6.4,6 8.4,10 6.2,10 5,8 3.8,10 1.6,10 3.6,6",
    Deck.GREEN: "1,0.4 3.6,2.8 6.4,2.8 9,0.4 9,6 5,9.8 1,6; 2.6,4.6 4.2,5.6 3,6; 7.4,4.6 5.8,5.6 7,6",
    "tick": "0,5.6 1.6,4 3.8,6.2 8.4,1 10,2.6 3.8,9.4",
    "cross": "1,2.5 2.5,1 5,3.5 7.5,1 9,2.5 6.5,5 9,7.5 7.5,9 5,6.5 2.5,9 1,7.5 3.5,5",
    "star": "5,0 6.4,3.4 10,3.7 7.2,6.1 8.1,9.7 5,7.7 1.9,9.7 2.8,6.1 0,3.7 3.6,3.4",
    "heart": "5,2.6 7,0.6 10,3.6 5,9.6 0,3.6 3,0.6",
    "hand": "3.6,10 0.4,5.6 1.4,4.8 2.8,6.2 2.8,1 4,1 4,4.6 4.6,4.6 4.6,0 5.8,0 5.8,4.6 6.4,4.6 6.4,0.7 "
    "7.6,0.7 7.6,4.8 8.2,4.8 8.2,2.2 9.4,2.2 9.4,7.6 8.2,10",
    "eye": "0,5 3,1.8 7,1.8 10,5 7,8.2 3,8.2; 5,2.8 7.2,5 5,7.2 2.8,5; 5,4.1 5.9,5 5,5.9 4.1,5",
    "pieces": "0.5,1.5 8.5,9.5 0.5,9.5; 2.5,0.5 9.5,0.5 9.5,7.5",
    "screen": "0,1 10,1 10,7.6 5.8,7.6 5.8,8.6 7.6,8.6 7.6,9.6 2.4,9.6 2.4,8.6 4.2,8.6 4.2,7.6 0,7.6; "
    "1,2 9,2 9,6.6 1,6.6",
    "left": "7,0.5 8.5,2 5.5,5 8.5,8 7,9.5 2.5,5",
    "right": "3,0.5 1.5,2 4.5,5 1.5,8 3,9.5 7.5,5",
    "turn": "0.4,0.6 1.9,2.1 3.6,0.8 6.4,0.8 9.4,3.6 9.4,6.8 6.6,9.6 3.4,9.6 1.2,7.4 2.5,6.2 4.1,7.8 5.9,7.8 "
    "7.6,6.1 7.6,4.3 5.7,2.6 4.2,2.6 3.2,3.4 4.6,4.8 0.4,4.8",
    "clockwise": "9.6,0.6 8.1,2.1 6.4,0.8 3.6,0.8 0.6,3.6 0.6,6.8 3.4,9.6 6.6,9.6 8.8,7.4 7.5,6.2 5.9,7.8 "
    "4.1,7.8 2.4,6.1 2.4,4.3 4.3,2.6 5.8,2.6 6.8,3.4 5.4,4.8 9.6,4.8",
    "mirror": "3.8,1.5 3.8,9 0,9; 6.2,1.5 10,9 6.2,9; 4.65,0 5.35,0 5.35,10 4.65,10",
    "cup": "2.2,0.5 7.8,0.5 7.8,1.4 10,1.4 9.4,4 7.3,5.2 5.8,6.6 5.8,8 7.6,8.6 7.6,9.8 2.4,9.8 2.4,8.6 4.2,8 "
    "4.2,6.6 2.7,5.2 0.6,4 0,1.4 2.2,1.4; 1.2,2.4 2.2,2.4 2.3,3.8 1.5,3.4; 8.8,2.4 7.8,2.4 7.7,3.8 8.5,3.4",
    "globe": "3,0 7,0 10,3 10,7 7,10 3,10 0,7 0,3; 4,1 2.6,4.5 1,4.5 1,3.4 3.4,1; 5,1.2 6.4,4.5 3.6,4.5; "
    "6,1 6.6,1 9,3.4 9,4.5 7.4,4.5; 4,9 2.6,5.5 1,5.5 1,6.6 3.4,9; 5,8.8 6.4,5.5 3.6,5.5; "
    "6,9 6.6,9 9,6.6 9,5.5 7.4,5.5",
    "play": "2,0.5 9.5,5 2,9.5",
    "pause": "1.5,1 4,1 4,9 1.5,9; 6,1 8.5,1 8.5,9 6,9",
    "sound": f"{_SPEAKER}; 6.2,3.4 7.4,3 7.4,7 6.2,6.6; 8.6,2.2 9.8,1.6 9.8,8.4 8.6,7.8",
    "muted": f"{_SPEAKER}; 6,3.8 6.8,3 8,4.2 9.2,3 10,3.8 8.8,5 10,6.2 9.2,7 8,5.8 6.8,7 6,6.2 7.2,5",
    "full": "0.5,0.5 4.5,0.5 0.5,4.5; 9.5,0.5 9.5,4.5 5.5,0.5; "
    "9.5,9.5 5.5,9.5 9.5,5.5; 0.5,9.5 0.5,5.5 4.5,9.5",
}


def icon_loops(name: str) -> list[Points]:
    """`name` is a Deck or one of the words in the table above. The loops lie in a unit square about 0, 0."""
    loops = [[corner.split(",") for corner in loop.split()] for loop in _ICONS[name].split(";")]
    return [np.array(loop, float) / 10 - 0.5 for loop in loops]


def draw_icon(canvas: Canvas, name: str, centre: Spot, size: float, colour: Colour) -> None:
    def paint(sprite: Canvas) -> None:
        sprite.shape([loop * (size - 2) + size / 2 for loop in icon_loops(name)], colour)

    canvas.place(canvas.sprite((name, colour), (size, size), paint), centre)


def draw_deck_chip(canvas: Canvas, deck: Deck, box: Box, fill: Colour, ink: Colour) -> None:
    """A little card that bears a deck's sign."""
    canvas.panel(box, fill, min(box.size) * 0.18)
    draw_icon(canvas, deck, box.center, round(min(box.size) * 0.72), ink)
