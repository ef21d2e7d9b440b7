"""What a café's visitors are told, on the screen and aloud."""

from collections import Counter
from collections.abc import Iterator

from referee.geometry.piece_names import pieces_listed
from referee.language import later, sentences, tr
from referee.modes.building import fault_words, winner_words
from referee.modes.cafe.board import Claim
from referee.modes.cafe.session import CafeSession, CafeStage
from referee.modes.solo.script import builder_script
from referee.records.export import duration
from referee.table.outcome import DEAD_HEAT
from referee.voice.lines import Line, advice, call, count, remark

INVITATION = later("Play tangram! Build the square to start.")
_INVITES_EVERY = 300.0  # seconds: the staff hear it all day


def script(session: CafeSession) -> Iterator[Line]:
    """A claim code is never said aloud, nor a name that the staff have yet to see."""
    claims = list(session.result.claims.values())
    if session.table.is_lost:
        yield call(tr("The camera is not answering."), tr("Please tell a member of staff."))
    elif session.stage is CafeStage.ATTRACT:
        yield advice(INVITATION, occasion=session.seconds // _INVITES_EVERY)
        if session.lost_pieces:
            yield advice(prompt(session))
    elif session.stage is CafeStage.LOBBY and session.is_held_up:
        yield advice(tr("First mix up the shape that is on the table"))
    elif session.stage is CafeStage.LOBBY:
        yield advice(tr("Just wait. Then build the shape as fast as you can."))
        yield count(session.starts_in)
    elif claims or session.stage is CafeStage.RESULT:
        yield call(call_of(session))
        if claims and not session.is_duel:
            yield remark(standing_of(claims[0]))
    else:
        yield call(tr("Go!"))
        if not session.is_duel:  # A rival would hear the clue.
            yield from builder_script(session.table)


def prompt(session: CafeSession) -> str:
    seat = session.table.seat
    if lost := Counter(session.lost_pieces):
        return tr("Missing: {pieces}. Look under the table, or tell the staff.", pieces=pieces_listed(lost))
    if seat and seat.verdict and session.is_being_tried and not seat.verdict.accepted:
        fault = fault_words(seat, session.table.report.time)
        return fault or tr("Keep going! When the square is finished, lift your hands.")
    if seat and seat.verdict and seat.must_rebuild and seat.verdict.accepted:
        return tr("Is the square already there? Mix the pieces up, and build it again.")
    return tr("Use the pieces on the table. When you finish, lift your hands: the camera is the referee.")


def call_of(session: CafeSession) -> str:
    if not (claims := list(session.result.claims.values())):
        return (
            tr("Here is how it goes.") if session.result.gave_up else tr("Time is up. Here is how it goes.")
        )
    best = claims[0].seconds
    if not session.is_duel:
        return tr("You did it in {time}!", time=duration(best))
    return winner_words([each.name for each in claims if each.seconds - best <= DEAD_HEAT], best)


def standing_of(claim: Claim) -> str:
    if not claim.entry or not claim.best:
        return tr("It could not be saved.")
    words = tr("You are number {rank} today.", rank=claim.rank)
    if claim.best.id != claim.entry.id:
        words = tr("Your {time} is number {rank}.", time=duration(claim.best.seconds or 0), rank=claim.rank)
    return sentences(words, tr("Staff will check your name.") if claim.entry.alias else "")
