"""Wins without a race: who may have one, who stands in to prevent one, and when one is taken back."""

from collections import Counter
from dataclasses import replace
from random import Random

from referee.rules.tournament.draw import meetings
from referee.rules.tournament.state import HeatView, Spot, Tournament


def is_due_a_bye(tournament: Tournament, heat: HeatView) -> bool:
    """Nobody has a second before everyone who is still playing has had one. `heat` has one racer."""
    (player,), byes = heat.racers, tournament.byes
    if heat.is_knockout:
        rivals = {each for other in tournament.open_heats for each in other.racers if each != other.stand_in}
        return all(byes[player] <= byes[each] for each in rivals)
    return byes[player] <= min((byes[each] for each in tournament.present if each != player), default=0)


def without_stand_ins(tournament: Tournament) -> Tournament:
    """They stay only in a heat that has been raced, and in a knockout only if they had really been beaten."""
    for spot in [heat.spot for heat in tournament.heats if heat.stand_in is not None]:
        heat = tournament.view(spot)
        if not heat.result or (heat.is_knockout and heat.stand_in not in _knocked_out(tournament, spot)):
            tournament = tournament.with_heat(spot, replace(tournament.heat_at(spot), stand_in=None))
    return tournament


def with_stand_ins(tournament: Tournament) -> Tournament:
    """Whoever is left alone in a heat, and is not due a bye, gets someone to race."""
    for heat in tournament.open_heats:
        is_alone = len(heat.racers) == 1 and not heat.awaited and not heat.result
        if is_alone and not is_due_a_bye(tournament, heat):
            drawn = replace(tournament.heat_at(heat.spot), stand_in=_stand_in_for(tournament, heat))
            tournament = tournament.with_heat(heat.spot, drawn)
    return tournament


def byes_reopened(tournament: Tournament) -> Tournament:
    """In a knockout, a bye is decided afresh whenever someone comes or goes, until a race has built on it."""
    built_on: set[Spot] = set()
    for heat in reversed([heat for heat in tournament.heats if heat.is_knockout]):
        drawn = tournament.heat_at(heat.spot)
        if heat.was_raced or heat.spot in built_on:
            built_on |= {(heat.spot[0] - 1, feeder) for feeder in drawn.feeders}
        elif drawn.result and not drawn.result.was_raced:
            tournament = tournament.with_result(heat.spot, None)
    return tournament


def byes_forfeited(tournament: Tournament, player: int) -> Tournament:
    """On points, only a later race shows that someone was there for their bye. A play-off ends that."""
    for heat in reversed(tournament.heats):
        if heat.was_raced and (heat.is_knockout or heat.mark_of(player)):
            break
        if heat.result and not heat.is_knockout and heat.winners == (player,):
            tournament = tournament.with_result(heat.spot, replace(heat.result, marks=()))
    return tournament


def _knocked_out(tournament: Tournament, by: Spot) -> list[int]:
    """Up to that heat's round, in the order of play."""
    return [
        player
        for heat in tournament.heats
        if heat.is_knockout and heat.is_settled and heat.spot != by and heat.spot[0] <= by[0]
        for player in heat.field
        if heat.mark_of(player) and player not in (*heat.winners, heat.stand_in)
    ]


def _stand_in_for(tournament: Tournament, heat: HeatView) -> int | None:
    turns = Counter(each.stand_in for each in tournament.heats if each.is_knockout == heat.is_knockout)
    if heat.is_knockout:
        beaten = reversed(_knocked_out(tournament, heat.spot))
        return next((each for each in beaten if each not in tournament.absent and not turns[each]), None)
    others, met = [each for each in tournament.present if each not in heat.racers], meetings(tournament)
    Random(f"{tournament.seed}/stand-in").shuffle(others)
    return min(others, key=lambda each: (turns[each], met[frozenset((each, *heat.racers))]), default=None)
