"""When the watcher spares itself a look, and when it must not."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
import shapely

from referee import judge, load_card
from referee.judging.verdict import Tolerance
from referee.simulator.still import table
from referee.sources.frame import Frame
from referee.table import seat_finder
from referee.table.motion import FrameHistory, Thumbnail
from referee.table.round import Round
from referee.table.seat_finder import SeatFinder
from referee.table.seat_tracker import Effort, Progress, SeatTracker
from referee.vision.steps import run_through

CAT, SIZE = load_card("cat"), (960, 540)


def search(finder, image, time):
    frame = Frame(image, time)
    return run_through(finder.search(frame, Thumbnail.of(frame), [], CAT, Tolerance(), []))


@pytest.fixture(scope="module")
def pictures():
    """A few blocks on the left; and the same with a figure on the right."""
    still = table([CAT, CAT], size=SIZE)
    clutter = np.full_like(still.image, np.median(still.image, axis=(0, 1)))
    clutter[200:260, 100:160], clutter[280:340, 150:210] = (40, 40, 200), (200, 90, 40)
    return clutter, np.hstack([clutter[:, :480], still.image[:, 480:]])


def test_clutter_that_has_not_moved_is_judged_once_and_hides_no_newcomer(pictures, monkeypatch):
    clutter, joined = pictures
    judged, judging_each = [], seat_finder.judging_each

    def counting(scene, *rest):
        judged.append(len(scene.blobs))
        return judging_each(scene, *rest)

    monkeypatch.setattr(seat_finder, "judging_each", counting)
    finder = SeatFinder()
    assert search(finder, clutter, 0) is None and search(finder, clutter, 3) is None
    assert judged[0] > 0 and judged[1] == 0
    assert [seat.name for seat in search(finder, joined, 9)] == ["Seat 1"]


def test_searches_that_find_only_clutter_come_less_often(pictures):
    clutter, joined = pictures
    finder, waits = SeatFinder(), []
    for start in (0, 10, 20):
        search(finder, clutter, start)
        later = (
            wait for wait in range(9) if finder.is_due(Thumbnail.of(Frame(joined, start + wait)), [], [])
        )
        waits.append(next(later))
    assert waits == [3, 6, 6]


@pytest.mark.parametrize(
    ("progress", "wanted"),
    [(Progress.FAR_OFF, None), (Progress.CLOSE, Effort.FULL), (Progress.PROMISING, Effort.FULL)],
)
def test_a_whole_set_at_rest_gets_a_full_look_unless_it_is_far_from_the_card(progress, wanted):
    still = table(CAT, scattered=True, seed=1)
    tracker, frame = SeatTracker(still.seats[0]), Frame(still.image, 0.0)
    tracker.follow(shot := Thumbnail.of(frame))
    tracker.keep(run_through(tracker.look(frame, Effort.GLANCE, [])), Effort.GLANCE, shot)
    assert tracker.shows_whole_set and tracker.wanted(1.0, 0.5, progress) is wanted


@pytest.mark.parametrize(
    ("progress", "rests"),
    [(Progress.CLOSE, (0.05, 0.1)), (Progress.FAR_OFF, (0.6, 0.8))],
    ids=["close", "far"],
)
def test_a_glance_that_lost_pieces_is_checked_sooner_near_a_finish(progress, rests):
    still = table(CAT, seed=1)
    tracker, frame = SeatTracker(still.seats[0]), Frame(still.image, 0.0)
    tracker.follow(shot := Thumbnail.of(frame))
    scene = run_through(tracker.look(frame, Effort.GLANCE, []))
    tracker.keep(replace(scene, sets=()), Effort.GLANCE, shot)
    assert [tracker.wanted(rest, 0.5, progress) for rest in rests] == [None, Effort.FULL]


@pytest.mark.parametrize("has_hand", [True, False])
def test_a_glance_that_lost_pieces_rules_a_seat_out_only_while_a_hand_is_at_work(has_hand):
    still = table(CAT, scattered=True, seed=1)
    tracker, frame, history = SeatTracker(still.seats[0]), Frame(still.image, 1.0), FrameHistory()
    tracker.follow(shot := history.add(frame)[-1])
    race = Round(CAT, Tolerance(), 0.0, must_break=False)
    race.enter(tracker, was_there_at_start=True)
    scene = run_through(tracker.look(frame, Effort.GLANCE, []))
    some = replace(scene.sets[0], pieces=scene.pieces[:4])
    scene = replace(scene, sets=(some,), hands=(shapely.box(0, 0, 50, 50),) * has_hand)
    tracker.keep(scene, Effort.GLANCE, shot)
    race.entrants[tracker].consider(judge(scene, CAT), frame, shot, history)

    def owed_to_a_rival_done_at(time):
        with patch.object(Round, "leading_time", time):
            return race.owed_look(tracker)

    assert owed_to_a_rival_done_at(1.0) is (None if has_hand else Effort.FULL)
    assert owed_to_a_rival_done_at(1.2) is Effort.FULL
