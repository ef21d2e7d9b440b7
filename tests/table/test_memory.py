"""The steadied, evenly lit frames."""

import cv2
import numpy as np
import pytest

from referee import load_card
from referee.arrays import Region
from referee.geometry.plane import project
from referee.simulator.live import LiveTable
from referee.sources.frame import Frame
from referee.table.tracking.memory import TableMemory
from referee.vision.segmentation import UNLIKE_TABLE
from referee.vision.view import View

MIDDLE = np.array([320.0, 240.0])


def shifted(image, across, down):
    return cv2.warpAffine(
        image, np.float32([[1, 0, across], [0, 1, down]]), (640, 480), borderMode=cv2.BORDER_REFLECT
    )


@pytest.mark.parametrize("sway", [0, 4])
def test_the_camera_is_followed_on_a_plain_table_while_a_hand_builds(sway):
    table, memory, errors = LiveTable(1, (640, 480), fps=15, duration=4), TableMemory(640, 480), []
    table.players[0].build(load_card("cat"), 2.0, at=1.0, linger=0.3)
    for frame in table:
        shift = sway * np.array([np.sin(27 * frame.time), np.sin(19 * frame.time)])
        steady = memory.add(Frame(shifted(frame.image, *shift), frame.time))
        errors.append(project(steady.to_picture, MIDDLE) - MIDDLE - shift)
    # While every piece is swept up there is nothing to go by.
    assert np.abs(errors[:15]).max() < 1 and np.ptp(errors[30:], axis=0).max() < 1.5


def test_nothing_moves_at_the_edge_of_a_swaying_picture():
    memory, rng = TableMemory(640, 480), np.random.default_rng(0)
    cloth = np.kron(rng.integers(30, 230, (26, 34, 3)), np.ones((20, 20, 1))).astype(np.uint8)
    for index in range(30):
        across, down = (20 + 5 * np.sin(np.multiply(index, (0.9, 1.3)))).round().astype(int)
        steady = memory.add(Frame(cloth[down : down + 480, across : across + 640], index / 30))
    assert steady.moved_at() == 0


@pytest.mark.parametrize("stir", [(4, 0), (0, 4)])
def test_a_figure_and_a_hand_that_stirs_far_from_it_do_not_add_up_to_a_zoom_or_a_turn(stir):
    """The camera moves a little too, so that the figure's corners do not simply stay."""
    memory, rng = TableMemory(640, 480), np.random.default_rng(0)
    figure, hand = np.zeros((2, 480, 640, 3), np.uint8)
    figure[200:270, 60:130] = np.kron(rng.integers(0, 150, (7, 7, 1)), np.ones((10, 10, 3)))
    hand[210:260, 540:590] = np.kron(rng.integers(0, 150, (5, 5, 1)), np.ones((10, 10, 3)))
    for index in range(5):
        memory.add(Frame(figure + hand + 80, index / 10))
    steady = memory.add(Frame(shifted(figure + shifted(hand, *stir), 2, 0) + 80, 0.5))
    assert project(steady.to_picture, MIDDLE) - MIDDLE == pytest.approx((2, 0), abs=0.4)


@pytest.mark.parametrize("size", [(1, 1), (3, 700), (640, 480)])
def test_blank_pictures_of_any_size_and_then_a_busy_one_are_taken(size):
    memory, rng = TableMemory(*size), np.random.default_rng(0)
    blank, busy = np.zeros((*size[::-1], 3), np.uint8), rng.integers(0, 255, (*size[::-1], 3), np.uint8)
    for time, image in enumerate([blank, blank, busy, busy, blank]):
        memory.add(Frame(image, time))
    assert (memory.latest.to_picture == np.eye(3)).all()


def test_a_change_is_placed_and_dated_and_then_over():
    table, memory = LiveTable(2, (960, 540), fps=10, duration=2), TableMemory(960, 540)
    table.players[1].place(load_card("cat"), at=0.5)
    for frame in table:
        memory.add(frame)
    assert memory.latest.moved_at(Region(0, 0, 480, 540)) == 0
    assert 0.5 <= memory.latest.moved_at(Region(480, 0, 480, 540)) <= 0.6


def test_it_keeps_every_recent_frame_and_some_old_ones_in_bounded_room():
    memory = TableMemory(16, 16)
    for count in range(600):
        memory.add(Frame(np.zeros((16, 16, 3), np.uint8), count / 30))
    times = np.array([frame.time for frame in memory.frames])
    assert len(times) <= 65 and times[0] < times[-1] - 9
    assert np.diff(times[times > times[-1] - 0.5]).max() < 0.04


@pytest.mark.parametrize(
    ("is_odd", "came_at", "seen_at", "is_learned"),
    [(False, 1, 2, True), (True, 0, 0, False), (True, 0, 1, True), (True, 1, 2, False), (True, 1, 5, True)],
)
def test_a_tray_is_learned_as_table_only_after_a_longer_rest_than_an_arm_takes(
    is_odd, came_at, seen_at, is_learned
):
    memory, maps = TableMemory(640, 480), np.zeros((480, 640, 4), np.float32)
    maps[200:300, 200:400, UNLIKE_TABLE] = is_odd
    for time in range(seen_at + 1):
        image = np.full((480, 640, 3), 150, np.uint8)
        if time >= came_at:
            image[200:300, 200:400] = (30, 30, 160)
        memory.add(Frame(image, time))
    memory.bare.learn([View(Region(0, 0, 640, 480), image, maps)], memory.latest, memory.began_at)
    assert memory.bare.shows_in(memory.latest, np.float32([[MIDDLE]])) is is_learned


@pytest.mark.parametrize(("learned", "is_kept"), [(250, False), (60, True)])
def test_a_right_figure_unlearns_only_the_table_that_was_its_own_pieces(learned, is_kept):
    memory = TableMemory(640, 480)
    memory.bare.image[:] = learned
    frame = memory.add(Frame(np.full((480, 640, 3), 250, np.uint8), 0))
    memory.bare.unlearn([np.array([(100, 100), (500, 100), (500, 400), (100, 400)])], frame)
    assert memory.bare.image[250, 300].any() == is_kept and memory.bare.image[50, 50].all()
