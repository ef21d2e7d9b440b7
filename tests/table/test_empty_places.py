"""A gap that the network takes for a piece, in pictures of plain boxes."""

import numpy as np
import pytest
import shapely

from referee.arrays import Region
from referee.geometry.pieces import Kind, Pose
from referee.judging.verdict import DEFAULT, Fault, Reason, Verdict
from referee.table.empty_place import EmptyPlaces
from referee.vision.scene import Scene, SeenPiece, SeenSet, SetProfile
from referee.vision.view import View
from tests.table.test_drawn_pasts import BLACK, BLUE, LAST_PLACE, PLANE, pixels, remembered, right_figure

OTHER_SIX = [(left, top, left + 1, top + 1) for left in (4, 5) for top in (4, 5)] + [
    (6, 4, 7, 6),
    (7, 5, 8, 6),
]
ELSEWHERE = (11, 4, 12, 5)


def scene_of(boxes, frame, edges=1.0):
    corners = (shapely.get_coordinates(pixels(box))[:-1] for box in boxes)
    pieces = tuple(SeenPiece(Pose(Kind.SQUARE, 0, 0, 0), each) for each in corners)
    view = View(Region(0, 0, 640, 480), frame.image, np.full((480, 640, 4), edges, np.float32))
    return Scene(view.region, (SeenSet(pieces, SetProfile(PLANE)),), views=(view,))


@pytest.mark.parametrize(
    ("colours", "seventh", "edges", "is_accepted"),
    [
        pytest.param((BLACK, BLACK, BLACK), [ELSEWHERE], 1, False, id="the floor of a tray"),
        pytest.param((BLACK, BLACK, BLUE), [ELSEWHERE], 1, True, id="the piece has come"),
        pytest.param((None, BLACK, BLACK), [ELSEWHERE], 1, True, id="a stray stood in for it"),
        pytest.param((BLACK, BLACK, BLACK), [ELSEWHERE], 0, True, id="a pattern stood in for it"),
        pytest.param((BLACK, BLACK, BLACK), [LAST_PLACE], 1, True, id="it was fitted there"),
        pytest.param((BLACK, BLACK, BLACK), [], 1, True, id="the set was never seen whole"),
    ],
)
def test_an_unfitted_place_is_empty_if_it_looked_the_same_while_the_whole_set_lay_elsewhere(
    colours, seventh, edges, is_accepted
):
    opening, earlier, now = remembered(*((1, (LAST_PLACE, colour)) for colour in colours)).frames
    places = EmptyPlaces(opening, DEFAULT)
    places.amended(Verdict(Reason.DIFFERENT, ""), scene_of(OTHER_SIX + seventh, earlier, edges), earlier)
    verdict = places.amended(right_figure(), scene_of(OTHER_SIX, now), now)
    assert verdict.accepted is is_accepted
    if not is_accepted:
        assert verdict.faults == {Fault.GAP} and pixels(LAST_PLACE).contains(shapely.Point(verdict.where))
