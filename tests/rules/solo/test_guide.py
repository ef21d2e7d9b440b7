from dataclasses import replace

import numpy as np
import pytest

from referee.cards.card import OPENING_SQUARE
from referee.cards.library import load_card
from referee.geometry.pieces import Kind, Pose
from referee.modes.solo.solving import all_solutions
from referee.rules.solo.footing import footing
from referee.rules.solo.guide import Slot, guide_for
from referee.rules.solo.matching import ON_TABLE_SLACK, Placement, Solutions

OWN = OPENING_SQUARE.pieces
TURNED = tuple(pose.moved(8**0.5, 8**0.5, turn=180) for pose in OWN)
WAYS = Solutions([OWN, TURNED])
LOOSE = [replace(pose, x=6 + 3 * index, angle=50 * index) for index, pose in enumerate(OWN)]
COLOURS = [(index, 0, 0) for index in range(7)]


def guide(poses, before=None, ways=WAYS):
    return guide_for(ways, poses, COLOURS, ON_TABLE_SLACK, before)


def is_on(pose, place):
    return pose.polygon.hausdorff_distance(place.polygon) < 1e-2


@pytest.mark.parametrize("card_id", ["opening-square", "cat", "house", "swan"])
def test_a_child_who_strays_is_never_sent_to_a_right_piece_or_a_dead_end(card_id):
    ways, chance = all_solutions(load_card(card_id)), np.random.default_rng(1)
    poses, now = list(LOOSE), None
    for _ in range(60):
        if not (slot := (now := guide(poses, now, ways)).next):
            break
        right = [each.piece for each in now.slots if each.is_right]
        assert slot.piece not in right
        assert any(
            all(any(is_on(pose, place) for place in figure) for pose in (*right, slot.place))
            for figure in ways.figures
        )
        elsewhere = [place for place in ways.places if place.kind is slot.place.kind]
        goal = elsewhere[chance.integers(len(elsewhere))] if chance.random() < 0.3 else slot.place
        poses[poses.index(slot.piece)] = goal
    assert now.count == 7


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("flipped", [False, True])
def test_the_flip_and_turn_that_are_shown_bring_a_piece_home_the_short_way(kind, flipped):
    place = next(pose for pose in OWN if pose.kind is kind)
    for angle in range(5, 360, 50):
        slot = Slot(place, piece := Pose(kind, angle=angle, flipped=flipped))
        moved = (piece.mirrored() if slot.needs_flip else piece).moved(place.x, place.y, slot.turn)
        assert is_on(moved, place)
        assert abs(slot.turn) <= {Kind.SQUARE: 45, Kind.PARALLELOGRAM: 90}.get(kind, 180)


def test_a_place_under_pieces_that_cannot_be_read_is_pointed_to_last():
    before = guide(poses := [OWN[0], *LOOSE[1:]])
    patch = [before.next.place.corners]
    assert guide_for(WAYS, poses, COLOURS, ON_TABLE_SLACK, before).next.place == before.next.place
    assert guide_for(WAYS, poses, COLOURS, ON_TABLE_SLACK, before, [patch]).next.place != before.next.place


def test_it_follows_another_solution_and_keeps_to_it_while_the_piece_is_lifted():
    followed = guide([TURNED[0], *LOOSE[1:]], guide(LOOSE))
    assert set(followed.figure) == set(TURNED) and followed.count == 1
    assert set(guide(LOOSE, followed).figure) == set(TURNED)


def test_colours_stay_while_a_piece_is_in_the_hand_and_swap_when_twins_do():
    first = guide(LOOSE)
    index = LOOSE.index(first.next.piece)
    lifted = guide_for(WAYS, [LOOSE[1 - index]], [COLOURS[1 - index]], ON_TABLE_SLACK, first)
    assert [slot.colour for slot in lifted.slots] == [slot.colour for slot in first.slots]
    poses = list(LOOSE)
    poses[1 - index] = replace(first.next.place, angle=first.next.place.angle + 45)
    assert guide(poses, first).next.colour == COLOURS[1 - index]


@pytest.mark.parametrize("place", [OWN[0], OWN[1], TURNED[0]])
@pytest.mark.parametrize("twin", [0, 1])
def test_every_colour_is_shown_once_while_a_hand_hides_the_other_pieces(place, twin):
    now = guide_for(WAYS, [place], [COLOURS[twin]], ON_TABLE_SLACK, guide(LOOSE))
    assert sorted(slot.colour for slot in now.slots) == COLOURS


@pytest.mark.parametrize(("shift", "turn", "count"), [(0.15, 4, 1), (0.15, 12, 0), (0, 10, 0), (0.28, 6, 0)])
def test_a_large_triangle_whose_tip_takes_a_neighbours_place_is_not_right(shift, turn, count):
    assert guide([replace(OWN[0], x=OWN[0].x + shift, angle=OWN[0].angle + turn)]).count == count


def test_it_helps_with_the_piece_that_the_child_is_trying_and_stays_with_it_in_the_hand():
    begun, tried = guide([OWN[0], *LOOSE[1:]]), replace(OWN[6], angle=OWN[6].angle + 45)
    helping = guide([OWN[0], *LOOSE[1:6], tried], begun)
    assert (
        begun.next.place != helping.next.place == guide([OWN[0], *LOOSE[1:6]], helping).next.place == OWN[6]
    )


def test_a_wrong_piece_on_the_next_place_is_in_the_way():
    place = guide(LOOSE).next.place
    wrong = replace(LOOSE[5], x=place.x, y=place.y, angle=20)
    assert [slot.piece for slot in guide([*LOOSE[:5], wrong]).in_the_way] == [wrong]


def test_a_figure_begins_with_an_upright_large_triangle_and_not_with_the_last_figure():
    def found(poses, is_moved, has_room=True, just_laid=None):
        return footing(
            Solutions([OWN]), poses, is_moved, None, Placement(), lambda _: has_room, just_laid or poses
        )

    assert found(OWN[:3], [False] * 3) is None
    assert found([OWN[0].moved(4, 1)], [True]).shift == pytest.approx(-4 - 1j)
    assert found([OWN[0].moved(4, 1)], [True], has_room=False) is None
    aside, *spread = OWN[0].moved(4, 1), *LOOSE[2:]
    assert found([aside], [True], just_laid=[aside, *spread]) is None
    assert found([aside], [True], just_laid=spread[:1]) is None
    assert found([OWN[0]], [True], just_laid=spread).shift == pytest.approx(0)
    assert found([OWN[0].moved(turn=45)], [True]) is None
    assert found([pose.moved(turn=140) for pose in OWN[:2]], [True] * 2).turn == pytest.approx(220)
