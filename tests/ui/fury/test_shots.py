import cv2
import numpy as np
import pytest
import shapely

from referee import judge, load_card, observe
from referee.modes.fury.photos import Shot
from referee.simulator.still import table
from referee.ui.fury.shots import upright

CAT = load_card("cat")


def in_unit_box(points, of):
    return (points - of.min(axis=0)) / np.ptp(of, axis=0).max()


@pytest.mark.parametrize("scale", [None, 0.5], ids=["the shot", "a smaller, earlier frame"])
def test_a_slanted_build_is_shown_as_the_card_lies_with_its_fault_in_place(scale):
    still = table(CAT, missing=True, turn=130, tilt=40, look="printed", seed=1)
    verdict = judge(observe(still.image, known=still.seats[0].known), CAT)
    marked = cv2.circle(still.image.copy(), np.rint(verdict.where).astype(int), 4, (255, 0, 255), -1)
    shot = upright(Shot(marked, verdict), scale and cv2.resize(marked, None, fx=scale, fy=scale))
    shown, card = np.concatenate(shot.verdict.outline), shapely.get_coordinates(CAT.outline.shape)
    outlines = (shapely.MultiPoint(in_unit_box(each, each)) for each in (shown, card))
    assert shapely.hausdorff_distance(*outlines) < 0.001
    mark = np.argwhere(cv2.inRange(shot.image, (230, 0, 230), (255, 30, 255))).mean(axis=0)[::-1]
    assert mark == pytest.approx(shot.fault_at, abs=3)
