"""What the pieces are called, in the user's language."""

from collections import Counter

from referee.geometry.pieces import Kind
from referee.language import later, listed, tr, tr_n

_NAMES = {
    Kind.LARGE: later("large triangle"),
    Kind.MEDIUM: later("medium triangle"),
    Kind.SMALL: later("small triangle"),
    Kind.SQUARE: later("square"),
    Kind.PARALLELOGRAM: later("parallelogram"),
}


def piece_name(kind: Kind) -> str:
    return _NAMES[kind]()


def piece_count(kind: Kind, count: int) -> str:
    match kind:
        case Kind.LARGE:
            return tr_n("{n} large triangle", "{n} large triangles", count)
        case Kind.MEDIUM:
            return tr_n("{n} medium triangle", "{n} medium triangles", count)
        case Kind.SMALL:
            return tr_n("{n} small triangle", "{n} small triangles", count)
        case Kind.SQUARE:
            return tr_n("{n} square", "{n} squares", count)
        case Kind.PARALLELOGRAM:
            return tr_n("{n} parallelogram", "{n} parallelograms", count)


def pieces_listed(counts: Counter[Kind]) -> str:
    return listed(piece_count(kind, count) for kind, count in counts.items())


def overlap_words(first: Kind, second: Kind) -> str:
    return tr("Two pieces overlap: {first} and {second}.", first=piece_name(first), second=piece_name(second))
