from collections import Counter
from itertools import combinations

import pytest

from referee.rules.tournament import moves
from referee.rules.tournament.standings import champion, heats_left, points_of, seconds_left, standings
from referee.rules.tournament.state import SEATS, Format, Mark, Plan, TournamentError


def begin(count, form=Format.KNOCKOUT, seats=4, rounds=3, seed=1):
    return moves.begin([f"P{number}" for number in range(count)], Plan(form, seats, rounds), seed)


def race(state, places=None, at=1.0):
    """Unless told, the lowest number wins."""
    heat = state.open_heats[0]
    places = places or {player: place for place, player in enumerate(sorted(heat.racers), 1)}
    return moves.record(state, heat.spot, [Mark(p, places.get(p), 9.0) for p in heat.racers], "Cat", at)


def play_out(state):
    while not state.is_over:
        state = race(state)
    return state


def sizes(state):
    return [[len(heat.field) + len(heat.awaited) for heat in heats] for heats in state.views]


@pytest.mark.parametrize(
    ("count", "seats", "expected"),
    [
        (3, 4, [[3]]),
        (5, 4, [[2, 3], [2]]),
        (17, 4, [[2, 3, 3, 3, 3, 3], [3, 3], [2]]),
        (64, 4, [[4] * 16, [4] * 4, [4]]),
        (5, 2, [[1, 1, 1, 2], [2, 2], [2]]),
    ],
)
def test_brackets(count, seats, expected):
    assert sizes(begin(count, seats=seats)) == expected


@pytest.mark.parametrize("seats", SEATS)
def test_byes_fall_only_in_the_first_round_of_pairs_and_later_heats_are_all_alike(seats):
    for count in range(3, 65):
        first, *later = sizes(begin(count, seats=seats))
        assert sum(first) == count and max(first) <= min(seats, min(first) + 1)
        assert min(first) > 1 or seats == 2
        assert all(len(set(each)) == 1 and 1 < each[0] <= seats for each in later)


def test_the_bye_goes_by_lot():
    byes = Counter(begin(3, seats=2, seed=seed).heats[0].field for seed in range(150))
    assert len(byes) == 3 and min(byes.values()) > 35


@pytest.mark.parametrize("seed", range(4))
def test_on_points_nobody_has_two_byes_and_rematches_are_avoided(seed):
    pairs = play_out(begin(5, Format.POINTS, 2, 5, seed)).views[:5]
    assert sorted(heat.field[0] for heats in pairs for heat in heats if len(heat.field) == 1) == [*range(5)]
    fours = play_out(begin(32, Format.POINTS, 4, 3, seed)).views[:3]
    met = Counter(pair for heats in fours for heat in heats for pair in combinations(sorted(heat.field), 2))
    assert max(met.values()) == 1


def test_a_knockout_tie_is_run_off_between_those_who_tied_until_one_finishes_first():
    state = race(begin(4), {1: 1, 3: 1})
    for _ in range(2):
        assert (sorted(state.open_heats[0].racers), champion(state)) == ([1, 3], None)
        state = race(state, {1: None})
    state = race(state, {3: 1})
    assert champion(state) == 3 and len(state.heats[0].result.marks) == 4


def test_a_tie_on_points_gets_a_play_off_which_a_correction_can_take_away():
    state = race(begin(4, Format.POINTS, rounds=1), {0: 1, 2: 1, 1: 3})
    assert points_of(state) == {0: 5, 1: 2, 2: 5, 3: 0}
    assert (state.round_name(1), sorted(state.open_heats[0].racers)) == ("Play-off", [0, 2])
    state = race(state, {2: 1})
    assert [(line.rank, line.player) for line in standings(state)] == [(1, 2), (2, 0), (3, 1), (4, 3)]
    state = moves.correct(state, (0, 0), {0: 2, 2: 3, 1: 3, 3: None})
    assert (champion(state), len(state.rounds), points_of(state)) == (0, 1, {0: 5, 1: 3, 2: 3, 3: 0})


def test_a_correction_reopens_only_the_heats_that_depended_on_it_and_can_be_taken_back():
    played = play_out(begin(8, seats=2))
    winner, loser = sorted(played.heats[0].field)
    state = moves.correct(played, (0, 0), {loser: 1, winner: None})
    assert [heat.spot for heat in state.open_heats] == [(1, 0), (2, 0)]
    assert loser in state.open_heats[0].racers and champion(state) is None
    assert champion(moves.correct(state, (0, 0), {winner: 1, loser: None})) == champion(played)
    assert [heat.spot for heat in moves.correct(played, (1, 1), {}).open_heats] == [(1, 1), (2, 0)]


def test_a_no_show_gives_a_walkover_and_may_still_turn_up_in_the_first_round():
    state = begin(8, seats=2)
    missing, rival = state.heats[0].field
    state = moves.withdraw(state, missing)
    assert (state.heats[0].winners, heats_left(state)) == ((rival,), 6)
    state = moves.readmit(race(state), missing)
    assert set(state.open_heats[0].racers) == {missing, rival}


def test_someone_who_leaves_keeps_their_results():
    state = race(begin(8))
    (winner,) = state.heats[0].winners
    state = race(moves.withdraw(state, winner))
    assert state.heats[0].winners == (winner,) and champion(state) == state.heats[1].winners[0]


@pytest.mark.parametrize("form", Format)
@pytest.mark.parametrize(("count", "seats"), [(7, 4), (8, 4), (8, 2), (7, 2)])
def test_a_late_entry_races_in_the_round_under_way_and_no_result_is_lost(form, count, seats):
    before = race(begin(count, form, seats))
    state = moves.enter_late(before, "Late")
    (heat,) = (heat for heat in state.views[0] if count in heat.field)
    assert 1 < len(heat.racers) <= seats
    assert sorted(player for heat in state.views[0] for player in heat.field) == [*range(count + 1)]
    assert all(
        heat.result in [each.result for each in state.heats]
        for heat in before.heats
        if heat.result and heat.result.was_raced
    )
    assert champion(play_out(state)) is not None


def test_limits_are_refused():
    for refused, words in (
        (lambda: begin(2), "3 to 64"),
        (lambda: begin(65), "3 to 64"),
        (lambda: moves.enter_late(begin(64), "Late"), "64 players already"),
        (lambda: moves.enter_late(race(race(begin(8))), "Late"), "first round is over"),
    ):
        with pytest.raises(TournamentError, match=words):
            refused()


def test_the_estimate_learns_the_evenings_pace_and_ignores_a_break():
    state = begin(64)
    assert seconds_left(state) == 21 * 180
    for at in (100, 200, 300, 2000, 2100):
        state = race(state, at=at)
    assert seconds_left(state) == 16 * 100
    assert heats_left(begin(5, Format.POINTS, 2, 4)) == 8
