"""Pairing again the heats that have not raced, when someone comes or goes."""

from collections.abc import Sequence
from dataclasses import replace

from referee.language import tr
from referee.rules.tournament.draw import bracket, cost_on_points, improve, shared_out, topped
from referee.rules.tournament.state import Format, Heat, HeatView, Tournament, TournamentError

# What a knockout heat costs the draw. One that its players have all left only puts a bye off for a round.
_LEFT_EMPTY, _A_BYE, _EACH_EARLIER_BYE, _DRAWN_EMPTY = 1, 2, 10, 1000


def paired_again(tournament: Tournament) -> Tournament:
    """Those who are left alone meet each other, and byes go to those who have had fewest."""
    for number, heats in enumerate(tournament.views):
        waiting = [heat for heat in heats if not heat.result]
        if not any(len(heat.racers) < max(2, len(heat.field)) for heat in waiting):
            continue
        if not tournament.rounds[number].is_knockout:
            tournament = _regrouped(tournament, number)
        elif not any(heat.awaited for heat in heats):
            return _swapped(tournament, waiting)
    return tournament


def drawn_again(tournament: Tournament) -> Tournament:
    """A knockout that has not begun is drawn again, if those who are there need more heats or fewer."""
    has_begun = any(heat.was_raced for heat in tournament.heats)
    if tournament.plan.format is Format.POINTS or has_begun or not tournament.present:
        return tournament
    rounds = bracket(tournament.present, tournament.plan.seats, tournament.seed)
    is_alike = len(rounds[0].heats) == len(tournament.rounds[0].heats)
    return tournament if is_alike else replace(tournament, rounds=rounds)


def seated(tournament: Tournament, player: int) -> Tournament:
    """A late entry, or someone who is back, joins the round under way."""
    if tournament.plan.format is Format.KNOCKOUT:
        return _seated_in_knockout(_unseated(tournament, 0, player), player)
    number = min(len(tournament.rounds), tournament.plan.rounds) - 1
    if any(not heat.result for heat in tournament.views[number]):
        return _regrouped(_unseated(tournament, number, player), number, player)
    if len(tournament.rounds) < tournament.plan.rounds:
        return tournament
    raise TournamentError(tr("{name} is too late: the last round is over.", name=tournament.names[player]))


def _regrouped(tournament: Tournament, number: int, newcomer: int | None = None) -> Tournament:
    """A round on points gets as few heats as will do, and as few players as may be change theirs."""
    waiting = [heat for heat in tournament.views[number] if not heat.result]
    groups = [[each for each in heat.racers if each != heat.stand_in] for heat in waiting]
    groups = _evened([*groups, [] if newcomer is None else [newcomer]], tournament.plan.seats)
    usual = cost_on_points(tournament)
    improve(groups, lambda group: 2 * usual(group) + (list(group) == [newcomer]))
    # A bye comes last, where a late entry can still take it away.
    fresh = [Heat(tuple(group)) for group in sorted(groups, key=lambda group: len(group) == 1)]
    heats = []
    for heat in tournament.views[number]:
        if heat.result or fresh:
            heats.append(tournament.heat_at(heat.spot) if heat.result else fresh.pop(0))
    return tournament.with_heats(number, (*heats, *fresh))


def _evened(groups: list[list[int]], seats: int) -> list[list[int]]:
    """The smallest groups are broken up to fill the others, and the order of the rest is kept."""
    total = sum(map(len, groups))
    sizes = sorted(map(len, shared_out(range(total), -(-total // seats))), reverse=True)
    size_of = dict(
        zip(sorted(range(len(groups)), key=lambda index: -len(groups[index])), sizes, strict=False)
    )
    spare = [each for index, group in enumerate(groups) for each in group[size_of.get(index, 0) :]]
    return [
        groups[index][:size] + [spare.pop() for _ in range(size - len(groups[index]))]
        for index, size in sorted(size_of.items())
    ]


def _swapped(tournament: Tournament, waiting: Sequence[HeatView]) -> Tournament:
    """Places change heats within a knockout's round, so the rounds after it stay as they were drawn."""
    byes, before = tournament.byes, tournament.views[waiting[0].spot[0] - 1]
    if not any(heat.racers != heat.field or not heat.field or byes[heat.field[0]] for heat in waiting):
        return tournament

    def places(heat: Heat) -> list[Heat]:
        """Each is a heat of one player, or of one feeder, or of nobody for a spare seat."""
        taken = [*(Heat((each,)) for each in heat.players), *(Heat((), (each,)) for each in heat.feeders)]
        return taken + [Heat()] * (tournament.plan.seats - len(taken))

    def joined(group: Sequence[Heat]) -> Heat:
        return Heat(sum((each.players for each in group), ()), sum((each.feeders for each in group), ()))

    def cost(group: Sequence[Heat]) -> int:
        heat = joined(group)
        field = (*heat.players, *(each for feeder in heat.feeders for each in before[feeder].winners))
        racers = [each for each in field if each not in tournament.absent]
        if not racers:
            return _DRAWN_EMPTY if heat == Heat() else _LEFT_EMPTY
        return _A_BYE + _EACH_EARLIER_BYE * byes[racers[0]] if len(racers) == 1 else 0

    groups = [places(tournament.heat_at(heat.spot)) for heat in waiting]
    improve(groups, cost)
    for heat, group in zip(waiting, groups, strict=True):
        if group != places(tournament.heat_at(heat.spot)):
            tournament = tournament.with_heat(heat.spot, joined(group))
    return tournament


def _unseated(tournament: Tournament, number: int, player: int) -> Tournament:
    """Out of a heat that they missed, so that nobody is in two of one round."""
    for heat in tournament.views[number]:
        if player in (drawn := tournament.heat_at(heat.spot)).players:
            players, field = (tuple(p for p in each if p != player) for each in (drawn.players, heat.field))
            result = heat.result and replace(heat.result, field=field)
            tournament = tournament.with_heat(heat.spot, replace(drawn, players=players, result=result))
    return tournament


def _seated_in_knockout(tournament: Tournament, player: int) -> Tournament:
    """In the first round's shortest heat that has not raced, or else by splitting its last."""
    seats, waiting = tournament.plan.seats, [heat for heat in tournament.views[0] if not heat.result]
    if not waiting or any(heat.was_raced and heat.spot[0] for heat in tournament.heats):
        raise TournamentError(
            tr("{name} is too late: the first round is over.", name=tournament.names[player])
        )
    heat = min(
        reversed(waiting), key=lambda heat: (len(heat.racers) == seats, not heat.racers, len(heat.racers))
    )
    if len(heat.racers) < seats:
        others = heat.field if len(heat.field) < seats else heat.racers
        return tournament.with_heat(heat.spot, Heat((*others, player)))
    if (redrawn := drawn_again(tournament)) is not tournament:
        return redrawn
    # The latecomer is in the larger part, so that a bye is never theirs.
    halves = [Heat(group) for group in reversed(shared_out((*heat.field, player), 2))]
    heats, index = tournament.rounds[0].heats, heat.spot[1]
    return replace(tournament, rounds=topped((*heats[:index], *halves, *heats[index + 1 :]), seats))
