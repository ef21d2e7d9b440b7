"""A season's league table, from the tournaments that were played to the end."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from referee.records.names import name_key
from referee.results.wording import played_at
from referee.rules.tournament.standings import Standing, champion, standings, took_part
from referee.rules.tournament.state import Tournament

_POINTS = (10, 7, 5, 4, 3, 2)  # by place
_FOR_COMING = 1


@dataclass(frozen=True)
class LeagueLine:
    name: str
    played: int
    won: int
    points: int


def season_of(tournament: Tournament) -> str:
    return tournament.season or str(played_at(tournament).year)


def league(tournaments: Sequence[Tournament], season: str) -> list[LeagueLine]:
    """Best first. Ties go to the better best place, then the second best, and last the latest evening."""
    counted = [
        each for each in tournaments if each.is_over and season_of(each).casefold() == season.casefold()
    ]
    counted.sort(key=played_at, reverse=True)
    lines: defaultdict[str, dict[int, Standing]] = defaultdict(dict)
    names: dict[str, str] = {}
    for number, each in enumerate(counted):
        known = took_part(each) - set(each.forgotten)
        for line in standings(each):
            if line.player in known:
                lines[key := name_key(each.names[line.player])][number] = line
                names.setdefault(key, each.names[line.player])

    def line_of(key: str) -> LeagueLine:
        won = sum(line.player == champion(counted[number]) for number, line in lines[key].items())
        return LeagueLine(names[key], len(lines[key]), won, sum(map(_points_for, lines[key].values())))

    def shortfall(key: str) -> tuple[float, ...]:
        places = sorted(line.place for line in lines[key].values())
        ranks = (lines[key][n].rank if n in lines[key] else math.inf for n in range(len(counted)))
        return -line_of(key).points, *places, *[math.inf] * (len(counted) - len(places)), *ranks

    return [line_of(key) for key in sorted(lines, key=shortfall)]


def _points_for(line: Standing) -> int:
    """By `place`, so that the luck of a lot earns nothing."""
    return _POINTS[line.place - 1] if line.place <= len(_POINTS) else _FOR_COMING
