"""What the caller has to say to someone who builds alone."""

from collections.abc import Iterator

from referee.geometry.pieces import Kind
from referee.language import later, tr
from referee.modes.building import fault_words, hides_a_finish
from referee.modes.solo.coach import Coach
from referee.modes.solo.pieces import Pieces
from referee.modes.solo.table import TablePieces
from referee.voice.lines import Line, advice, remark

_STEPS = {
    Kind.LARGE: later("Now a large triangle."),
    Kind.MEDIUM: later("Now the medium triangle."),
    Kind.SMALL: later("Now a small triangle."),
    Kind.SQUARE: later("Now the square."),
    Kind.PARALLELOGRAM: later("Now the parallelogram."),
}


def coach_script(coach: Coach) -> Iterator[Line]:
    """It names a piece only while the screen points to it."""
    if (slot := coach.guide.next) and coach.is_pointing:
        step = coach.card.id, coach.guide.count
        yield advice(_STEPS[slot.place.kind], occasion=step)
        if slot.needs_flip:
            yield advice(tr("Flip it over."), occasion=step)


def builder_script(pieces: Pieces) -> Iterator[Line]:
    """What is wrong with a nearly right build of real pieces."""
    if isinstance(pieces, TablePieces) and (seat := pieces.seat):
        yield remark(fault_words(seat, pieces.report.time, pieces.aided))
        if hides_a_finish(seat, pieces.report.time):
            yield advice(tr("Lift your hands"))
