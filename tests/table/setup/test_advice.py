import cv2
import numpy as np
import pytest

from referee.table.setup.advice import Advice
from tests.table.setup.watching import OVERDUE, mirror, table_for, troubles, watch


@pytest.mark.parametrize(("light", "trouble"), [(0.15, Advice.DARK), (1.6, Advice.BRIGHT)])
def test_bad_light_is_named_until_it_is_put_right(light, trouble):
    table = table_for()
    table.set_light(light)
    setup = watch(table, OVERDUE)
    assert troubles(setup)[0] is trouble
    table.set_light(1)
    assert troubles(watch(table, 2, setup=setup)) == []


def test_a_covered_lens_is_too_dark():
    assert troubles(watch(table_for(), 4, np.zeros_like)) == [Advice.DARK]


@pytest.mark.parametrize(
    ("options", "trouble"),
    [
        ({"unit": 22}, Advice.FAR),
        ({"unit": 10}, Advice.FAR),
        ({"unit": 95}, Advice.NEAR),
        ({"tilt": 78, "size": (1600, 900), "look": "printed"}, Advice.STEEP),
        ({"seats": 4, "tilt": 58, "size": (1024, 576)}, Advice.FAR_SEAT),
    ],
)
def test_a_badly_placed_camera_is_named(options, trouble):
    assert troubles(watch(table_for(**options), OVERDUE))[0] is trouble


@pytest.mark.parametrize(("seats", "tilt"), [(4, 50), (2, 70)])
def test_a_camera_at_the_side_needs_no_mat_and_draws_no_complaint(seats, tilt):
    setup = watch(table_for(seats, (1920, 1080), tilt=tilt, surface="gingham"))
    assert len(setup.report.seats) == seats and troubles(setup) == []


def test_pieces_near_the_colour_of_the_table_are_named():
    def faded(image):
        return cv2.addWeighted(image, 0.15, np.full_like(image, 140), 0.85, 0)

    assert troubles(watch(table_for(), lens=faded)) == [Advice.CONTRAST]


def test_mirrored_cuts_suggest_a_flip():
    assert troubles(watch(table_for(2), lens=mirror)) == [Advice.REFLECTED]


def test_of_six_squares_four_get_seats():
    setup = watch(table_for(2, (800, 360)), lens=lambda image: np.vstack([image] * 3))
    assert len(setup.report.seats) == 4 and troubles(setup) == [Advice.CROWDED]


def test_players_get_time_before_they_are_reminded_of_the_square():
    table = table_for()
    table.players[0].scatter(0)
    setup = watch(table, 2)
    assert troubles(setup) == []
    assert troubles(watch(table, 4, setup=setup)) == [Advice.NO_SQUARE]


@pytest.mark.parametrize("trouble", Advice)
def test_advice_says_what_is_wrong_and_then_what_to_do(trouble):
    assert len(trouble.text.split(". ")) == 2
