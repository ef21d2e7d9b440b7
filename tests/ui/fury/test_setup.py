import pygame

from referee.cards.card import OPENING_SQUARE
from referee.rules.fury.options import SECTION, Goal, HouseRules, Penalty, Player
from referee.table.setup.advice import Advice
from referee.table.setup.profile import load_profile
from referee.ui.fury.flow import FuryFlow
from referee.ui.fury.house_rules import HouseRulesScreen, RuleBook
from tests.modes.fury.party import small_table
from tests.ui.driver import click, labels, mouse, press, tick_until, type_text
from tests.ui.fury.family import set_up, wait_for
from tests.ui.proofs import on_show
from tools.mat import mat_picture


def enter(app, label, text):
    click(app, label)
    type_text(app, text)
    click(app, "Done")


def test_each_seat_is_ticked_as_its_square_is_built(app):
    table = small_table()
    table.players[0].leave(0)
    set_up(app, table)
    lineup = app.screens[-1].lineup
    enter(app, "Player 1", "Right")
    table.players[0].place(OPENING_SQUARE)
    tick_until(app, lambda: len(lineup.places) == 2, 20)
    assert [player.name for player in lineup.players] == ["Player 1", "Right"]
    assert all(place.built and place.seat.known for place in lineup.places)


def test_names_teams_and_rules_go_into_the_game_and_are_remembered(app):
    table = set_up(app)
    enter(app, "Player 2", "Owls")
    enter(app, "Make a team", "Zoë & 李")
    for label in ("To win", "House rules", "Every rule", "A wrong call", "Done", "Done", "Start"):
        click(app, label)
    match = app.screens[-1].view.state.match
    assert match.players == (Player("Zoë & 李", ("Zoë", "李")), Player("Owls"))
    assert match.rules == HouseRules(goal=Goal.SEVEN_CARDS, wrong_call=Penalty.SIT_OUT)
    assert app.settings.read(SECTION, HouseRules()) == match.rules
    app.screens.clear()
    app.push(FuryFlow(app, table))
    wait_for(app, "Owls")
    assert app.screens[-1].lineup.players == match.players


def test_a_preset_sets_the_rules_of_play_and_keeps_how_the_table_is_run(app):
    app.settings.write(SECTION, HouseRules(hands_free=False, strict=True))
    app.push(HouseRulesScreen(RuleBook(app)))
    assert "You play by rules of your own." in on_show(app) and "Neatness" not in on_show(app)
    click(app, "Gentle")
    rules = app.settings.read(SECTION, HouseRules())
    assert (rules.goal, rules.strict, rules.hands_free) == (Goal.THREE_CARDS, False, False)


def waits(app, seconds=25):
    screen, until = app.screens[-1], app.screens[-1].source.now() + seconds
    tick_until(app, lambda: screen.source.now() > until or app.screens[-1] is not screen, 100)
    return app.screens[-1] is screen


def test_the_first_game_waits_for_names(app):
    set_up(app, small_table(fps=1))
    enter(app, "Player 1", "Ana")
    assert waits(app)
    enter(app, "Player 2", "Bo")
    assert not waits(app)


def test_a_game_does_not_start_itself_while_the_picture_is_too_dark(app):
    table = small_table(fps=1)
    table.set_light(0.2, at=-5)
    set_up(app, table)
    enter(app, "Player 1", "Ana")
    enter(app, "Player 2", "Bo")
    assert waits(app) and Advice.DARK in app.screens[-1].report.advice
    table.set_light(1, at=table.now())
    assert not waits(app)


def test_an_area_is_changed_by_mouse_or_keyboard_and_may_not_cover_another_square(app):
    set_up(app)
    left = app.screens[-1].lineup.places[0]
    picture, width = app.screens[-1]._areas.picture, left.seat.region.width
    corner, further = (picture.to_stage((x, 300)) for x in (width - 8, width + 322))
    mouse(app, pygame.MOUSEBUTTONDOWN, corner)
    mouse(app, pygame.MOUSEMOTION, further)
    mouse(app, pygame.MOUSEBUTTONUP, further)
    assert abs(left.seat.region.width - width - 330) < 6
    assert "Start" not in labels(app)
    press(app, pygame.K_1)
    for _ in range(17):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_LEFT, mod=pygame.KMOD_LSHIFT))
    press(app, pygame.K_RETURN, pygame.K_RETURN)
    assert abs(load_profile().seats[0].region.width - (width - 10)) < 6


def test_a_mirrored_picture_is_flipped_with_one_key_and_that_is_remembered(app):
    app.push(FuryFlow(app, table := small_table()))
    wait_for(app, "It is mirrored")
    press(app, pygame.K_f, pygame.K_RETURN)
    wait_for(app, "Start")
    press(app, pygame.K_RETURN)
    assert table.mirrored and app.settings.preferences.mirrored and load_profile().mirrored


def test_the_mat_flips_a_mirrored_picture_without_asking(app):
    table = small_table(size=(1100, 480))
    table.lay_card(mat_picture(), width=4.5)
    table.mirrored = True
    app.push(FuryFlow(app, table))
    wait_for(app, "Start")
    assert not table.mirrored
    assert "flipped" in app.notices[0]


def test_a_seat_can_be_added_for_a_set_whose_square_is_not_found(app):
    table = small_table()
    away = table.pieces_at(1)
    table.players[1].leave(0)
    set_up(app, table)
    click(app, "Add a seat")
    tick_until(app, lambda: "Player 2" in labels(app), 4)
    assert app.screens[-1].lineup.seats[1].region.holds([piece.corners[0] for piece in away])
    click(app, "Remove")
    assert "Player 2" not in labels(app)
