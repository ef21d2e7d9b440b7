from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.cards.card import OPENING_SQUARE
from referee.errors import CardError
from referee.rules.solo.run import LAST_LEVEL, Run, deal_run, seconds_for

CARDS = tuple(replace(OPENING_SQUARE, id=str(n), difficulty=n * 37 % 200 / 200) for n in range(200))


def after(*times):
    run = Run(CARDS[:LAST_LEVEL])
    for seconds in times:
        run = run.built(seconds)
    return run


@pytest.mark.parametrize(("level", "seconds"), [(1, 96), (10, 60), (20, 20), (24, 4), (25, 0)])
def test_each_level_has_the_time_that_the_rules_give(level, seconds):
    assert seconds_for(level) == seconds


def test_the_cuts_show_five_pieces_and_then_one_fewer_each_level():
    assert [len(after(*[1] * cleared).cuts) for cleared in range(8)] == [5, 4, 3, 2, 1, 0, 0, 0]


def test_the_score_is_levels_times_100_000_plus_the_tenths_left():
    assert after(30, 41.5, 87.9).score == 300_000 + 660 + 505 + 1


def test_part_of_a_tenth_scores_nothing():
    assert after(95.91).score == 100_000


def test_a_finish_on_the_bell_is_too_late_and_earlier_levels_still_count():
    run = after(6, 92, 1)
    assert (run.is_over, run.levels_cleared, run.score) == (True, 1, 100_900)


def test_no_run_goes_past_level_24():
    run = after(*[0] * 30)
    assert (run.is_over, run.timed_out, run.level, run.score) == (True, False, 24, 2_412_000)


@given(st.lists(st.floats(0, 100), max_size=30), st.lists(st.floats(0, 100), max_size=30))
def test_more_levels_beat_any_speed(first, second):
    low, high = sorted((after(*first), after(*second)), key=lambda run: run.score)
    assert low.levels_cleared <= high.levels_cleared


@pytest.mark.parametrize("seed", range(5))
def test_figures_get_harder_and_none_repeats(seed):
    dealt = deal_run(CARDS + CARDS, Random(seed)).cards
    difficulties = [card.difficulty for card in dealt]
    assert len({card.id for card in dealt}) == 24
    assert difficulties == sorted(difficulties)
    assert dealt != deal_run(CARDS, Random(seed + 1)).cards


def test_only_allowed_cards_are_dealt():
    assert {card.id for card in deal_run(CARDS, Random(0), lambda card: len(card.id) == 1).cards} == set(
        "0123456789"
    )
    with pytest.raises(CardError):
        deal_run(CARDS, Random(0), lambda card: False)
