"""People who come, go, rest and change between cards, and whose turn that leaves it."""

from dataclasses import replace
from typing import Any

from referee.rules.fury import events as ev
from referee.rules.fury.state import Entrant, Phase, State


def allows_change(state: State, change: ev.RosterChange) -> bool:
    if state.made and isinstance(change, ev.Left | ev.SatOut):
        return False  # The card could be left with no maker, or nobody to race for it.
    if not state.is_between_cards or change.player not in state.seats:
        return False
    match change:
        case ev.Joined():
            return state.free_seat is not None
        case ev.Left():
            return state.racers != (change.player,)
        case ev.SatOut(player):
            return player in state.racers and len(state.racers) > 1
        case ev.CameBack(player):
            return player not in state.racers
        case ev.Renamed():
            return True  # Even to the same name, which is what renaming a person can make of a saved game.
        case ev.Handicapped(player, handicap):
            # A game is won with a card, and not by lowering the bar.
            return handicap != state.player(player).handicap and not changed(state, change).winners


def changed(state: State, change: ev.RosterChange) -> State:
    match change:
        case ev.Joined(neighbour, newcomer):
            assert state.free_seat is not None
            entrants = list(state.entrants)
            entrant = Entrant(state.free_seat, state.arrivals, newcomer)
            entrants.insert(entrants.index(state.entrant(neighbour)) + 1, entrant)
            return replace(state, entrants=tuple(entrants), arrivals=state.arrivals + 1)
        case ev.Left(player):
            hand = tuple((state.player(player).name, card) for card in state.won if card.player == player)
            return replace(
                _relieved(state, player),
                entrants=tuple(entrant for entrant in state.entrants if entrant.number != player),
                won=tuple(card for card in state.won if card.player != player),
                taken_away=state.taken_away + hand,
            )
        case ev.SatOut(player):
            return _with_entrant(_relieved(state, player), player, sits_out=True)
        case ev.CameBack(player):
            return _with_entrant(state, player, sits_out=False)
        case ev.Renamed(player, name):
            return with_player(state, player, name=name)
        case ev.Handicapped(player, handicap):
            return with_player(state, player, handicap=handicap)


def with_player(state: State, number: int, **changes: Any) -> State:
    return _with_entrant(state, number, player=replace(state.player(number), **changes))


def turn_passed(state: State) -> State:
    state = _with_entrant(state, state.roller, turns_taken=state.entrant(state.roller).turns_taken + 1)
    return replace(state, phase=Phase.ROLL, turn=state.turn + 1, roller=_next_racer(state))


def _with_entrant(state: State, number: int, **changes: Any) -> State:
    entrants = (replace(each, **changes) if each.number == number else each for each in state.entrants)
    return replace(state, entrants=tuple(entrants))


def _next_racer(state: State) -> int:
    after = state.entrants.index(state.entrant(state.roller)) + 1
    return next(each.number for each in state.entrants[after:] + state.entrants[:after] if not each.sits_out)


def _relieved(state: State, player: int) -> State:
    """A roller who steps away hands over the turn as it stands."""
    return replace(state, roller=_next_racer(state)) if state.roller == player else state
