"""Everything that a verdict can say. It is put into the user's language when it is read."""

from collections import Counter
from functools import partial

from referee.geometry.piece_names import overlap_words, pieces_listed
from referee.geometry.pieces import FULL_SET, Kind
from referee.judging.verdict import Reason, Verdict
from referee.language import Message, later, sentences, tr

RIGHT = later("The pieces fill the silhouette.")
OTHER_FIGURE = later("This is not the figure on the card.")
MIRRORED = later("This is the card's mirror image. Build it facing the other way.")
UNCOVERED = later("Part of the silhouette is uncovered.")
LOOSE = later("The pieces lie too loosely. Push them together.")
UNDER_A_HAND = later("A hand hides part of the figure.")
ALL_UNDER_A_HAND = later("A hand hides the pieces.")
NO_PIECES = later("No pieces can be seen. Lay them on a surface of another colour.")
LIKE_THE_TABLE = later("This cannot be told from the table. Try more light, or a plain cloth.")
TOO_LITTLE = later("Too little of the table is covered: a piece is missing or lies on another.")
MAYBE_FEWER = later("This could be only some of the pieces. Show all seven, in the clear.")
ONE_ON_ANOTHER = later("A piece seems to lie on another. Lay all seven flat.")
WRONG_SEAMS = later("These seams do not fit the seven pieces. Use all seven, and no others.")
EXTRA_PIECE = later("An extra piece is joined on. Use only your seven.")

# By the piece at fault, or None if that is not known.
STICKS_OUT = {
    None: later("A piece sticks out of the silhouette."),
    Kind.LARGE: later("The large triangle sticks out of the silhouette."),
    Kind.MEDIUM: later("The medium triangle sticks out of the silhouette."),
    Kind.SMALL: later("The small triangle sticks out of the silhouette."),
    Kind.SQUARE: later("The square sticks out of the silhouette."),
    Kind.PARALLELOGRAM: later("The parallelogram sticks out of the silhouette."),
}
TURNED = {
    None: later("A piece is turned the wrong way."),
    Kind.LARGE: later("The large triangle is turned the wrong way."),
    Kind.MEDIUM: later("The medium triangle is turned the wrong way."),
    Kind.SMALL: later("The small triangle is turned the wrong way."),
    Kind.SQUARE: later("The square is turned the wrong way."),
    Kind.PARALLELOGRAM: later("The parallelogram is turned the wrong way."),
}
ON_TOP = {
    Kind.LARGE: later("The large triangle lies on another piece. Lay every piece flat."),
    Kind.MEDIUM: later("The medium triangle lies on another piece. Lay every piece flat."),
    Kind.SMALL: later("The small triangle lies on another piece. Lay every piece flat."),
    Kind.SQUARE: later("The square lies on another piece. Lay every piece flat."),
    Kind.PARALLELOGRAM: later("The parallelogram lies on another piece. Lay every piece flat."),
}

# For a call of which only the reason was kept.
REASONS = {
    Reason.CORRECT: RIGHT,
    Reason.NO_PIECES: NO_PIECES,
    Reason.MISSING: later("A piece is missing."),
    Reason.HIDDEN: UNDER_A_HAND,
    Reason.STACKED: ONE_ON_ANOTHER,
    Reason.MIRRORED: MIRRORED,
    Reason.UNCOVERED: UNCOVERED,
    Reason.STICKS_OUT: STICKS_OUT[None],
    Reason.DIFFERENT: OTHER_FIGURE,
}


def call(verdict: Verdict) -> str:
    return sentences(tr("Right.") if verdict.accepted else tr("Wrong."), verdict.words)


def overlapping(upper: Kind, lower: Kind) -> Message:
    return later("{overlap} Lay every piece flat.", overlap=partial(overlap_words, upper, lower))


def missing(absent: Counter[Kind]) -> Message:
    return later(
        "Only {seen} of the 7 pieces can be seen. Missing: {pieces}.",
        seen=len(FULL_SET) - absent.total(),
        pieces=partial(pieces_listed, absent),
    )
