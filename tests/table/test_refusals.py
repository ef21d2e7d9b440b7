"""A look that a hand may have spoiled proves nobody unfinished."""

from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest
import shapely

from referee import load_card, observe
from referee.cards.card import OPENING_SQUARE
from referee.judging.judge import judge
from referee.judging.verdict import Check, Fault, Reason
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.sources.frame import Frame
from referee.table import seat_judge
from referee.table.looks import Effort, Looks
from referee.table.near_build import NearBuild
from referee.table.reports import WHOLE_PICTURE, Seat
from referee.table.seat_model import _sets_the_size
from referee.table.table import Table
from referee.table.tracking.steady_frame import LONGEST_REST
from referee.table.unfinished import Unfinished, is_plain, is_settled
from referee.vision.scene import Scene
from referee.vision.segmentation import HAND, TOP, UNLIKE_TABLE
from tests.table.test_table import CAT, amended, close_look, seated, watch


def standing(mistake):
    table, watcher = seated(1)
    watch(table, watcher, table.players[0].build(CAT, 0.6, mistake=mistake).clear_at + 1.0)
    model, memory = watcher._watched[0].model, watcher._memory
    return close_look(judge(model.scene, CAT), memory.latest), model, memory


@pytest.mark.parametrize(("is_narrow", "has_moved", "is_proof"), [(0, 0, True), (1, 0, False), (1, 1, True)])
def test_a_wide_refusal_is_noise_if_a_look_at_the_same_picture_failed_only_narrowly(
    is_narrow, has_moved, is_proof
):
    found, model, memory = standing(Mistake.MISSING)
    unfinished = Unfinished(model, memory, NearBuild(model, memory))
    gap = Check(fault=Fault.GAP, value=0.31 if is_narrow else 0.6, limit=0.3, reason=Reason.MISSING, words="")
    earlier = replace(found.frame, time=model.moved_at - 0.1) if has_moved else found.frame
    unfinished.take(replace(amended(found, checks=(gap,), gap=gap.value, pieces=()), frame=earlier))
    assert unfinished.take(found) is is_proof


def test_seven_fitted_pieces_outweigh_a_narrow_refusal():
    found, model, memory = standing(Mistake.MOVED)
    unfinished = Unfinished(model, memory, NearBuild(model, memory))
    gap = Check(fault=Fault.GAP, value=0.31, limit=0.3, reason=Reason.MISSING, words="")
    assert not unfinished.take(amended(found, checks=(gap,), gap=gap.value, pieces=()))
    assert unfinished.take(found)


def test_a_mirror_image_counts_only_with_no_hand_on_it():
    found, model, _ = standing(Mistake.MIRRORED)
    assert found.verdict.reason is Reason.MIRRORED
    for hidden, is_proof in ((0.0, True), (0.1, False)):
        seen = amended(found, hidden=hidden, gap=0.05)
        assert is_plain(replace(seen, is_close=False), model) is is_proof
        assert is_settled(seen, model, was_near=False) is is_proof


@pytest.mark.parametrize(("unlike_table", "is_proof"), [(0.0, True), (1.0, False)])
def test_a_gap_that_is_not_the_tables_colour_may_be_an_overlooked_arm(monkeypatch, unlike_table, is_proof):
    found, model, _ = standing(Mistake.MISSING)
    maps = np.eye(4)[UNLIKE_TABLE] * unlike_table
    monkeypatch.setattr(Scene, "evidence", lambda scene, spots: np.tile(maps, (len(spots), 1)))
    assert is_settled(found, model, was_near=False) == is_proof


def test_a_gap_is_bare_only_if_the_network_finds_neither_piece_nor_hand_in_it(monkeypatch):
    found, model, _ = standing(Mistake.MISSING)
    assert found.hole.looks_bare(model.scene)
    for maps in 0.4 * np.eye(4)[[TOP, HAND]]:
        monkeypatch.setattr(Scene, "evidence", lambda _, spots, maps=maps: np.tile(maps, (len(spots), 1)))
        assert not found.hole.looks_bare(model.scene)


