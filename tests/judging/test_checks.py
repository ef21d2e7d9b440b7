"""The scoring stages, on scenes drawn from exact poses with no network in between."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
import shapely

from referee import Kind, Reason, judge, load_card
from referee.arrays import Region
from referee.cards.card import OPENING_SQUARE
from referee.geometry.figure import SQUARE, polygons, rings, silhouette
from referee.geometry.pieces import Pose
from referee.geometry.plane import project, project_shape
from referee.geometry.set_fit import inset
from referee.judging.explain import explanation
from referee.judging.piece_checks import _worst_doubt
from referee.judging.verdict import Fault
from referee.simulator import arranging
from referee.simulator.viewpoint import Viewpoint
from referee.vision.scene import Blob, Scene, SeenPiece, SeenSet, SetProfile
from referee.vision.segmentation import EDGE, TOP
from referee.vision.view import View

CAT = load_card("cat")
POSES = arranging.in_set_order(CAT.pieces)
SIDE = 600
both_ways = pytest.mark.parametrize("has_seams", [True, False], ids=["pieces", "outline"])


def scene_of(poses, has_seams=True, hand=None, tilt=0, is_known=True, doubted=None, chance=0.3):
    """`hand` and `doubted` are shapes on the table; the second has that `chance` of being a top.

    Pieces past the seventh are another set's.
    """
    plane = Viewpoint(SIDE, SIDE, 45, tilt).plane() @ np.array([[1, 0, -2], [0, 1, -2], [0, 0, 1]])
    hand = hand or shapely.Polygon()
    tops = silhouette(poses).difference(hand)
    layers = np.zeros((4, SIDE, SIDE), np.float32)

    def loops(shape):
        return [project(plane, ring).round().astype(np.int32) for ring in rings(shape)]

    cv2.fillPoly(layers[0], loops(tops), 1)
    cv2.fillPoly(layers[0], loops(doubted or shapely.Polygon()), chance)
    cv2.polylines(layers[1], loops(tops), True, 1, 3)
    cv2.fillPoly(layers[2], loops(hand), 1)
    profile, region = SetProfile(plane), Region(0, 0, SIDE, SIDE)
    shown = [
        pose for pose in poses if has_seams and pose.polygon.intersection(hand).area < 0.4 * pose.polygon.area
    ]
    pieces = [SeenPiece(pose, project(plane, pose.corners)) for pose in shown]
    return Scene(
        region,
        sets=tuple(SeenSet(tuple(some), profile) for some in (pieces[:7], pieces[7:]) if some),
        blobs=tuple(Blob(part) for part in polygons(project_shape(plane, tops))),
        hands=tuple(polygons(project_shape(plane, hand))),
        known=profile if is_known else None,
        views=(View(region, cv2.merge([np.uint8(200 * layers[0])] * 3), np.dstack(layers)),),
        focal_length=1.1 * SIDE,
    )


def centred(card):
    x, y = 2 - np.mean([(pose.x, pose.y) for pose in card.pieces], axis=0)
    return [pose.moved(x, y) for pose in arranging.in_set_order(card.pieces)]


def failed(verdict):
    return [check.fault for check in verdict.checks if check.margin < 0]


def finger_on(pose, poses, width=0.4):
    """From outside the figure, with its tip short of the piece's centre."""
    centre = np.array([pose.x, pose.y])
    outward = centre - np.mean([(each.x, each.y) for each in poses], axis=0)
    outward /= np.linalg.norm(outward)
    return shapely.LineString([centre + 0.25 * outward, centre + 3 * outward]).buffer(width / 2)


@both_ways
@pytest.mark.parametrize("tilt", [0, 70])
def test_a_right_build_passes_every_check_with_room_to_spare(has_seams, tilt):
    verdict = judge(scene_of(POSES, has_seams, tilt=tilt), CAT)
    assert verdict.accepted and verdict.margin > 0.5 and len(verdict.pieces) == 7


@both_ways
@pytest.mark.parametrize("name", ["car", "kneeling"])
def test_a_square_turned_on_the_spot_never_wins(has_seams, name):
    card = load_card(name)
    verdict = judge(
        scene_of(arranging.with_square_turned(arranging.in_set_order(card.pieces)), has_seams), card
    )
    assert not verdict.accepted


@both_ways
def test_direction_alone_refuses_a_turned_square_and_forgives_a_sloppy_one(has_seams):
    head = Pose(Kind.SQUARE, 1.4, -0.85)
    body = [pose for pose in SQUARE if pose.kind is not Kind.SQUARE]
    card = replace(CAT, pieces=(*body, head))
    sloppy, turned = (judge(scene_of([*body, replace(head, angle=a)], has_seams), card) for a in (15, 45))
    assert sloppy.accepted
    assert failed(turned) == [Fault.ASKEW] and "turned the wrong way" in turned.message


