import re

import pygame

from referee import language
from referee.cards.card import Deck
from referee.records.games import GameRecord, unfinished_game, unfinished_games
from referee.rules.fury import events as ev
from referee.ui.fury.flow import FuryFlow
from referee.ui.fury.game import GameScreen
from tests.records.histories import LOG, save
from tests.ui.driver import click, labels, press, tick_until
from tests.ui.proofs import on_show


def test_a_seeded_game_leaves_the_unfinished_one(app):
    save(GameRecord(app.database), LOG[:11])
    app.push(FuryFlow(app, seed=7, no_camera=True))
    click(app, "Start")
    tick_until(app, lambda: len(unfinished_games(app.database)) == 2)
    assert len(unfinished_game(app.database, 1).log) == 11


def test_the_latest_game_is_discarded_and_an_earlier_one_resumed(app):
    save(GameRecord(app.database), LOG[:11])
    save(GameRecord(app.database), LOG[:1])
    app.push(FuryFlow(app, no_camera=True))
    for label in ("All saved games", "Discard", "Keep", "Discard", "Discard it", "Resume"):
        click(app, label)
    assert isinstance(app.screens[-1], GameScreen) and list(unfinished_games(app.database)) == [1]
    assert list(app.screens[-1].session.view.log[:11]) == LOG[:11]


def test_a_game_saved_in_french_is_the_same_as_one_saved_in_english(app):
    def saved_in(code):
        language.use(code)
        app.push(FuryFlow(app, seed=3, no_camera=True))
        app.tick(0)
        press(app, pygame.K_RETURN, pygame.K_1, pygame.K_b)
        app.screens[-1].session.do(ev.SideChosen(ev.Side.FAN))
        tick_until(app, lambda: app.screens[-1].view.running, 9, 1)
        press(app, pygame.K_z, pygame.K_x, pygame.K_2)
        app.quit()
        game = unfinished_game(app.database)
        return game.state.match, [re.sub(r"\d+\.\d+", "", repr(event)) for event in game.log]

    match, log = saved_in("fr")
    assert (match, log) == saved_in("en") and "ruled-wrong" in "".join(log)


def test_a_game_of_version_2_whose_wrong_call_holds_a_sentence_is_resumed(app):
    sentence = "The square sticks out of the silhouette."
    race = ev.FirstRoller(0), ev.Rolled(Deck.GREEN), ev.SideChosen(ev.Side.FAN), ev.Dealt("cat", "Cat")
    save(GameRecord(app.database), [*race, ev.WrongCall(1, 4.0, sentence)])
    app.database.rows("UPDATE games SET setup = json_set(setup, '$.version', 2)")
    app.push(FuryFlow(app, no_camera=True))
    for label in ("Resume it", "Resume"):
        click(app, label)
    assert f"South: {sentence}" in on_show(app)


def test_a_game_that_cannot_be_read_blocks_no_other(app):
    for _ in range(2):
        save(GameRecord(app.database), LOG[:6])
    app.database.rows("UPDATE games SET setup = '[' WHERE id = 2")
    app.push(FuryFlow(app, no_camera=True))
    app.tick()
    assert labels(app).count("Discard") == 2
    click(app, "New game")
    assert "Start" in labels(app)