def test_a_close_look_is_put_off_only_if_hands_are_on_a_known_set_that_is_far_from_the_card():
    _, model, _ = standing(Mistake.MISSING)
    looks, touched = Looks(model), replace(model.scene, hands=(shapely.box(0, 0, 9, 9),))
    looks.taken_at = model.moved_at

    def due(is_far=True, rest=2.4, **lack):
        model.scene = replace(touched, **lack)
        return looks.due(model.moved_at + rest, 1, is_far)

    assert due() is None
    assert {due(rest=2.6), due(is_far=False), due(hands=()), due(known=None), due(sets=())} == {Effort.CLOSE}


def test_where_hands_have_the_tables_colour_a_gap_is_doubted_while_the_network_hints_at_one():
    table, watcher = seated(1)
    table.camouflage(0)
    watch(table, watcher, table.players[0].build(CAT, 1.5, mistake=Mistake.MISSING).clear_at + 1.0)
    model = watcher._watched[0].model
    found = close_look(judge(model.scene, CAT), watcher._memory.latest)
    assert found.verdict.reason is Reason.MISSING and not is_plain(found, model)
    assert is_settled(found, model, was_near=False)
    finger = np.add(found.verdict.hole, (found.verdict.unit, 0))
    view = model.scene.view_of(finger)
    view.maps[(*view.index_of(finger), HAND)] = 0.2
    assert not is_settled(found, model, was_near=False)
    watch(table, watcher, table.now() + LONGEST_REST)
    assert is_settled(replace(found, frame=watcher._memory.latest), model, was_near=False)


@pytest.mark.parametrize("may_count_a_stray", [False, True])
def test_no_arm_is_waited_for_while_the_whole_set_shows(monkeypatch, may_count_a_stray):
    found, model, _ = standing(Mistake.MOVED)
    monkeypatch.setattr(model, "may_be_a_hand", lambda _: True)
    monkeypatch.setattr(Scene, "hints_at_a_hand", lambda *_: True)
    model.may_count_a_stray = may_count_a_stray
    assert is_settled(found, model, was_near=True) != may_count_a_stray


def test_a_poorly_seen_build_is_waited_for_even_while_the_whole_set_shows():
    found, model, _ = standing(Mistake.MOVED)
    faint = Check(fault=Fault.EDGE_UNSEEN, value=2, limit=1, reason=Reason.NO_PIECES, words="")
    assert model.shows_whole_set and is_settled(found, model, was_near=True)
    assert not is_settled(amended(found, checks=(faint,)), model, was_near=True)


@pytest.mark.parametrize("is_given_up", [False, True])
def test_a_close_look_is_framed_by_the_last_glance_only_if_that_was_finished(monkeypatch, is_given_up):
    _, model, memory = standing(Mistake.MISSING)
    looks, surveys = Looks(model), []
    monkeypatch.setattr("referee.table.looks.full_look", lambda *given: surveys.append(given[-1]) or [0])
    looks.taken_at = model.moved_at = model.seen_at + 0.1 * is_given_up
    next(looks.take(None, memory.latest, Effort.CLOSE, (), near=None))
    assert (surveys == [None]) is is_given_up


@pytest.mark.parametrize("fault", [Fault.EDGE_UNSEEN, Fault.DOUBT, Fault.NO_ROOM, Fault.WALL])
def test_a_near_build_that_has_lost_half_its_pieces_or_is_poorly_seen_may_be_right(fault):
    found, model, _ = standing(Mistake.MISSING)
    blurred = Check(fault=fault, value=2, limit=1, reason=Reason.NO_PIECES, words="")
    assert is_settled(found, model, was_near=True)
    for seen in (amended(found, closeness=0.5), amended(found, checks=(*found.verdict.checks, blurred))):
        assert is_settled(seen, model, was_near=False)
        assert not is_settled(seen, model, was_near=True)


