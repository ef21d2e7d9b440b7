"""Ways to prop a phone, drawn once for both the main screen and the phone's page."""

from dataclasses import dataclass

from referee.language import Message, later

SIZE = (120, 100)
_VIEW, _WOOD, _PHONE, _STEEL = (84, 84, 96), (176, 128, 84), (255, 200, 61), (178, 184, 220)
_RED, _BLUE, _GREEN = (232, 76, 72), (52, 134, 230), (56, 184, 110)

Shape = tuple[tuple[int, int, int], list[tuple[int, int]]]


def _block(colour: tuple[int, int, int], left: int, top: int, right: int, bottom: int) -> Shape:
    return colour, [(left, top), (right, top), (right, bottom), (left, bottom)]


def _table(pieces_at: int) -> list[Shape]:
    pieces = [
        _block(c, pieces_at + 11 * n, 89, pieces_at + 11 * n + 9, 92)
        for n, c in enumerate((_RED, _BLUE, _GREEN))
    ]
    return [_block(_WOOD, 0, 92, 120, 98), *pieces]


@dataclass(frozen=True)
class Way:
    """`shapes` are coloured polygons, seen from the side."""

    words: Message
    shapes: list[Shape]


WAYS = (
    Way(
        later("Flat on a cooling rack across two cereal boxes, with the lens over a gap"),
        [
            (_VIEW, [(60, 28), (96, 92), (24, 92)]),
            _block(_RED, 6, 30, 21, 92),
            _block(_BLUE, 99, 30, 114, 92),
            _block(_STEEL, 4, 28, 56, 30),
            _block(_STEEL, 64, 28, 116, 30),
            _block(_PHONE, 56, 23, 86, 28),
            *_table(44),
        ],
    ),
    Way(
        later("Over the edge of a shelf or a cupboard, held down by a tin"),
        [
            (_VIEW, [(66, 30), (104, 92), (28, 92)]),
            _block(_STEEL, 0, 4, 4, 92),
            _block(_WOOD, 4, 30, 54, 35),
            _block(_PHONE, 38, 25, 70, 30),
            _block(_GREEN, 38, 7, 52, 25),
            *_table(50),
        ],
    ),
    Way(
        later("Leaning well forward in a heavy mug, on a pile of pans or books"),
        [
            (_VIEW, [(38, 14), (118, 82), (118, 92), (52, 92)]),
            _block(_STEEL, 4, 72, 42, 92),
            _block(_BLUE, 7, 62, 39, 71),
            _block(_RED, 5, 52, 40, 61),
            (_PHONE, [(14, 46), (36, 8), (41, 11), (19, 49)]),
            _block((252, 246, 232), 12, 32, 30, 51),
            _block((252, 246, 232), 7, 36, 12, 45),
            *_table(68),
        ],
    ),
)
