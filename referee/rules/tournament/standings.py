"""Who leads, who has won, and how long the rest of the evening will take."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, permutations
from random import Random
from statistics import fmean, median

from referee.language import tr
from referee.rules.tournament.state import Format, Mark, Tournament

POINTS = (5, 3, 2, 1)  # by place; a bye or a walkover is a first place
# Seconds from one heat's end to the next, until the evening has timed its own. On points, everyone finishes.
USUAL_PACE = {Format.KNOCKOUT: 180.0, Format.POINTS: 240.0}
_GAPS_TRUSTED = 3
_CHANGEOVER = 60  # seconds for the next players to sit down and build the square


@dataclass(frozen=True)
class Standing:
    """Those who are level share a `place`, and a `rank` too until the end, when a lot tells them apart.

    `wins` counts heats that were raced, and `note` says how far the player got.
    """

    rank: int
    place: int
    player: int
    points: int
    wins: int
    note: str


def points_for(mark: Mark) -> int:
    return POINTS[mark.place - 1] if mark.place else 0


def points_of(tournament: Tournament) -> Counter[int]:
    points = Counter(dict.fromkeys(range(len(tournament.names)), 0))
    for heat in tournament.heats:
        for mark in () if heat.is_knockout else heat.counted_marks:
            points[mark.player] += points_for(mark)
    return points


def took_part(tournament: Tournament) -> set[int]:
    """All but the no-shows."""
    return {*tournament.present, *(mark.player for marks in _races(tournament) for mark in marks)}


def champion(tournament: Tournament) -> int | None:
    """None until it is over, and if every finalist has left."""
    if not tournament.is_over:
        return None
    if tournament.rounds[-1].is_knockout:
        return next(iter(tournament.heats[-1].winners), None)
    return points_of(tournament).most_common(1)[0][0]


def standings(tournament: Tournament) -> list[Standing]:
    """Ties are broken by heats won, then head to head, figures finished, average time and lot."""
    points, best, came = points_of(tournament), champion(tournament), took_part(tournament)
    races = _races(tournament)
    finishes = [mark for marks in races for mark in marks if mark.place]
    wins = Counter(
        mark.player
        for heat in tournament.heats
        for mark in heat.counted_marks
        if heat.was_raced and mark.player in heat.winners
    )
    reached = {p: heat.spot[0] for heat in tournament.heats if heat.is_knockout for p in heat.field}
    still_in = {p for heat in tournament.open_heats if heat.is_knockout for p in heat.racers}
    levels = {
        p: (p == best, p in still_in, reached.get(p, -1) if p in came else -1, points[p], p in came, wins[p])
        for p in points
    }
    head_to_head: Counter[int] = Counter()
    for one, other in (pair for marks in races for pair in permutations(marks, 2)):
        if levels[one.player] == levels[other.player] and points_for(one) > points_for(other):
            head_to_head.update({one.player: 1, other.player: -1})

    def merit(player: int) -> tuple[float, ...]:
        own = [mark.seconds for mark in finishes if mark.player == player]
        times = [seconds for seconds in own if seconds is not None]
        return (
            *levels[player],
            head_to_head[player],
            len(own),
            -round(fmean(times), 6) if times else -math.inf,
        )

    def note(player: int) -> str:
        if player == best or player in still_in:
            return tr("Winner") if player == best else tr("Still in")
        if player in tournament.absent:
            return tr("Away", context="in a heat")
        return tournament.round_name(reached[player]) if player in reached else ""

    is_over, order = tournament.is_over, list(points)
    if is_over:
        Random(f"{tournament.seed}/lot").shuffle(order)
    order.sort(key=merit, reverse=True)
    merits = [merit(player) for player in order]
    places = [merits.index(each) + 1 for each in merits]
    return [
        Standing(rank if is_over else place, place, p, points[p], wins[p], note(p))
        for rank, (place, p) in enumerate(zip(places, order, strict=True), 1)
    ]


def heats_left(tournament: Tournament) -> int:
    """Not counting byes, nor ties that have yet to happen."""
    drawn = sum(len(heat.racers) + len(heat.awaited) > 1 for heat in tournament.open_heats)
    present, seats = len(tournament.present), tournament.plan.seats
    each_round = min(-(-present // seats), present // 2)
    return drawn + each_round * (tournament.planned_rounds - len(tournament.rounds))


def seconds_left(tournament: Tournament) -> float:
    """The median, so that a break for food does not count."""
    gaps = [later - earlier for earlier, later in pairwise(tournament.heat_ends)]
    guess = min(USUAL_PACE[tournament.plan.format], tournament.plan.heat_seconds + _CHANGEOVER)
    pace = median(gaps) if len(gaps) >= _GAPS_TRUSTED else guess
    return pace * heats_left(tournament)


def _races(tournament: Tournament) -> list[tuple[Mark, ...]]:
    return [heat.counted_marks for heat in tournament.heats if heat.was_raced]