@pytest.mark.parametrize(
    ("is_close", "may_count_a_stray", "is_proof"),
    [(True, False, True), (False, False, False), (True, True, False)],
)
def test_a_whole_set_proves_a_gap_that_is_not_bare_unless_a_stray_may_stand_in_for_a_piece(
    monkeypatch, is_close, may_count_a_stray, is_proof
):
    found, model, memory = standing(Mistake.MOVED)
    monkeypatch.setattr(memory.bare, "shows_in", lambda *_: False)
    model.may_count_a_stray = may_count_a_stray
    assert is_plain(replace(found, is_close=is_close), model) is is_proof


def test_a_notch_too_narrow_for_any_piece_may_be_a_finger_of_the_tables_colour():
    found, model, _ = standing(Mistake.MISSING)
    checks = tuple(check for check in found.verdict.checks if check.fault is Fault.GAP)
    for gap, is_proof in ((0.4, False), (0.58, True)):
        seen = amended(found, gap=gap, checks=checks)
        assert is_settled(seen, model, was_near=True) == seen.has_gap_in_view == is_proof


@pytest.mark.parametrize(("width", "is_proof"), [(0.47, False), (0.58, True)])
def test_a_bulge_too_narrow_for_any_piece_may_be_a_thick_pieces_wall(width, is_proof):
    found, model, _ = standing(Mistake.MISSING)
    spill = Check(fault=Fault.SPILL, value=width, limit=0.3, reason=Reason.STICKS_OUT, words="")
    assert is_settled(amended(found, checks=(spill,), gap=width), model, was_near=True) == is_proof


def test_seven_pieces_prove_no_gap_in_which_the_network_half_sees_another(monkeypatch):
    found, model, memory = standing(Mistake.MOVED)
    monkeypatch.setattr(memory.bare, "shows_in", lambda *_: False)
    found = replace(found, misfits=1)

    def is_loose():
        unfinished = Unfinished(model, memory, NearBuild(model, memory))
        unfinished.take(replace(found, frame=replace(found.frame, time=model.moved_at)))  # not yet settled
        return unfinished.loose_at > 0

    assert is_plain(found, model) and is_loose()
    view = model.scene.view_of(found.hole.pixels)
    view.maps[(*view.index_of(found.hole.pixels), TOP)] = 0.5
    assert not (is_plain(found, model) or is_loose())


@pytest.mark.parametrize(("width", "is_in_view"), [(0.33, False), (0.5, True)])
def test_a_wide_spill_does_not_make_a_narrow_gap_plain(width, is_in_view):
    found, _, _ = standing(Mistake.MISSING)
    spill = Check(fault=Fault.SPILL, value=0.8, limit=0.3, reason=Reason.STICKS_OUT, words="")
    checks = spill, replace(spill, fault=Fault.GAP, value=width)
    assert amended(found, gap=0.8, checks=checks).has_gap_in_view is is_in_view


@pytest.mark.parametrize(
    ("fitted", "width", "is_proof"), [(4, 0.36, False), (4, 0.45, True), (7, 0.36, True)]
)
def test_a_narrow_refusal_of_an_outline_proves_nothing_since_the_next_frame_may_pass(fitted, width, is_proof):
    found, model, _ = standing(Mistake.MOVED)
    spill = Check(fault=Fault.SPILL, value=width, limit=0.3, reason=Reason.STICKS_OUT, words="")
    seen = amended(found, checks=(spill,), gap=width, pieces=found.verdict.pieces[:fitted])
    assert is_settled(seen, model, was_near=True) == is_proof


def test_loose_pieces_of_a_set_that_is_not_known_are_no_near_build():
    """The bridge can be shrunk to fit inside one of them."""
    table, watcher = LiveTable(1, (640, 540), fps=10), Table([Seat("Player 1", WHOLE_PICTURE)])
    table.players[0].leave(0)
    image = table.read().image
    cv2.fillPoly(image, [np.array([(200, 200), (400, 200), (200, 400)])], (40, 40, 200))
    watcher.start_race(load_card("bridge"))
    verdict = watcher.step(Frame(image, 0.0)).seats[0].verdict
    assert verdict.outline
    assert not close_look(verdict, None).may_be_near


