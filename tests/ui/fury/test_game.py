from dataclasses import replace

import numpy as np
import pygame
import pytest

from referee.cards.card import OPENING_SQUARE
from referee.records.hall import Board
from referee.rules.fury.state import Phase
from referee.simulator.arranging import Mistake
from referee.simulator.set_up import learned_seats
from referee.sources.frame import Frame
from referee.ui.fury import racing
from referee.ui.fury.flow import FuryFlow
from referee.ui.fury.racing import turn_towards
from referee.ui.home import HomeScreen
from referee.ui.pace import scoreboard_frame_rate
from referee.ui.sounds import Sound
from tests.modes.fury.party import small_table
from tests.ui.driver import click, labels, press, tick_until
from tests.ui.fury.family import first_race, reach, set_up, start_race, wait_for
from tests.ui.pads import plug_pad
from tests.ui.proofs import on_show


def test_a_classic_game_is_played_to_the_end_by_mouse_alone(app):
    table = set_up(app, seed=3)
    click(app, "Start")
    click(app, "Player 2")
    for turn in range(5):
        table.players[1].place(start_race(app, ("Fan", "Expert")[turn % 2]))
        reach(app, Phase.RESULT)
        click(app, "Next card" if turn < 4 else "See the winner")
    assert reach(app, Phase.OVER).state.winners == (1,)
    assert [entry.name for entry in app.hall.top(Board.FURY_WINS)] == ["Player 2"]
    click(app, "Play again")
    assert "Start" not in labels(app)
    for player in table.players:
        player.place(OPENING_SQUARE)
    wait_for(app, "Start")


def test_pause_skip_award_and_undo_are_one_key_each(app):
    first_race(app)

    def after(key):
        press(app, key)
        return app.screens[-1].view.state

    assert after(pygame.K_p).race.paused
    assert not after(pygame.K_p).race.paused
    assert after(pygame.K_2).takers == (1,)
    assert after(pygame.K_1).takers == (0,)
    assert after(pygame.K_u).takers == (1,)
    skipped = after(pygame.K_s)
    assert (skipped.phase, skipped.won, skipped.roller) == (Phase.SIDE, (), 0)


def test_a_camera_race_has_one_overrule_and_no_button_for_each_player(app):
    first_race(app)
    assert labels(app) == ["Back", "Pause", "Skip card", "Undo", "Sound", "Full screen", "Overrule"]
    click(app, "Overrule")
    click(app, "Player 2")
    assert reach(app, Phase.RESULT).state.takers == (1,)


def test_a_key_or_a_gamepad_button_calls_done(app, monkeypatch):
    first_race(app)
    for instance in (7, 9):
        plug_pad(app, monkeypatch, instance)
    pygame.event.post(pygame.Event(pygame.JOYBUTTONDOWN, instance_id=9, button=0))
    app.tick()
    assert list(app.screens[-1].view.claims) == [1]
    press(app, pygame.K_z)
    assert list(app.screens[-1].view.claims) == [1, 0]


def test_an_expert_wrong_call_shows_a_spot_but_nothing_of_a_mirrored_solution(app, monkeypatch):
    table, shown = set_up(app, seed=3), []
    monkeypatch.setattr(racing, "draw_shot", lambda *given, is_secret: shown.append(is_secret))
    click(app, "Start")
    click(app, "Player 1")
    press(app, pygame.K_b)  # Its first card is not symmetric.
    wait_for(app, "Expert")
    click(app, "Expert")
    card, game = reach(app, Phase.RACE).card, app.screens[-1]
    for player, mistake in zip(table.players, (Mistake.MIRRORED, Mistake.MOVED), strict=True):
        player.place(card, mistake=mistake)
    press(app, pygame.K_z)
    tick_until(app, lambda: game.view.wrong_call, 20)
    assert not shown
    press(app, pygame.K_v)
    tick_until(app, lambda: len(game.view.state.race.wrong_calls) == 2, 20)
    assert set(shown) == {True}


