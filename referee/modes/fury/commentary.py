"""A game in words. The running commentary is for a terminal, and so is in English."""

from collections.abc import Callable

from referee.judging.verdict import Verdict
from referee.judging.wording import REASONS
from referee.language import ENGLISH, later, listed, seconds, speaking, tr, tr_n
from referee.modes.building import near_miss
from referee.modes.fury.view import GameView
from referee.records.export import terminal_duration
from referee.rules.fury import events as ev
from referee.rules.fury.options import Caller
from referee.rules.fury.rules import replay
from referee.rules.fury.state import Phase, State

SIDE_NAMES = {
    ev.Side.FAN: later("Fan", context="a card's easy side, for fans of the game"),
    ev.Side.EXPERT: later("Expert", context="a card's hard side"),
}


def _head_count(state: State, players: tuple[int, ...]) -> int:
    """A team is many."""
    return sum(2 if state.player(player).members else 1 for player in players)


def outcome(state: State) -> str:
    """How the latest race ended."""
    race, is_card = state.race, state.phase is Phase.RESULT
    name, count = state.names(race.first), _head_count(state, race.first)
    if state.match.together:
        return tr("Everyone built it!") if race.first else tr("The clock takes this card")
    if not race.first:
        return tr("Nobody wins the card") if is_card else tr("Nobody wins the Triple")
    if len(race.first) > 1:
        return tr("Dead heat: {names}", names=name)
    if race.awarded:
        return (
            tr("The card goes to {name}", name=name)
            if is_card
            else tr("The Triple goes to {name}", name=name)
        )
    if is_card:
        return tr_n("{name} wins the card", "{name} win the card", count, name=name)
    return tr_n("{name} wins the Triple", "{name} win the Triple", count, name=name)


def players_call(view: GameView) -> bool:
    """Whether players must judge for themselves that they have finished."""
    return view.state.match.rules.caller is Caller.PLAYERS or not view.has_camera


def told_fault(view: GameView, player: int) -> Verdict | None:
    seat, state = view.seats.get(player), view.state
    if view.running is None or seat is None or players_call(view):
        return None
    is_racing = seat.moved_at > view.running.started_at and player not in state.race.leaders
    may_finish = view.clock(view.time) >= state.barred_until(player)
    return near_miss(seat, view.time) if is_racing and may_finish else None


def is_secret(state: State) -> bool:
    return state.phase is Phase.RACE and state.side is ev.Side.EXPERT and not state.match.together


def margin(view: GameView) -> str:
    state, race = view.state, view.state.race
    if race.awarded:
        return tr("By the players' decision")
    if state.match.together:
        return ""
    if not race.first:
        return tr("Nobody finished")
    if len(race.first) > 1:
        return tr("A card each") if state.takers else tr("A new card decides")
    if race.leaders and race.leaders != race.first:
        return tr("Won within the extra seconds")
    gaps = [gap for player, gap in view.photos.behind.items() if player not in race.first]
    if gaps and min(gaps) <= 0 and state.extra_seconds(race.first[0]):
        return tr("Won within the extra seconds")
    if not gaps:
        return ""
    return tr("Won by {time}", time=seconds(min(gaps))) if min(gaps) > 0 else tr("First to make a good call")


def champion_line(state: State) -> str:
    if state.match.together:
        return tr("You beat the clock!") if state.winners else tr("The clock wins this time")
    count = _head_count(state, state.winners)
    return tr_n("{name} wins the game!", "{name} win the game!", count, name=state.names(state.winners))


def wrong_call_words(call: ev.WrongCall) -> str:
    """Older games hold the sentence itself."""
    if call.reason == ev.RULED_WRONG:
        return tr("The table says that it is not right.")
    return next((str(words) for reason, words in REASONS.items() if reason == call.reason), call.reason)


def cards_held(name: str, count: int) -> str:
    return tr_n("{name}: {n} card", "{name}: {n} cards", count, name=name)


def tally(state: State) -> str:
    if state.match.together:
        return cards_held(state.names(state.seats), len(state.won))
    return listed((cards_held(state.names((each,)), len(state.hand(each))) for each in state.seats), "commas")


@speaking(ENGLISH)
def describe(event: ev.Event, before: State, state: State) -> str | None:
    """`state` is the one that the event led to."""
    match event:
        case ev.Rolled(colour):
            return f"{state.roller_name} rolls {colour}: {colour.theme}."
        case ev.TripleCalled():
            return "  Triple! The first to rebuild the square picks the colour."
        case ev.ColourPicked(colour):
            return f"  {state.names(state.race.first)} picks {colour}: {colour.theme}."
        case ev.FigureMade(player):
            return f"{state.names((player,))} makes a figure."
        case ev.Dealt(_, name):
            return f"  The card is {name}, {state.side.title()} side."
        case ev.WrongCall(player, seconds):
            name, time = state.names((player,)), terminal_duration(seconds)
            return f"  Wrong call by {name} at {time}. {wrong_call_words(event)}"
        case ev.Finished(_, seconds) | ev.Unclaimed(seconds):
            return f"  {outcome(state)} in {terminal_duration(seconds)}."
        case ev.TookLead(players, seconds) if state.match.together:
            return f"  Done by {terminal_duration(seconds)}: {state.names(players)}."
        case ev.TookLead(players, seconds):
            return (
                f"  Done in {terminal_duration(seconds)}: {state.names(players)}. Others have extra seconds."
            )
        case ev.Joined() if before.free_seat is not None:
            return f"{state.names((before.free_seat,))} joins."
        case ev.Left(player):
            return f"{before.names((player,))} leaves."
        case ev.SatOut(player):
            return f"{state.names((player,))} sits out."
        case ev.CameBack(player):
            return f"{state.names((player,))} is back."
        case ev.Renamed(player, name):
            return f"{before.names((player,))} is now {name}."
        case ev.Awarded():
            return f"  {outcome(state)}."
        case ev.Skipped() | ev.Undone() | ev.Paused() | ev.Resumed():
            return f"  {type(event).__name__}."
        case ev.MovedOn() if state.phase is Phase.OVER:
            return champion_line(state)
    return None


class Commentator:
    """Tells each event once."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self._say, self._told = say, 0

    def follow(self, view: GameView) -> None:
        for count in range(self._told + 1, len(view.log) + 1):
            before, after = (replay(view.state.match, view.log[:end]) for end in (count - 1, count))
            if line := describe(view.log[count - 1], before, after):
                self._say(line)
        self._told = len(view.log)
