import cv2
import numpy as np
import pytest

from referee.simulator.samples import load_samples
from referee.sources.framing import Framing
from referee.sources.pictures import read_picture

TABLE = cv2.resize(read_picture(load_samples().photos[0].file), (320, 180), interpolation=cv2.INTER_AREA)


def shown(*images):
    framing = Framing()
    return [framing.steady(np.ascontiguousarray(image), n / 4) for n, image in enumerate(images)]


@pytest.mark.parametrize("quarters", [(1,), (2,), (3,), (1, 0), (1, 2, 3, 1)])
def test_a_picture_that_turns_while_the_camera_stays_put_is_turned_back(quarters):
    with_arm = cv2.line(TABLE.copy(), (30, 180), (130, 100), (60, 80, 120), 30)
    images = shown(TABLE, TABLE, *(np.rot90(with_arm, each) for each in quarters))
    assert all(np.array_equal(image, with_arm) for image in images[2:])


def test_a_camera_that_is_itself_turned_takes_its_new_shape():
    def seen_at(degrees):
        turning = cv2.getRotationMatrix2D((160, 90), degrees, 1)
        return cv2.warpAffine(TABLE, turning, (320, 180), borderMode=cv2.BORDER_REFLECT)

    upright = np.rot90(seen_at(60))
    assert np.array_equal(shown(*map(seen_at, (0, 15, 30, 45, 60)), upright, upright, upright)[-1], upright)


def test_a_blank_frame_in_the_middle_of_a_turn_is_left_out():
    *_, blank, after = shown(TABLE, TABLE, np.rot90(TABLE) * 0, np.rot90(TABLE))
    assert blank is None and np.array_equal(after, TABLE)


def test_another_mode_keeps_the_first_size():
    assert shown(TABLE, cv2.resize(TABLE, (160, 120)))[1].shape == TABLE.shape
