from dataclasses import replace
from itertools import compress, permutations

import cv2
import numpy as np
import pytest
import shapely

from referee.arrays import Region, as_points
from referee.cards.card import OPENING_SQUARE
from referee.cards.library import load_card
from referee.geometry.figure import polygons, silhouette
from referee.geometry.pieces import Kind, Pose
from referee.geometry.plane import project
from referee.modes.fury.guides import Guides
from referee.modes.solo.card_view import CardView, PiecesOnCard
from referee.modes.solo.coach import Coach
from referee.modes.solo.pieces import ScreenPieces
from referee.modes.solo.reader import PieceReader
from referee.modes.solo.solving import all_solutions
from referee.rules.fury import events as ev
from referee.rules.fury.options import LEVELS, HouseRules, Match, Player
from referee.rules.fury.rules import replay
from referee.rules.solo.matching import Solutions
from referee.rules.solo.run import largest_pieces
from referee.table.reports import PieceReport, Seat, SeatReport, SeatState
from referee.table.tracking.track import PieceState, Span
from referee.vision.scene import Blob, Scene, SeenPiece, SeenSet, SetProfile
from referee.vision.segmentation import UNLIKE_TABLE
from referee.vision.view import View

CARD = load_card("cat")
WAYS = Solutions([CARD.pieces])
BUILT = largest_pieces(CARD.pieces, 4)
REGION = Region(0, 0, 800, 800)
PROFILE = SetProfile(np.array([[40.0, 0, 400], [0, 40, 400], [0, 0, 1]]))


def seat(poses, hands=(), blobs=()):
    pieces = tuple(SeenPiece(pose, project(PROFILE.to_image, pose.corners)) for pose in poses)
    scene = Scene(REGION, (SeenSet(pieces, PROFILE),) if pieces else (), blobs, hands, PROFILE)
    tracks = tuple(
        PieceReport(each.kind, each.corners, each.colour, PieceState.VISIBLE, Span(0, 1)) for each in pieces
    )
    return SeatReport(Seat("Seat 1", REGION), SeatState.BUILDING, scene, None, 1, 0, tracks)


def lit_places(on_card):
    return np.array([(pose.x, pose.y) for pose, lit in zip(on_card.poses, on_card.lit, strict=True) if lit])


@pytest.mark.parametrize("turn", [0, 73, 180])
def test_a_build_at_any_turn_is_shown_upright_on_the_silhouette(turn):
    poses = [pose.moved(1, -2, turn) for pose in (*BUILT, Pose(Kind.SMALL, -4, -4))]
    on_card = CardView().place(seat(poses), CARD, WAYS)
    assert lit_places(on_card) == pytest.approx(np.array([(pose.x, pose.y) for pose in BUILT]))


@pytest.mark.parametrize(("state", "lit"), [(PieceState.HIDDEN, 4), (PieceState.LOST, 3)])
def test_a_piece_stays_lit_while_hidden_and_goes_when_it_is_lost(state, lit):
    first, *others = seat(BUILT).pieces
    report = replace(seat(BUILT[1:]), pieces=(replace(first, state=state), *others))
    assert CardView().place(report, CARD, WAYS).lit == (True,) * lit


@pytest.mark.parametrize(
    ("arm", "turn"), [((380, 600, 440, 800), 0), ((380, 0, 440, 200), 180), ((0, 380, 200, 440), 270)]
)
def test_loose_pieces_are_turned_to_the_side_that_the_arm_comes_from(arm, turn):
    on_card = CardView().place(seat([Pose(Kind.LARGE, angle=10)], hands=(shapely.box(*arm),)), CARD, WAYS)
    assert on_card.poses[0].angle == pytest.approx(10 + turn)
    assert on_card.lit == (False,)


def test_moving_one_loose_piece_does_not_move_the_others():
    card_view, still, moving = CardView(), Pose(Kind.LARGE), Pose(Kind.SQUARE, 3, 0)
    before = card_view.place(seat([still, moving]), CARD, WAYS).poses[0]
    after = card_view.place(seat([still, replace(moving, y=3)]), CARD, WAYS).poses[0]
    assert after.corners == pytest.approx(before.corners)


def blob_of(shape):
    return Blob(shapely.transform(shape, lambda points: project(PROFILE.to_image, points)))


def test_flush_pieces_are_lit_where_part_of_a_solution_fills_their_patch():
    shape = silhouette([pose.moved(1, -2, 73) for pose in BUILT])
    on_card = CardView().place(seat([], blobs=(blob_of(shape),)), CARD, WAYS)
    assert set(map(tuple, lit_places(on_card).round(1))) == {
        (round(pose.x, 1), round(pose.y, 1)) for pose in BUILT
    }


