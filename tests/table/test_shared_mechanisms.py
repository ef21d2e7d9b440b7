import numpy as np

from referee.arrays import Region
from referee.sources.frame import Frame
from referee.table.clock import blind_spells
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


def test_frames_that_a_busy_reader_missed_are_no_blind_spell():
    image = np.zeros((2, 2, 3), np.uint8)
    missed = tuple(Frame(image, time) for time in (1, 2, 7))
    assert blind_spells(0, Frame(image, 8, missed), 1.5) == [(2, 7)]


def test_neighbouring_seats_still_meet_at_another_resolution():
    left, right = (Seat("", Region(x, 0, 333, 100)).scaled(1.5, 1.5).region for x in (1, 334))
    assert left.x + left.width == right.x
