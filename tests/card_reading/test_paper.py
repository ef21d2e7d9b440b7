import numpy as np
import pytest

from referee.card_reading.paper import Paper
from referee.simulator.viewpoint import Viewpoint

PICTURE = np.zeros((1080, 1920, 3), np.uint8)
CARD = np.array([(-1, -1.4), (1, -1.4), (1, 1.4), (-1, 1.4)])


def height_over_width(corners):
    width, height = Paper(corners).flattening(PICTURE)[1]
    return height / width


def test_a_slanted_card_gets_back_its_proportions():
    corners = Viewpoint(1920, 1080, unit=150, tilt=30).to_image(CARD)
    assert height_over_width(corners) == pytest.approx(1.4, rel=0.08)


def test_one_stray_corner_does_not_stretch_a_small_card():
    corners = CARD * 40 + (960, 540)
    corners[2, 1] += 8
    assert height_over_width(corners) == pytest.approx(1.4, rel=0.08)
