"""What to tell someone who is building, in any mode."""

import math
from collections.abc import Sequence

from referee.judging.verdict import Reason, Verdict
from referee.language import later, listed, tr
from referee.modes.solo.table import TablePieces
from referee.records.export import duration
from referee.table.reports import SeatReport, SeatState

_WAITING_FOR_A_CALL = 2.0
_NEARLY = 0.8
_ANYWHERE = later("Build it anywhere, any way up.")


def near_miss(seat: SeatReport, now: float) -> Verdict | None:
    """What is wrong with a figure whose builder has stopped and seems to be waiting for the call."""
    has_stopped = seat.state is SeatState.BUILDING and seat.moved_at < now - _WAITING_FOR_A_CALL
    is_wrong = seat.verdict and not seat.verdict.accepted
    return seat.verdict if has_stopped and is_wrong and _is_nearly_there(seat) else None


def hides_a_finish(seat: SeatReport, now: float) -> bool:
    """A hand is in the way only once the figure is all but finished and no piece is on the move."""
    return (
        seat.state is SeatState.HAND and _is_nearly_there(seat) and seat.worked_at < now - _WAITING_FOR_A_CALL
    )


def is_mirrored(seat: SeatReport | None) -> bool:
    return bool(seat and seat.verdict and seat.verdict.reason is Reason.MIRRORED)


def fault_words(seat: SeatReport, now: float, aided: bool = True) -> str:
    """A mirror image is told at once, and even to someone who plays without help."""
    is_told = (is_mirrored(seat) and seat.state is SeatState.BUILDING) or (aided and near_miss(seat, now))
    return seat.verdict.message if is_told and seat.verdict else ""


def advice_for(table: TablePieces) -> str:
    seat = table.seat
    if seat is None or seat.seen_at == -math.inf:  # Until the first look, the pieces are not missing.
        return _ANYWHERE()
    if seat.state is SeatState.EMPTY:
        return tr("Put your seven pieces where the camera can see them.")
    if seat.state in (SeatState.CHECKING, SeatState.DONE):
        return tr("Checking…")
    if seat.state is SeatState.HAND:
        return tr("When you finish, just take your hands away.")
    if seat.must_rebuild and seat.verdict and seat.verdict.accepted:
        return tr("That was already built. Mix the pieces up and build it again.")
    return fault_words(seat, table.report.time, table.aided) or _ANYWHERE()


def _is_nearly_there(seat: SeatReport) -> bool:
    return seat.verdict is not None and seat.verdict.closeness > _NEARLY


def winner_words(names: Sequence[str], seconds: float | None = None) -> str:
    if not names:
        return tr("Nobody finished")
    if len(names) > 1:
        return tr("Dead heat: {names}", names=listed(names))
    if seconds is None:
        return tr("{name} wins!", name=names[0])
    return tr("{name} wins in {time}!", name=names[0], time=duration(seconds))