def test_a_patch_that_is_no_part_of_a_solution_is_shown_whole_and_unlit():
    on_card = CardView().place(seat([], blobs=(blob_of(shapely.box(0, 0, 4, 1)),)), CARD, WAYS)
    (patch,) = on_card.patches
    assert (shapely.Polygon(patch[0]).area, on_card.lit) == (pytest.approx(4), ())


def test_a_lone_piece_stays_lit_when_its_neighbours_are_taken_away():
    card_view = CardView()
    card_view.place(seat(BUILT), CARD, WAYS)
    assert card_view.place(seat(BUILT[:1]), CARD, WAYS).lit == (True,)


@pytest.mark.parametrize("is_right", [True, False])
def test_a_seamless_piece_is_what_its_blob_has_gained_and_the_others_keep_their_ticks(is_right):
    card_view, (*first, last) = CardView(), BUILT
    card_view.place(seat(first, blobs=(blob_of(silhouette(first)),)), CARD, WAYS)
    last = last if is_right else Pose(last.kind, 1.2, max(pose.corners[:, 1].max() for pose in first) + 0.3)
    on_card = card_view.place(seat([], blobs=(blob_of(silhouette([*first, last])),)), CARD, WAYS)
    assert on_card.lit == (True, True, True, is_right)
    assert on_card.poses[-1].polygon.hausdorff_distance(last.polygon) < 0.2


def test_a_misfit_over_most_of_a_seamless_piece_does_not_take_its_tick():
    card_view, blobs = CardView(), (blob_of(silhouette(BUILT)),)
    card_view.place(seat(BUILT, blobs=blobs), CARD, WAYS)
    misfit = replace(BUILT[0], angle=BUILT[0].angle + 20)
    assert card_view.place(seat([misfit], blobs=blobs), CARD, WAYS).lit == (True,) * 4


def test_the_known_plane_is_trusted_over_one_that_is_fitted_to_two_pieces():
    report, askew = seat(BUILT), SetProfile(PROFILE.to_image @ np.diag([1.3, 1, 1]))
    scene = replace(report.scene, sets=(SeenSet(report.scene.pieces[2:], askew),))
    assert CardView().place(replace(report, scene=scene), CARD, WAYS).lit == (True,) * 4


def test_a_seamless_piece_is_read_in_a_pocket_whose_sides_were_last_seen_still_sliding():
    card, card_view = load_card("flying-goose"), CardView()
    *first, last, _ = largest_pieces(card.pieces, 7)
    away = [complex(pose.x - last.x, pose.y - last.y) for pose in first]
    sliding = [pose.moved(*as_points(0.12 * to / abs(to))[0]) for pose, to in zip(first, away, strict=True)]
    card_view.place(seat(sliding), card, ways := Solutions([card.pieces]))
    assert (
        card_view.place(seat([], blobs=(blob_of(silhouette([*first, last])),)), card, ways).lit == (True,) * 6
    )


def tracked_since(report, pose):
    (track,) = seat([pose]).pieces
    return replace(report, pieces=(replace(track, arrival=Span(1, 2 + pose.x**2)),))


def misses(card_view, report, card, poses):
    """How far each of these pieces is from one that is lit, in a figure that lies as its card does."""
    on_card = card_view.place(report, card, Solutions([card.pieces]))
    lit = list(compress(on_card.poses, on_card.lit))
    return [min(each.polygon.hausdorff_distance(pose.polygon) for each in lit) for pose in poses]


def test_a_track_that_slides_along_a_flush_edge_takes_no_right_piece_with_it():
    card, card_view = load_card("resting-cat"), CardView()
    built = [pose for pose in card.pieces if pose.kind in (Kind.LARGE, Kind.MEDIUM)]
    blobs, first = (blob_of(silhouette(built)),), min(built, key=lambda pose: pose.x)
    misses(card_view, seat(built, blobs=blobs), card, built)
    report = seat([], hands=(shapely.box(400, 400, 700, 800),), blobs=blobs)
    for slid in (0.25, 0.5, 0.75):
        assert max(misses(card_view, tracked_since(report, first.moved(slid)), card, built)) < 0.01


def test_a_track_brings_home_a_piece_that_was_lit_while_still_sliding():
    card_view, (*first, last) = CardView(), BUILT
    card_view.place(seat([*first, last.moved(0.2)]), CARD, WAYS)
    report = seat([], hands=(shapely.box(0, 0, 800, 800),))
    assert max(misses(card_view, tracked_since(report, last), CARD, BUILT)) < 0.01