@pytest.mark.parametrize(("side", "shows"), [("Fan", True), ("Expert", False)])
def test_an_expert_race_shows_neither_the_cuts_nor_a_rivals_pieces(app, side, shows):
    _, card = first_race(app, side)
    app.tick(1)
    game = app.screens[-1]

    def drawn():
        app.ui.surface.fill(0)
        game.draw(app.ui)
        return pygame.surfarray.array3d(app.ui.surface).astype(int)

    before = drawn()
    game.view = replace(game.view, card=replace(card, pieces=(), traced=card.silhouette))
    no_cuts = drawn()
    image = game.vision.frame.image.copy()
    image[100:160, 100:160] = 0
    game.vision.frame = Frame(image, 0)
    assert (np.abs(before - no_cuts).max() > 40, np.abs(no_cuts - drawn()).max() > 40) == (shows, shows)


def test_a_card_that_faces_the_roller_turns_to_their_edge_of_the_table():
    assert [turn_towards(seat.region, 800, 360) for seat in small_table().seats] == [90, 270]
    assert [turn_towards(seat.region, 800, 360) for seat in small_table(seats=4).seats] == [180, 180, 0, 0]


def test_an_unplugged_camera_stops_the_race_until_it_is_back(app):
    table, _ = first_race(app)
    table.unplug(1)
    press(app, pygame.K_F1, pygame.K_F1)
    game = app.screens[-1]
    stopped_at = game.view.clock(table.now())
    assert "The camera is not answering." in on_show(app) and "Build it!" not in on_show(app)
    tick_until(app, lambda: "Build it!" in on_show(app), 10)
    assert game.view.clock(game.view.time) == stopped_at


def test_a_game_that_was_cut_off_is_offered_and_resumed(app):
    table, _ = first_race(app)
    press(app, pygame.K_2, pygame.K_RETURN)
    card = start_race(app)
    app.screens.clear()  # Nothing gets the chance to close.
    app.push(HomeScreen(app))
    click(app, "No, thanks")  # The icon, which is offered after the first game.
    wait_for(app, "Resume or start a game")
    app.push(FuryFlow(app, table))
    for label in ("Resume it", "Resume", "Resume"):
        wait_for(app, label)
        click(app, label)
    table.players[0].place(card)
    assert [won.player for won in reach(app, Phase.RESULT).state.won] == [1, 0]


def test_after_the_camera_is_knocked_the_table_is_fixed_and_the_game_goes_on(app):
    table, card = first_race(app)
    table.view = replace(table.view, shift=(-90, 0))
    before = app.screens[-1].session.seats
    for label in ("Back", "Fix the table"):
        click(app, label)
    for _ in range(10):
        app.tick()
    click(app, "Resume")
    assert app.screens[-1].session.seats[1].region.x == pytest.approx(before[1].region.x - 90, abs=10)
    click(app, "Resume")
    table.players[1].place(card)
    assert reach(app, Phase.RESULT).state.takers == (1,)


def test_the_frame_rate_is_measured_while_vision_takes_frames():
    table = small_table()
    assert scoreboard_frame_rate(table, learned_seats(table), 0.2, (480, 270)) > 0
    assert table.read().time > 0


def test_backing_out_of_fixing_the_table_returns_to_the_game(app):
    _, card = first_race(app)
    regions = [seat.region for seat in app.screens[-1].session.seats.values()]
    press(app, pygame.K_ESCAPE)
    click(app, "Fix the table")
    press(app, pygame.K_ESCAPE, pygame.K_F1)
    game = app.screens[-1]
    assert (game.view.card, game.view.state.race.paused) == (card, True)
    assert [seat.region for seat in game.session.seats.values()] == regions


def test_a_near_miss_and_a_win_each_get_the_players_own_sound(app, monkeypatch):
    table, card = first_race(app)
    heard = []
    monkeypatch.setattr(app, "play", lambda sound, player=None: heard.append((sound, player)))
    table.players[1].place(card, at=table.now() + 0.5, mistake=Mistake.MOVED)
    tick_until(app, lambda: heard, 30)
    assert [(each.player, each.words) for each in app.screens[-1].announcer.banners] == [
        (1, "Player 2: Not quite")
    ]
    table.players[0].place(card)
    reach(app, Phase.RESULT)
    assert heard == [(Sound.NOT_QUITE, 1), (Sound.DONE, 0)]
    press(app, pygame.K_LEFT)
    assert app.screens[-1].live.is_held
    assert "Later" in labels(app)
