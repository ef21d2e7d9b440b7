from dataclasses import astuple, replace
from datetime import datetime

from referee.results.league import league, season_of
from referee.rules.tournament import moves
from referee.rules.tournament.state import Format, Mark, Plan


def evening(day, *names, season="", year=2027):
    """One heat, which they finish in this order."""
    state = replace(moves.begin(names, Plan(Format.POINTS, 4, 1), day), season=season)
    marks = [Mark(player, player + 1, 9.0) for player in range(len(names))]
    return moves.record(state, (0, 0), marks, "Cat", datetime(year, 3, day).timestamp())


def table(tournaments, season="2027"):
    return [astuple(line) for line in league(tournaments, season)]


def test_a_season_adds_up_its_finished_tournaments_by_name():
    tournaments = [
        evening(1, "north", "East", "South"),
        evening(2, "East", "South", "North", "West"),
        evening(3, "West", "East", "North", year=2026),
        evening(4, "West", "East", "North", season="Spring"),
        replace(moves.begin(["West", "East", "North"], Plan(), 1), season="2027"),
    ]
    assert [*map(season_of, tournaments)] == ["2027", "2027", "2026", "Spring", "2027"]
    assert table(tournaments) == [
        ("East", 2, 1, 17),
        ("North", 2, 1, 15),
        ("South", 2, 0, 12),
        ("West", 1, 0, 4),
    ]
    assert table(tournaments, "spring")[0] == ("West", 1, 1, 10)


def test_a_tie_goes_to_the_better_best_place_and_then_to_the_latest_evening():
    first, second = evening(1, "North", "East", "South"), evening(2, "West", "Middle", "South")
    assert [line[0] for line in table([first, second])] == ["West", "North", "South", "Middle", "East"]


def test_no_shows_and_the_forgotten_are_not_in_it_and_a_lot_earns_nothing():
    state = moves.withdraw(moves.begin(["North", "East", "South", "Guest 1", "Away"], Plan(), 1), 4)
    marks = [Mark(0, 1, 9.0), *map(Mark, (1, 2, 3))]
    state = replace(moves.record(state, (0, 0), marks, "Cat", 1.0), forgotten=(3,), season="A")
    assert {line.name: line.points for line in league([state], "A")} == {"North": 10, "East": 7, "South": 7}
