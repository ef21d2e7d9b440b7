"""What the remembered frames say of a figure, in pictures of plain boxes."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
import shapely

from referee.arrays import Region
from referee.geometry.pieces import FULL_SET, Kind, Pose
from referee.judging.extra_piece import eighth_piece_check
from referee.judging.verdict import Check, Fault, Reason, Verdict
from referee.sources.frame import Frame
from referee.table.dating import easing
from referee.table.eighth_piece import EighthPiece
from referee.table.hidden_ground import HiddenGround, hands_beside
from referee.table.standing_faults import StandingFaults
from referee.table.tracking.arrival import last_arrival
from referee.table.tracking.hand_colours import HandColours
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.piece import FollowedShape
from referee.table.tracking.track import Sighting
from referee.vision.colours import as_logs
from referee.vision.scene import Scene, SeenPiece, SeenSet, SetProfile
from referee.vision.segmentation import HAND as HAND_MAP
from referee.vision.steps import run_through
from referee.vision.view import View
from tests.table.test_table import close_look

UNIT = 40
PLANE = np.diag([UNIT, UNIT, 1.0])
FIGURE, LAST_PLACE, BESIDE, HAND = (4, 4, 8, 6), (7, 4, 8, 5), (3, 4.5, 4, 5.5), (2.2, 4, 4, 12)
TABLE, RED, BLUE, SKIN = (150, 160, 160), (40, 40, 200), (200, 90, 30), (70, 110, 170)
BLACK, MIDDLE_BESIDE = (25, 25, 25), (3.5 * UNIT, 5 * UNIT)


def pixels(box):
    return shapely.box(*np.multiply(box, UNIT))


def remembered(*spells, stripe=TABLE):
    """Each spell is its frames, at ten a second, and the boxes that lie on the figure then."""
    memory, cloth = TableMemory(640, 480), np.full((480, 640, 3), TABLE, np.uint8)
    cloth[:, np.arange(640) % 30 < 15] = stripe
    memory.bare.image = np.roll(cloth, 15, axis=1)
    for count, *boxes in spells:
        image = cloth.copy()
        for box, colour in [(FIGURE, RED), *boxes]:
            left, top, right, bottom = np.multiply(box, UNIT).astype(int)
            image[top:bottom, left:right] = cloth[top:bottom, left:right] if colour is None else colour
        for _ in range(count):
            memory.add(Frame(cv2.blur(image, (2, 2)), len(memory.frames) / 10))
    return memory


def hand_colours(colour):
    """As learned from a look that found a hand of that colour, if any."""
    hands, memory, maps = HandColours(), remembered((1, (HAND, colour))), np.zeros((480, 640, 4), np.float32)
    maps[..., HAND_MAP] = shapely.contains_xy(pixels(HAND), *np.mgrid[:480, :640][::-1]) * bool(colour)
    hands.learn([View(Region(0, 0, 640, 480), memory.latest.image, maps)], memory.latest, shapely.Polygon())
    return hands


def followed(boxes, memory, hand=None):
    scene = SimpleNamespace(evidence=lambda spots: np.zeros((len(spots), 4)))
    corners = [shapely.get_coordinates(pixels(box))[:-1] for box in boxes]
    return [
        FollowedShape(each, PLANE, memory.latest, scene, memory.bare, hand_colours(hand)) for each in corners
    ]


def arrival(boxes, memory, hand=None):
    return run_through(last_arrival(followed(boxes, memory, hand), memory.latest, memory, 0.0))


def ground(*spells, found=HAND, spares=0):
    """The last box of the last spell is a hand, of which a look has `found` that much."""
    memory, hands = remembered(*spells), hand_colours(spells[-1][-1][1])
    model = SimpleNamespace(hand_colours=hands, pieces=FULL_SET + FULL_SET[:spares])
    return HiddenGround(close_look(right_figure(), memory.latest), pixels(found), model, memory, 0.0)


def holds_back(*spells):
    return ground(*spells).had_an_island


@pytest.mark.parametrize(
    ("before", "hand", "is_unseen"), [(None, SKIN, False), (SKIN, SKIN, True), (TABLE, TABLE, True)]
)
def test_ground_under_a_hand_is_unseen_unless_it_lately_showed_bare_and_unlike_the_hand(
    before, hand, is_unseen
):
    assert ground((8, (BESIDE, before)), (3, (HAND, hand))).is_unseen is is_unseen


@pytest.mark.parametrize("hand", [SKIN, TABLE])
@pytest.mark.parametrize("piece", [RED, BLUE])
def test_what_lay_beside_the_whole_figure_may_be_under_any_hand(hand, piece):
    assert holds_back((5, (BESIDE, piece)), (3, (HAND, hand)))


@pytest.mark.parametrize(("piece", "is_held"), [(RED, False), (BLUE, True)])
def test_under_a_hand_of_the_tables_colour_it_has_gone_only_if_the_figure_gained_its_colour(piece, is_held):
    assert holds_back((5, (BESIDE, piece), (LAST_PLACE, None)), (3, (HAND, TABLE))) is is_held


def test_the_figure_has_not_gained_its_colour_from_a_finger_that_lies_on_it():
    finger = (4, 4, 4.6, 6), BLUE
    assert ground((5, (BESIDE, BLUE)), (3, finger, (HAND, TABLE)), found=(2.2, 4, 4.6, 12)).had_an_island


def test_it_may_be_under_the_part_of_a_hand_that_the_look_took_for_table():
    assert ground((5, (BESIDE, BLUE)), (3, (HAND, TABLE)), found=(2.2, 4, 2.9, 12)).had_an_island


@pytest.mark.parametrize(
    ("gap", "hand", "is_found"), [(0.25, TABLE, True), (0.1, TABLE, False), (0.25, SKIN, False)]
)
def test_a_notch_of_the_hands_colour_in_a_right_figure_is_a_hand_that_the_look_missed(gap, hand, is_found):
    memory, colours = remembered((3, ((2.2, 4, 4.3, 12), TABLE))), hand_colours(hand)
    model = SimpleNamespace(
        hands=shapely.Polygon(), may_be_a_hand=lambda each: colours.account_for(each.logs)
    )
    right = close_look(right_figure(gap=gap, hole=(4.1 * UNIT, 5 * UNIT)), memory.latest)
    assert shapely.intersects(hands_beside(right, model), shapely.Point(MIDDLE_BESIDE)) == is_found
    assert hands_beside(replace(right, is_close=False), model) is None


def test_it_has_gone_once_its_place_was_bare_and_unlike_the_hand():
    assert not holds_back((5, (BESIDE, BLUE)), (2,), (3, (HAND, SKIN)))


@pytest.mark.parametrize(
    ("piece", "place", "spares", "is_held"),
    [
        pytest.param(RED, None, 0, False, id="it filled the last place"),
        pytest.param(BLUE, None, 0, True, id="a piece of another colour did"),
        pytest.param(RED, SKIN, 0, True, id="a hand only hid that place"),
        pytest.param(RED, None, 1, True, id="eight are tracked"),
    ],
)
def test_what_waited_beside_the_figure_may_have_been_its_last_piece(piece, place, spares, is_held):
    seen = ground((5, (BESIDE, piece), (LAST_PLACE, place)), (3, (HAND, SKIN)), spares=spares)
    assert seen.had_an_island is seen.had_a_faint_island is is_held


def test_a_fingertip_that_reached_across_the_figure_is_no_piece():
    assert not holds_back((5, ((3.4, 4.5, 12, 5.5), SKIN)), (3, (HAND, SKIN)))


@pytest.mark.parametrize(("hand", "after"), [(TABLE, -np.inf), (SKIN, 0.5)])
def test_a_bare_place_proves_a_piece_absent_unless_that_seats_hands_have_the_tables_colour(hand, after):
    box = (10, 7, 11, 8)
    assert arrival([box], remembered((6,), (2, (box, BLUE))), hand=hand) == (after, 0.6)


def test_a_stray_that_was_taken_away_holds_up_no_resting_hand_for_long():
    assert not holds_back((5, (BESIDE, BLUE)), (32,), (3, (HAND, SKIN)))


def test_an_arm_that_rested_there_is_no_piece():
    assert not holds_back((5, (HAND, BLUE)), (3, (HAND, SKIN)))


def test_a_frame_that_was_steadied_badly_moves_no_piece():
    boxes = [((x, 7, x + 1, 8), BLUE) for x in range(2, 12, 2)]
    memory = remembered((3, *boxes[1:]), (6, *boxes))
    for frame in memory.frames[5:7]:
        memory.frames[memory.frames.index(frame)] = frame.shifted(np.array([10, 0]))
    assert arrival([box for box, _ in boxes], memory) == (0.2, 0.3)


def test_a_corner_that_shows_for_a_frame_beside_a_hidden_piece_does_not_date_it():
    box, cover, corner = (10, 4, 11, 5), (9, 3, 12, 6), (10.3, 4, 10.8, 4.5)
    past = (3, (box, BLUE)), (1, (cover, SKIN), ((10, 3.7, 10.8, 4.5), TABLE), (corner, BLUE))
    memory = remembered(*past, (2, (box, BLUE)))
    assert arrival([box], memory).after < 0
    hidden = (cover, SKIN)
    memory = remembered((3, hidden), past[1], (1, hidden), (2, (box, BLUE)))
    assert arrival([box], memory).after < 0


@pytest.mark.parametrize(("shift", "counts_alone"), [(0.0, False), (0.15, True)])
def test_a_glimpse_of_a_corner_shows_a_piece_on_its_way_but_not_home(shift, counts_alone):
    box, cover = (10, 4, 11, 5), (9, 3, 12, 6)
    corner = ((9, 3, 10.7, 4.7), TABLE), ((10 + shift, 4, 10.7, 4.7), BLUE)
    memory = remembered((1, (cover, SKIN), *corner), (1, (box, BLUE)))
    walk = followed([box], memory)[0].reversed()
    walk.track.centre += shift - 0.1
    glimpse = walk.seek(memory.frames[0])
    assert glimpse.centre == pytest.approx(10.5 + shift + 4.5j, abs=0.06)
    assert glimpse.bears_out(Sighting()) == counts_alone


@pytest.mark.parametrize(("hand", "has_moved"), [(SKIN, True), (TABLE, False)])
def test_a_hand_of_the_tables_colour_over_a_flush_pieces_corner_is_not_its_move(hand, has_moved):
    box, flush = (10, 8, 11, 9), ((9, 7, 11, 9), BLUE)
    memory = remembered((3, flush, ((10.75, 6, 12, 10), TABLE), ((8, 8.75, 12, 10), TABLE)), (2, flush))
    assert (arrival([box], memory, hand).after > 0) is has_moved


def test_a_dark_gap_among_bright_neighbours_does_not_pass_for_a_dark_piece():
    box, around = (5, 8, 6, 9), ((4, 7, 7, 10), (250, 250, 250))
    memory = remembered((5, around, (box, (20, 20, 60))), (3, around, (box, (40, 70, 20))))
    assert arrival([box], memory).by == 0.5


@pytest.mark.parametrize(
    ("frames", "hand", "is_pattern"),
    [(8, None, True), (8, SKIN, False), (8, TABLE, False), (1, None, False)],
)
def test_what_passes_for_a_hand_is_a_pattern_if_the_oldest_frame_has_it_too(frames, hand, is_pattern):
    memory = remembered((frames,), (1, (HAND, hand)), stripe=SKIN)
    assert memory.has_always_shown(pixels(HAND), memory.latest) is is_pattern


def test_a_pattern_that_passes_for_a_hand_lends_the_hands_no_colour():
    hands, frame = HandColours(), remembered((1,)).latest
    view = View(Region(0, 0, 640, 480), frame.image, np.ones((480, 640, 4), np.float32))
    hands.learn([view], frame, pixels((-1, -1, 17, 13)) - pixels(FIGURE))
    assert hands.include(as_logs(np.array([TABLE, RED]))).tolist() == [False, True]


@pytest.mark.parametrize(("shifts", "by"), [((0.6, 0.3), 0.55), ((0.6, 0.6), 0.5)])
def test_a_slide_ends_a_moment_after_it_is_first_seen_home_but_a_cut_does_not(shifts, by):
    spells = [
        (count, ((10 + shift, 4, 11 + shift, 5), BLUE))
        for count, shift in zip((4, 1, 3), (*shifts, 0), strict=True)
    ]
    assert 0.5 + easing(0.5, Region(400, 160, 80, 40), remembered(*spells)) == by


def test_a_slide_is_eased_though_its_last_step_was_too_small_to_count_as_motion():
    memory = remembered(
        *[(count, ((10 + shift, 4, 11 + shift, 5), BLUE)) for count, shift in ((4, 0.6), (4, 0))]
    )
    assert easing(0.5, Region(400, 160, 80, 40), memory) == 0.05


@pytest.mark.parametrize(("chances", "is_learned"), [([0.6], True), ([0.3], False), ([1, 0.6], False)])
def test_a_doubtful_hands_colour_is_learned_only_while_no_other_is_known(chances, is_learned):
    hands = HandColours()
    for chance, colour in zip(chances, [SKIN, TABLE][-len(chances) :], strict=True):
        frame, maps = remembered((1, (HAND, colour))).latest, np.zeros((480, 640, 4), np.float32)
        maps[..., HAND_MAP] = chance * shapely.contains_xy(pixels(HAND), *np.mgrid[:480, :640][::-1])
        hands.learn([View(Region(0, 0, 640, 480), frame.image, maps)], frame, shapely.Polygon())
    assert hands.account_for(as_logs(np.array([TABLE]))) is is_learned


def right_figure(**facts):
    outline = shapely.get_coordinates(pixels(FIGURE))[:-1]
    return Verdict(Reason.CORRECT, "", outline=(outline,), profile=SetProfile(PLANE), **facts)


def beside_a_figure(memory):
    """Whether a close look at the latest frame is accepted, if it gives an eighth piece that score."""
    eighth = EighthPiece(None, memory, standing := StandingFaults())

    def accepts(score=0.0, where=MIDDLE_BESIDE):
        seen = right_figure(checks=(replace(eighth_piece_check(score), limit=0.5),))
        seen = replace(seen, reason=Reason.STICKS_OUT, where=where) if score else seen
        scene = SimpleNamespace(pieces=(), occupancy=lambda spots: np.ones(len(spots)))
        found = close_look(eighth.amended(seen, scene, memory.latest), memory.latest)
        return not standing.overrule(found, memory.latest.moved_at(), False) and found.verdict.accepted

    return eighth, accepts


@pytest.mark.parametrize(
    ("scores", "has_moved", "is_accepted"),
    [([0.6], False, True), ([0.6, 0.6], False, False), ([0.8], False, False), ([0.8], True, True)],
)
def test_a_clear_sight_of_an_eighth_piece_or_two_narrow_ones_stand_until_something_moves(
    scores, has_moved, is_accepted
):
    memory = remembered((2,))
    _, accepts = beside_a_figure(memory)
    assert not any(map(accepts, scores))
    if has_moved:
        memory.add(Frame(remembered((1, (HAND, SKIN))).latest.image, 0.2))
    assert accepts() is is_accepted


@pytest.mark.parametrize(
    ("lacks", "moved_at", "is_overruled"),
    [
        pytest.param([2, 2, 2], 0, True, id="three clear sights"),
        pytest.param([2, 2, 2], 1, False, id="until something moves"),
        pytest.param([2, 2], 0, False, id="two may be of a blurred picture"),
        pytest.param([1.1] * 6, 0, False, id="narrow ones"),
        pytest.param([2, 2, 2, 0], 0, False, id="two looks have passed it"),
        pytest.param([2, 1.1] * 4, 0, False, id="they come and go, as with pegs"),
    ],
)
def test_a_stacked_piece_that_look_after_look_has_seen_outweighs_one_that_misses_it(
    lacks, moved_at, is_overruled
):
    def look(lack):
        check = Check(fault=Fault.NO_ROOM, value=lack, limit=1, reason=Reason.STACKED, words="")
        return close_look(right_figure().failing(check) if lack else right_figure(), None)

    standing = StandingFaults()
    for lack in lacks:
        standing.overrule(look(lack), 0, False)
    assert standing.overrule(look(0), moved_at, False) is is_overruled


@pytest.mark.parametrize(("finger", "is_accepted"), [((3.6, 5.2), True), ((8.5, 5), False)])
def test_a_look_that_excuses_a_finger_overrules_only_a_sight_of_that_place(finger, is_accepted):
    eighth, accepts = beside_a_figure(remembered((2,)))
    assert not accepts(0.8)
    eighth._is_a_finger = lambda *_: True
    assert accepts(0.8, tuple(np.multiply(finger, UNIT))) is is_accepted


@pytest.mark.parametrize(
    ("before", "hands", "is_accepted", "waits"),
    [
        pytest.param(None, [], False, True, id="it came"),
        pytest.param(BLACK, [], True, False, id="it was always there"),
        pytest.param(RED, [], True, False, id="a piece was on it"),
        pytest.param(None, [pixels(HAND)], True, True, id="it may be a hand's shadow"),
    ],
)
def test_something_foreign_against_a_figure_is_a_piece_if_its_place_was_table(
    before, hands, is_accepted, waits
):
    memory = remembered((3, (BESIDE, before)), (3, (BESIDE, BLACK)))
    eighth = EighthPiece(SimpleNamespace(may_be_a_hand=lambda *_: False), memory, StandingFaults())
    verdict = eighth.amended(right_figure(foreign=MIDDLE_BESIDE), SimpleNamespace(hands=hands), memory.latest)
    assert (verdict.accepted, bool(verdict.foreign)) == (is_accepted, waits)
    assert verdict.faults == (set() if is_accepted else {Fault.EXTRA})


@pytest.mark.parametrize("ground", [TABLE, BLACK])
def test_what_was_always_there_is_nothing_foreign_though_a_hand_of_the_tables_colour_has_covered_it(ground):
    memory = remembered((2, (BESIDE, ground)), (3, (BESIDE, SKIN)), (3, (BESIDE, ground)))
    memory.bare.image[:, ::4] = SKIN
    eighth = EighthPiece(SimpleNamespace(may_be_a_hand=lambda *_: False), memory, StandingFaults())
    verdict = eighth.amended(right_figure(foreign=MIDDLE_BESIDE), SimpleNamespace(hands=[]), memory.latest)
    assert verdict.accepted and not verdict.foreign


@pytest.mark.parametrize(
    ("thing", "is_accepted"),
    [pytest.param(BESIDE, False, id="wood"), pytest.param(HAND, True, id="a hand that the look missed")],
)
def test_something_of_the_hands_colour_is_a_piece_unless_an_arm_leads_to_it(thing, is_accepted):
    memory, hands = remembered((3,), (3, (thing, SKIN))), hand_colours(SKIN)
    model = SimpleNamespace(hand_colours=hands, may_be_a_hand=lambda patch: hands.account_for(patch.logs))
    figure, scene = right_figure(foreign=MIDDLE_BESIDE), SimpleNamespace(hands=[])
    assert (
        EighthPiece(model, memory, StandingFaults()).amended(figure, scene, memory.latest).accepted
        is is_accepted
    )


@pytest.mark.parametrize(
    ("now", "top", "is_accepted"),
    [
        pytest.param(BLACK, 0.0, False, id="the network has lost it"),
        pytest.param(BLACK, 1.0, True, id="this look saw it, and found it a stray"),
        pytest.param(None, 0.0, True, id="it was taken away"),
    ],
)
def test_an_eighth_piece_that_one_look_saw_counts_while_its_place_looks_the_same(now, top, is_accepted):
    memory = remembered((3,), (3, (BESIDE, BLACK)), (2, (BESIDE, now)))
    scene = SimpleNamespace(hands=[], pieces=(), occupancy=lambda spots: np.full(len(spots), top))
    eighth = EighthPiece(SimpleNamespace(may_be_a_hand=lambda *_: False), memory, StandingFaults())
    seen = right_figure(where=MIDDLE_BESIDE, checks=(eighth_piece_check(1),))
    eighth.amended(replace(seen, reason=Reason.STICKS_OUT), scene, memory.frames[4])
    assert eighth.amended(right_figure(), scene, memory.latest).accepted is is_accepted


@pytest.mark.parametrize(
    ("before", "foreign", "is_accepted"),
    [
        pytest.param(RED, MIDDLE_BESIDE, False, id="two looks found it where a piece had been"),
        pytest.param(RED, None, True, id="only one did"),
        pytest.param(BLACK, MIDDLE_BESIDE, True, id="it was always there"),
    ],
)
def test_something_foreign_whose_place_never_showed_bare_needs_a_second_look(before, foreign, is_accepted):
    memory = remembered((3, (BESIDE, before)), (3, (BESIDE, BLACK)))
    scene = SimpleNamespace(hands=[], pieces=(), occupancy=lambda spots: np.zeros(len(spots)))
    eighth = EighthPiece(SimpleNamespace(may_be_a_hand=lambda *_: False), memory, StandingFaults())
    eighth._opening = memory.frames[0]
    seen = right_figure(where=MIDDLE_BESIDE, checks=(eighth_piece_check(1),))
    eighth.amended(replace(seen, reason=Reason.STICKS_OUT), scene, memory.frames[4])
    assert eighth.amended(right_figure(foreign=foreign), scene, memory.latest).accepted is is_accepted


def test_a_doubt_that_needed_a_hand_to_hide_the_rest_goes_with_the_hand():
    memory = remembered((3,), (5, (BESIDE, BLACK)))
    scene = SimpleNamespace(hands=[], pieces=(), occupancy=lambda spots: np.zeros(len(spots)))
    eighth = EighthPiece(
        SimpleNamespace(may_be_a_hand=lambda *_: False, counts=Counter(2 * FULL_SET)),
        memory,
        StandingFaults(),
    )
    doubt = right_figure(where=MIDDLE_BESIDE, checks=(eighth_piece_check(0.6, is_a_hands=True),))
    assert not eighth.amended(replace(doubt, reason=Reason.HIDDEN), scene, memory.frames[4]).accepted
    assert eighth.amended(right_figure(), scene, memory.latest).accepted


@pytest.mark.parametrize("rim", [0, 0.1])
@pytest.mark.parametrize(("edges", "is_accepted"), [(0.2, True), (0.8, False)])
def test_a_print_that_the_figure_was_built_against_is_a_piece_only_if_its_edges_show(edges, rim, is_accepted):
    memory = remembered((3, (BESIDE, BLACK), (FIGURE, None)), (3, (BESIDE, BLACK)))
    own, fitted = (
        SeenPiece(Pose(Kind.SQUARE, 0, 0, 0), shapely.get_coordinates(pixels(box))[:-1], RED)
        for box in (FIGURE, BESIDE)
    )
    maps, top = np.zeros((480, 640, 4), np.float32), fitted.shape.buffer(-rim * UNIT)
    cv2.polylines(maps, [shapely.get_coordinates(top).astype(np.int32)], True, (edges,) * 4, 2)
    view = View(Region(0, 0, 640, 480), memory.latest.image, maps)
    scene = Scene(view.region, (SeenSet((fitted,), SetProfile(PLANE)),), views=(view,))
    seen = right_figure(where=MIDDLE_BESIDE, checks=(eighth_piece_check(1),), pieces=7 * (own,))
    eighth = EighthPiece(None, memory, StandingFaults())
    eighth._opening = memory.frames[0]
    seen = eighth.amended(replace(seen, reason=Reason.STICKS_OUT), scene, memory.latest)
    assert seen.accepted is is_accepted


@pytest.mark.parametrize(("thing", "is_accepted"), [(TABLE, True), ((175, 170, 155), False)])
def test_a_piece_of_nearly_the_tables_colour_is_no_print(thing, is_accepted):
    memory = remembered((3, (FIGURE, None)), (3, (BESIDE, thing)))
    own = SeenPiece(Pose(Kind.SQUARE, 0, 0, 0), shapely.get_coordinates(pixels(FIGURE))[:-1], RED)
    seen = right_figure(where=MIDDLE_BESIDE, checks=(eighth_piece_check(1),), pieces=7 * (own,))
    eighth = EighthPiece(None, memory, StandingFaults())
    eighth._opening = memory.frames[0]
    seen = eighth.amended(replace(seen, reason=Reason.STICKS_OUT), SimpleNamespace(pieces=()), memory.latest)
    assert seen.accepted is is_accepted


@pytest.mark.parametrize(
    ("thing", "then", "islands"),
    [(BLACK, [], (True, True)), (SKIN, [], (False, True)), (SKIN, [(2,)], (False, False))],
)
def test_what_had_a_hands_colour_is_only_a_faint_island_until_its_place_is_bare(thing, then, islands):
    seen = ground((5, (BESIDE, thing)), *then, (3, (HAND, SKIN)))
    assert (seen.had_an_island, seen.had_a_faint_island) == islands
    seen._may_be_a_hand |= hand_colours(thing).include(seen._at_near)  # as a dark fingertip has
    assert not seen.had_an_island
