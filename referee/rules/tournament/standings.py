"""Who leads, who has won, and how long the rest of the evening will take."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from referee.rules.tournament.state import Format, Tournament

POINTS = (5, 3, 2, 1)  # by place; a bye or a walkover is a first place
# Seconds from one heat's end to the next, until the evening has timed its own. On points, everyone finishes.
USUAL_PACE = {Format.KNOCKOUT: 180.0, Format.POINTS: 240.0}
_GAPS_TRUSTED = 3


@dataclass(frozen=True)
class Standing:
    """Equals share a `rank`. `wins` counts heats that were raced, and `note` says how far the player got."""

    rank: int
    player: int
    points: int
    wins: int
    note: str


def points_of(tournament: Tournament) -> Counter[int]:
    points = Counter(dict.fromkeys(range(len(tournament.names)), 0))
    for heat in tournament.heats:
        for mark in heat.result.marks if heat.result and not heat.is_knockout else ():
            points[mark.player] += POINTS[mark.place - 1] if mark.place else 0
    return points


def champion(tournament: Tournament) -> int | None:
    """None until it is over, and if every finalist has left."""
    if not tournament.is_over:
        return None
    if tournament.rounds[-1].is_knockout:
        return next(iter(tournament.heats[-1].winners), None)
    return points_of(tournament).most_common(1)[0][0]


def standings(tournament: Tournament) -> list[Standing]:
    points, best = points_of(tournament), champion(tournament)
    wins = Counter(
        p for heat in tournament.heats if heat.result and heat.result.was_raced for p in heat.winners
    )
    reached = {p: heat.spot[0] for heat in tournament.heats if heat.is_knockout for p in heat.field}
    still_in = {p for heat in tournament.open_heats if heat.is_knockout for p in heat.racers}

    def merit(player: int) -> tuple[bool, bool, int, int]:
        return player == best, player in still_in, reached.get(player, -1), points[player]

    def note(player: int) -> str:
        if player == best or player in still_in:
            return "Winner" if player == best else "Still in"
        if player in tournament.absent:
            return "Away"
        return tournament.round_name(reached[player]) if player in reached else ""

    order = sorted(points, key=merit, reverse=True)
    merits = [merit(player) for player in order]
    return [Standing(merits.index(merit(p)) + 1, p, points[p], wins[p], note(p)) for p in order]


def heats_left(tournament: Tournament) -> int:
    """Not counting byes, nor ties that have yet to happen."""
    drawn = sum(len(heat.racers) + len(heat.awaited) > 1 for heat in tournament.open_heats)
    present, seats = len(tournament.names) - len(tournament.absent), tournament.plan.seats
    each_round = min(-(-present // seats), present // 2)
    return drawn + each_round * (tournament.planned_rounds - len(tournament.rounds))


def seconds_left(tournament: Tournament) -> float:
    """The median, so that a break for food does not count."""
    gaps = [later - earlier for earlier, later in pairwise(tournament.heat_ends)]
    pace = median(gaps) if len(gaps) >= _GAPS_TRUSTED else USUAL_PACE[tournament.plan.format]
    return pace * heats_left(tournament)
