"""A piece's track, on bare sightings."""

import cmath
import math

from hypothesis import given
from hypothesis import strategies as st

from referee.table.tracking.track import MOVED, PieceState, PieceTrack, Sighting, Span

HERE, HIDDEN, GONE = Sighting(0j), Sighting(), Sighting(is_gone=True)


def followed(*sightings):
    """Ten frames a second, after one at time 0 in which it lay at the origin."""
    track = PieceTrack(0j, 0.0)
    for count, sighting in enumerate(sightings, 1):
        track.update(sighting, count / 10)
    return track


def test_hidden_is_not_absent():
    track = followed(HERE, *[HIDDEN] * 30)
    assert (track.state, track.seen_at, track.has_left(3.1)) == (PieceState.HIDDEN, 0.1, False)
    track.update(HERE, 3.2)
    assert (track.state, track.arrival) == (PieceState.VISIBLE, Span(-math.inf, 0.0))


def test_it_arrives_between_the_last_sight_of_it_elsewhere_and_the_first_in_place():
    track = followed(HERE, Sighting(1), HIDDEN, HIDDEN, Sighting(2), Sighting(2.05))
    assert (track.arrival, track.departure, track.seen_at) == (Span(0.2, 0.5), Span(0.1, 0.2), 0.6)


def test_a_turn_on_the_spot_is_a_move():
    assert followed(HERE, Sighting(0j, cmath.rect(1, math.radians(20)))).arrival == Span(0.1, 0.2)


def test_a_slow_slide_is_a_move():
    assert followed(*(Sighting(0.03 * step) for step in range(20))).arrival.by > 1.0


def test_a_brief_absence_from_the_very_same_place_was_an_arm():
    track = followed(HERE, GONE, GONE, HERE)
    assert (track.arrival.by, track.departure, track.has_left(9)) == (0.0, None, False)


def test_one_frame_of_absence_just_before_it_is_hidden_was_the_hand():
    assert followed(HERE, GONE, HIDDEN).departure is None
    assert followed(HERE, GONE, GONE, HIDDEN).departure == Span(0.1, 0.2)
    assert followed(HERE, HIDDEN, GONE, HIDDEN).departure == Span(0.1, 0.3)


def test_a_long_absence_is_a_departure():
    track = followed(HERE, *[GONE] * 30)
    assert track.state is PieceState.LOST and track.has_left(3.1) and track.departure == Span(0.1, 0.2)


def test_a_return_to_the_very_same_place_leaves_the_departure_in_doubt():
    track = followed(HERE, *[GONE] * 8, HERE, HERE, Sighting(1))
    assert track.departure == Span(0.1, 1.2)


def test_it_is_sought_where_it_was_heading_but_not_for_long():
    track = followed(Sighting(0.2), Sighting(0.4), HIDDEN)
    assert track.expected(0.4).real > 0.6 and track.expected(0.6) is None


@given(st.lists(st.complex_numbers(max_magnitude=MOVED * 0.99), max_size=30))
def test_trembling_edges_never_move_it(centres):
    assert followed(*map(Sighting, centres)).arrival.by == 0.0


@given(st.lists(st.sampled_from([HERE, HIDDEN, GONE, Sighting(0.15), Sighting(1j)]), max_size=30))
def test_an_arrival_is_a_span_that_ends_no_later_than_the_last_sight(sightings):
    track = followed(*sightings)
    assert track.arrival.after < track.arrival.by <= track.seen_at


def test_what_little_shows_must_show_twice():
    corner = Sighting(0j, is_partial=True)
    assert HERE.bears_out(HIDDEN) and corner.bears_out(corner) and not corner.bears_out(HIDDEN)


def test_what_little_shows_takes_back_an_absence_at_once():
    assert Sighting(0j, is_partial=True, loose_edge=0.5).bears_out(Sighting(is_gone=True))


def test_an_edge_that_could_be_sliding_counts_only_while_as_much_of_it_shows():
    edge = Sighting(0j, loose_edge=1.0)
    assert edge.bears_out(Sighting(0j, loose_edge=1.03)) and not edge.bears_out(Sighting(0j, loose_edge=1.2))


def test_a_piece_that_was_only_glimpsed_elsewhere_is_not_under_way_and_is_sought_where_it_rested():
    glimpses = HERE, HIDDEN, Sighting(0.14), HIDDEN
    assert not followed(*glimpses).is_under_way
    assert followed(HERE, Sighting(0.07), Sighting(0.14), HIDDEN).is_under_way
    assert followed(*glimpses, HIDDEN, HIDDEN).centre == 0
