import numpy as np
import pytest

from referee.cards.card import OPENING_SQUARE
from referee.cards.library import load_card
from referee.geometry.plane import unit_at
from referee.simulator.arranging import Mistake
from referee.table.table import Table
from tests.table.setup.watching import owners, table_for, troubles, watch


@pytest.mark.parametrize(
    ("seats", "options", "clockwise"),
    [
        (1, {"look": "wood", "surface": "cloth", "tilt": 28}, [0]),
        (2, {"look": ("pegs", "repeated-colours"), "surface": "dark", "tilt": 10}, [0, 1]),
        (3, {"look": "one-colour", "surface": "wood"}, [0, 1, 2]),
        (4, {"look": ("seven-colours", "one-colour", "pale-rims", "seamless")}, [0, 1, 3, 2]),
    ],
)
def test_each_square_gets_a_seat_and_its_size_is_learned(seats, options, clockwise):
    table = table_for(seats, **options)
    setup = watch(table)
    assert owners(setup.report.seats, table) == [[player] for player in clockwise]
    assert troubles(setup) == []
    for seat, player in zip(setup.report.seats, clockwise, strict=True):
        place = table.pieces_at(player)[0].corners.mean(axis=0)
        truth = unit_at(table.seats[player].known.to_image, place)
        assert unit_at(seat.known.to_image, place) == pytest.approx(truth, rel=0.06)


def test_the_colours_of_the_set_are_learned():
    table = table_for()
    (seat,) = watch(table).report.seats
    learned, true = np.array(seat.known.colours, float), np.array(table.players[0].look.colours, float)
    assert set(np.linalg.norm(learned[:, None] - true, axis=2).argmin(axis=1)) == set(range(7))


def test_a_seat_is_ticked_only_once_its_square_is_right():
    table = table_for(2)
    table.players[1].place(OPENING_SQUARE, mistake=Mistake.MISSING)
    setup = watch(table)
    assert owners(setup.report.seats, table) == [[0]]
    table.players[1].place(OPENING_SQUARE)
    assert owners(watch(table, setup=setup).report.seats, table) == [[0], [1]]


def test_a_hand_on_a_square_keeps_its_seat_and_leaving_frees_it():
    table = table_for(2)
    setup = watch(table)
    table.players[0].cover()
    table.players[1].leave(0)
    (seat,) = watch(table, 4, setup=setup).report.seats
    assert owners([seat], table)[0][0] == 0


def test_nothing_is_learned_while_the_exposure_is_settling():
    table = table_for()
    table.set_light(0.1)
    table.set_light(1, seconds=2)
    setup = watch(table, 1.8)
    assert not setup.report.settled and not setup.report.seats and not setup.report.advice
    assert len(watch(table, 2, setup=setup).report.seats) == 1


@pytest.mark.parametrize("upset", ["nudge", "dimmer and warmer"])
def test_the_seats_go_on_working_when_the_table_changes_after_set_up(upset):
    table, card = table_for(2, tilt=20), load_card("cat")
    watcher = Table(watch(table).report.seats)
    if upset == "nudge":
        table.bump(14)
    else:
        table.set_light(0.55, seconds=1, warmth=0.1)
    watcher.start_race(card, table.now())
    table.players[0].place(card, mistake=Mistake.MOVED)
    end = table.players[1].build(card, 1.2).clear_at + 1.5
    while table.now() < end:
        report = watcher.step(table.read())
    assert [finish.seat for finish in report.finishes] == ["Seat 2"]
