import cv2
import numpy as np
import pytest

from referee.cards.card import OPENING_SQUARE
from referee.cards.library import load_card
from referee.simulator.arranging import Mistake, difference
from referee.simulator.live import LiveTable

CAT = load_card("cat")


@pytest.fixture
def live():
    return LiveTable(2, (640, 360), fps=10, tilt=15, noise=0)


def run_to(live, time):
    return next(frame for frame in live if frame.time >= time - 1e-9).image


def figure_at(live, seat):
    return tuple(piece.pose for piece in live.pieces_at(seat))


def test_a_build_is_done_when_promised_and_the_neighbour_is_left_alone(live):
    build = live.players[0].build(CAT, seconds=2, at=0.5)
    assert build.done_at == 2.5
    before = run_to(live, 0.4)
    assert difference(figure_at(live, 0), OPENING_SQUARE.pieces) < 0.2
    run_to(live, 2.3)
    assert difference(figure_at(live, 0), CAT.pieces) > 0.3
    held = run_to(live, build.done_at)
    assert difference(figure_at(live, 0), CAT.pieces) < 0.2
    clear = run_to(live, build.clear_at)
    assert np.array_equal(clear, run_to(live, 4)) and not np.array_equal(clear, held)
    assert np.array_equal(before[:, 330:], clear[:, 330:])


def test_cached_layers_give_the_picture_that_a_fresh_table_does():
    def last_picture(fps):
        live = LiveTable(4, (640, 360), fps, look="pegs", noise=0, seed=5)
        for player, mistake in zip(live.players, list(Mistake)[:4], strict=True):
            player.build(CAT, 2, mistake=mistake)
        live.bump(at=1)
        live.lay_card(CAT, at=1.5)
        return run_to(live, 3)

    assert cv2.absdiff(last_picture(10), last_picture(1 / 3)).max() <= 2


@pytest.mark.parametrize("seat", range(4))
def test_an_arm_enters_from_the_edge_and_a_wave_moves_nothing(seat):
    live = LiveTable(4, (640, 360), fps=10, tilt=30, noise=0)
    before, wave = run_to(live, 0), live.players[seat].wave(1)
    changed = cv2.absdiff(before, run_to(live, 0.6)).max(axis=2) > 20
    assert changed[0 if seat < 2 else -1].any()
    assert np.array_equal(before, run_to(live, wave.clear_at))


def test_a_new_order_replaces_the_plan(live):
    live.players[0].build(CAT, 2)
    run_to(live, 1)
    live.players[0].stop()
    live.players[1].leave()
    stopped = figure_at(live, 0)
    run_to(live, 3)
    assert figure_at(live, 0) == stopped and figure_at(live, 1) == ()


def test_light_fades_and_a_bump_moves_the_picture_with_its_truth(live):
    bright, corner = run_to(live, 0).mean(), live.pieces_at(0)[0].corners[0]
    live.set_light(0.5, at=1, seconds=1)
    live.bump(10, at=3)
    assert [run_to(live, time).mean() / bright for time in (1, 1.5, 2)] == pytest.approx(
        [1, 0.75, 0.5], abs=0.01
    )
    run_to(live, 3)
    assert np.linalg.norm(live.pieces_at(0)[0].corners[0] - corner) == pytest.approx(10, abs=2)


def test_an_unplugged_table_acts_as_a_lost_camera(live):
    live.unplug(1, at=0.1)
    assert live.read() and live.read() is None
    assert live.is_live and not live.is_connected
    assert next(iter(live)).time == pytest.approx(1.1)
    assert live.is_connected
