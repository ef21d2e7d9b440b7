import numpy as np

from referee.arrays import Region
from referee.sources.frame import Frame
from referee.table.clock import Outages, RaceClock
from referee.table.outcome import outcome_of
from referee.table.reports import Seat
from referee.table.seating import match_places


def test_finishes_in_one_frame_are_a_dead_heat_and_the_next_frame_is_not():
    assert outcome_of({}) is None
    outcome = outcome_of({"b": 2.0, "a": 2.0, "c": 2.0 + 1 / 60})
    assert (outcome.winners, outcome.time, outcome.is_dead_heat) == (("b", "a"), 2.0, True)


def test_places_are_matched_as_a_whole_and_far_ones_are_new():
    assert match_places([(0, 0), (10, 0)], [(16, 0), (6, 0)]) == {0: 1, 1: 0}
    assert match_places([(0, 0), (10, 0)], [(90, 0), (9, 0), (50, 50)], within=5) == {1: 1}
    assert match_places([(0, 0), (10, 0)], [(8, 0)]) == {0: 1}
    assert match_places([], [(1, 1)]) == {}


def frame_at(time, missed=()):
    return Frame(np.zeros((2, 2, 3), np.uint8), time, tuple(map(frame_at, missed)))


def test_frames_that_a_busy_reader_missed_are_no_outage():
    outages = Outages(lost_after=1.5)
    outages.follow(frame_at(0))
    outages.follow(frame_at(8, missed=(1, 2, 7)))
    assert outages.spells == [(2, 7)]


def test_the_clock_leaves_out_the_time_without_a_camera():
    clock = RaceClock(10)
    clock.outages.follow(frame_at(14))
    clock.outages.lose_camera()
    assert clock.reading(30) == 4
    clock.outages.follow(frame_at(30))
    assert [clock.reading(at) for at in (9, 13, 20, 33)] == [0, 3, 4, 7]


def test_a_pause_and_an_outage_that_overlap_are_left_out_once():
    clock = RaceClock(0, Outages(lost_after=1.5), pauses=[2, 5, 9])
    for time in (3, 4, 7):
        clock.outages.follow(frame_at(time))
    assert [clock.reading(at) for at in (1, 6, 8, 20)] == [1, 2, 3, 4]
    assert [clock.is_paused(at) for at in (1, 3, 6, 10)] == [False, True, False, True]


def test_neighbouring_seats_still_meet_at_another_resolution():
    left, right = (Seat("", Region(x, 0, 333, 100)).scaled(1.5, 1.5).region for x in (1, 334))
    assert left.x + left.width == right.x
