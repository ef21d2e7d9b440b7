from datetime import date, timedelta

import pytest

from referee.cards.library import load_card
from referee.rules.solo.daily import ROTA, card_id_on, streak_on
from referee.rules.solo.proof import plays_on_screen

DAY = date(2027, 3, 1)


def test_a_date_keeps_its_card_for_good():
    days = (date(2027, 1, 1), DAY, date(2040, 2, 29))
    assert [card_id_on(day) for day in days] == ["cactus", "skier", "waving"]


def test_no_card_comes_twice_in_two_months_and_each_can_be_played_with_either_pieces():
    ids = {card_id_on(DAY + timedelta(days)) for days in range(len(ROTA))}
    assert len(ids) == 61
    assert all(plays_on_screen(load_card(card_id)) for card_id in ids)


@pytest.mark.parametrize(
    ("days_ago", "streak"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 2, 4), 3), ((2, 3), 0)]
)
def test_a_streak_ends_only_once_a_whole_day_is_missed(days_ago, streak):
    assert streak_on(DAY, {str(DAY - timedelta(ago)) for ago in days_ago}) == streak
