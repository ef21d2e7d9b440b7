"""What the caller has to say of a game, from a view of it and nothing else."""

from collections.abc import Iterator
from itertools import takewhile

from referee.cards.names import deck_title
from referee.language import listed, seconds, tr, tr_n
from referee.modes.building import hides_a_finish
from referee.modes.fury import commentary
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.options import Goal
from referee.rules.fury.state import LIVES, Phase, State
from referee.table.clock import COUNTDOWN
from referee.voice.lines import Line, advice, call, count, remark

_WARNING, _STILL_TRUE = 10, 2  # seconds


def script(view: GameView, now: float) -> Iterator[Line]:
    """`now` is on the frames' clock."""
    state = view.state
    match state.phase:
        case Phase.BIRTHDAY:
            yield call(tr("Whose birthday is nearest?"))
        case Phase.ROLL:
            yield call(tr("{name} to roll", name=state.roller_name))
        case Phase.SIDE:
            yield from _choice_of_side(view)
        case Phase.DEAL:
            yield from _count(view, now)
        case Phase.RACE | Phase.TRIPLE if state.race.paused:
            yield call(tr("Paused"))
        case Phase.RACE | Phase.TRIPLE:
            yield from _race(view, now)
        case Phase.COLOUR:
            yield call(commentary.outcome(state))
            yield remark(
                tr("{name}, pick the colour", name=state.names(state.race.first)), occasion=state.turn
            )
        case Phase.RESULT:
            yield call(commentary.outcome(state))
            yield remark(commentary.margin(view), occasion=len(state.drawn))
            yield remark(_score(state), occasion=len(state.drawn))
        case Phase.OVER:
            yield call(commentary.champion_line(state))
    # It stays true until the next deal, so that a table in a hurry still hears it.
    if state.is_lull and (close := tuple(each for each in state.racers if state.still_needs(each) == 1)):
        words = (
            tr("Match point!")
            if state.match.together
            else tr("Match point: {names}", names=state.names(close))
        )
        yield remark(words, occasion=len(state.drawn))


def _choice_of_side(view: GameView) -> Iterator[Line]:
    state = view.state
    if isinstance(view.log[-1], ev.Finished | ev.Unclaimed):  # a Triple with no single winner
        yield call(commentary.outcome(state))
    yield call(tr("Our own figure") if state.made else deck_title(state.colour))
    if state.triple_open:
        yield call(tr("Three in a row! Anyone may call it."))
    else:
        yield call(tr("{name}, pick a side.", name=state.roller_name))


def _count(view: GameView, now: float) -> Iterator[Line]:
    """The side takes the first beat."""
    yield call(commentary.SIDE_NAMES[view.state.side])
    if view.reveal_at is None:
        yield remark(
            tr("{name}: show it to the camera.", name=view.state.roller_name), occasion=len(view.log)
        )
    elif view.reveal_at - now <= COUNTDOWN - 1:
        yield count(view.reveal_at - now)


def _race(view: GameView, now: float) -> Iterator[Line]:
    state, draw = view.state, len(view.state.drawn)
    yield call(tr("Triple! Build the square") if state.phase is Phase.TRIPLE else tr("Go!"))
    calls = takewhile(lambda event: isinstance(event, ev.WrongCall | ev.TookLead), reversed(view.log))
    for event in reversed(list(calls)):
        if isinstance(event, ev.TookLead):
            yield from (call(tr("{name} is done", name=state.names((each,)))) for each in event.players)
        elif isinstance(event, ev.WrongCall):
            why = "" if commentary.is_secret(state) else commentary.wrong_call_words(event)
            yield call(tr("{name}: wrong call", name=state.names((event.player,))), why, occasion=event)
    if state.chasers:
        yield remark(tr("There is still time!"), occasion=draw)
    left = state.time_limit - view.clock(now)
    if _WARNING - _STILL_TRUE < left <= _WARNING and (state.match.together or not state.race.leaders):
        yield remark(tr("{time} left", time=seconds(_WARNING, 0)), occasion=draw)
    for player in (each for each in state.builders if each in view.seats and each not in state.race.leaders):
        name, seat = state.names((player,)), view.seats[player]
        if fault := commentary.told_fault(view, player):
            # Rivals hear it too, and any reason is a clue.
            why = tr("Not quite") if commentary.is_secret(state) else fault.message
            yield remark(tr("{name}: {fault}", name=name, fault=why), occasion=draw)
        elif hides_a_finish(seat, view.time) and not commentary.players_call(view):
            yield advice(tr("{name}: {fault}", name=name, fault=tr("Lift your hands")), occasion=draw)


def _score(state: State) -> str:
    """Whoever has nothing yet is spared, and four players' score still fits before the next roll."""
    if state.match.together:
        lives = LIVES - len(state.lost)
        cleared = tr_n("{n} card cleared", "{n} cards cleared", len(state.won))
        return cleared if state.takers else tr_n("{n} heart left", "{n} hearts left", lives)
    return listed((_holding(state, player) for player in state.seats if state.hand(player)), "commas")


def _holding(state: State, player: int) -> str:
    name, hand = state.names((player,)), state.hand(player)
    if state.match.rules.goal is Goal.RAINBOW:
        return tr_n(
            "{name}: {n} colour", "{name}: {n} colours", len({card.colour for card in hand}), name=name
        )
    return commentary.cards_held(name, len(hand))
