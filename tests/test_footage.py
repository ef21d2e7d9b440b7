"""A sample of the labelled photos. The scorer beside them runs them all."""

import pytest

from tests.real_hands import SIDES, shares_found
from tests.variations import VARIATIONS, accepted_among, cases_in, glaring, halved, scene_of


def near_misses(case):
    return [name for name in case["reject"] if "~" in name][:4] or case["reject"][:2]


@pytest.mark.parametrize(
    ("group", "every"), [("museum", 8), ("robot", 8), ("phone", 1), ("scattered", 1), ("traced", 4)]
)
def test_each_photo_gets_its_label(footage, group, every):
    for case in [case for case in cases_in(footage) if case["group"].startswith(group)][::every]:
        scene = scene_of(footage, case)
        assert accepted_among(footage, scene, case["accept"] + near_misses(case)) == case["accept"], case[
            "id"
        ]
        if "kinds" in case:
            assert sorted(piece.kind for piece in scene.pieces) == sorted(case["kinds"]), case["id"]


@pytest.mark.parametrize("group", ["drawn", "turned", "nothing", "kitchen-fingers"])
def test_no_wrong_build_wins_at_a_family_table(footage, group):
    hard = footage / "hard"
    cases = [case for case in cases_in(hard) if case["group"] == group and not case["accept"]]
    for case in cases[:: 1 + len(cases) // 6]:
        assert not accepted_among(hard, scene_of(hard, case), case["reject"]), case["id"]


@pytest.mark.parametrize("variation", VARIATIONS, ids=lambda variation: variation.__name__)
def test_spoiling_a_real_photo_changes_no_verdict(footage, variation):
    for group in ("museum", "robot", "phone"):
        case = next(case for case in cases_in(footage) if case["group"] == group and case["accept"])
        scene = scene_of(footage, case, variation)
        assert accepted_among(footage, scene, case["accept"] + near_misses(case)) == case["accept"], case[
            "id"
        ]


@pytest.mark.parametrize("variation", [None, glaring])
def test_the_gap_that_a_stacked_piece_leaves_is_no_piece(footage, variation):
    for case in [case for case in cases_in(footage) if case["note"].startswith("stacked")]:
        assert not accepted_among(footage, scene_of(footage, case, variation), case["reject"]), case["id"]


def test_the_tip_of_a_piece_that_sticks_out_is_no_stray(footage):
    (case,) = [case for case in cases_in(footage) if case["id"] == "scene00401-right"]
    assert not accepted_among(footage, scene_of(footage, case, halved), ["bowl"])


@pytest.mark.parametrize("skin", SIDES)
def test_either_look_finds_most_of_a_real_hand_of_either_skin(footage, skin):
    for as_a_hand, as_a_piece in shares_found(footage, skin, every=4).mean(axis=0):
        assert as_a_hand > 0.7 and as_a_piece < 0.1
