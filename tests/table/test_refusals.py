"""A look that a hand may have spoiled proves nobody unfinished."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
import shapely

from referee import load_card
from referee.judging.judge import judge
from referee.judging.verdict import DEFAULT, Check, Fault, Reason
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.sources.frame import Frame
from referee.table.dating import Dating
from referee.table.refusals import (
    has_gap_in_view,
    hole_in,
    is_half_done,
    is_near,
    is_plain,
    is_settled,
    looks_bare,
)
from referee.table.reports import WHOLE_PICTURE, Seat
from referee.table.seat_model import _sets_the_size
from referee.table.table import Table
from referee.table.tracking.steady_frame import LONGEST_REST
from referee.vision.scene import Scene
from referee.vision.segmentation import HAND, TOP, UNLIKE_TABLE
from tests.table.test_table import CAT, seated, watch


def standing(mistake):
    table, watcher = seated(1)
    watch(table, watcher, table.players[0].build(CAT, 0.6, mistake=mistake).clear_at + 1.0)
    model, memory = watcher._watched[0].model, watcher._memory
    return judge(model.scene, CAT), model, memory


def test_a_mirror_image_counts_only_with_no_hand_on_it():
    verdict, model, memory = standing(Mistake.MIRRORED)
    assert verdict.reason is Reason.MIRRORED
    for hidden, is_proof in ((0.0, True), (0.1, False)):
        seen = replace(verdict, hidden=hidden, gap=0.05)
        assert is_plain(seen, model, DEFAULT, memory.latest, is_close=False) is is_proof
        assert is_settled(seen, model, memory.latest, was_near=False) is is_proof


@pytest.mark.parametrize(("unlike_table", "is_proof"), [(0.0, True), (1.0, False)])
def test_a_gap_that_is_not_the_tables_colour_may_be_an_overlooked_arm(monkeypatch, unlike_table, is_proof):
    verdict, model, memory = standing(Mistake.MISSING)
    maps = np.eye(4)[UNLIKE_TABLE] * unlike_table
    monkeypatch.setattr(Scene, "evidence", lambda scene, spots: np.tile(maps, (len(spots), 1)))
    assert is_settled(verdict, model, memory.latest, was_near=False) == is_proof


@pytest.mark.parametrize(("is_close", "is_refused"), [(True, False), (False, True), (False, False)])
def test_a_glances_gap_is_kept_for_dating_only_if_it_proved_the_seat_unfinished(is_close, is_refused):
    verdict, model, memory = standing(Mistake.MISSING)
    dating = Dating(model, memory)
    dating.take(verdict, memory.latest, is_close, is_refused)
    assert [is_bare for _, is_bare in dating._gaps] == [True] * (is_close or is_refused)


def test_a_gap_is_bare_only_if_the_network_finds_neither_piece_nor_hand_in_it(monkeypatch):
    verdict, model, memory = standing(Mistake.MISSING)
    hole = hole_in(verdict, memory.latest)
    assert looks_bare(hole, model.scene, memory.latest)
    for maps in 0.4 * np.eye(4)[[TOP, HAND]]:
        monkeypatch.setattr(Scene, "evidence", lambda _, spots, maps=maps: np.tile(maps, (len(spots), 1)))
        assert not looks_bare(hole, model.scene, memory.latest)


def test_a_build_is_half_done_only_if_hands_are_on_it_and_most_of_a_known_set_is_far_from_the_card():
    near, model, _ = standing(Mistake.MISSING)
    far, scene = replace(near, closeness=0.5), replace(model.scene, hands=(shapely.box(0, 0, 9, 9),))
    assert is_half_done(far, scene) and not is_half_done(near, scene)
    assert not any(
        is_half_done(far, replace(scene, **lack)) for lack in ({"hands": ()}, {"known": None}, {"sets": ()})
    )


def test_a_bare_gap_proves_nothing_at_once_where_the_hands_have_the_tables_colour():
    table, watcher = seated(1)
    table.camouflage(0)
    watch(table, watcher, table.players[0].build(CAT, 1.5, mistake=Mistake.MISSING).clear_at + 1.0)
    model, frame = watcher._watched[0].model, watcher._memory.latest
    verdict = judge(model.scene, CAT)
    assert verdict.reason is Reason.MISSING and not is_settled(verdict, model, frame, was_near=False)
    assert not is_plain(verdict, model, DEFAULT, frame, is_close=True)
    watch(table, watcher, table.now() + LONGEST_REST)
    assert is_settled(verdict, model, watcher._memory.latest, was_near=False)


def test_a_near_build_that_has_lost_half_its_pieces_or_its_edges_may_be_under_an_arm():
    verdict, model, memory = standing(Mistake.MISSING)
    blurred = Check(fault=Fault.EDGE_UNSEEN, value=2, limit=1, reason=Reason.NO_PIECES, words="")
    assert is_settled(verdict, model, memory.latest, was_near=True)
    for seen in (replace(verdict, closeness=0.5), replace(verdict, checks=(*verdict.checks, blurred))):
        assert is_settled(seen, model, memory.latest, was_near=False)
        assert not is_settled(seen, model, memory.latest, was_near=True)


def test_a_glance_at_a_whole_set_proves_no_gap_that_is_not_bare(monkeypatch):
    """A stray may have stood in for a piece that it missed."""
    verdict, model, memory = standing(Mistake.MOVED)
    monkeypatch.setattr(memory.bare, "shows_in", lambda *_: False)
    assert [is_plain(verdict, model, DEFAULT, memory.latest, each) for each in (False, True)] == [
        False,
        True,
    ]


def test_a_notch_too_narrow_for_any_piece_may_be_a_finger_of_the_tables_colour():
    verdict, model, memory = standing(Mistake.MISSING)
    checks = tuple(check for check in verdict.checks if check.fault is Fault.GAP)
    for gap, is_proof in ((0.4, False), (0.58, True)):
        assert is_settled(replace(verdict, gap=gap, checks=checks), model, memory.latest, True) == is_proof
        assert has_gap_in_view(replace(verdict, gap=gap, checks=checks)) == is_proof


def test_loose_pieces_of_a_set_that_is_not_known_are_no_near_build():
    """The bridge can be shrunk to fit inside one of them."""
    table, watcher = LiveTable(1, (640, 540), fps=10), Table([Seat("Player 1", WHOLE_PICTURE)])
    table.players[0].leave(0)
    image = table.read().image
    cv2.fillPoly(image, [np.array([(200, 200), (400, 200), (200, 400)])], (40, 40, 200))
    watcher.start_race(load_card("bridge"))
    verdict = watcher.step(Frame(image, 0.0)).seats[0].verdict
    assert verdict.outline
    assert not is_near(verdict)


def test_a_printed_figure_beside_a_real_piece_does_not_set_the_size():
    _, model, _ = standing(None)
    scene, seen = replace(model.scene, known=None), model.scene.sets[0]
    large = replace(scene.blobs[0], shape=shapely.box(0, 0, 400, 400))
    assert _sets_the_size(seen, scene)
    assert not _sets_the_size(seen, replace(scene, blobs=(*scene.blobs, large)))
