from dataclasses import replace

import numpy as np
import pytest

from referee.cards.card import OPENING_SQUARE as CARD
from referee.geometry.pieces import Kind, Pose
from referee.rules.solo.hints import give_hint, still_of_use
from referee.rules.solo.matching import ON_SCREEN_SLACK, ON_TABLE_SLACK, Placement, Solutions

SIDE = 8**0.5
OWN = CARD.pieces
TURNED = tuple(pose.moved(SIDE, SIDE, turn=180) for pose in OWN)
MIRRORED = tuple(pose.mirrored().moved(SIDE, 0) for pose in OWN)
WAYS = Solutions([OWN, TURNED, MIRRORED])


def hint(*poses):
    return give_hint(CARD, WAYS, poses, ON_SCREEN_SLACK)


def test_a_piece_is_lit_where_any_solution_has_it():
    astray = replace(OWN[2], x=1.4, y=1.4)
    assert WAYS.lit([OWN[0], TURNED[0], astray], ON_SCREEN_SLACK) == (True, True, False)
    assert WAYS.lit([], ON_SCREEN_SLACK) == ()


@pytest.mark.parametrize("kind", Kind)
def test_only_a_pieces_outline_matters(kind):
    pose = next(pose for pose in OWN if pose.kind is kind)
    for flipped in (False, True):
        for turn in range(0, 360, 45):
            laid = replace(pose, angle=pose.angle + turn, flipped=flipped)
            is_same = laid.polygon.hausdorff_distance(pose.polygon) < 1e-6
            assert Solutions([OWN]).lit([laid], ON_SCREEN_SLACK) == (is_same,)


@pytest.mark.parametrize("turn", [0, 37, 90, 180, 301])
def test_a_sloppy_half_build_is_found_at_any_turn_among_loose_pieces(turn):
    chance, ways = np.random.default_rng(turn), Solutions([OWN])
    built = [
        replace(pose, angle=pose.angle + chance.uniform(-3, 3)).moved(*chance.uniform(-0.05, 0.05, 2))
        for pose in OWN[:2] + OWN[4:5]
    ]
    loose = [Pose(Kind.MEDIUM, 7, 0, 10), Pose(Kind.SQUARE, -4, 3, 70)]
    seen = [pose.moved(20, -9, turn) for pose in built + loose]
    placement = ways.locate(seen, Placement())
    assert ways.lit([placement.of(pose) for pose in seen], ON_TABLE_SLACK) == (True, True, True, False, False)


def test_pieces_that_do_not_touch_locate_nothing():
    assert WAYS.locate([OWN[0], OWN[2]], Placement()) is None
    assert WAYS.locate([], Placement()) is None


@pytest.mark.parametrize("turn", [0, 180])
def test_a_symmetric_figure_stays_the_way_up_that_it_was(turn):
    assert WAYS.locate(OWN, Placement(turn + 20)).turn == pytest.approx(turn)


@pytest.mark.parametrize(
    ("placed", "words"), [(0, "large triangles"), (1, "other large"), (2, "point"), (4, "5 small")]
)
def test_the_tip_follows_the_build(placed, words):
    tip = hint(*OWN[:placed])
    assert words in tip.words
    assert tip.shown == ()


def test_the_tip_points_at_a_piece_that_is_in_the_way_and_ignores_those_beside_the_shape():
    tip = hint(Pose(Kind.SQUARE, 1.4, 1.4), Pose(Kind.LARGE, 9, 9))
    assert "square" in tip.words
    assert tip.spot == (1.4, 1.4)


@pytest.mark.parametrize("aside", [0, 9])
def test_a_last_parallelogram_that_is_face_down_is_to_be_flipped_and_not_lifted_out(aside):
    given = hint(*OWN[:6], replace(OWN[6], flipped=not OWN[6].flipped).moved(aside, 0))
    assert given.words.startswith("Flip the parallelogram") and given.shown == OWN[6:]


def test_a_hint_stays_until_it_is_followed():
    given = hint(OWN[0])
    assert still_of_use(given, CARD, WAYS, [OWN[0], OWN[5]], ON_SCREEN_SLACK) == given
    assert still_of_use(given, CARD, WAYS, OWN[:2], ON_SCREEN_SLACK) is None


def test_a_finished_figure_has_no_piece_left_to_show():
    assert hint(*OWN).shown == ()