def test_fingertips_on_its_corners_do_not_hide_that_a_fitted_square_is_turned():
    head = Pose(Kind.SQUARE, 1.4, -0.85)
    body = [pose for pose in SQUARE if pose.kind is not Kind.SQUARE]
    turned = replace(head, angle=45)
    scene = scene_of([*body, turned])
    tips = shapely.multipoints(turned.corners).buffer(0.25)
    hands = polygons(project_shape(scene.known.to_image, tips))
    assert failed(judge(replace(scene, hands=tuple(hands)), replace(CAT, pieces=(*body, head)))) == [
        Fault.ASKEW
    ]


@both_ways
def test_a_near_twin_is_not_warped_until_it_fits(has_seams):
    rocket = scene_of(centred(load_card("rocket")), has_seams)
    assert judge(rocket, load_card("rocket")).accepted
    assert not judge(rocket, load_card("fork-tailed-fish")).accepted


def test_the_tip_of_a_misplaced_piece_is_too_small_to_pass_for_a_stray():
    card = load_card("tyrannosaurus")
    poses = centred(card)
    poses[3] = Pose(Kind.SMALL, 0.85, 3.25, 60)
    verdict = judge(scene_of(poses, has_seams=False), card)
    assert not verdict.accepted and verdict.gap == pytest.approx(0.41, abs=0.03)


def test_a_hand_that_was_taken_for_a_piece_leaves_the_figure_close_to_its_card():
    scene = scene_of(POSES)
    some = replace(scene.sets[0], pieces=scene.pieces[:4])
    hand = finger_on(POSES[5], POSES, width=0.6) | shapely.Point(6, 6.3).buffer(1.5)
    (figure,) = polygons(silhouette(POSES).buffer(0.02) | hand)
    scene = replace(scene, sets=(some,), blobs=(Blob(project_shape(scene.known.to_image, figure)),))
    assert judge(scene, CAT).gap < 0.1


@both_ways
@pytest.mark.parametrize("kind", [Kind.SMALL, Kind.SQUARE, Kind.LARGE])
def test_an_eighth_piece_joined_on_never_wins(has_seams, kind):
    for seed in range(4):
        poses = arranging.with_one_extra(POSES, kind, np.random.default_rng(seed))
        assert not judge(scene_of(poses, has_seams), CAT).accepted


@both_ways
def test_an_eighth_piece_is_joined_on_even_across_a_loose_seam(has_seams):
    extra = Pose(Kind.SQUARE, 8**0.5 + 0.5 + 0.17, 1.4)
    assert Fault.EXTRA in failed(judge(scene_of([*SQUARE, extra], has_seams), OPENING_SQUARE))


def test_an_eighth_piece_counts_though_its_rim_leaves_only_a_small_face():
    poses, rim = [*SQUARE, Pose(Kind.SMALL, -0.36, 1.4, 180)], 0.1
    poses[-1] = replace(poses[-1], x=poses[-1].x - poses[-1].polygon.bounds[2])
    scene = scene_of(poses)
    profile = replace(scene.known, rim=rim)
    faces = [Blob(shapely.Polygon(project(profile.to_image, inset(pose, rim)))) for pose in poses]
    scene = replace(scene, blobs=tuple(faces), sets=(replace(scene.sets[0], profile=profile),), known=profile)
    assert failed(judge(scene, OPENING_SQUARE)) == [Fault.EXTRA]


@pytest.mark.parametrize("is_there", [True, False])
def test_an_eighth_piece_that_shows_from_under_a_hand_never_wins(is_there):
    extra = shapely.Polygon([(0, 0.7), (0, 2.1), (-0.7, 1.4)])
    hand = shapely.box(-4, 0.9, -0.3, 1.9)
    scene = scene_of(SQUARE, hand=hand, doubted=extra.difference(hand), chance=0.4)
    image = scene.views[0].image
    image[:] = (90, 140, 190)
    for shape, colour in [(extra, (200, 90, 40))] * is_there + [(hand, (60, 80, 130))]:
        cv2.fillPoly(image, [project(scene.known.to_image, rings(shape)[0]).round().astype(np.int32)], colour)
    assert failed(judge(scene, OPENING_SQUARE)) == [Fault.EXTRA] * is_there


