from random import Random

import pytest

from referee.cards.card import Deck
from referee.modes.solo.solving import all_solutions
from referee.records.hall import Board, CardTime
from referee.rules.solo.daily import card_id_on
from referee.rules.solo.run import easiest_first
from referee.ui.solo import picker
from referee.ui.solo.menu import SoloMenu
from tests.ui.driver import click, labels
from tests.ui.solo.hands import build

NOON = 1_800_014_400


@pytest.fixture
def menu(app):
    app.hall.clock = lambda: NOON
    app.push(SoloMenu(app, seed=3))
    return app.screens[-1]


def test_the_card_of_the_day_adds_to_the_streak_and_the_collection_and_next_moves_on(app, menu):
    for day in range(2):
        app.hall.clock = lambda day=day: NOON + day * 24 * 3600
        assert not menu.collection.has_solved_today
        menu.play_daily(True)
        screen = app.screens[-1]
        card = screen.session.card
        assert card.id == card_id_on(app.hall.today())
        all_solutions(card)
        click(app, "Tap to start")
        build(app, screen.view)
        app.tick(2)
        click(app, ("Next card", "Random")[day])
        assert screen.session.is_running and screen.session.card.id not in menu.collection.solved
        click(app, "Back")
    assert (menu.collection.streak, menu.collection.has_solved_today) == (2, True)
    assert menu.collection.solved == {entry.card_id for entry in app.hall.top(Board.SCREEN_PRACTICE)}
    assert f"2 of {len(menu.cards)} solved" in labels(app)


def test_the_collection_counts_every_solve_and_shows_the_bests_of_the_chosen_pieces(app, menu):
    card = next(card for card in menu.cards if card.deck is Deck.BLUE)
    for seconds, aided in ((9.0, True), (20.0, False)):
        app.hall.save_time(
            Board.REAL_PRACTICE, CardTime("Player 1", card.id, card.name, seconds, aided=aided)
        )
    app.hall.save_time(Board.REAL_PRACTICE, CardTime("Player 1", "gone", "Gone", 5.0))
    app.hall.save_time(Board.REAL_PRACTICE, CardTime("Someone else", "cat", "Cat", 5.0))
    menu.enter()
    click(app, f"1 of {len(menu.cards)} solved")
    shown, bests = app.screens[-1], []
    for pieces in ("Real, no ticks", "On screen", "Real, with ticks"):
        bests.append(card.id in shown.bests and shown.bests[card.id].seconds)
        click(app, pieces)
    assert bests == [9, 20, False]


def test_next_climbs_the_deck_past_solved_cards_and_random_finds_the_last_unsolved(menu):
    collection, ladder = menu.collection, easiest_first([c for c in menu.cards if c.deck is Deck.RED])
    collection.solved = {ladder[4].id}
    assert collection.after(ladder[3], bool) == ladder[5]
    assert collection.after(ladder[-1], bool) == ladder[0]
    collection.solved = {card.id for card in menu.cards[1:]}
    assert collection.after(ladder[3], bool, Random(1)) == menu.cards[0]
    collection.solved.add(menu.cards[0].id)
    assert collection.after(ladder[3], bool) == ladder[4]


def test_the_collection_proves_only_the_cards_in_view_and_marks_those_for_real_pieces(app, menu, monkeypatch):
    asked, ladder = set(), easiest_first([card for card in menu.cards if card.deck is Deck.BLUE])
    monkeypatch.setattr(picker, "plays_on_screen", lambda card: asked.add(card) or card != ladder[0])
    menu.practise(True)
    click(app, ladder[0].name)
    assert asked == set(ladder[:18])
    assert "Use real pieces" in app.notices[0] and "Race the whole deck" in labels(app)
    click(app, "Race the whole deck")
    assert app.screens[-1].session.cards == tuple(ladder[1:])
