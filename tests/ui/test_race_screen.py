import pytest

from referee.cards.card import Deck
from referee.cards.shipped import shipped_deck
from referee.simulator.set_up import learned_seats
from referee.table.table import Table
from referee.ui.race_screen import RaceScreen
from tests.modes.fury.party import small_table
from tests.ui.driver import tick_until


@pytest.mark.parametrize(("builders", "call"), [([1], "Player 2 wins!"), ([], "Nobody finished")])
def test_the_race_window_makes_the_call(app, builders, call):
    table, card = small_table(duration=2), shipped_deck(Deck.RED)[0]
    seats = learned_seats(table)
    for seat in builders:
        table.players[seat].place(card, at=0.5)
    watched = Table(seats)
    watched.start_race(card)
    app.push(screen := RaceScreen(table, watched, threaded=False))
    tick_until(app, lambda: screen.call, 12)
    assert screen.call == call