@pytest.mark.parametrize("is_touched", [True, False])
def test_a_doubtful_patch_of_the_tables_colour_holds_up_a_win_only_while_a_hand_is_on_it(is_touched):
    extra = shapely.Polygon([(0, 0.7), (0, 2.1), (-0.7, 1.4)])
    hand = shapely.box(-4, 1.1, -0.45 if is_touched else -2, 1.7)
    scene = scene_of(SQUARE, hand=hand, doubted=extra.difference(hand), chance=0.7)
    scene.views[0].image[scene.views[0].maps[..., TOP] < 1] = 0
    assert judge(scene, OPENING_SQUARE).reason is (Reason.HIDDEN if is_touched else Reason.CORRECT)


def test_a_faint_eighth_piece_counts_beside_an_outline():
    extra = Pose(Kind.SQUARE, 8**0.5 + 0.5, 1.4)
    scene = scene_of([*SQUARE, extra], has_seams=False, doubted=extra.polygon, chance=0.7)
    assert failed(judge(scene, OPENING_SQUARE)) == [Fault.EXTRA]


@pytest.mark.parametrize(("colour", "is_piece"), [((40, 40, 200), True), ((0, 0, 0), False)])
def test_colour_tells_a_doubtful_eighth_piece_from_a_patch_of_table(colour, is_piece):
    extra = Pose(Kind.SQUARE, 8**0.5 + 0.5, 1.4).polygon
    scene = scene_of(SQUARE, doubted=extra, chance=0.45 if is_piece else 0.85)
    loop = project(scene.known.to_image, rings(extra)[0]).round().astype(np.int32)
    cv2.fillPoly(scene.views[0].image, [loop], colour)
    assert failed(judge(scene, OPENING_SQUARE)) == [Fault.EXTRA] * is_piece


@pytest.mark.parametrize(
    ("colour", "is_below", "is_foreign"),
    [
        pytest.param((25, 25, 25), False, True, id="black"),
        pytest.param((140, 140, 140), False, False, id="a shadow"),
        pytest.param((25, 8, 20), False, True, id="a dark piece"),
        pytest.param((25, 8, 20), True, False, id="a wall"),
    ],
)
def test_a_strange_colour_that_the_network_missed_is_pointed_out(colour, is_below, is_foreign):
    scene, middle = scene_of(SQUARE), 8**0.5 / 2
    image, maps = scene.views[0].image, scene.views[0].maps
    image[:] = np.where(maps[..., [TOP]] > 0.5, (160, 70, 130), 220)
    patch = shapely.box(-0.5, -0.4, 0.5, 0.4)
    loop = project(scene.known.to_image, rings(patch)[0] + (middle, 3.23 if is_below else -0.4))
    cv2.fillPoly(image, [loop.round().astype(np.int32)], colour)
    verdict = judge(scene, OPENING_SQUARE)
    assert verdict.accepted and bool(verdict.foreign) is is_foreign
    assert not is_foreign or shapely.Polygon(loop).contains(shapely.Point(verdict.foreign))


@pytest.mark.parametrize(("is_fitted", "is_foreign"), [(False, True), (True, False)])
def test_a_strays_pale_wall_does_not_join_it_on_if_its_top_was_fitted(is_fitted, is_foreign):
    scene, stray = scene_of(SQUARE), Pose(Kind.SQUARE, 1.4, -0.85)
    image, maps, plane = scene.views[0].image, scene.views[0].maps, scene.known.to_image
    image[:] = np.where(maps[..., [TOP]] > 0.5, (160, 70, 130), (60, 100, 150))
    for shape, colour in (shapely.box(0.9, -0.4, 1.9, 0), (250, 250, 250)), (stray.polygon, (20, 220, 20)):
        cv2.fillPoly(image, [project(plane, rings(shape)[0]).round().astype(np.int32)], colour)
    other = replace(scene.sets[0], pieces=(SeenPiece(stray, project(plane, stray.corners)),))
    verdict = judge(replace(scene, sets=scene.sets + (other,) * is_fitted), OPENING_SQUARE)
    assert verdict.accepted and bool(verdict.foreign) is is_foreign


def test_a_piece_that_was_fitted_across_bare_table_is_left_out_of_an_outline():
    """As to a face that a shadow's edge cut out of flush pieces."""
    scene = scene_of(SQUARE)
    (seen,), phantom = scene.sets, Pose(Kind.SQUARE, 8**0.5, 1.4)
    own = [piece for piece in seen.pieces if not piece.pose.polygon.intersects(phantom.polygon)][:2]
    pieces = (*own, SeenPiece(phantom, project(scene.known.to_image, phantom.corners)))
    assert judge(replace(scene, sets=(replace(seen, pieces=pieces),)), OPENING_SQUARE).accepted


