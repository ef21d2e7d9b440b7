"""Everything that happens to a tournament. Each move gives the next state, ready for its next heat."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.rules.tournament.draw import bracket, points_round, shared_out, topped
from referee.rules.tournament.standings import points_of
from referee.rules.tournament.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Format,
    Heat,
    HeatView,
    Mark,
    Plan,
    Result,
    Spot,
    Tournament,
    TournamentError,
)


def begin(names: Sequence[str], plan: Plan, seed: int) -> Tournament:
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise TournamentError(
            f"A tournament takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(names)}."
        )
    rounds = bracket(range(len(names)), plan.seats, seed) if plan.format is Format.KNOCKOUT else ()
    return _settled(Tournament(tuple(names), plan, seed, rounds))


def record(
    tournament: Tournament, spot: Spot, marks: Sequence[Mark], card_name: str, at: float
) -> Tournament:
    """A race has ended. A knockout heat that nobody finished stays open."""
    heat = tournament.view(spot)
    if heat.is_knockout and not any(mark.place for mark in marks):
        return tournament
    marks = [replace(mark, seconds=mark.seconds and _as_the_clock_shows(mark.seconds)) for mark in marks]
    return _settled(
        _with_result(tournament, spot, Result(heat.field, _after_tie(heat, marks), card_name, at))
    )


def correct(tournament: Tournament, spot: Spot, places: Mapping[int, int | None]) -> Tournament:
    """Staff's word for a heat. With no places, it is to be played again."""
    heat = tournament.view(spot)
    if not any(places.values()):
        return _settled(_with_result(tournament, spot, None))
    marks = []
    for player, given in places.items():
        place = given and 1 + sum(other < given for other in places.values() if other)
        old = heat.mark_of(player)
        marks.append(old if old and old.place == place else Mark(player, place))
    result = replace(heat.result or Result(heat.field, ()), marks=tuple(marks))
    return _settled(_with_result(tournament, spot, result))


def withdraw(tournament: Tournament, player: int) -> Tournament:
    """A no-show, or someone who leaves. Their results stand."""
    return _settled(replace(tournament, absent=tuple(sorted({*tournament.absent, player}))))


def readmit(tournament: Tournament, player: int) -> Tournament:
    """They keep any heat that is not played yet. One who never raced is seated like a late entry."""
    back = replace(tournament, absent=tuple(each for each in tournament.absent if each != player))
    has_a_heat = any(player in heat.field for heat in back.open_heats)
    if back.plan.format is Format.KNOCKOUT:
        has_raced = any(heat.mark_of(player) for heat in back.heats)
    else:
        has_raced = (
            back.is_over or back.rounds[-1].is_knockout or any(h.mark_of(player) for h in back.views[-1])
        )
    return _settled(back if has_a_heat or has_raced else _seated(back, player))


def enter_late(tournament: Tournament, name: str) -> Tournament:
    if len(tournament.names) == MOST_PLAYERS:
        raise TournamentError(f"There are {MOST_PLAYERS} players already, which is the most.")
    return _settled(_seated(replace(tournament, names=(*tournament.names, name)), len(tournament.names)))


def _as_the_clock_shows(seconds: float) -> float:
    """In whole tenths, so that a time reads the same everywhere."""
    return int(seconds * 10 + 1e-6) / 10


def _with_result(tournament: Tournament, spot: Spot, result: Result | None) -> Tournament:
    return tournament.with_heat(spot, replace(tournament.rounds[spot[0]].heats[spot[1]], result=result))


def _after_tie(heat: HeatView, marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """Those who were not in the run-off still took part in the heat."""
    racers, earlier = {mark.player for mark in marks}, heat.result.marks if heat.result else ()
    return (*marks, *(Mark(mark.player) for mark in earlier if mark.player not in racers))


def _settled(tournament: Tournament) -> Tournament:
    """Give byes and walkovers as their turn comes, and draw whatever is due."""
    while True:
        tournament = _with_play_off(tournament)
        heat = next(iter(tournament.open_heats), None)
        if heat is None and len(tournament.rounds) < tournament.planned_rounds:
            tournament = replace(tournament, rounds=(*tournament.rounds, points_round(tournament)))
        elif heat is not None and len(heat.racers) < 2:
            marks = _after_tie(heat, [Mark(player, 1) for player in heat.racers])
            tournament = _with_result(tournament, heat.spot, Result(heat.field, marks))
        else:
            return tournament


def _with_play_off(tournament: Tournament) -> Tournament:
    """Those who tie for first on points meet in a knockout, which stands for as long as that tie does."""
    if tournament.plan.format is Format.KNOCKOUT or len(tournament.rounds) < tournament.plan.rounds:
        return tournament
    regular = replace(tournament, rounds=tournament.rounds[: tournament.plan.rounds])
    points = points_of(regular)
    tied = [player for player in points if points[player] == max(points.values())]
    if not regular.is_over or len(tied) == 1:
        return regular
    drawn = {
        player
        for each in tournament.rounds
        if each.is_knockout
        for heat in each.heats
        for player in heat.players
    }
    if drawn == set(tied):
        return tournament
    return replace(regular, rounds=(*regular.rounds, *bracket(tied, regular.plan.seats, regular.seed)))


def _unseated(tournament: Tournament, number: int, player: int) -> Tournament:
    """Out of a heat that they missed, so that nobody is in two of one round."""
    for index, heat in enumerate(tournament.rounds[number].heats):
        if player in heat.players:
            others = tuple(each for each in heat.players if each != player)
            holds = tournament.view((number, index)).result
            tournament = tournament.with_heat(
                (number, index), Heat(others, (), holds and replace(holds, field=others))
            )
    return tournament


def _seated(tournament: Tournament, player: int) -> Tournament:
    """In the shortest heat of the round under way that has not raced, or else by splitting its last."""
    is_knockout, seats = tournament.plan.format is Format.KNOCKOUT, tournament.plan.seats
    number = 0 if is_knockout else min(len(tournament.rounds), tournament.plan.rounds) - 1
    tournament = _unseated(tournament, number, player)
    raced = [heat.spot for heat in tournament.heats if heat.result and heat.result.was_raced]
    unraced = [heat for heat in tournament.views[number] if heat.spot not in raced]
    if not unraced or any(spot[0] > number for spot in raced) or tournament.is_over:
        stage = "the first round" if is_knockout else "the last round"
        raise TournamentError(f"{tournament.names[player]} is too late: {stage} is over.")

    def present(heat: HeatView) -> tuple[int, ...]:
        return tuple(each for each in heat.field if each not in tournament.absent)

    heat = min(reversed(unraced), key=lambda heat: (not present(heat), len(present(heat))))
    if len(present(heat)) < seats:
        others = heat.field if len(heat.field) < seats else present(heat)
        return tournament.with_heat(heat.spot, Heat((*others, player)))
    if is_knockout and not raced:
        everyone = [each for each in range(len(tournament.names)) if each not in tournament.absent]
        return replace(tournament, rounds=bracket(everyone, seats, tournament.seed))
    # The latecomer is in the larger part, so that a bye is never theirs.
    halves = [Heat(group) for group in reversed(shared_out((*heat.field, player), 2))]
    heats, index = tournament.rounds[number].heats, heat.spot[1]
    heats = (*heats[:index], *halves, *heats[index + 1 :])
    if is_knockout:
        return replace(tournament, rounds=topped(heats, seats))
    return replace(
        tournament, rounds=(*tournament.rounds[:number], replace(tournament.rounds[number], heats=heats))
    )
