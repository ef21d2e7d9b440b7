"""What the caller has to say of a tournament: nothing of a build, which would be a clue to its rivals."""

from collections.abc import Iterator

from referee.language import listed, shown_name, tr
from referee.modes.building import winner_words
from referee.modes.tournament.heat import HeatSession, HeatStage
from referee.rules.tournament.standings import champion
from referee.rules.tournament.state import Tournament
from referee.table.clock import COUNTDOWN
from referee.voice.lines import Line, advice, call, count


def name_of(tournament: Tournament, player: int) -> str:
    return shown_name(tournament.names[player])


def board_script(state: Tournament) -> Iterator[Line]:
    if not state.is_over:
        names = listed(name_of(state, player) for player in state.open_heats[0].racers)
        yield call(tr("Up next: {names}", names=names))
    elif (best := champion(state)) is not None:
        yield call(tr("{name} wins the tournament!", name=name_of(state, best)))


def heat_script(session: HeatSession) -> Iterator[Line]:
    state = session.evening.state
    if session.stage is HeatStage.OVER:
        yield call(winner_words([name_of(state, mark.player) for mark in session.marks if mark.place == 1]))
    elif session.table.is_lost:
        yield call(tr("The camera is not answering."))
    elif session.stage is HeatStage.SEATING:
        yield advice(seating_advice(session))
    elif session.stage is HeatStage.COUNTDOWN:
        yield count(COUNTDOWN - session.seconds)
    elif session.is_paused:
        yield call(tr("Paused. Hands off the pieces!"))
    else:
        yield call(tr("Go!"))
        yield from (call(tr("{name} is done", name=name_of(state, player))) for player in session.times)


def seating_advice(session: HeatSession) -> str:
    if session.table.is_lost:
        return tr("The camera is not answering.")
    if session.is_ready:
        return tr("Sit where your name is. Pressing a name moves it to the next seat.")
    return session.setup.advice[0].text if session.setup.advice else tr("Everyone, build the square")