def test_an_outline_cannot_stretch_over_a_piece_that_seven_show_to_be_out_of_place():
    flag = load_card("flag")
    tip = max(flag.pieces, key=lambda pose: pose.y)
    poses = [replace(pose, y=pose.y + 0.7) if pose is tip else pose for pose in flag.pieces]
    assert not judge(scene_of(poses), flag).accepted


def test_a_likely_top_is_pointed_out_though_the_cloth_has_its_colour_too():
    extra, dot = (Pose(Kind.SQUARE, x, 1.4).polygon for x in (8**0.5 + 0.5, -0.5))
    scene = scene_of(SQUARE, doubted=extra, chance=0.87)
    loops = [project(scene.known.to_image, rings(each)[0]).round().astype(np.int32) for each in (extra, dot)]
    scene.views[0].image[scene.views[0].maps[..., TOP] == 1] = (200, 90, 30)
    cv2.fillPoly(scene.views[0].image, loops, (170, 140, 230))
    verdict = judge(scene, OPENING_SQUARE)
    assert verdict.accepted and shapely.Polygon(loops[0]).contains(shapely.Point(verdict.foreign))


@pytest.mark.parametrize("chance", [0.6, 0.85])
def test_an_eighth_piece_of_the_tables_colour_counts_if_it_has_a_pieces_edges_and_size(chance):
    extra = Pose(Kind.SQUARE, 8**0.5 + 0.5, 1.4)
    scene = scene_of([*SQUARE, extra], doubted=extra.polygon, chance=chance)
    loop = project(scene.known.to_image, extra.corners).round().astype(np.int32)
    cv2.fillPoly(scene.views[0].image, [loop], (0, 0, 0))
    assert failed(judge(scene, OPENING_SQUARE)) == [Fault.EXTRA]


def test_a_stray_that_was_fitted_in_place_of_a_missed_piece_costs_no_win():
    scene = scene_of([*POSES[:5], POSES[6], Pose(Kind.SQUARE, -2, 1), POSES[5]])
    assert judge(replace(scene, sets=scene.sets[:1]), CAT).accepted


@both_ways
@pytest.mark.parametrize(
    "stray", [Pose(Kind.SMALL, 3.5, 1.4), Pose(Kind.SQUARE, 3.54, 1.4, 45)], ids=["near", "corner"]
)
def test_a_stray_that_lies_near_or_touches_by_a_corner_is_ignored(has_seams, stray):
    assert judge(scene_of([*SQUARE, stray], has_seams), OPENING_SQUARE).accepted


@both_ways
@pytest.mark.parametrize("slot", range(7))
def test_a_finger_on_any_piece_is_allowed(has_seams, slot):
    assert judge(scene_of(POSES, has_seams, finger_on(POSES[slot], POSES)), CAT).accepted


@both_ways
@pytest.mark.parametrize("slot", range(2, 7))
@pytest.mark.parametrize("reach", [0.15, -0.1], ids=["covered", "nearly covered"])
def test_a_hand_over_an_absent_piece_never_wins(has_seams, slot, reach):
    scene = scene_of([*POSES[:slot], *POSES[slot + 1 :]], has_seams, POSES[slot].polygon.buffer(reach))
    assert judge(scene, CAT).reason is Reason.HIDDEN


def test_a_missing_piece_is_named_and_no_hand_is_blamed():
    verdict = judge(scene_of(POSES[:5] + POSES[6:]), CAT)
    assert verdict.message == "Only 6 of the 7 pieces can be seen. Missing: 1 square."


def test_a_piece_that_the_network_doubts_does_not_count():
    verdict = judge(scene_of(POSES, doubted=POSES[5].polygon), CAT)
    assert failed(verdict) == [Fault.DOUBT]


@both_ways
def test_a_mirror_image_is_close_enough_to_be_announced(has_seams):
    verdict = judge(scene_of([pose.mirrored().moved(4) for pose in POSES], has_seams), CAT)
    assert verdict.reason is Reason.MIRRORED and verdict.closeness > 0.95


def test_perspective_tells_a_square_seen_from_the_side_from_an_oblong_seen_from_above():
    assert judge(scene_of(SQUARE, False, tilt=60, is_known=False), OPENING_SQUARE).accepted
    oblong = load_card("rectangle").pieces
    assert not judge(scene_of(oblong, False, is_known=False), OPENING_SQUARE).accepted


