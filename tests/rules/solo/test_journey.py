import pytest

from referee.cards.shipped import shipped_cards
from referee.rules.solo.guide import Help
from referee.rules.solo.journey import Journey, Leg, stars_for
from referee.rules.solo.run import easiest_first

PATH = easiest_first(shipped_cards())


def after(*stars):
    legs = []
    for earned in stars:
        journey = Journey(PATH, legs)
        legs = [*legs, Leg(journey.next_card(bool).id, earned, journey.step)]
    return Journey(PATH, legs)


def test_every_finish_earns_a_star():
    assert [stars_for(nudges) for nudges in (0, 1, 2, 3, 40)] == [3, 2, 2, 1, 1]


@pytest.mark.parametrize(
    ("stars", "step", "place"),
    [
        ((), Help.COLOURS, 0),
        ((1, 1), Help.COLOURS, 2),
        ((3, 3, 2, 3), Help.COLOURS, 4),
        ((3, 3, 3), Help.CUTS, 3),
        ((3, 3, 3, 2), Help.CUTS, 4),
        ((3, 3, 3, 3), Help.CUTS, 5),
        ((3, 3, 3, 3, 1), Help.COLOURS, 4),
        ((3,) * 13, Help.SILHOUETTE, 34),
    ],
)
def test_help_fades_and_cards_get_harder_as_the_player_does_well(stars, step, place):
    journey = after(*stars)
    assert (journey.step, PATH.index(journey.next_card(bool))) == (step, place)


def test_every_card_comes_before_any_comes_twice_and_then_the_one_with_fewest_stars():
    journey = after(3, 2, *[3] * (len(PATH) - 2))
    assert len(journey.stars) == len(PATH) == 200
    assert journey.next_card(bool) == PATH[1]


def test_a_card_keeps_its_most_stars_and_one_that_cannot_be_dealt_is_passed_over():
    legs = [Leg(PATH[0].id, 3, Help.CUTS), Leg(PATH[0].id, 1, Help.CUTS), Leg("deleted", 2, Help.CUTS)]
    journey = Journey(PATH, legs)
    assert journey.stars[PATH[0].id] == 3
    assert journey.next_card(lambda card: card != PATH[1]) == PATH[2]
