import numpy as np
import pytest
import shapely

from referee.geometry.plane import project_area


def test_an_outline_that_crosses_itself_keeps_both_its_halves_and_can_be_cut():
    bow_tie = shapely.Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])
    doubled = project_area(np.diag([2.0, 2, 1]), bow_tie)
    assert doubled.area == pytest.approx(8)
    assert doubled.difference(shapely.box(0, 0, 2, 4)).area == pytest.approx(4)