@pytest.mark.parametrize("fitted", [5, 6])
def test_no_slant_stretches_six_pieces_over_the_place_of_the_seventh(fitted):
    spanner = load_card("spanner")
    scene = scene_of([pose for pose in centred(spanner) if pose.kind is not Kind.SQUARE], is_known=False)
    (seen,) = scene.sets
    verdict = judge(replace(scene, sets=(replace(seen, pieces=seen.pieces[:fitted]),)), spanner)
    assert not verdict.accepted
    assert [Fault.ANGLE] in map(failed, verdict.alternatives)


@pytest.mark.parametrize(("room", "is_clear"), [(0.6, True), (0.1, False)])
def test_a_plain_shape_at_the_pictures_edge_could_be_the_corner_of_anything(room, is_clear):
    poses = [pose.moved(2 - SIDE / 2 / 45 + room) for pose in SQUARE]
    verdict = judge(scene_of(poses, has_seams=False, is_known=False), OPENING_SQUARE)
    assert failed(verdict) == ([] if is_clear else [Fault.FEWER_PIECES])


def test_a_small_plain_shape_beside_most_of_a_set_is_no_figure():
    """Such as the rim of the tray that the set lies in."""
    scene = scene_of(SQUARE, has_seams=False, is_known=False)
    far = np.array([[150, 0, 2000], [0, 150, 2000], [0, 0, 1]])
    pieces = tuple(SeenPiece(pose, project(far, pose.corners)) for pose in SQUARE[:5])
    beside = replace(scene, sets=(SeenSet(pieces, SetProfile(far)),))
    assert judge(scene, OPENING_SQUARE).accepted
    assert failed(judge(beside, OPENING_SQUARE)) == [Fault.FEWER_PIECES]


def test_an_explanation_gives_each_check_and_the_margin():
    lines = list(explanation(judge(scene_of(POSES[:5] + POSES[6:]), CAT)))
    assert lines[0].startswith("chosen  outline in the known plane: margin -") and "widest gap" in lines[0]
    assert any(line.split()[:2] == ["widest", "gap"] and "of  0.30" in line for line in lines[1:])


@pytest.mark.parametrize("slot", [2, 4, 6])
def test_the_card_is_laid_on_six_right_pieces_however_far_off_the_seventh_lies(slot):
    poses = [pose.moved(5 * (n == slot), 0) for n, pose in enumerate(centred(CAT))]
    verdict = judge(scene_of(poses), CAT)
    assert not verdict.accepted and verdict.closeness > 0.85


@pytest.mark.parametrize(
    ("card", "apart", "is_whole"), [(CAT, 0, True), (CAT, -0.5, False), (OPENING_SQUARE, 0.2, False)]
)
def test_an_outline_of_no_known_size_may_be_touched_unless_it_is_plain_but_not_covered(card, apart, is_whole):
    poses = centred(card)
    x, y = max(rings(silhouette(poses))[0], key=lambda corner: corner[1])
    scene = scene_of(poses, False, shapely.box(x - 0.5, y + apart, x + 0.5, 9), is_known=False)
    assert failed(judge(scene, card)) == ([] if is_whole else [Fault.FEWER_PIECES])


@pytest.mark.parametrize("fade", [0, 4])
def test_seams_that_fade_at_the_outline_still_cut_a_square_into_too_few_pieces(fade):
    scene = scene_of(SQUARE, has_seams=False)
    maps = scene.views[0].maps
    corners = project(scene.known.to_image, shapely.get_coordinates(silhouette(SQUARE).envelope)[:4])
    seams, middle = np.zeros((SIDE, SIDE), np.float32), corners.mean(axis=0)
    for corner in corners:
        end = corner + fade * np.sign(middle - corner)
        cv2.line(seams, middle.round().astype(int), end.round().astype(int), 1, 1)
    maps[..., EDGE] = np.maximum(maps[..., EDGE], cv2.dilate(seams, np.ones((2, 2))))
    assert failed(judge(scene, OPENING_SQUARE)) == [Fault.SEAMS]


def test_a_blob_that_is_laid_out_almost_without_end_is_doubted_only_near_the_card():
    view = View(Region(0, 0, 9, 9), np.zeros((9, 9, 3), np.uint8), np.zeros((9, 9, 4), np.float32))
    laid = shapely.MultiPolygon([CAT.outline.shape.envelope, shapely.box(9, 0, 1e9, 1e9)])
    doubt, where = _worst_doubt(SimpleNamespace(card=CAT, laid=laid, view=(view, np.eye(3))))
    assert doubt == pytest.approx(1) and CAT.outline.shape.envelope.contains(shapely.Point(where))
