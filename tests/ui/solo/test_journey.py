import numpy as np
import pytest

from referee.arrays import as_complex
from referee.cards.card import OPENING_SQUARE
from referee.cards.library import load_card
from referee.diagnostics.child import Child, child_table
from referee.modes.solo.solving import all_solutions
from referee.rules.solo.guide import Help
from referee.rules.solo.journey import PATIENCE
from referee.ui import alive
from referee.ui.solo.menu import SoloMenu
from referee.ui.sounds import Sound
from tests.ui.driver import click, labels, tick_until
from tests.ui.proofs import on_show
from tests.ui.solo.hands import follow


@pytest.fixture
def sounds(app):
    played = []
    app.play = played.append
    return played


def open_map(app, table=None):
    app.push(menu := SoloMenu(app, table))
    menu.journey(on_screen=table is None)
    all_solutions(app.screens[-1].session.next_card)
    return app.screens[-1]


def test_following_the_pictures_on_screen_earns_stars_that_the_player_keeps(app, sounds):
    journey = open_map(app)
    first = journey.session.next_card
    click(app, "Next card")
    for _ in range(7):
        follow(app, journey.view, journey.session.coach)
    assert [sound for sound in sounds if sound is not Sound.CLICK] == [Sound.READY] * 6 + [Sound.WIN]
    click(app, "Next card")
    assert journey.session.coach.card != first and journey.session.coach.guide.count == 0
    click(app, "Back")
    click(app, "Back")
    assert app.screens[-1].collection.solved == {first.id}
    assert open_map(app).session.journey.stars == {first.id: 3}
    app.keeper.change_player("Zoé")
    assert open_map(app).session.journey.stars == {}


def test_with_less_help_the_coach_points_only_when_asked_or_after_a_long_pause(app):
    journey = open_map(app)
    click(app, "Cuts")
    click(app, "Next card")
    coach = journey.session.coach
    for stuck in (lambda: click(app, "Hint"), lambda: app.tick(PATIENCE[Help.CUTS] + 1)):
        assert not coach.is_pointing
        stuck()
        assert coach.is_pointing
        follow(app, journey.view, coach)
    for _ in range(5):
        follow(app, journey.view, coach)
    assert [(each.stars, each.step) for each in app.keeper.people.builds("Player 1")] == [(2, Help.CUTS)]


def test_the_opening_square_is_coached_in_colours_and_is_no_step_of_the_journey(app):
    journey = open_map(app)
    all_solutions(OPENING_SQUARE)
    click(app, "Silhouette")
    click(app, OPENING_SQUARE.title)
    assert journey.session.coach.is_pointing
    for _ in range(7):
        follow(app, journey.view, journey.session.coach)
    assert journey.session.stars and not journey.session.journey.legs


def test_a_child_who_makes_mistakes_finishes_a_rendered_card_and_mixing_it_up_brings_the_next(app):
    table = child_table("seven-colours", "wood", 15, fps=5)
    session = open_map(app, table).session
    click(app, "Next card")
    child, coach = Child(table, errs=0.4), session.coach
    assert (
        child.build(coach, app.screens[-1].update)
        and not child.tally.faults
        and len(child.tally.mistakes) > 1
    )
    for _ in range(4):
        app.tick(1)
    assert session.coach is coach and "Next card" in labels(app)
    table.players[0].scatter()
    tick_until(app, lambda: session.coach is not coach, 15)


def test_a_seamless_square_is_to_be_spread_out_before_anything_is_pointed_to(app):
    table = child_table("seamless", "white", 0, fps=3)
    pieces = open_map(app, table).session.pieces
    click(app, "Next card")
    tick_until(app, lambda: pieces.is_heaped, 6)
    assert "Spread your pieces under the camera." in on_show(app)
    table.players[0].scatter()
    tick_until(app, lambda: not pieces.is_heaped, 9)
    assert len(pieces.on_card.poses) == 7


@pytest.mark.parametrize(
    ("card_id", "motion"), [("cat", "hop"), ("tuna", "swim"), ("crow", "flap"), ("waiter", "sway")]
)
def test_a_solved_figure_moves_as_its_kind_does_and_its_pieces_keep_their_shape(card_id, motion):
    card = load_card(card_id)
    assert alive.motion_of(card) is getattr(alive, motion)
    corners = as_complex(card.pieces[0].corners) / 8
    moved = alive.moved(corners, alive.motion_of(card), 1.0, 1.0)
    assert np.abs(moved - corners).max() > 0.01
    assert np.abs(np.diff(moved)) == pytest.approx(np.abs(np.diff(corners)))
