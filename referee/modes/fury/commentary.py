"""A game in words, for a terminal."""

from collections.abc import Callable

from referee.modes.fury.view import GameView
from referee.records.export import terminal_duration
from referee.rules.fury import events as ev
from referee.rules.fury.rules import replay
from referee.rules.fury.state import Phase, State


def _wins(state: State, players: tuple[int, ...]) -> str:
    are_many = len(players) > 1 or state.player(players[0]).members
    return f"{state.names(players)} {'win' if are_many else 'wins'}"


def outcome(state: State) -> str:
    """How the latest race ended."""
    race, names = state.race, state.names(state.race.first)
    prize = "the card" if state.phase is Phase.RESULT else "the Triple"
    if not race.first:
        return f"Nobody wins {prize}"
    if len(race.first) > 1:
        return f"Dead heat: {names}"
    return (
        f"{prize.replace('the', 'The')} goes to {names}"
        if race.awarded
        else f"{_wins(state, race.first)} {prize}"
    )


def champion_line(state: State) -> str:
    return f"{_wins(state, state.winners)} the game!"


def describe(event: ev.Event, before: State, state: State) -> str | None:
    """`state` is the one that the event led to."""
    match event:
        case ev.Rolled(colour):
            return f"{state.roller_name} rolls {colour}: {colour.theme}."
        case ev.TripleCalled():
            return "  Triple! The first to rebuild the square picks the colour."
        case ev.ColourPicked(colour):
            return f"  {state.names(state.race.first)} picks {colour}: {colour.theme}."
        case ev.Dealt(_, name):
            return f"  The card is {name}, {state.side.title()} side."
        case ev.WrongCall(player, seconds, reason):
            return f"  Wrong call by {state.names((player,))} at {terminal_duration(seconds)}. {reason}"
        case ev.Finished(_, seconds) | ev.Unclaimed(seconds):
            return f"  {outcome(state)} in {terminal_duration(seconds)}."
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


def tally(state: State) -> str:
    counts = {player: len(state.hand(player)) for player in state.seats}
    return ", ".join(f"{state.names((p,))}: {n} card{'s' * (n != 1)}" for p, n in counts.items())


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
