"""One look at a rendered table finds every square, and no more."""

import cv2
import numpy as np
import pytest

from referee import judge_each, observe
from referee.cards.card import OPENING_SQUARE
from referee.diagnostics.soak_script import random_table
from referee.simulator.live import LiveTable
from referee.simulator.set_up import learned_seats
from referee.table.setup.squares import finding_squares
from referee.vision.steps import run_through


@pytest.mark.parametrize(("seats", "tilt", "seed"), [(3, 46, 0), (4, 48, 1)])
def test_far_seamless_squares_are_found(seats, tilt, seed):
    table = LiveTable(seats, (1920, 1080), look="seamless", surface="wood", tilt=tilt, seed=seed)
    assert len(run_through(finding_squares(table.picture())).squares) == seats


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param([3004, 681], id="the survey is sure of one corner"),
        pytest.param([3001, 441], id="a glance without its colour loses it"),
        pytest.param([981127, 81], id="the close look loses it"),
        pytest.param([981127, 501], id="the survey is sure of a few specks"),
    ],
)
def test_a_seamless_square_that_the_network_doubts_is_found_beside_others(seed):
    table, _ = random_table(np.random.default_rng(seed))
    assert len(run_through(finding_squares(table.picture())).squares) == len(table.players)


def test_plain_squares_that_only_the_coarse_survey_is_sure_of_are_not_framed_as_single_pieces():
    table, _ = random_table(np.random.default_rng([619043, 971]))
    assert len(learned_seats(table) or ()) == len(table.players)


@pytest.mark.parametrize(("tilt", "squares"), [(0, 3), (69, 2)])
def test_a_square_that_is_not_foreshortened_as_the_table_is_stands_on_it(tilt, squares):
    image = LiveTable(2, (1600, 900), tilt=tilt).picture()
    box = cv2.boxPoints(((800, 130), (150, 150), 8)).astype(np.int32)
    cv2.polylines(cv2.fillPoly(image, [box], (60, 50, 200)), [box], True, (40, 30, 130), 2, cv2.LINE_AA)
    assert sum(verdict.accepted for verdict in judge_each(observe(image), OPENING_SQUARE)) == squares


@pytest.mark.parametrize(("size", "squares"), [(1, 2), (0.7, 1)])
def test_a_doubtful_plain_square_counts_if_it_has_the_size_of_a_sure_one(size, squares):
    table = LiveTable(2, (960, 540), look=["seven-colours", "seamless"])
    image, corners = table.picture(), np.concatenate([piece.corners for piece in table.pieces_at(1)])
    centre, edge = (corners.min(axis=0) + corners.max(axis=0)) / 2, image.shape[1] // 2
    shrink = cv2.getRotationMatrix2D((centre - (edge, 0)).tolist(), 0, size)
    image[:, edge:] = cv2.warpAffine(
        image[:, edge:], shrink, (edge, len(image)), borderMode=cv2.BORDER_REPLICATE
    )
    # So near the picture's edge, it could be the corner of anything.
    image = image[:, : int(centre[0] + size * np.ptp(corners[:, 0]) / 2) + 4]
    assert sum(verdict.accepted for verdict in judge_each(observe(image), OPENING_SQUARE)) == 1
    assert len(run_through(finding_squares(image)).squares) == squares
