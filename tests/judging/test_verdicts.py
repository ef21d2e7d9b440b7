"""Verdicts on rendered pictures, through the real vision code."""

from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import pytest
import shapely

from referee import DEFAULT, STRICT, Reason, judge, judge_each, load_card, observe
from referee.cards.card import OPENING_SQUARE
from referee.geometry.figure import SQUARE
from referee.simulator.still import table

CAT, HOUSE = load_card("cat"), load_card("house")
COLOURS = [
    (40, 40, 220),
    (200, 110, 30),
    (60, 170, 60),
    (160, 60, 130),
    (170, 130, 240),
    (40, 200, 240),
    (30, 120, 240),
]
RED, SCALE, CORNER = [(40, 40, 200)] * 7, 50, 130


def drawn(poses, colours=COLOURS, ground=215):
    image = np.full((560, 640, 3), ground, np.uint8)
    for pose, colour in zip(poses, colours, strict=False):
        corners = np.round((pose.corners * SCALE + CORNER) * 8).astype(np.int32)
        cv2.fillPoly(image, [corners], colour, cv2.LINE_AA, 3)
    return image


def verdict_on(image, card, tolerance=DEFAULT):
    return judge(observe(image), card, tolerance)


@pytest.mark.parametrize("look", ["seven-colours", "one-colour", "seamless", "wood", "pale-rims", "pegs"])
def test_a_sloppy_build_is_right_for_its_own_card_alone(look):
    scene = observe(table(CAT, look=look, tilt=25, sloppiness=0.8, seed=3).image)
    verdict = judge(scene, CAT)
    assert verdict.accepted and verdict.where is None and len(verdict.pieces) == 7
    assert not judge(scene, HOUSE).accepted


@pytest.mark.parametrize(
    ("fault", "look", "reasons"),
    [
        ("moved", "seven-colours", {Reason.STICKS_OUT}),
        ("moved", "seamless", {Reason.STICKS_OUT}),
        ("missing", "pegs", {Reason.MISSING}),
        ("missing", "seamless", {Reason.MISSING}),
        ("stacked", "seven-colours", {Reason.STACKED, Reason.MISSING}),
        ("stacked", "wood", {Reason.STACKED, Reason.MISSING}),
        ("mirrored", "one-colour", {Reason.MIRRORED}),
        ("mirrored", "seamless", {Reason.MIRRORED}),
        ("extra", "pegs", {Reason.STICKS_OUT}),
        ("extra", "seamless", {Reason.STICKS_OUT}),
        ("hand", "seven-colours", {Reason.HIDDEN}),
    ],
)
def test_a_refusal_says_why(fault, look, reasons):
    verdict = verdict_on(table(CAT, look=look, tilt=10, **{fault: True}).image, CAT)
    assert verdict.reason in reasons and verdict.where


def test_a_refusal_says_where():
    stray = SQUARE[3].moved(1.2, 0)
    verdict = verdict_on(drawn((*SQUARE[:3], stray, *SQUARE[4:])), OPENING_SQUARE)
    assert verdict.message == "The small triangle sticks out of the silhouette."
    assert stray.polygon.contains(shapely.Point((np.array(verdict.where) - CORNER) / SCALE))


@pytest.mark.parametrize("colours", [COLOURS, RED], ids=["seams", "seamless"])
@pytest.mark.parametrize("absent", range(2, 7))
def test_a_gap_with_a_pieces_shape_is_no_piece(colours, absent):
    assert not verdict_on(drawn(SQUARE[:absent] + SQUARE[absent + 1 :], colours), OPENING_SQUARE).accepted


def test_a_walled_in_piece_of_a_set_with_few_colours_is_no_gap():
    red, orange, blue = (48, 45, 190), (38, 112, 212), (174, 103, 38)
    image = drawn(SQUARE, [red, orange, red, orange, blue, blue, orange], ground=(96, 78, 56))
    assert verdict_on(image, OPENING_SQUARE).accepted


def test_the_square_piece_is_not_the_square():
    loose = [SQUARE[5], SQUARE[3].moved(3, 0), SQUARE[6].moved(0, 3.5)]
    assert verdict_on(drawn(SQUARE, RED), OPENING_SQUARE).accepted
    assert not verdict_on(drawn(loose, RED), OPENING_SQUARE).accepted
    reaching_in = [SQUARE[5], SQUARE[0]]
    assert not verdict_on(drawn(reaching_in)[CORNER + 9 :], OPENING_SQUARE).accepted


HALF = [(0, 0), (2, 0), (0, 2)]
FEWER = {
    "two": [HALF, [(2, 0), (2, 2), (0, 2)]],
    "three": [HALF, [(2, 0), (2, 2), (1, 1)], [(2, 2), (0, 2), (1, 1)]],
    "square": [HALF, [(2, 0), (2, 1), (1, 1)], [(1, 1), (2, 1), (2, 2), (1, 2)], [(1, 1), (1, 2), (0, 2)]],
    "medium": [HALF, [(2, 0), (2, 2), (1, 1)], [(1, 1), (2, 2), (1, 2)], [(1, 1), (1, 2), (0, 2)]],
    "four large": [[(1, 1), a, b] for a, b in pairwise([(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)])],
    "tiles": [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for x in (0, 1) for y in (0, 1)],
}


