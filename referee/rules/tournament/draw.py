"""Drawing heats: a knockout's whole bracket, or one round on points."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, count, product
from random import Random
from typing import TypeVar

from referee.rules.tournament.state import Heat, Round, Tournament

Member = TypeVar("Member")

# A second bye or short heat is worse than any number of rematches.
_EASE_WEIGHT, _BYE_WEIGHT = 100, 10_000


def bracket(players: Sequence[int], seats: int, seed: int) -> tuple[Round, ...]:
    """Byes and short heats fall only in the first round, by lot, so every later path is equally hard."""
    least = -(-len(players) // seats)
    heats = next(number for number in count(least) if _divides_evenly(number, seats))
    drawn = Random(seed).sample(players, len(players))
    return topped(tuple(Heat(group) for group in shared_out(drawn, heats)), seats)


def topped(first: tuple[Heat, ...], seats: int) -> tuple[Round, ...]:
    """A first round, and the rounds that lead from it to a final."""
    rounds = [Round(first, True)]
    while (winners := len(rounds[-1].heats)) > 1:
        size = next((size for size in range(seats, 1, -1) if winners % size == 0), seats)
        groups = shared_out(range(winners), -(-winners // size))
        # An odd one out comes first in one round and last in the next, so that no path has two byes running.
        if len(rounds) % 2:
            groups = [tuple(winners - 1 - feeder for feeder in group)[::-1] for group in groups][::-1]
        rounds.append(Round(tuple(Heat(feeders=group) for group in groups), True))
    return tuple(rounds)


def points_round(tournament: Tournament) -> Round:
    present = tournament.present
    Random(f"{tournament.seed}/{len(tournament.rounds)}").shuffle(present)
    groups = [list(group) for group in shared_out(present, -(-len(present) // tournament.plan.seats))]
    improve(groups, cost_on_points(tournament))
    # Short heats last, where a late entry can still join them.
    return Round(tuple(Heat(tuple(group)) for group in sorted(groups, key=len, reverse=True)), False)


def cost_on_points(tournament: Tournament) -> Callable[[Sequence[int]], int]:
    """Byes and short heats go to those who have had fewest, and players meet as many others as they can."""
    seats, met, byes, ease = tournament.plan.seats, meetings(tournament), tournament.byes, Counter[int]()
    for heat in tournament.heats:
        came = heat.result.marks if heat.result else ()
        ease.update({mark.player: seats - len(came) for mark in heat.counted_marks})

    def cost(group: Sequence[int]) -> int:
        if len(group) == 1:
            return _BYE_WEIGHT * byes[group[0]]
        rematches = sum(met[frozenset(pair)] ** 2 for pair in combinations(group, 2))
        return rematches + _EASE_WEIGHT * (seats - len(group)) * sum(ease[player] for player in group)

    return cost


def meetings(tournament: Tournament) -> Counter[frozenset[int]]:
    """How often each two players have raced each other."""
    results = (heat.result for heat in tournament.heats if heat.result)
    return Counter(
        frozenset((one.player, other.player))
        for each in results
        for one, other in combinations(each.marks, 2)
    )


def improve(groups: Sequence[list[Member]], cost: Callable[[Sequence[Member]], int]) -> None:
    """Swap members between groups, in place, for as long as that lowers the cost."""
    while sum(_swap_if_better(one, other, cost) for one, other in combinations(groups, 2)):
        pass


def shared_out(players: Sequence[int], groups: int) -> list[tuple[int, ...]]:
    """In order, with sizes that differ by at most one, and the larger groups spread evenly."""
    return [
        tuple(players[len(players) * index // groups : len(players) * (index + 1) // groups])
        for index in range(groups)
    ]


def _divides_evenly(heats: int, seats: int) -> bool:
    for size in range(2, seats + 1):
        while heats % size == 0:
            heats //= size
    return heats == 1


def _swap_if_better(one: list[Member], other: list[Member], cost: Callable[[Sequence[Member]], int]) -> bool:
    before = cost(one) + cost(other)
    for mine, theirs in product(range(len(one)), range(len(other))) if before else ():
        one[mine], other[theirs] = other[theirs], one[mine]
        if cost(one) + cost(other) < before:
            return True
        one[mine], other[theirs] = other[theirs], one[mine]
    return False