def test_a_seamless_figure_is_read_afresh_if_a_remembered_piece_makes_no_sense_of_it():
    card, card_view = load_card("resting-cat"), CardView()
    built = largest_pieces(card.pieces, 4)
    misread = [pose.moved(0.9) for pose in built[:2]]
    card_view.place(seat(misread), card, Solutions([card.pieces]))
    assert max(misses(card_view, seat([], blobs=(blob_of(silhouette(built)),)), card, built)) < 0.1


def test_a_piece_that_is_partly_under_a_ticked_neighbour_is_ticked_and_stays_so_under_a_hand():
    card, card_view = load_card("top-hat"), CardView()
    *first, square = (pose for pose in card.pieces if pose.kind is not Kind.SMALL)
    small = min((pose for pose in card.pieces if pose.kind is Kind.SMALL), key=lambda pose: pose.x)
    laid = [*first, square.moved(-0.28)]
    misses(card_view, seat(laid), card, laid)
    for hands in ((), (shapely.box(490, 480, 520, 800),)):
        report = seat(laid, hands, (blob_of(shapely.union_all([pose.polygon for pose in (*laid, small)])),))
        assert misses(card_view, report, card, [small])[0] < 0.1


def test_what_cannot_be_read_beside_right_pieces_is_a_patch_and_takes_no_tick():
    card_view, foot = CardView(), max(pose.corners[:, 1].max() for pose in BUILT)
    card_view.place(seat(BUILT), CARD, WAYS)
    blob = blob_of(silhouette(BUILT).union(shapely.box(-1, foot - 0.05, 4, foot + 0.95)))
    on_card = card_view.place(seat([], blobs=(blob,)), CARD, WAYS)
    assert (on_card.lit, len(on_card.patches)) == ((True,) * 4, 1)


@pytest.mark.parametrize("hands", [(), (shapely.box(0, 700, 50, 800),)], ids=["unrecognised", "recognised"])
def test_right_pieces_that_a_hand_cropped_get_their_ticks_back(hands):
    card_view, built = CardView(), largest_pieces(CARD.pieces, 6)
    misses(card_view, seat(built), CARD, built)
    cropped = card_view.place(seat([], hands, (blob_of(silhouette(built[:2])),)), CARD, WAYS)
    assert sum(cropped.lit) == 2
    arm = built[2].polygon.centroid.buffer(0.1)  # Beside which nothing is read afresh.
    report = seat([], (blob_of(arm).shape,), (blob_of(silhouette(built)),))
    assert max(misses(card_view, report, CARD, built)) < 0.01


def pictured(report, poses, colour):
    """With a view of those pieces on a white table, in which the network saw nothing."""
    image = np.full((400, 400, 3), 230, np.uint8)
    for pose in poses:
        cv2.fillPoly(image, [(project(PROFILE.to_image, pose.corners) / 2).round().astype(np.int32)], colour)
    view = View(REGION, image, np.zeros((400, 400, UNLIKE_TABLE + 1), np.float32))
    return replace(report, scene=replace(report.scene, views=(view,)))


@pytest.mark.parametrize(("is_laid", "lit"), [(True, 5), (False, 4)])
def test_a_flush_piece_that_the_network_doubts_is_ticked_if_its_colour_shows(is_laid, lit):
    card, card_view, red = load_card("arrow"), CardView(), (40, 40, 210)
    *first, _ = built = largest_pieces(card.pieces, 5)
    misses(card_view, seat(first), card, first)
    blob = replace(blob_of(silhouette(first)), colour=red)
    report = pictured(seat([], blobs=(blob,)), built if is_laid else first, red)
    assert sum(card_view.place(report, card, Solutions([card.pieces])).lit) == lit


def test_the_cut_that_was_seen_being_made_outlasts_another_that_fits_the_outline_a_little_better():
    card, card_view = load_card("arrow"), CardView()
    ways = all_solutions(card)
    # The two ends of the shaft exchange their pieces, round a parallelogram that stays.
    built, recut = next(
        (one, other)
        for one, other in permutations(ways.figures, 2)
        if len(polygons(silhouette(set(one) - set(other)).buffer(0.1))) == 2
        if sum(Solutions([one]).lit(other, 0.05)) == 3
    )
    card_view.place(seat(built), card, ways)
    shifted = [pose.moved(0, 0.12) for pose in recut]
    report = replace(seat([], blobs=(blob_of(silhouette(shifted)),)), pieces=seat(shifted).pieces)
    assert Solutions([built]).lit(card_view.place(report, card, ways).poses, 0.2) == (True,) * 7


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_second_triangle_that_makes_a_square_leaves_the_first_as_it_was_laid(turn):
    card = load_card("top-hat")
    first, second = (pose.moved(turn=turn) for pose in card.pieces if pose.kind is Kind.LARGE)
    reader, loose = PieceReader(), seat([first.moved(0, 0.1)])
    reader.keep(loose, list(loose.scene.pieces), [True])
    report = seat([], blobs=(blob_of(silhouette([first, second])),))
    pieces, _ = reader.read(report, (), (), PROFILE, all_solutions(card), None)
    assert Solutions([(first, second)]).lit([each.pose for each in pieces], 0.2) == (True, True)