@pytest.mark.parametrize("cut", FEWER)
@pytest.mark.parametrize("colours", [COLOURS, RED], ids=["colours", "one colour"])
def test_seams_that_show_must_fit_the_seven_pieces(cut, colours):
    image = drawn([])
    for face, colour in zip(FEWER[cut], colours, strict=False):
        corners = np.array(face) * 80 + CORNER
        cv2.polylines(cv2.fillPoly(image, [corners], colour), [corners], True, (30, 30, 30), 2, cv2.LINE_AA)
    could_be_flush = colours is RED and len(FEWER[cut]) < 4
    assert verdict_on(image, OPENING_SQUARE).accepted == could_be_flush


def test_other_cuts_that_fill_the_silhouette_count():
    assert verdict_on(drawn([pose.mirrored().moved(3) for pose in SQUARE]), OPENING_SQUARE).accepted


@pytest.mark.parametrize("look", ["seven-colours", "seamless"])
def test_a_house_rule_allows_the_mirror_image(look):
    assert verdict_on(
        table(CAT, look=look, mirrored=True).image, CAT, replace(DEFAULT, allow_mirror=True)
    ).accepted


def test_strict_refuses_a_slip_that_the_default_forgives():
    scene = observe(drawn((*SQUARE[:2], SQUARE[2].moved(0.19, 0.19), *SQUARE[3:])))
    assert judge(scene, OPENING_SQUARE).accepted and not judge(scene, OPENING_SQUARE, STRICT).accepted


def test_a_neighbours_piece_never_takes_the_place_of_ones_own():
    for stray in (SQUARE[6].moved(0, 1.0), SQUARE[3].moved(1.1, 0)):
        assert verdict_on(drawn((*SQUARE, stray), [*COLOURS, (90, 60, 20)]), OPENING_SQUARE).accepted


def rimmed(poses):
    image = np.full((700, 700, 3), 205, np.uint8)
    for pose in poses:
        top = shapely.get_coordinates(pose.polygon.buffer(-0.07, join_style="mitre"))
        cv2.fillPoly(image, [np.int32(16 * (280 + SCALE * top))], (25, 25, 25), cv2.LINE_AA, 4)
    return image


def beside_a_neighbours_build(own, step):
    known = verdict_on(rimmed(SQUARE), OPENING_SQUARE).profile
    return observe(rimmed([*own, *(pose.moved(*step) for pose in SQUARE[2:])]), known=known)


@pytest.mark.parametrize("step", [(3.6, 0), (0, 3.6), (-3.6, 0), (0, -3.6)])
def test_a_figure_keeps_its_own_pieces_beside_a_neighbours_build(step):
    scene = beside_a_neighbours_build(SQUARE, step)
    assert judge(scene, OPENING_SQUARE).source == "seven pieces" and judge(scene, OPENING_SQUARE).accepted
    assert not judge(beside_a_neighbours_build(SQUARE[:6], step), OPENING_SQUARE).accepted


def test_an_outline_is_not_made_up_to_a_sets_area_with_a_neighbours_pieces_for_its_rims():
    assert judge(replace(beside_a_neighbours_build(SQUARE, (3.6, 0)), sets=()), OPENING_SQUARE).accepted


def test_several_sets_are_judged_apart():
    still = table([CAT, HOUSE, HOUSE, CAT], look=["seven-colours", "wood", "pale-rims", "seamless"], tilt=10)
    scene = observe(still.image)
    for card, seats in ((CAT, {0, 3}), (HOUSE, {1, 2})):
        middles = [shapely.MultiPoint(v.outline[0]).centroid for v in judge_each(scene, card) if v.accepted]
        hulls = [shapely.MultiPolygon([piece.shape for piece in each]).convex_hull for each in still.sets]
        assert {seat for seat, hull in enumerate(hulls) if hull.contains(middles).any()} == seats


def test_a_printed_card_is_no_build():
    assert not verdict_on(table(HOUSE, printed=CAT, fan=True, surface="wood").image, CAT).accepted


@pytest.mark.parametrize(("name", "seed"), [("diver", 16), ("spiny-perch", 64)])
def test_from_very_low_a_pale_rims_wall_is_nothing_foreign(name, seed):
    card = load_card(name)
    still = table([card] * 2, look="pale-rims", surface="dark", tilt=72, seed=seed, size=(1920, 1080))
    seat = still.seats[0]
    verdict = judge(observe(still.image, seat.region, seat.known), card)
    assert verdict.accepted and not verdict.foreign
