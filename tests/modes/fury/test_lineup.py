"""Set-up's reports are written here, so that squares can come and go without a picture."""

import numpy as np
import pytest

from referee.arrays import Region
from referee.judging.verdict import Reason, Verdict
from referee.modes.fury.areas import overlap
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.regulars import Regulars
from referee.rules.fury.options import LEVELS, Player, Side
from referee.sources.frame import Frame
from referee.table.reports import Seat
from referee.table.setup.session import SetupReport

FRAME = Frame(np.zeros((720, 1280, 3), np.uint8), 0)
QUARTERS = {"nw": (0, 0), "ne": (640, 0), "se": (640, 360), "sw": (0, 360)}


def show(lineup, seats):
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 70
    verdicts = [Verdict(Reason.CORRECT, "", outline=(corners + seat.region.centre,)) for seat in seats]
    lineup.follow(SetupReport(True, tuple(seats), tuple(verdicts)), FRAME)
    return [player.name for player in lineup.players]


def corners(**names):
    return [Seat(name, Region(*QUARTERS[corner], 640, 360)) for corner, name in names.items()]


@pytest.fixture
def again():
    lineup = Lineup()
    show(lineup, corners(nw="Ann", ne="Bob", se="Cy"))
    lineup.release()
    show(lineup, [])
    return lineup


def test_a_player_who_builds_in_another_corner_keeps_one_seat(again):
    assert show(again, corners(nw="Ann", ne="Bob", sw="Cy")) == ["Ann", "Bob", "Cy"]
    assert again.objection is None


def test_a_newcomer_who_is_quicker_does_not_keep_a_players_name(again):
    show(again, corners(sw="Ann"))
    assert show(again, corners(nw="Ann", ne="Bob", se="Cy", sw="Seat 4")) == ["Ann", "Bob", "Cy", "Player 4"]


def test_a_name_from_last_time_is_never_given_twice():
    lineup = Lineup()
    assert show(lineup, corners(ne="Ann")) == ["Ann"]
    assert show(lineup, corners(nw="Ann", ne="Seat 1")) == ["Ann", "Player 2"]


@pytest.mark.parametrize(
    "seats",
    [
        [Seat("Ann", Region(0, 0, 640, 720)), Seat("Bob", Region(640, 0, 640, 720))],
        corners(nw="Ann", se="Bob"),
    ],
)
def test_an_added_seat_is_a_free_area_that_waits(seats):
    lineup = Lineup()
    show(lineup, seats)
    assert lineup.add()
    names = show(lineup, seats)
    (added,) = (place for place in lineup.places if not place.built)
    assert len(set(names) - {"Ann", "Bob"}) == 1 == len(names) - 2
    assert not any(overlap(added.seat.region, place.seat.region) for place in lineup.places if place.built)
    assert min(added.seat.region[2:]) > 200
    assert lineup.objection is None


def test_a_level_and_a_side_are_remembered_by_name():
    known = Regulars(learner=("Bob",)).knowing(
        [Player("ann", (), LEVELS["Little"], Side.EXPERT), Player("Bob")]
    )
    lineup = Lineup(known)
    show(lineup, corners(nw="Ann", ne="Bob"))
    assert lineup.players == (Player("Ann", (), LEVELS["Little"], Side.EXPERT), Player("Bob"))


def test_players_keep_their_numbers_at_a_table_that_is_being_fixed_after_someone_left():
    (lineup := Lineup()).fix({0: Player("North"), 3: Player("West")}, None)
    assert lineup.numbers == (0, 3)
    lineup.release()
    assert lineup.numbers == (0, 1)
