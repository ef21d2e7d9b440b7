"""State and event give the next state."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from referee.rules.fury import events as ev
from referee.rules.fury.options import Cards, DeadHeat, FourthRoll, Match, Penalty
from referee.rules.fury.roster import allows_change, changed, turn_passed, with_player
from referee.rules.fury.state import TABLE, Phase, RaceState, State, WonCard

_TRIPLE = 3
_STARTS = (ev.Dealt, ev.TripleCalled)


class IllegalEventError(ValueError):
    """The rules do not allow this event now."""


def allows(state: State, event: ev.Event) -> bool:
    if isinstance(event, ev.RosterChange):
        return allows_change(state, event)
    phase, running = state.phase, state.is_racing and not state.race.paused
    match event:
        case ev.FirstRoller(player):
            return phase is Phase.BIRTHDAY and player in state.racers
        case ev.Rolled():
            return phase is Phase.ROLL
        case ev.TripleCalled():
            return phase is Phase.SIDE and state.triple_open
        case ev.ColourPicked():
            return phase is Phase.COLOUR
        case ev.FigureMade(player):
            is_open = phase in (Phase.ROLL, Phase.SIDE) and state.match.rules.cards is not Cards.PRINTED
            return is_open and player in state.racers and len(state.racers) > 1
        case ev.SideChosen():
            return phase is Phase.SIDE
        case ev.Dealt() | ev.DeckRanOut():
            return phase is Phase.DEAL
        case ev.Finished(players, seconds) | ev.TookLead(players, seconds):
            each_once = 0 < len(players) == len(set(players))
            return running and each_once and all(_may_call(state, player, seconds) for player in players)
        case ev.WrongCall(player, seconds):
            return running and _may_call(state, player, seconds)
        case ev.Unclaimed():
            return running and (state.match.together or not state.race.leaders)
        case ev.Paused():
            return running
        case ev.Resumed():
            return state.is_racing and state.race.paused
        case ev.Skipped():
            return state.is_racing or phase in (Phase.DEAL, Phase.RESULT)
        case ev.Awarded(player):
            holders = {Phase.RESULT: state.takers, Phase.COLOUR: state.race.first}
            is_open = state.is_racing or (phase in holders and holders[phase] != (player,))
            is_on_table = phase is Phase.DEAL and state.match.rules.cards is Cards.PRINTED
            is_cleared = state.match.together and phase is Phase.RESULT and bool(state.takers)
            return (is_open or is_on_table) and player in state.racers and not is_cleared
        case ev.MovedOn():
            return phase is Phase.RESULT
        case ev.Undone():
            return state != State.opening(state.match)


def replay(match: Match, log: Iterable[ev.Event]) -> State:
    return reduce(apply, in_force(log), State.opening(match))


def in_force(log: Iterable[ev.Event]) -> list[ev.Event]:
    """The log without what was undone. An undo steps over pauses, and takes a deal back with its choice.

    A call that is undone takes the lead with it, or the leader would at once be called again.
    """
    kept: list[ev.Event] = []
    for event in log:
        if not isinstance(event, ev.Undone):
            kept.append(event)
            continue
        while kept and isinstance(kept[-1], ev.Paused | ev.Resumed | ev.Dealt | ev.DeckRanOut):
            kept.pop()
        if kept and isinstance(kept.pop(), ev.Finished):
            start = max((n for n, each in enumerate(kept) if isinstance(each, _STARTS)), default=0)
            kept[start:] = [each for each in kept[start:] if not isinstance(each, ev.TookLead)]
    return kept


def apply(state: State, event: ev.Event) -> State:
    """Any event but Undone, which needs the whole log: see `replay`."""
    if not allows(state, event):
        raise IllegalEventError(f"{event} cannot happen in phase {state.phase.name}")
    if isinstance(event, ev.RosterChange):
        return changed(state, event)
    match event:
        case ev.FirstRoller(player):
            return replace(state, phase=Phase.ROLL, roller=player)
        case ev.Rolled():
            return _rolled(state, event)
        case ev.TripleCalled():
            return replace(state, phase=Phase.TRIPLE, triple_open=False, race=RaceState())
        case ev.ColourPicked(colour):
            return replace(state, phase=Phase.SIDE, colour=colour)
        case ev.FigureMade(_, _, colour):
            return replace(state, phase=Phase.SIDE, colour=colour, made=event, triple_open=False)
        case ev.SideChosen(side, facing):
            state = with_player(state, state.roller, side=side)
            return replace(state, phase=Phase.DEAL, side=side, faces_roller=facing, triple_open=False)
        case ev.Dealt(card_id):
            maker = state.made.player if state.made and state.made.card_id == card_id else None
            return replace(
                state, phase=Phase.RACE, drawn=(*state.drawn, event), race=RaceState(maker=maker), made=None
            )
        case ev.DeckRanOut():
            return replace(state, phase=Phase.ROLL, made=None)
        case ev.TookLead(players, seconds):
            return replace(state, race=replace(state.race, leaders=players, led_at=seconds, seconds=seconds))
        case ev.Finished(players, seconds, by_eye, was_away):
            return _decided(
                state, replace(state.race, first=players, seconds=seconds), not (by_eye or was_away)
            )
        case ev.Unclaimed(seconds):
            return _decided(state, replace(state.race, seconds=seconds))
        case ev.Awarded(player):
            state = apply(state, ev.UNREAD_CARD) if state.phase is Phase.DEAL else state
            first = state.builders if state.match.together else (player,)
            return _decided(state, replace(state.race, first=first, awarded=True, paused=False))
        case ev.WrongCall():
            return _penalised(state, event)
        case ev.Paused(seconds):
            return replace(state, race=replace(state.race, seconds=seconds, paused=True, was_paused=True))
        case ev.Resumed():
            return replace(state, race=replace(state.race, paused=False))
        case ev.Skipped():
            state = state if state.phase in (Phase.TRIPLE, Phase.DEAL) else _before_this_card(state)
            return replace(state, phase=Phase.SIDE)
        case ev.MovedOn():
            return _moved_on(state)
    raise IllegalEventError("an undo is replayed, not applied")


def _may_call(state: State, player: int, seconds: float) -> bool:
    return player in state.racers and seconds >= state.barred_until(player)


def _rolled(state: State, roll: ev.Rolled) -> State:
    streak = state.streak + 1 if roll.colour is state.rolled else 1
    if streak > _TRIPLE and state.match.rules.fourth_roll is FourthRoll.COUNT_AFRESH:
        streak = 1
    state = replace(state, phase=Phase.SIDE, rolled=roll.colour, colour=roll.colour)
    return replace(state, streak=streak, triple_open=streak >= _TRIPLE and not state.match.together)


def _before_this_card(state: State) -> State:
    won = tuple(card for card in state.won if card.draw != len(state.drawn))
    return replace(state, won=won, lost=tuple(draw for draw in state.lost if draw != len(state.drawn)))


def _decided(state: State, race: RaceState, is_timed: bool = False) -> State:
    if state.phase in (Phase.TRIPLE, Phase.COLOUR):
        # With no single winner of a Triple, the die's colour stands.
        return replace(state, race=race, phase=Phase.COLOUR if len(race.first) == 1 else Phase.SIDE)
    if state.match.together:
        state, draw = replace(_before_this_card(state), race=race, phase=Phase.RESULT), len(state.drawn)
        card = WonCard(TABLE, draw, state.drawn[-1], state.colour, state.side, None)
        return (
            replace(state, won=(*state.won, card)) if race.first else replace(state, lost=(*state.lost, draw))
        )
    is_void = len(race.first) > 1 and state.match.rules.dead_heat is DeadHeat.NEW_CARD
    seconds = race.seconds if is_timed and not race.was_paused else None
    taken = tuple(_won(state, player, race, seconds) for player in (() if is_void else race.first))
    return replace(state, race=race, phase=Phase.RESULT, won=_before_this_card(state).won + taken)


def _won(state: State, player: int, race: RaceState, seconds: float | None) -> WonCard:
    helped = bool(
        state.player(player).handicap or state.extra_seconds(player) or state.cuts_shown(race.seconds)
    )
    seconds = None if helped else seconds
    return WonCard(player, len(state.drawn), state.drawn[-1], state.colour, state.side, seconds, helped)


def _penalised(state: State, call: ev.WrongCall) -> State:
    costs_a_card = state.match.rules.wrong_call is Penalty.LOSE_CARD and not call.is_free
    forfeit = state.hand(call.player)[-1:] if costs_a_card else ()
    race = replace(state.race, seconds=call.seconds, wrong_calls=(*state.race.wrong_calls, call))
    return replace(state, race=race, won=tuple(card for card in state.won if card not in forfeit))


def _moved_on(state: State) -> State:
    if state.is_decided:
        return replace(state, phase=Phase.OVER)
    if state.race.first and not state.takers:
        return replace(state, phase=Phase.SIDE)
    return turn_passed(state)