@pytest.mark.parametrize(
    ("is_inferred", "has_hands", "asks"), [(True, False, True), (True, True, False), (False, False, False)]
)
def test_flush_pieces_that_all_seem_right_and_win_nothing_are_to_be_spread(is_inferred, has_hands, asks):
    pieces = ScreenPieces(lambda: 0.0, [(0, 0, 0)] * 7)
    pieces.on_card = PiecesOnCard(CARD.pieces, ((0, 0, 0),) * 7, is_inferred=is_inferred, has_hands=has_hands)
    coach = Coach(pieces, CARD)
    for pieces.seconds, is_asked in ((11, False), (13, asks)):
        coach.update()
        assert coach.asks_to_spread == is_asked


@pytest.mark.parametrize("turn", [0, 90])
def test_a_square_of_two_large_triangles_is_cut_as_the_track_of_one_of_them_says(turn):
    card, reader = load_card("pouring-teapot"), PieceReader()
    first, _ = built = [pose.moved(turn=turn) for pose in largest_pieces(card.pieces, 2)]
    skewed = seat([replace(first, angle=first.angle + 9)])
    reader.keep(skewed, list(skewed.scene.pieces), [True])
    report, tracks = seat([], blobs=(blob_of(silhouette(built)),)), seat([first]).pieces
    pieces, _ = reader.read(report, tracks, (), PROFILE, Solutions([card.pieces]), None)
    assert Solutions([built]).lit([piece.pose for piece in pieces], 0.15) == (True, True)


def test_a_newer_look_is_believed_over_a_track_that_missed_a_turn_on_the_spot():
    square = Pose(Kind.SQUARE)
    report = replace(seat([replace(square, angle=45)]), pieces=seat([square]).pieces)
    assert CardView().place(report, CARD, WAYS).poses[0].angle % 90 == pytest.approx(45)


def test_a_guided_figure_is_shown_turned_as_it_is_built():
    card_view = CardView()
    card_view.place(seat([Pose(Kind.SMALL, -8, -8)]), CARD, WAYS, is_guided=True)
    on_card = card_view.place(seat([pose.moved(turn=70) for pose in BUILT]), CARD, WAYS, is_guided=True)
    assert on_card.turn == pytest.approx(70) and all(on_card.lit)


def test_the_last_figure_begins_no_guided_card_even_if_it_is_cut_afresh():
    card_view, square = CardView(), OPENING_SQUARE.pieces
    recut = [pose.moved(8**0.5, 8**0.5, turn=180) for pose in square]
    for poses in (square, recut):
        card_view.place(seat(poses), CARD, ways := Solutions([square]), is_guided=True)
    on_card = card_view.place(seat([*recut[:6], recut[6].moved(4)]), CARD, ways, is_guided=True)
    assert not any(on_card.lit)


def test_a_figure_that_is_begun_again_where_it_was_offered_gets_its_own_tick():
    card_view, pieces = CardView(), ScreenPieces(lambda: 0.0, [(0, 0, 0)] * 7)
    pieces.on_card = card_view.place(seat([Pose(Kind.SMALL, -8, -8)]), CARD, WAYS, is_guided=True)
    coach, offered = Coach(pieces, CARD), BUILT[0].moved(*np.negative(CARD.outline.centre))
    for ticks, poses in ((1, [offered.moved(4)]), (2, [offered.moved(4), offered]), (2, [offered])):
        pieces.on_card = card_view.place(seat(poses), CARD, WAYS, is_guided=True)
        coach.update()
        assert (coach.ticks, coach.guide.count) == (ticks, 1)


def test_a_chaser_with_no_guide_starts_with_the_ticks_that_they_have_earned():
    match = Match((Player("Al"), Player("Bo", handicap=LEVELS["Learner"])), HouseRules(), 1)
    race = [ev.FirstRoller(0), ev.Rolled(CARD.deck), ev.SideChosen(ev.Side.FAN), ev.Dealt(CARD.id, CARD.name)]
    (guides := Guides()).follow(replay(match, [*race, ev.TookLead((0,), 9.0)]), {1: seat(BUILT)}, CARD)
    assert guides.shown[1].guide.count == len(BUILT)