def test_a_printed_figure_beside_a_real_piece_does_not_set_the_size():
    _, model, _ = standing(None)
    scene, seen = replace(model.scene, known=None), model.scene.sets[0]
    large = replace(scene.blobs[0], shape=shapely.box(0, 0, 400, 400))
    assert _sets_the_size(seen, scene)
    assert not _sets_the_size(seen, replace(scene, blobs=(*scene.blobs, large)))


def test_seven_that_leave_much_of_their_blobs_over_set_no_size_while_a_hand_may_hide_the_real_ones():
    _, model, _ = standing(None)
    blobs = tuple(replace(each, shape=each.shape.buffer(8)) for each in model.scene.blobs)
    scene, seen = replace(model.scene, known=None, blobs=blobs), model.scene.sets[0]
    assert _sets_the_size(seen, scene)
    assert not _sets_the_size(seen, replace(scene, hands=(shapely.box(0, 0, 9, 9),)))


@pytest.mark.parametrize(
    ("first_look_passes", "is_worked_beside", "winners"),
    [(True, True, ["Player 1"]), (False, False, ["Player 1"]), (False, True, [])],
)
def test_an_untouched_figure_that_only_a_later_look_passes_is_scenery_in_a_seat_that_is_in_use(
    monkeypatch, first_look_passes, is_worked_beside, winners
):
    table = LiveTable(1, (480, 540), 10)
    table.players[0].place(CAT, at=0)
    image, judging_each = table.read().image, seat_judge.judging_each

    def refusing_at_first(*arguments):
        verdicts = yield from judging_each(*arguments)
        is_passed = first_look_passes or watcher.report.time > 1
        return verdicts if is_passed else [replace(each, reason=Reason.STICKS_OUT) for each in verdicts]

    monkeypatch.setattr(seat_judge, "judging_each", refusing_at_first)
    watcher = Table([Seat("Player 1", WHOLE_PICTURE)])
    watcher.start_race(CAT)
    for tenth in range(30):
        corner = image.copy()
        corner[8:32, 8:32] //= 1 + 3 * (is_worked_beside and tenth > 1)
        watcher.step(Frame(corner, tenth / 10))
        if tenth == 15:
            watcher._watched[0].looks.forget()
    assert [finish.seat for finish in watcher.last_call().finishes] == winners


@pytest.mark.parametrize(
    ("is_plain_shape", "comes_at", "loose", "winners"),
    [(True, 0, 4, []), (True, 0, 1, ["Player 1"]), (True, 0.2, 4, ["Player 1"]), (False, 0, 4, ["Player 1"])],
)
def test_a_plain_shape_that_stood_beside_most_of_a_set_from_the_start_is_its_box(
    monkeypatch, is_plain_shape, comes_at, loose, winners
):
    table = LiveTable(2, (960, 540), 10, look=["seamless", "seven-colours"])
    builder, other = table.players
    builder.leave(0, at=0)
    builder.place(CAT, at=comes_at)
    builder.wave(0.4, at=0.4)
    other.scatter(0, at=0)
    judging_each = seat_judge.judging_each

    def as_a_plain_shape(*arguments):
        verdicts = yield from judging_each(*arguments)
        return [replace(each, could_be_anything=is_plain_shape) for each in verdicts]

    monkeypatch.setattr(seat_judge, "judging_each", as_a_plain_shape)
    watcher = Table([Seat("Player 1", WHOLE_PICTURE)])
    watcher.start_race(CAT)
    for frame in islice(table, 20):
        cloth = np.median(frame.image[::20, 480::20], axis=(0, 1)).tolist()
        for piece in table.pieces_at(1)[loose:]:
            cv2.fillPoly(frame.image, [np.int32(shapely.get_coordinates(piece.shape.buffer(6)))], cloth)
        watcher.step(frame)
    assert [finish.seat for finish in watcher.last_call().finishes] == winners


@pytest.mark.parametrize(("card", "is_plain_shape"), [(OPENING_SQUARE, True), (CAT, False)])
def test_only_a_plain_outline_could_be_anything(card, is_plain_shape):
    table = LiveTable(1, (480, 540), 10, look="seamless")
    table.players[0].place(card, at=0)
    verdict = judge(observe(table.read().image), card)
    assert verdict.accepted and verdict.could_be_anything is is_plain_shape
