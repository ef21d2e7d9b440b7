from datetime import date, timedelta
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.cards.shipped import shipped_cards
from referee.rules.cafe.draw import cards_on, cards_to_show, draw, in_the_draw
from referee.rules.cafe.lockout import Lockout
from referee.rules.cafe.names import claim_code, friendly_name, is_friendly
from referee.rules.cafe.places import best_of_each
from referee.rules.solo.daily import ROTA, card_id_on

DAY = date(2027, 3, 1)
quick = settings(max_examples=25, deadline=None, derandomize=True)


def test_every_days_cards_are_many_alike_in_difficulty_and_shown_nowhere_else():
    shown = cards_to_show(shipped_cards())
    assert len(shown) >= 20
    for day in (DAY + timedelta(later) for later in range(len(ROTA))):
        cards = cards_on(day, shipped_cards())
        ids, hardness = {card.id for card in cards}, [card.difficulty for card in cards]
        assert len(ids) >= 45 and max(hardness) - min(hardness) < 0.125
        assert ids.isdisjoint(card.twin for card in (*cards, *shown))
        assert ids.isdisjoint(card.id for card in shown)
        assert all(card_id_on(day) not in (card.id, card.twin) for card in cards)


@quick
@given(st.integers(0, 999), st.integers(0, 60))
def test_a_watcher_of_every_go_can_neither_foretell_a_card_nor_soon_meet_it_again(seed, later):
    cards, chance, dealt = cards_on(DAY + timedelta(later), shipped_cards()), Random(seed), []
    for _ in range(120):
        assert len(in_the_draw(cards, dealt)) >= 12
        card = draw(cards, dealt, chance)
        assert card in cards and card.id not in dealt[-33:]
        dealt.append(card.id)


@quick
@given(st.lists(st.tuples(st.integers(1, 9), st.sampled_from("abcd"))))
def test_a_name_holds_one_place_with_its_best_time(times):
    bests = {(min(time for time, who in times if who == name), name) for _, name in times}
    assert best_of_each(sorted(times), lambda time: time[1]) == sorted(bests)


def test_five_wrong_pins_earn_a_wait_and_trying_them_all_takes_a_month():
    lockout, now, waits = Lockout(), 0.0, []
    for _ in range(10_000):
        lockout = lockout.after_miss(now)
        waits.append(lockout.wait_at(now))
        now += waits[-1]
    assert waits[:6] == [0, 0, 0, 0, 30, 60] and max(waits) == 300 and now > 30 * 86_400


def test_names_and_codes_never_repeat_on_a_very_busy_day():
    chance, names, codes = Random(1), set(), set()
    for _ in range(1000):
        names.add(friendly_name(chance, names))
        codes.add(claim_code(chance, codes))
    assert len(names) == len(codes) == 1000
    assert max(map(len, names)) <= 16
    assert all(map(is_friendly, names)) and not is_friendly("Calm Fox Smith")
