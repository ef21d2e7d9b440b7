import cv2
import numpy as np
import pytest

from referee.simulator.live import LiveTable
from referee.simulator.troubles import Troubles


def table(**strengths):
    return LiveTable(1, (320, 240), fps=10, noise=0, duration=4, troubles=Troubles(**strengths))


def shares_of_light(**strengths):
    steady = table().read().image.astype(np.float32)
    return np.array([frame.image / steady for frame in table(**strengths)])


def test_the_truth_follows_a_wobbling_picture():
    live, errors, places = table(wobble=3), [], []
    for frame in live:
        piece = live.pieces_at(0)[0]
        is_red = np.abs(frame.image.astype(int) - piece.colour).max(axis=2) < 40
        places.append(piece.corners.mean(axis=0))
        errors.append(np.argwhere(is_red).mean(axis=0)[::-1] - places[-1])
    assert np.abs(errors).max() < 0.7
    assert np.ptp(places, axis=0) == pytest.approx([6, 6], abs=1)


def test_a_camera_creeps_at_its_speed_and_never_far():
    live = table(creep=8)
    places = np.array([live.pieces_at(0)[0].corners[0] for _ in live])
    assert np.median(np.linalg.norm(np.diff(places, axis=0), axis=1)) == pytest.approx(0.8)
    assert np.linalg.norm(places - places[0], axis=1).max() < 0.31 * live.view.unit


def test_exposure_and_colour_swing_over_the_whole_picture():
    blue, green, red = np.median(shares_of_light(exposure=0.1, colour=0.05)[:, ::8, ::8], axis=(1, 2)).T
    assert (green.min(), green.max()) == pytest.approx((0.9, 1.1), abs=0.01)
    assert np.abs(red / blue - 1).max() == pytest.approx(0.1, abs=0.015)


def test_bands_lie_along_the_rows_and_roll():
    shares = shares_of_light(bands=0.08)[:2, :, [0, -1], 1]
    assert np.ptp(shares[0, :, 0]) == pytest.approx(0.16, abs=0.02)
    assert np.ptp(shares, axis=2).max() < 0.02 < np.abs(shares[1] - shares[0]).max()


def test_a_shadow_crosses_every_part_of_the_table_but_never_covers_it():
    shares = shares_of_light(shadow=0.35)[:, ::8, ::8, 1]
    assert shares.min(axis=0) == pytest.approx(0.65, abs=0.02)
    assert shares.max(axis=(1, 2)).min() > 0.99


def test_a_focus_hunt_blurs_only_while_it_lasts():
    live = table()
    live.hunt_focus(3, seconds=1, at=1)
    sharpness = [np.abs(cv2.Laplacian(frame.image, cv2.CV_32F)).max() for frame in live]
    assert sharpness[0] == sharpness[10] == sharpness[20] > 5 * sharpness[15]


def test_a_strength_that_is_no_share_is_refused():
    with pytest.raises(ValueError, match="shadow must be from 0 to 1"):
        Troubles(shadow=35)
