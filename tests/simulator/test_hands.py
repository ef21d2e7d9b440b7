import numpy as np
import pytest
import shapely

from referee.cards.library import load_card
from referee.simulator.arranging import CLEARLY_WRONG, Mistake, difference
from referee.simulator.live import LiveTable
from referee.simulator.player import NEAR, STRAY_SLOT
from referee.simulator.sliding import Slide

CAT = load_card("cat")


def table(**options):
    return LiveTable(1, (400, 300), fps=10, noise=0, **options)


def run_to(live, time):
    return next(frame for frame in live if frame.time >= time - 1e-9).image


def figure_at(player, time):
    return tuple(
        track.at(time)[0].pose(kind) for track, kind in zip(player.pieces, player.kinds[:7], strict=False)
    )


def last_piece(player, time):
    return next(n for n in range(7) if figure_at(player, time - 0.1)[n] != figure_at(player, time)[n])


def share_hidden(image, clear, corners):
    y, x = np.indices(image.shape[:2])
    inside = shapely.contains_xy(shapely.Polygon(corners).buffer(-1.5), x, y)
    hue, clear_hue = (each[inside] / each[inside].sum(axis=1, keepdims=True) for each in (image, clear))
    return (np.abs(hue - clear_hue).max(axis=1) > 0.03).mean()  # A shadow leaves the hue alone.


@pytest.mark.parametrize("look", ["seven-colours", "seamless"])
def test_the_last_piece_slides_home_turning_and_through_no_other(look):
    player = table(look=look).players[0]
    timing = player.build(CAT, 2, slide=Slide(0.5, turn=20))
    last, home = last_piece(player, 2), figure_at(player, 2)
    assert timing.done_at == 2 and home == figure_at(player, 9) and difference(home, CAT.pieces) < 0.2

    def off(time):
        return np.linalg.norm(figure_at(player, time)[last].corners - home[last].corners, axis=1).max()

    passing = [figure_at(player, time) for time in np.linspace(1.5, 2, 11)]
    assert off(1.5) > 1 and off(1.7) - off(1.8) > 2 * off(1.9) > 0
    assert off(2 - timing.near_for) <= NEAR < off(2 - timing.near_for - 0.02)
    assert [figure[last].angle - home[last].angle for figure in passing[::5]] == pytest.approx([20, 10, 0])
    assert all(shapely.union_all([pose.polygon for pose in figure]).area > 7.97 for figure in passing)


@pytest.mark.parametrize("seed", range(3))
def test_a_slid_piece_shows_under_the_fingers_which_rest_and_then_leave(seed):
    live = table(seed=seed)
    timing = live.players[0].build(CAT, 1, slide=Slide(), linger=0.3)
    last = last_piece(live.players[0], 1)
    held, rested, clear = (run_to(live, time) for time in (1, 1.3, timing.clear_at))
    assert np.array_equal(held, rested)
    assert 0.05 < share_hidden(held, clear, live.pieces_at(0)[last].corners) < 0.7


def test_a_piece_slid_through_its_place_does_not_pause_and_is_left_off():
    player = table().players[0]
    player.build(CAT, 2, slide=Slide(0.6, through=True))
    before, passing, after, left = (
        difference(figure_at(player, at), CAT.pieces) for at in (1.6, 1.7, 1.8, 9)
    )
    assert passing < 0.2 < min(before, after) and left > CLEARLY_WRONG


@pytest.mark.parametrize("seed", range(3))
def test_a_slide_pauses_plainly_short_of_its_place_and_is_then_nudged_home(seed):
    player = table(seed=seed).players[0]
    player.build(CAT, 2, slide=Slide(1.0, pause=0.5))
    assert figure_at(player, 1.25) == figure_at(player, 1.75) != figure_at(player, 1.8)
    assert difference(figure_at(player, 1.5), CAT.pieces) > CLEARLY_WRONG
    assert difference(figure_at(player, 2), CAT.pieces) < 0.2


def test_a_slide_that_is_stopped_keeps_its_path_until_then():
    player = table().players[0]
    player.build(CAT, 2, slide=Slide(0.5, turn=20))
    planned = [figure_at(player, time) for time in (1.6, 1.7, 1.7)]
    player.stop(1.7)
    assert [figure_at(player, time) for time in (1.6, 1.7, 9)] == planned


@pytest.mark.parametrize("is_still", [True, False], ids=["resting", "hovering"])
def test_a_hand_covers_much_of_the_figure_and_moves_nothing(is_still):
    live = table()
    player, clear = live.players[0], live.read().image
    timing = (player.rest if is_still else player.hover)(1)
    first, second = run_to(live, 0.3), run_to(live, 0.8)
    figure = shapely.MultiPoint(np.concatenate([piece.corners for piece in live.pieces_at(0)])).convex_hull
    assert share_hidden(first, clear, figure.exterior) > 0.35
    assert np.array_equal(first, second) is is_still
    assert np.array_equal(clear, run_to(live, timing.clear_at))


def test_a_palm_hides_an_eighth_piece():
    live = table(tilt=40)
    player = live.players[0]
    with pytest.raises(ValueError, match="no eighth piece"):
        player.rest(on_eighth=True)
    player.place(CAT, mistake=Mistake.EXTRA)
    clear = live.read().image
    player.rest(on_eighth=True)
    eighth = player.pieces[STRAY_SLOT].at(0)[0].pose(player.kinds[STRAY_SLOT])
    assert share_hidden(run_to(live, 0.5), clear, live.view.to_image(eighth.corners, 0.12)) > 0.85


def test_an_arm_can_have_the_colour_of_the_table():
    live = table(surface="cloth")
    live.players[0].leave(0)
    bare = live.read().image.astype(int)
    live.players[0].rest(1)
    plain = run_to(live, 0.3)
    live.camouflage(0)
    is_arm = np.abs(plain - bare).max(axis=2) > 50
    assert is_arm.sum() > 1000 and np.median(np.abs(run_to(live, 0.4) - bare)[is_arm]) < 12
